"""The monsters of one server or campaign, and what they were before each change."""

import time
from dataclasses import dataclass

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, bindparam, delete, exists, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.rules.monster import Monster
from bot.rules.names import key, loose_key
from bot.store.schema import monster_changes as changes
from bot.store.schema import monsters

UNDO_DAYS = 7
MOST_CHANGES = 2_500  # For each server. Enough to undo the largest import.

_MONSTER = TypeAdapter(Monster)


def _in_sight(server: object, campaign: object) -> ColumnElement[bool]:
    """A campaign's own monsters, and those of its server whose names it has not taken."""
    own = monsters.alias("own")
    taken = exists().where(
        own.c.server_id == server, own.c.campaign_id == campaign, own.c.key == monsters.c.key
    )
    lent = (monsters.c.campaign_id == 0) & ~taken
    return (monsters.c.server_id == server) & ((monsters.c.campaign_id == campaign) | lent)


_NAMES = (
    select(monsters.c.name)
    .where(_in_sight(bindparam("server"), bindparam("campaign")))
    .where(monsters.c.loose_key.contains(bindparam("typed")))
    .order_by(monsters.c.used_at.desc(), monsters.c.id.desc())
    .limit(bindparam("most"))
)


@dataclass(frozen=True, slots=True)
class Filed:
    """A monster in the bestiary. Every change raises its revision.

    One that is `borrowed` is the server's, seen from a campaign, which cannot change it.
    `change` is the number under which the change that has just been made can be undone.
    """

    id: int
    revision: int
    monster: Monster
    borrowed: bool = False
    change: int = 0

    @property
    def is_own(self) -> bool:
        """Whether a change goes to this entry. Otherwise it files a copy."""
        return bool(self.id) and not self.borrowed


@dataclass(frozen=True, slots=True)
class Change:
    """What one change found and what it left. None is no monster: it was added, or removed."""

    id: int
    monster_id: int
    before: Monster | None
    after: Monster | None


