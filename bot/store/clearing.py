"""Deleting what users ask to have forgotten, and what nobody can reach any more."""

from collections.abc import Collection

from sqlalchemy import ColumnElement, CompoundSelect, delete, func, or_, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.rules.story import Marked, speaks_of
from bot.store.fights import CREATURE, save_creatures
from bot.store.history import FACTS, SNAPSHOT, Snapshot, dump_snapshot
from bot.store.pictures import IN_USE, PictureStore
from bot.store.schema import channels, creatures, events, pictures, servers

GRACE_DAYS = 30
EXPORT_DAYS = 365

_DAY = 24 * 60 * 60
_FORGOTTEN = FACTS.dump_json((Marked("forgotten"),)).decode()


async def servers_of(connection: AsyncConnection, user: int) -> list[int]:
    """Every server that holds something of this user's."""
    played = select(channels.c.server_id).where(channels.c.id.in_(_channels_of(user)))
    dm = select(servers.c.id).where(servers.c.dm_user_id == user)
    return list(await connection.scalars(played.union(dm)))


async def forget_user(connection: AsyncConnection, server: int, user: int) -> None:
    await connection.execute(
        delete(servers).where(servers.c.id == server, servers.c.dm_user_id == user)
    )
    digests: set[str] = set()
    ours = select(channels.c.id).where(channels.c.server_id == server)
    for channel in list(
        await connection.scalars(ours.where(channels.c.id.in_(_channels_of(user))))
    ):
        digests |= await _forget_in(connection, channel, user)
    await PictureStore(connection, server).drop_unused(digests)


async def _forget_in(connection: AsyncConnection, channel: int, user: int) -> set[str]:
    """Returns the user's pictures. Events are blanked, not deleted, so undo still steps back."""
    here, told_here = creatures.c.channel_id == channel, events.c.channel_id == channel
    gone = delete(creatures).where(here, creatures.c.owner_id == user).returning(creatures.c.data)
    pcs = list(map(CREATURE.validate_json, await connection.scalars(gone)))
    story = select(*events.c["id", "user_id", "facts", "snapshot"]).where(told_here)
    rows = (await connection.execute(story)).all()
    for row in rows:
        pcs += [it for it in _snapshot(row.snapshot).values() if it and it.owner == user]
    # A name that another creature here bears is that one's now.
    others = set(await connection.scalars(select(creatures.c.name).where(here)))
    names = {pc.name for pc in pcs} - others

    engaged = select(creatures.c.data).where(here, creatures.c.melee.is_not(None))
    foes = map(CREATURE.validate_json, await connection.scalars(engaged))
    await save_creatures(connection, [foe.disengaged(names) for foe in foes])
    for id, actor, facts, snapshot in rows:
        kept = {
            which: it.disengaged(names) if it else None
            for which, it in _snapshot(snapshot).items()
            if not (it and it.owner == user)
        }
        values = {"snapshot": dump_snapshot(kept), "user_id": None if actor == user else actor}
        if actor == user or any(speaks_of(it, user, names) for it in FACTS.validate_json(facts)):
            values |= {"facts": _FORGOTTEN, "topic": None, "message_id": None}
        if "facts" in values or values["snapshot"] != snapshot:
            await connection.execute(update(events).where(events.c.id == id).values(values))
    return {pc.picture for pc in pcs}


def _channels_of(user: int) -> CompoundSelect[int]:
    played = select(creatures.c.channel_id).where(creatures.c.owner_id == user)
    return played.union(select(events.c.channel_id).where(events.c.user_id == user))


def _snapshot(text: str | None) -> Snapshot:
    return SNAPSHOT.validate_json(text or "{}")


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
