"""The pictures of one server, kept as bytes under their SHA-256."""

import time
from collections.abc import Collection

from sqlalchemy import ColumnElement, delete, exists, func, insert, or_, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.schema import channels, creatures, monster_changes, monsters, people, pictures

_IN_A_FIGHT = exists().where(
    channels.c.server_id == pictures.c.server_id,
    creatures.c.channel_id == channels.c.id,
    creatures.c.picture == pictures.c.digest,
)
IN_USE: ColumnElement[bool] = or_(
    _IN_A_FIGHT,
    *(
        exists().where(
            each.c.server_id == pictures.c.server_id, each.c.picture == pictures.c.digest
        )
        for each in (monsters, monster_changes, people)
    ),
)


class PictureStore:
    def __init__(self, connection: AsyncConnection, server: int) -> None:
        self._connection = connection
        self._server = server
        self._ours = pictures.c.server_id == server

    async def get(self, digest: str) -> bytes | None:
        query = select(pictures.c.data).where(self._ours, pictures.c.digest == digest)
        data: bytes | None = await self._connection.scalar(query)
        return data

    async def has(self, digest: str) -> bool:
        query = select(pictures.c.size).where(self._ours, pictures.c.digest == digest)
        return await self._connection.scalar(query) is not None

    async def add(self, digest: str, data: bytes, user: int | None = None) -> None:
        row = {"server_id": self._server, "digest": digest, "data": data, "size": len(data)}
        await self._connection.execute(insert(pictures).values(row | {"user_id": user}))

    async def mark_exported(self, digests: Collection[str]) -> None:
        """An exported fight names its pictures, so they are kept for longer."""
        query = update(pictures).where(self._ours, pictures.c.digest.in_(digests))
        await self._connection.execute(query.values(exported_at=int(time.time())))

    async def bytes_used(self) -> int:
        return (
            await self._connection.scalar(select(func.sum(pictures.c.size)).where(self._ours)) or 0
        )

    async def drop_unused(self, digests: Collection[str] | None = None) -> None:
        query = delete(pictures).where(self._ours, ~IN_USE)
        if digests is not None:
            query = query.where(pictures.c.digest.in_(digests))
        await self._connection.execute(query)

    async def disown(self, user: int) -> list[str]:
        """Forget who brought these pictures, and say which they are."""
        query = update(pictures).where(self._ours, pictures.c.user_id == user).values(user_id=None)
        return list(await self._connection.scalars(query.returning(pictures.c.digest)))