class BestiaryStore:
    def __init__(self, connection: AsyncConnection, server: int, campaign: int = 0) -> None:
        self._connection = connection
        self._server = server
        self._campaign = campaign
        self._ours = (monsters.c.server_id == server) & (monsters.c.campaign_id == campaign)
        self._our_changes = (changes.c.server_id == server) & (changes.c.campaign_id == campaign)

    async def names(self, typed: str = "", most: int = 1_000_000) -> list[str]:
        """Names that hold what was typed, the last used first."""
        where = {"server": self._server, "campaign": self._campaign}
        asked = {"typed": loose_key(typed), "most": most}
        return list(await self._connection.scalars(_NAMES, where | asked))

    async def count(self) -> int:
        """The monsters of the whole server, since its campaigns share one limit."""
        query = select(func.count()).where(monsters.c.server_id == self._server)
        return await self._connection.scalar(query) or 0

    async def named(self, name: str) -> Filed | None:
        return next(iter(await self.all(monsters.c.key == key(name))), None)

    async def get(self, id: int) -> Filed | None:
        return next(iter(await self.all(monsters.c.id == id)), None)

    async def all(self, *where: ColumnElement[bool]) -> list[Filed]:
        seen = _in_sight(self._server, self._campaign) if self._campaign else self._ours
        query = select(*monsters.c["id", "revision", "data", "campaign_id"]).where(seen, *where)
        rows = await self._connection.execute(query.order_by(monsters.c.key))
        return [
            Filed(id, revision, _MONSTER.validate_json(data), borrowed=campaign != self._campaign)
            for id, revision, data, campaign in rows
        ]

    async def save(self, monster: Monster, over: Filed | None = None) -> Filed:
        if over is None or not over.is_own:
            return await self._insert(monster, revision=1)
        query = update(monsters).where(self._ours, monsters.c.id == over.id)
        await self._connection.execute(query.values(_row(monster, over.revision + 1)))
        return Filed(over.id, over.revision + 1, monster)

    async def put_back(self, id: int, monster: Monster) -> Filed:
        """File a removed monster under its old id, at a revision that no old control holds."""
        last = select(func.max(changes.c.revision)).where(
            self._our_changes, changes.c.monster_id == id
        )
        return await self._insert(monster, (await self._connection.scalar(last) or 0) + 1, id=id)

    async def spend(self, filed: Filed) -> None:
        """Raise its revision, so that a second tap on the same control is stale."""
        if filed.is_own:
            await self.save(filed.monster, filed)

    async def mark_used(self, id: int) -> None:
        query = update(monsters).where(self._ours, monsters.c.id == id)
        await self._connection.execute(query.values(used_at=int(time.time())))

    async def remove(self, id: int) -> None:
        await self._connection.execute(delete(monsters).where(self._ours, monsters.c.id == id))

    async def record(self, id: int, revision: int, before: Monster | None) -> int:
        """Keep what a monster was before the change that made `revision`. Returns its number."""
        row = {
            "server_id": self._server,
            "campaign_id": self._campaign,
            "monster_id": id,
            "revision": revision,
            "picture": before and before.picture,
            "data": before and _dump(before),
            "at": int(time.time()),
        }
        saved = await self._connection.execute(insert(changes).values(row).returning(changes.c.id))
        return int(saved.scalar_one())

    async def changes(self, first: int, last: int) -> list[Change]:
        """What a change left is what the next one found, or else what stands now."""
        later = changes.alias("later")
        since = (
            later.c.server_id == self._server,
            later.c.monster_id == changes.c.monster_id,
            later.c.id > changes.c.id,
        )
        found = select(later.c.data).where(*since).order_by(later.c.id).limit(1).scalar_subquery()
        stands = select(monsters.c.data).where(self._ours, monsters.c.id == changes.c.monster_id)
        query = select(
            changes.c.id,
            changes.c.monster_id,
            changes.c.data,
            exists().where(*since),
            found,
            stands.scalar_subquery(),
        ).where(self._our_changes, changes.c.id.between(first, last))
        rows = await self._connection.execute(query.order_by(changes.c.id))
        return [
            Change(id, monster, _load(before), _load(next_found if followed else now))
            for id, monster, before, followed, next_found, now in rows
        ]

    async def prune_changes(self) -> None:
        """The oldest go first, so that every change that stays knows what it left."""
        here = changes.c.server_id == self._server
        newest = select(changes.c.id).where(here).order_by(changes.c.id.desc())
        surplus = changes.c.id <= newest.offset(MOST_CHANGES).limit(1).scalar_subquery()
        await self._connection.execute(
            delete(changes).where(here, surplus | _expired(int(time.time())))
        )

    async def forget_changes(self) -> None:
        """Give up the server's undo, so that the pictures which only it holds can go."""
        await self._connection.execute(delete(changes).where(changes.c.server_id == self._server))

    async def _insert(self, monster: Monster, revision: int, **id: int) -> Filed:
        owner = {"server_id": self._server, "campaign_id": self._campaign}
        query = insert(monsters).values(_row(monster, revision) | owner | id)
        saved = await self._connection.execute(query.returning(monsters.c.id))
        return Filed(saved.scalar_one(), revision, monster)


async def expire_changes(connection: AsyncConnection, now: int) -> None:
    await connection.execute(delete(changes).where(_expired(now)))


def _expired(now: int) -> ColumnElement[bool]:
    return changes.c.at <= now - UNDO_DAYS * 24 * 60 * 60


def _row(monster: Monster, revision: int) -> dict[str, object]:
    return {
        "key": key(monster.name),
        "loose_key": loose_key(monster.name),
        "name": monster.name,
        "picture": monster.picture,
        "revision": revision,
        "used_at": int(time.time()),
        "data": _dump(monster),
    }


def _dump(monster: Monster) -> str:
    return _MONSTER.dump_json(monster, exclude_defaults=True).decode()


def _load(data: str | None) -> Monster | None:
    return None if data is None else _MONSTER.validate_json(data)
