"""The events of one channel, each with the snapshot that undoes it."""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import Discriminator, TypeAdapter
from sqlalchemy import ColumnElement, bindparam, delete, exists, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.rules.creature import Creature, Presence
from bot.rules.story import Event, Fact, Step
from bot.store.schema import channels, creatures, events

EVENTS_KEPT = 500
CHANGES_KEPT = 100
_TRIM_EVERY = 50

Snapshot = dict[int, Creature | None]
"""The creatures that an event changed, as they were. None: it did not exist yet."""

FACTS: TypeAdapter[tuple[Fact, ...]] = TypeAdapter(
    tuple[Annotated[Fact, Discriminator("fact")], ...]
)
SNAPSHOT = TypeAdapter(Snapshot)

_EVENT = select(
    *events.c["id", "user_id", "facts", "undone", "parent_id", "step", "message_id"]
).order_by(events.c.id.desc())
_IN_CHANNEL = events.c.channel_id == bindparam("channel")
_LAST_ON = _EVENT.where(_IN_CHANNEL, events.c.topic == bindparam("topic"), ~events.c.undone).limit(
    1
)
_RECORD = insert(events).returning(events.c.id)
_COUNT = (
    update(channels)
    .where(channels.c.id == bindparam("channel"))
    .values(events=channels.c.events + 1)
    .returning(channels.c.events)
)
_AMEND = update(events).where(_IN_CHANNEL, events.c.id == bindparam("event"))


class HistoryStore:
    def __init__(self, connection: AsyncConnection, channel: int) -> None:
        self._connection = connection
        self._channel = channel
        self._here = {"channel": channel}

    async def record(self, event: Event, snapshot: Snapshot, topic: str | None) -> int:
        """Save an event and return its id. `topic` is a word to find it by later."""
        row = {
            "channel_id": self._channel,
            "user_id": event.user,
            "topic": topic,
            "undone": False,
            "parent_id": event.parent,
            "step": event.step,
            "facts": FACTS.dump_json(event.facts).decode(),
            "snapshot": dump_snapshot(snapshot),
        }
        id: int = (await self._connection.execute(_RECORD, row)).scalar_one()
        if (await self._connection.execute(_COUNT, self._here)).scalar_one() % _TRIM_EVERY == 0:
            await self._trim()
        return id

    async def get(self, id: int) -> Event | None:
        return next(iter(await self._find(events.c.id == id)), None)

    async def answers(self, id: int) -> list[Event]:
        """The events that this one's buttons led to, unless they were undone."""
        return await self._find(events.c.parent_id == id, ~events.c.undone)

    async def last_change(self) -> Event | None:
        found = await self._find(events.c.snapshot.is_not(None), ~events.c.undone, limit=1)
        return next(iter(found), None)

    async def last_by(self, user: int, most: int) -> list[Event]:
        return await self._find(events.c.user_id == user, ~events.c.undone, limit=most)

    async def last_on(self, topic: str) -> Event | None:
        row = (await self._connection.execute(_LAST_ON, {**self._here, "topic": topic})).first()
        return None if row is None else _event(row)

    async def story(self, most: int | None = None) -> list[Event]:
        """All that still stands, the newest first."""
        return await self._find(~events.c.undone, limit=most)

    async def snapshot(self, id: int) -> Snapshot:
        query = select(events.c.snapshot).where(_IN_CHANNEL, events.c.id == id)
        return SNAPSHOT.validate_json(await self._connection.scalar(query, self._here) or "{}")

    async def mark_undone(self, id: int) -> None:
        await self._amend(id, undone=True, snapshot=None)

    async def note_message(self, id: int, message: int) -> None:
        await self._amend(id, message_id=message)

    async def _amend(self, id: int, **values: object) -> None:
        await self._connection.execute(_AMEND, {**self._here, "event": id, **values})

    async def _find(self, *where: ColumnElement[bool], limit: int | None = None) -> list[Event]:
        query = _EVENT.where(_IN_CHANNEL, *where).limit(limit)
        return list(map(_event, await self._connection.execute(query, self._here)))

    async def _trim(self) -> None:
        """Keep the latest events, and the latest changes however much has happened since."""
        newest = select(events.c.id).where(_IN_CHANNEL).order_by(events.c.id.desc())
        changes = newest.where(events.c.snapshot.is_not(None)).limit(CHANGES_KEPT)
        undoable = list(await self._connection.scalars(changes, self._here))
        recent = list(await self._connection.scalars(newest.limit(EVENTS_KEPT), self._here))
        old = (_IN_CHANNEL, events.c.id < recent[-1], events.c.id.not_in(undoable))
        await self._connection.execute(delete(events).where(*old), self._here)
        # A player's last character is kept, for `/pc join` to bring back.
        other = creatures.alias()
        replaced = exists().where(
            other.c.owner_id == creatures.c.owner_id, other.c.touched > creatures.c.touched
        )
        await self._connection.execute(
            delete(creatures).where(
                creatures.c.channel_id == self._channel,
                creatures.c.presence != Presence.HERE.value,
                creatures.c.owner_id.is_(None) | replaced,
                creatures.c.touched < min([recent[-1], *undoable]),
            )
        )


def dump_snapshot(snapshot: Snapshot) -> str | None:
    return SNAPSHOT.dump_json(snapshot, exclude_defaults=True).decode() if snapshot else None


def _event(row: Sequence[Any]) -> Event:
    id, user, facts, undone, parent, step, message = row
    return Event(id, user, FACTS.validate_json(facts), undone, parent, step and Step(step), message)
