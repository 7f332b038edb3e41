"""The service that the whole bot shares, and one user's seat at it."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from random import Random
from typing import TypeVar

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.service.gallery import Gallery
from bot.service.limits import Pace
from bot.service.studio import Studio
from bot.service.table import Caller, Table
from bot.service.turns import Turns
from bot.store.database import Database
from bot.store.migrate import migrate
from bot.store.servers import load_setting, register

_LONG_QUEUE = 4
_BEHIND = 12

_T = TypeVar("_T")


class Service:
    def __init__(
        self,
        database_url: str,
        commands_per_minute: int = 0,
        model: str | None = "off",
        memory_mb: int | None = None,
    ) -> None:
        self.model = model
        self.memory_mb = memory_mb
        self.database = Database(database_url)
        self.gallery = Gallery(self.database)
        self.studio = Studio()
        self.writes = Turns(self.database.writers)
        self.decoding = Turns(1)
        self.pace = Pace(commands_per_minute)
        self.rng = Random()

    async def start(self) -> None:
        await migrate(self.database)

    @asynccontextmanager
    async def writing(self, server: int) -> AsyncIterator[AsyncConnection]:
        async with self.writes.turn(server), self.database.write(server) as connection:
            yield connection

    def behind(self, server: int) -> bool:
        """Whether so much is waiting that this server's tables would rather have stills."""
        return self.writes.ahead_of(server) + self.studio.ahead_of(server) > _BEHIND

    async def close(self) -> None:
        self.studio.close()
        await self.database.close()


async def _no_hurry() -> None:
    pass


@dataclass(frozen=True)
class Seat:
    """`hold` is called before any wait, so that whoever asked can be told to hold on."""

    service: Service
    caller: Caller
    hold: Callable[[], Awaitable[None]] = _no_hurry

    @property
    def server(self) -> int:
        return self.caller.place.server

    @asynccontextmanager
    async def look(self, gm: bool = False) -> AsyncIterator[Table]:
        async with self.service.database.read() as connection:
            setting = await load_setting(connection, self.caller.place)
            table = Table(connection, self.caller, setting, self.service.gallery, self.service.rng)
            if gm:
                table.require_gm()
            yield table

    @asynccontextmanager
    async def change(self, gm: bool = False) -> AsyncIterator[Table]:
        """One transaction: a refusal anywhere inside it changes nothing."""
        service = self.service
        if service.writes.ahead_of(self.server) >= _LONG_QUEUE:
            await self.hold()
        async with service.writing(self.server) as connection:
            setting = await load_setting(connection, self.caller.place)
            table = Table(connection, self.caller, setting, service.gallery, service.rng)
            if gm:
                table.require_gm()
            if not setting.known:
                await register(connection, self.caller.place)
            yield table

    async def require_gm(self) -> None:
        """For actions that have slow work to do before their transaction."""
        async with self.look(gm=True):
            pass

    async def knows_secrets(self) -> bool:
        """Whether the caller is a GM with a hidden creature here, or may be for all we can tell."""
        try:
            async with self.look() as table:
                return table.gm and any(entry.hidden for entry in await table.everyone())
        except Refusal:
            return True

    async def draw(self, work: Callable[[], _T]) -> _T:
        await self.hold()
        return await self.service.studio.run(self.server, work)

    async def decode(self, work: Callable[[], _T]) -> _T:
        """Uploads are decoded one at a time: a small file can unpack to most of a gigabyte."""
        await self.hold()
        async with self.service.decoding.turn(self.server):
            return await self.draw(work)
