"""The real bot in SimCord, on a new SQLite file, for the benchmarks to time."""

import statistics
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from tempfile import TemporaryDirectory
from typing import Any

import discord
import simcord

from bot.app import create_bot
from bot.config import Settings


@dataclass
class Stage:
    """One server, with its GM."""

    env: simcord.Env
    guild: simcord.GuildHandle
    channel: simcord.ChannelHandle
    gm: simcord.MemberActor

    @classmethod
    def new(cls, env: simcord.Env) -> "Stage":
        guild = env.create_guild()
        role = guild.create_role("GM", permissions=discord.Permissions(manage_guild=True))
        gm = guild.add_member(env.create_user("gm"), roles=[role])
        return cls(env, guild, guild.create_text_channel("table"), gm)

    async def __call__(self, command: str, /, **options: Any) -> Any:
        """A command's reply. A refusal would be a cheap result, so it stops the benchmark."""
        reply = (await self.gm.slash(self.channel, command, **options)).response
        if reply is None or "⚠️" in reply.content:
            raise RuntimeError(f"/{command} failed: {reply and reply.content}")
        return reply

    async def stock_up(self, monsters: int) -> None:
        entries = "".join(f'[[monster]]\nname = "Beast {n}"\n' for n in range(monsters))
        await self("monster import", file=("b.toml", f"format = 1\n{entries}".encode()))


@asynccontextmanager
async def simulated(model: str | None = None) -> AsyncIterator[simcord.Env]:
    with TemporaryDirectory() as folder:
        database = f"sqlite+aiosqlite:///{folder}/benchmark.sqlite3"
        chosen = {"model": model} if model else {}
        settings = Settings(database_url=database, commands_per_minute=0)
        client = create_bot(settings.model_copy(update=chosen))
        async with simcord.run(client, settle_timeout=600) as env:
            yield env
        await client.service.close()


async def cpu_of(*actions: Callable[[], Awaitable[object]], runs: int = 41) -> list[float]:
    """Each action's median CPU seconds over all threads. They take turns, so drift is shared."""
    spent: list[list[float]] = [[] for _ in actions]
    for _ in range(runs):
        for times, action in zip(spent, actions, strict=True):
            began = time.process_time()
            await action()
            times.append(time.process_time() - began)
    return [statistics.median(times) for times in spent]
