"""Bringing a database up to this version, and copying one safely."""

import asyncio
import logging
import sqlite3
from contextlib import closing
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from platformdirs import user_data_path
from sqlalchemy import Connection, MetaData, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.database import Database, StoreError

log = logging.getLogger(__name__)

MIGRATIONS = Path(__file__).parents[2] / "migrations"
_MIGRATION_LOCK = 0


async def migrate(database: Database) -> None:
    """Processes that start together take turns, so only the first one migrates."""
    if database.file:
        database.file.parent.mkdir(parents=True, exist_ok=True)
    async with database.lock(_MIGRATION_LOCK) as connection:
        version = await _version(connection)
        if version != ScriptDirectory.from_config(_config()).get_current_head():
            if version is not None:
                beside = database.file or user_data_path("caltrop", ensure_exists=True) / "caltrop"
                copy = beside.with_name(f"{beside.name}.{version}.bak")
                await back_up(database, copy)
                log.info("Backed up the database to %s before upgrading it", copy)
            await connection.run_sync(_upgrade, "head")
    if database.is_sqlite:
        async with database.read() as connection:
            await connection.exec_driver_sql("PRAGMA journal_mode=WAL")


async def back_up(database: Database, file: Path) -> None:
    """Copy a live database, as it stood at one moment, into a SQLite file."""
    if database.file and not database.file.exists():
        raise StoreError(f"There is no database at {database.file}. Check CALTROP_DATABASE_URL.")
    if database.file and file.resolve() == database.file.resolve():
        raise StoreError("That file is the database itself. Name another.")
    unfinished = file.with_name(f"{file.name}.part")
    unfinished.unlink(missing_ok=True)
    try:
        if database.file:
            await asyncio.to_thread(_copy_sqlite, database.file, unfinished)
        else:
            await copy_database(database, f"sqlite+aiosqlite:///{unfinished}")
        unfinished.replace(file)
    finally:
        unfinished.unlink(missing_ok=True)


async def copy_database(source: Database, url: str) -> None:
    """Copy every row into an empty database of either kind, in one transaction."""
    target = Database(url)
    try:
        async with source.read() as reading, target.lock(_MIGRATION_LOCK) as writing:
            if source.is_sqlite:
                await reading.exec_driver_sql("BEGIN")
            else:
                await reading.execution_options(isolation_level="REPEATABLE READ")
            version = await _version(reading)
            if version is None:
                raise StoreError("There is nothing to copy. Check CALTROP_DATABASE_URL.")
            if await _version(writing) not in (None, version):
                raise StoreError("The two databases are of different versions. Use an empty one.")
            await writing.run_sync(_upgrade, version)
            await _copy_rows(reading, writing)
    finally:
        await target.close()


async def _copy_rows(reading: AsyncConnection, writing: AsyncConnection) -> None:
    tables = MetaData()
    await writing.run_sync(tables.reflect)
    for table in tables.sorted_tables:
        if table.name in ("alembic_version", "notes"):
            continue
        if await writing.scalar(select(func.count()).select_from(table)):
            raise StoreError("The other database already holds games. Use an empty one.")
        async for rows in (await reading.stream(select(table))).mappings().partitions(200):
            await writing.execute(table.insert(), [dict(row) for row in rows])
        if writing.dialect.name == "postgresql" and "id" in table.c:
            sequence = func.pg_get_serial_sequence(table.name, "id")
            await writing.execute(select(func.setval(sequence, func.max(table.c.id))))


def _copy_sqlite(source: Path, target: Path) -> None:
    with closing(sqlite3.connect(source)) as reading, closing(sqlite3.connect(target)) as writing:
        reading.backup(writing)


async def _version(connection: AsyncConnection) -> str | None:
    version = await connection.run_sync(
        lambda sync: MigrationContext.configure(sync).get_current_revision()
    )
    known = {script.revision for script in ScriptDirectory.from_config(_config()).walk_revisions()}
    if version is not None and version not in known:
        raise StoreError(
            f"This database was written by a newer Caltrop (its version is {version}), and I have "
            "left it untouched. Upgrade Caltrop, or restore the backup made before that upgrade."
        )
    return version


def _upgrade(connection: Connection, version: str) -> None:
    config = _config()
    config.attributes["connection"] = connection
    command.upgrade(config, version)


def _config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config
