"""When each server that has the commands without the bot was last heard from."""

from collections.abc import Collection

from sqlalchemy import delete, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.schema import notes
from bot.store.servers import save_note

_PREFIX = "guest "


async def note_guest(connection: AsyncConnection, server: int, now: int) -> None:
    await save_note(connection, f"{_PREFIX}{server}", str(now))


async def load_guests(connection: AsyncConnection) -> dict[int, int]:
    rows = await connection.execute(select(notes).where(notes.c.key.startswith(_PREFIX)))
    return {int(key.removeprefix(_PREFIX)): int(value) for key, value in rows}


async def drop_guests(connection: AsyncConnection, servers: Collection[int]) -> None:
    for server in servers:
        await connection.execute(delete(notes).where(notes.c.key == f"{_PREFIX}{server}"))
