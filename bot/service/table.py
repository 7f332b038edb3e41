"""One channel, as one user may see and change it, for the length of a transaction."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from random import Random

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.pictures import Picture
from bot.rules.creature import Creature, Presence
from bot.rules.errors import Refusal
from bot.rules.names import key, stem
from bot.rules.story import Event, Fact, Step, Who
from bot.service import limits
from bot.service.gallery import Gallery
from bot.store.bestiary import BestiaryStore
from bot.store.fights import Entry, FightStore
from bot.store.history import HistoryStore
from bot.store.pictures import PictureStore
from bot.store.servers import Place, Setting


@dataclass(frozen=True, slots=True)
class Caller:
    """Who is asking. A `manager` has Manage Server, or is in their own DM."""

    place: Place
    user: int
    name: str
    manager: bool = False
    roles: frozenset[int] = frozenset()


@dataclass(frozen=True, slots=True)
class Outcome:
    """An event that is on disk, with the creatures it concerns as they now stand."""

    event: Event
    setting: Setting
    creatures: dict[int, Creature]
    changed: bool


class Table:
    def __init__(
        self,
        connection: AsyncConnection,
        caller: Caller,
        setting: Setting,
        gallery: Gallery,
        rng: Random,
    ) -> None:
        self.connection = connection
        self.caller = caller
        self.setting = setting
        self.gallery = gallery
        self.rng = rng
        self.server = caller.place.server
        self.gm = caller.manager or setting.server.gm_role in caller.roles
        self.fight = FightStore(connection, caller.place)
        self.history = HistoryStore(connection, caller.place.channel)
        self.bestiary = BestiaryStore(connection, self.server)
        self.pictures = PictureStore(connection, self.server)
        self._roster: list[Entry] | None = None
        self._before: dict[int, Creature] = {}
        self._answering: tuple[Event, Step] | None = None

    def require_gm(self, unless: int | None = None, who: str = "the GM") -> None:
        """`unless` is a user who may also do it, and `who` names both."""
        if not self.gm and unless != self.caller.user:
            raise Refusal(
                f"Only {who} can do that. Ask your GM: someone with Manage Server, "
                "or with the GM role from `/settings`."
            )

    async def everyone(self) -> list[Entry]:
        """The hidden too. Nothing from this list may reach a player."""
        if self._roster is None:
            self._roster = await self.fight.roster()
        return self._roster

    async def roster(self) -> list[Entry]:
        """Those in the fight whom the caller may know of."""
        return list(await self.everyone()) if self.gm else await self.in_sight()

    async def in_sight(self) -> list[Entry]:
        """Those whom the whole table can see, whoever asks."""
        return [entry for entry in await self.everyone() if not entry.hidden]

    async def creature(self, entry: Entry) -> Creature:
        return (await self.load([entry.id]))[0]

    async def load(self, ids: Collection[int]) -> list[Creature]:
        """In the order asked. What is loaded here is what an undo puts back."""
        if missing := [id for id in ids if id not in self._before]:
            self._before |= await self.fight.load(missing)
        return [self._before[id] for id in ids if id in self._before]

    async def still_here(self, id: int, name: str) -> Creature:
        """The creature that an earlier result was about."""
        for it in await self.load([id]):
            if it.presence is Presence.HERE and (self.gm or not it.hidden):
                return it
        raise Refusal("{} is no longer in this fight. See who is with `/fight status`.", name)

    async def subject_of(self, who: Who | None) -> Creature | None:
        return await self.still_here(who.id, who.name) if who else None

    async def answer(self, id: int, step: Step) -> Event:
        """Take up a button on an event: once only, and only for whoever made it or the GM."""
        event = await self.live_event(id)
        self.require_gm(unless=event.user, who="the attacker or the GM")
        taken = await self.steps_taken(id)
        if step in taken or any(each.supersedes for each in taken):
            raise Refusal("That button has already been used. Carry on from the newer result.")
        self._answering = event, step
        return event

    async def steps_taken(self, id: int) -> frozenset[Step]:
        return frozenset(each.step for each in await self.history.answers(id) if each.step)

    async def live_event(self, id: int) -> Event:
        event = await self.history.get(id)
        if event is None or not (self.gm or event.open_facts):
            raise Refusal("That result is too old for its buttons. Use the command again.")
        if event.undone:
            raise Refusal("That result has already been undone. Use the command again.")
        return event

    async def commit(
        self,
        facts: Sequence[Fact],
        changed: Sequence[Creature] = (),
        topic: str | None = None,
        moves: int | None = None,
    ) -> Outcome:
        """Record an event, with the creatures it changed or added and the snapshot to undo it."""
        changed = [it for it in changed if it != self._before.get(it.id)]
        await self._check_room(changed)
        event = Event(
            0, self.caller.user, tuple(facts), parent=moves, step=Step.MOVE if moves else None
        )
        if self._answering:
            answers, step = self._answering
            # An attack stays its attacker's, even when the GM presses on their behalf.
            user = event.user if step is Step.MORALE else answers.user
            event = replace(event, user=user, parent=answers.id, step=step)
        snapshot = {it.id: self._before.get(it.id) for it in changed}
        id = await self.history.record(event, snapshot, topic)
        after = {it.id: replace(it, touched=id) for it in changed}
        await self.fight.add([it for it in after.values() if it.id not in self._before])
        await self.fight.save([it for it in after.values() if it.id in self._before])
        return Outcome(replace(event, id=id), self.setting, self._before | after, bool(after))

    async def keep_picture(self, picture: Picture) -> None:
        """Stock pictures are kept too, so that redrawing one never moves a creature's marks."""
        if await self.pictures.has(picture.digest):
            return
        if await self.pictures.bytes_used() + len(picture.data) > limits.PICTURE_BYTES_PER_SERVER:
            raise Refusal(
                f"This server's pictures have reached {limits.PICTURE_BYTES_PER_SERVER >> 20} MB. "
                "Make room with `/monster remove`."
            )
        await self.pictures.add(picture.digest, picture.data)

    async def _check_room(self, changed: Sequence[Creature]) -> None:
        arriving = sum(it.id not in self._before for it in changed)
        if not arriving:
            return
        growth = arriving - sum(it.presence is not Presence.HERE for it in changed)
        if len(await self.everyone()) + growth > limits.CREATURES_PER_CHANNEL:
            raise Refusal(
                f"A channel holds {limits.CREATURES_PER_CHANNEL} creatures at most. "
                "Make room with `/fight remove`, or carry on in another channel."
            )
        if await self.fight.count_in_server() + growth > limits.CREATURES_PER_SERVER:
            raise Refusal(
                f"A server holds {limits.CREATURES_PER_SERVER:,} creatures at most. "
                "Make room with `/fight end` in old channels."
            )


def in_order(creature: Creature | Entry) -> tuple[bool, str, int]:
    """Foes and then friends, with `Goblin 2` before `Goblin 10`."""
    return creature.friend, *stem(key(creature.name))
