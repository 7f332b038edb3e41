"""Connections and transactions, on SQLite or PostgreSQL."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import Table, event, func, make_url, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import DBAPIError, IntegrityError
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from bot.rules.errors import Refusal

log = logging.getLogger(__name__)

_LOCK_SECONDS = 30


class StoreError(Exception):
    """The database cannot be used. The text is for whoever hosts the bot."""


class Database:
    def __init__(self, url: str) -> None:
        self.url = make_url(url)
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        # We begin SQLite's transactions ourselves: its driver would take the lock too late.
        options: dict[str, Any] = (
            {"connect_args": {"isolation_level": None, "timeout": _LOCK_SECONDS}}
            if self.is_sqlite
            else {"pool_pre_ping": True}
        )
        self.engine = create_async_engine(self.url, hide_parameters=True, **options)
        if self.is_sqlite:
            event.listen(self.engine.sync_engine, "connect", _tune_sqlite)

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

    @asynccontextmanager
    async def lock(self, key: int) -> AsyncIterator[AsyncConnection]:
        """A transaction that no other with this key overlaps, in any process."""
        async with self.engine.begin() as connection:
            if self.is_sqlite:
                await connection.exec_driver_sql("BEGIN IMMEDIATE")
            else:
                await connection.execute(select(func.pg_advisory_xact_lock(key)))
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
            log.error("A write failed and was rolled back: %s", getattr(error, "orig", error))
            raise Refusal(
                "I could not save that, so nothing changed. Try again; if it goes on, ask "
                "whoever hosts Caltrop to check its disk space and database."
            ) from error

    async def close(self) -> None:
        await self.engine.dispose()


def upsert(connection: AsyncConnection, table: Table) -> sqlite.Insert | postgresql.Insert:
    """An insert that can say what to do on a conflict."""
    return sqlite.insert(table) if connection.dialect.name == "sqlite" else postgresql.insert(table)


def _tune_sqlite(connection: Any, _record: object) -> None:
    cursor = connection.cursor()
    for pragma in ("foreign_keys=ON", "synchronous=FULL", "secure_delete=ON"):
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()
