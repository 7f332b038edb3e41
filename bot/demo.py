"""The real bot in a simulated channel, with a fight under way."""

import webbrowser
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord

from bot.app import create_bot
from bot.config import Settings

INVITATION = """\
An ogre and three goblins bar the way. Type one of these in the box below:
`/hitloc` with target **Ogre**, and watch the d4. Then press **Again**.
`/shoot` with target **Ogre**: Bron and Pip are in the way.
`/fight status`, or `/monster add` with a picture of your own.
You are the GM. Switch the viewer to **Player** to be Mira, the archer."""


async def serve(port: int | None, browser: bool) -> None:
    with TemporaryDirectory(prefix="caltrop-demo-", ignore_cleanup_errors=True) as folder:
        database = f"sqlite+aiosqlite:///{Path(folder) / 'demo.sqlite3'}"
        client = create_bot(Settings(database_url=database, shard_count=None, shard_ids=None))
        try:
            async with simcord.run(client, check_errors=False, settle_timeout=120) as env:
                channel, viewers = await set_the_scene(env)
                preview = env.preview(channel, viewers=viewers, layout="channel", port=port)
                async with preview:
                    print(f"The demo is at {preview.url}\nPress Ctrl+C to stop.", flush=True)
                    if browser:
                        webbrowser.open(preview.url)
                    await preview.wait_closed()
        finally:
            await client.service.close()


async def set_the_scene(
    env: simcord.Env,
) -> tuple[simcord.ChannelHandle, list[simcord.MemberActor]]:
    env.backend.bot_user.name = "Caltrop"
    guild = env.create_guild("The Caves")
    channel = guild.create_text_channel("the-ogres-den")
    gms = guild.create_role("GM", permissions=discord.Permissions(manage_guild=True))
    gm = guild.add_member(env.create_user("GM"), roles=[gms])
    player = guild.add_member(env.create_user("Player"))

    await gm.slash(channel, "pc join", name="Bron", hp="14", weapon="1d8 slashing", helmet=True)
    await player.slash(channel, "pc join", name="Mira", hp="9", dex=16, weapon="1d6")
    await gm.slash(channel, "fight add", monster="Wolf", name="Pip", friend=True)
    await gm.slash(channel, "fight add", monster="Goblin", count=3)
    await gm.slash(channel, "fight add", monster="Ogre")
    await gm.slash(channel, "fight engage", target="Ogre", friends="Bron, Pip")
    await gm.slash(channel, "hitloc", target="Ogre", damage="1d4")
    await gm.send(channel, INVITATION)
    return channel, [gm, player]
