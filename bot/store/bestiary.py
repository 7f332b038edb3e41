"""The monsters of one server."""

import time
from dataclasses import dataclass

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, bindparam, delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.rules.monster import Monster
from bot.rules.names import key, loose_key
from bot.store.schema import monsters

_MONSTER = TypeAdapter(Monster)
_NAMES = (
    select(monsters.c.name)
    .where(monsters.c.server_id == bindparam("server"))
    .where(monsters.c.loose_key.contains(bindparam("typed")))
    .order_by(monsters.c.used_at.desc(), monsters.c.id.desc())
    .limit(bindparam("most"))
)


@dataclass(frozen=True, slots=True)
class Filed:
    """A monster in the bestiary. Every change raises its revision."""

    id: int
    revision: int
    monster: Monster


class BestiaryStore:
    def __init__(self, connection: AsyncConnection, server: int) -> None:
        self._connection = connection
        self._server = server
        self._ours = monsters.c.server_id == server

    async def names(self, typed: str = "", most: int = 1_000_000) -> list[str]:
        """Names that hold what was typed, the last used first."""
        where = {"server": self._server, "typed": loose_key(typed), "most": most}
        return list(await self._connection.scalars(_NAMES, where))

    async def count(self) -> int:
        return await self._connection.scalar(select(func.count()).where(self._ours)) or 0

    async def named(self, name: str) -> Filed | None:
        return next(iter(await self.all(monsters.c.key == key(name))), None)

    async def get(self, id: int) -> Filed | None:
        return next(iter(await self.all(monsters.c.id == id)), None)

    async def all(self, *where: ColumnElement[bool]) -> list[Filed]:
        query = select(*monsters.c["id", "revision", "data"]).where(self._ours, *where)
        rows = await self._connection.execute(query.order_by(monsters.c.key))
        return [Filed(id, revision, _MONSTER.validate_json(data)) for id, revision, data in rows]

    async def save(self, monster: Monster, over: Filed | None = None) -> Filed:
        revision = over.revision + 1 if over else 1
        row = {
            "key": key(monster.name),
            "loose_key": loose_key(monster.name),
            "name": monster.name,
            "picture": monster.picture,
            "revision": revision,
            "used_at": int(time.time()),
            "data": _MONSTER.dump_json(monster, exclude_defaults=True).decode(),
        }
        query = (
            update(monsters).where(self._ours, monsters.c.id == over.id)
            if over
            else insert(monsters).values(server_id=self._server)
        )
        saved = await self._connection.execute(query.values(row).returning(monsters.c.id))
        return Filed(saved.scalar_one(), revision, monster)

    async def mark_used(self, id: int) -> None:
        query = update(monsters).where(self._ours, monsters.c.id == id)
        await self._connection.execute(query.values(used_at=int(time.time())))

    async def remove(self, id: int) -> None:
        await self._connection.execute(delete(monsters).where(self._ours, monsters.c.id == id))
