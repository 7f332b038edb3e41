"""Looking at a fight, reading its story, and stepping back through it."""

from dataclasses import dataclass, replace

from bot.rules.creature import Creature, Presence
from bot.rules.errors import Refusal
from bot.rules.names import key
from bot.rules.story import Event
from bot.service.finding import find
from bot.service.seat import Seat
from bot.service.table import Table, in_order
from bot.store.servers import Setting


@dataclass(frozen=True, slots=True)
class Status:
    """With `secrets`, it holds what only the GM may see."""

    creatures: list[Creature]
    setting: Setting
    secrets: bool


@dataclass(frozen=True, slots=True)
class Story:
    """Oldest first."""

    events: list[Event]
    setting: Setting
    secrets: bool


@dataclass(frozen=True, slots=True)
class Undone:
    """`reopened` is the attack that now waits again for its next step."""

    event: Event
    setting: Setting
    reopened: Event | None


async def status(seat: Seat, target: str | None = None, public: bool = False) -> Status:
    async with seat.look() as table:
        secrets = table.gm and not public
        creatures = await table.fight.everyone() if target is None else [await find(table, target)]
        seen = [it for it in creatures if secrets or not it.hidden]
        return Status(sorted(seen, key=in_order), table.setting, secrets)


async def story(seat: Seat) -> Story:
    async with seat.look() as table:
        events = await table.history.story()
        retold = {event.parent for event in events if event.step and event.step.supersedes}
        told = [
            event if table.gm else replace(event, facts=event.open_facts)
            for event in reversed(events)
            if event.id not in retold
        ]
        return Story([event for event in told if event.facts], table.setting, table.gm)


async def undo(seat: Seat, id: int) -> Undone:
    async with seat.change() as table:
        event = await table.live_event(id)
        table.require_gm(unless=event.user, who="whoever made that result or the GM")
        if any(step.carries_on for step in await table.steps_taken(id)):
            raise Refusal("That attack has been carried on since. Undo the newer result first.")
        return await _undo(table, event)


async def undo_last(seat: Seat) -> Undone:
    async with seat.change(gm=True) as table:
        event = await table.history.last_change()
        if event is None:
            raise Refusal("There is nothing left to undo here. See the story in `/fight log`.")
        return await _undo(table, event)


async def note_message(seat: Seat, event: int, message: int) -> None:
    """Remember which message told an event, so that `/fight undo` can strike it out."""
    async with seat.change() as table:
        await table.history.note_message(event, message)


async def _undo(table: Table, event: Event) -> Undone:
    snapshot = await table.history.snapshot(event.id)
    now = await table.fight.load(snapshot)
    for it in now.values():
        if it.touched != event.id:
            raise Refusal(
                "Undoing that would also lose what has happened to {} since. Undo the later "
                "results first (the GM can step back with `/fight undo`), or use `/fight edit`.",
                it.name if table.gm or not it.hidden else "someone",
            )
    restored = [it for it in snapshot.values() if it and it.id in now]
    others = {entry.key for entry in await table.everyone() if entry.id not in snapshot}
    for it in restored:
        if it.presence is Presence.HERE and key(it.name) in others:
            raise Refusal(
                "Undoing that would bring back {}, and the name has been taken since. "
                "Rename the newcomer with `/fight edit` first.",
                it.name if table.gm or not it.hidden else "someone",
            )
    await table.fight.save(restored)
    await table.fight.erase([id for id, it in snapshot.items() if it is None])
    await table.history.mark_undone(event.id)
    reopened = None
    if event.parent and event.step and event.step.carries_on:
        reopened = await table.history.get(event.parent)
    return Undone(event, table.setting, reopened)
