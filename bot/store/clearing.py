"""Deleting what users ask to have forgotten, and what nobody can reach any more."""

import json
from collections.abc import Collection

from sqlalchemy import ColumnElement, delete, func, or_, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.rules.story import Marked
from bot.store.fights import CREATURE, save_creatures
from bot.store.history import FACTS, SNAPSHOT, dump_snapshot
from bot.store.pictures import IN_USE, PictureStore
from bot.store.schema import channels, creatures, events, pictures, servers

GRACE_DAYS = 30
EXPORT_DAYS = 365

_DAY = 24 * 60 * 60
_FORGOTTEN = FACTS.dump_json((Marked("forgotten"),)).decode()


async def servers_of(connection: AsyncConnection, user: int) -> list[int]:
    """Every server that holds something of this user's."""
    played = select(channels.c.server_id).join(creatures).where(creatures.c.owner_id == user)
    acted = select(channels.c.server_id).join(events).where(events.c.user_id == user)
    dm = select(servers.c.id).where(servers.c.dm_user_id == user)
    return list(await connection.scalars(played.union(acted, dm)))


async def forget_user(connection: AsyncConnection, server: int, user: int) -> None:
    await connection.execute(
        delete(servers).where(servers.c.id == server, servers.c.dm_user_id == user)
    )
    in_server = select(channels.c.id).where(channels.c.server_id == server)
    here, told_here = creatures.c.channel_id.in_(in_server), events.c.channel_id.in_(in_server)
    owned = f'"owner":{user}'
    gone = delete(creatures).where(here, creatures.c.owner_id == user).returning(creatures.c.data)
    pcs = list(map(CREATURE.validate_json, await connection.scalars(gone)))
    earlier = select(events.c.snapshot).where(told_here, events.c.snapshot.contains(owned))
    for text in await connection.scalars(earlier):
        pcs += [it for it in SNAPSHOT.validate_json(text).values() if it and it.owner == user]
    names = {pc.name for pc in pcs}
    traces = {owned, *(json.dumps(name, ensure_ascii=False) for name in names)}

    def holding(column: ColumnElement[str]) -> ColumnElement[bool]:
        return or_(*(column.contains(trace, autoescape=True) for trace in traces))

    engaged = select(creatures.c.data).where(here, holding(creatures.c.melee))
    foes = map(CREATURE.validate_json, await connection.scalars(engaged))
    await save_creatures(connection, [foe.disengaged(names) for foe in foes])
    snapshots = select(events.c.id, events.c.snapshot).where(told_here, holding(events.c.snapshot))
    for id, text in (await connection.execute(snapshots)).all():
        kept = {
            which: it.disengaged(names) if it else None
            for which, it in SNAPSHOT.validate_json(text).items()
            if not (it and it.owner == user)
        }
        amend = update(events).where(events.c.id == id)
        await connection.execute(amend.values(snapshot=dump_snapshot(kept)))
    # Events are blanked, not deleted, so that undo still steps back through them.
    made = events.c.user_id == user
    telling = update(events).where(told_here, made | holding(events.c.facts))
    await connection.execute(telling.values(facts=_FORGOTTEN, topic=None, message_id=None))
    await connection.execute(update(events).where(told_here, made).values(user_id=None))
    await PictureStore(connection, server).drop_unused({pc.picture for pc in pcs})


async def forget_server(connection: AsyncConnection, server: int) -> None:
    await connection.execute(delete(servers).where(servers.c.id == server))


async def guild_ids(connection: AsyncConnection) -> list[int]:
    return list(
        await connection.scalars(select(servers.c.id).where(servers.c.dm_user_id.is_(None)))
    )


async def mark_server(connection: AsyncConnection, server: int, gone_at: int | None) -> None:
    query = update(servers).where(servers.c.id == server)
    # A grace period that has begun is never restarted.
    unmarked = servers.c.gone_at.is_(None)
    await connection.execute(
        query.where(unmarked if gone_at else ~unmarked).values(gone_at=gone_at)
    )


async def mark_channel(connection: AsyncConnection, channel: int, gone_at: int) -> None:
    await _mark_channels(
        connection, or_(channels.c.id == channel, channels.c.parent_id == channel), gone_at
    )


async def mark_channels_except(
    connection: AsyncConnection, server: int, existing: Collection[int], gone_at: int
) -> None:
    """Archived threads are never listed, so a thread lasts as long as its parent."""
    missing = (channels.c.server_id == server) & channels.c.id.not_in(existing)
    orphaned = or_(channels.c.parent_id.is_(None), channels.c.parent_id.not_in(existing))
    await _mark_channels(connection, missing & orphaned, gone_at)


async def sweep(connection: AsyncConnection, now: int) -> None:
    overdue = now - GRACE_DAYS * _DAY
    for table in (servers, channels):
        await connection.execute(delete(table).where(table.c.gone_at <= overdue))
    idle = pictures.c.unused_since.is_not(None)
    await connection.execute(update(pictures).where(idle, IN_USE).values(unused_since=None))
    await connection.execute(update(pictures).where(~idle, ~IN_USE).values(unused_since=now))
    await connection.execute(
        delete(pictures).where(
            pictures.c.unused_since <= overdue,
            func.coalesce(pictures.c.exported_at, 0) <= now - EXPORT_DAYS * _DAY,
        )
    )


async def _mark_channels(
    connection: AsyncConnection, which: ColumnElement[bool], gone_at: int
) -> None:
    query = update(channels).where(which, channels.c.gone_at.is_(None))
    await connection.execute(query.values(gone_at=gone_at))
