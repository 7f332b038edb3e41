"""Connections and transactions, on SQLite or PostgreSQL."""

import logging
import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Table, event, func, make_url, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import DBAPIError, IntegrityError
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from bot.rules.errors import Refusal

log = logging.getLogger(__name__)

LOCK_SECONDS = 30
_CONNECT_SECONDS = 10


class StoreError(Exception):
    """The database cannot be used. The text is for whoever hosts the bot."""


class Database:
    def __init__(self, url: str | URL) -> None:
        self.url = make_url(url)
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        # We begin SQLite's transactions ourselves: its driver would take the lock too late.
        options: dict[str, Any] = (
            {"connect_args": {"isolation_level": None, "timeout": LOCK_SECONDS}}
            if self.is_sqlite
            else {"connect_args": {"timeout": _CONNECT_SECONDS}, "pool_pre_ping": True}
        )
        try:
            self.engine = create_async_engine(self.url, hide_parameters=True, **options)
        except ModuleNotFoundError as error:
            raise StoreError(
                f'PostgreSQL needs {error.name}. In the clone, run: pip install ".[postgres]"'
            ) from error
        if self.is_sqlite:
            event.listen(self.engine.sync_engine, "connect", _tune_sqlite)

    def __str__(self) -> str:
        """Where it is, with no password."""
        url = self.url
        return str(
            self.file or URL.create("postgresql", None, None, url.host, url.port, url.database)
        )

    @property
    def file(self) -> Path | None:
        on_disk = self.is_sqlite and self.url.database not in (None, "", ":memory:")
        return Path(str(self.url.database)) if on_disk else None

    @property
    def writers(self) -> int:
        """How many transactions can usefully run at once."""
        return 1 if self.is_sqlite else 6

    def read(self) -> AsyncConnection:
        return self.engine.connect()

    async def check(self) -> None:
        """Open it, making an empty SQLite file if there is none, or say why that fails."""
        try:
            if self.file:
                self.file.parent.mkdir(parents=True, exist_ok=True)
                # When aiosqlite fails to open a file, its thread can outlive the event loop.
                sqlite3.connect(self.file).close()
            async with self.read() as connection:
                await connection.execute(select(1))
        except Exception as error:  # While connecting, asyncpg's errors share no family.
            raise StoreError(
                f"I cannot open the database at {self} ({_cause(error)}). Check its address, "
                "and that it is running and open to this user."
            ) from error

    @asynccontextmanager
    async def lock(self, key: int) -> AsyncIterator[AsyncConnection]:
        """A transaction that no other with this key overlaps, in any process."""
        async with self.engine.begin() as connection:
            await take_lock(connection, key)
            yield connection

    @asynccontextmanager
    async def write(self, server: int) -> AsyncIterator[AsyncConnection]:
        """A change to one server's data: on disk when the block ends, or not made at all."""
        try:
            async with self.lock(server) as connection:
                yield connection
        except IntegrityError:
            raise  # Our bug, not the disk's.
        except (DBAPIError, OSError) as error:
            log.error("A write failed and was rolled back: %s", _cause(error))
            raise Refusal(
                "I could not save that, so nothing changed. Try again; if it goes on, ask "
                "whoever hosts Caltrop to check its disk space and database."
            ) from error

    async def close(self) -> None:
        await self.engine.dispose()


async def take_lock(connection: AsyncConnection, key: int) -> None:
    if connection.dialect.name == "sqlite":
        await connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        await connection.execute(select(func.pg_advisory_xact_lock(key)))


@contextmanager
def explained(failure: str) -> Iterator[None]:
    """Tell the host of a full disk, a damaged file or a lost server, in one line."""
    try:
        yield
    except (DBAPIError, sqlite3.Error, OSError) as error:
        raise StoreError(f"{failure} ({_cause(error)}). Nothing was changed.") from error


def upsert(connection: AsyncConnection, table: Table) -> sqlite.Insert | postgresql.Insert:
    """An insert that can say what to do on a conflict."""
    return sqlite.insert(table) if connection.dialect.name == "sqlite" else postgresql.insert(table)


def _cause(error: Exception) -> str:
    """The driver's own first line: those after it can quote users' data."""
    return str(getattr(error, "orig", error)).partition("\n")[0] or type(error).__name__


def _tune_sqlite(connection: Any, _record: object) -> None:
    cursor = connection.cursor()
    for pragma in ("foreign_keys=ON", "synchronous=FULL", "secure_delete=ON"):
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()
