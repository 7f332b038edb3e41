"""Deleting what users ask to have forgotten, and what nobody can reach any more."""

import json
from collections.abc import Collection

from sqlalchemy import ColumnElement, delete, func, or_, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.rules.story import Marked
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
    """Events that tell of the user are blanked, not deleted, so that undo still steps past them."""
    await connection.execute(
        delete(servers).where(servers.c.id == server, servers.c.dm_user_id == user)
    )
    in_server = select(channels.c.id).where(channels.c.server_id == server)
    gone = (
        await connection.execute(
            delete(creatures)
            .where(creatures.c.channel_id.in_(in_server), creatures.c.owner_id == user)
            .returning(creatures.c.name, creatures.c.picture)
        )
    ).all()
    digests = {picture for _, picture in gone}
    owned = f'"owner":{user}'
    traces = {owned, *(json.dumps(name, ensure_ascii=False) for name, _ in gone)}
    telling = select(events.c.id, events.c.user_id, events.c.snapshot).where(
        events.c.channel_id.in_(in_server),
        or_(
            events.c.user_id == user,
            events.c.snapshot.contains(owned),
            *(events.c.facts.contains(trace, autoescape=True) for trace in traces),
        ),
    )
    for id, actor, text in (await connection.execute(telling)).all():
        snapshot = SNAPSHOT.validate_json(text or "{}")
        theirs = {id: it for id, it in snapshot.items() if it and it.owner == user}
        digests |= {it.picture for it in theirs.values()}
        await connection.execute(
            update(events)
            .where(events.c.id == id)
            .values(
                user_id=None if actor == user else actor,
                facts=_FORGOTTEN,
                topic=None,
                message_id=None,
                snapshot=dump_snapshot({id: it for id, it in snapshot.items() if id not in theirs}),
            )
        )
    await PictureStore(connection, server).drop_unused(digests)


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
