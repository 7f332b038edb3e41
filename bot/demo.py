"""The real bot in a simulated channel, with a fight under way."""

import webbrowser
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import discord
import simcord

from bot.app import create_bot
from bot.config import Settings
from bot.rules.errors import Refusal

INVITATION = """\
You are the GM, and Bron. **Press a foe** on the board, or type `/help`. Pick a command and its \
options from the list. Set *Viewing as* to **Player** to be Mira."""


async def serve(port: int | None, browser: bool) -> None:
    with TemporaryDirectory(prefix="caltrop-demo-", ignore_cleanup_errors=True) as folder:
        database = f"sqlite+aiosqlite:///{Path(folder) / 'demo.sqlite3'}"
        client = create_bot(Settings(database_url=database, shard_count=None, shard_ids=None))
        try:
            async with simcord.run(client, check_errors=False, settle_timeout=120) as env:
                channel, viewers = await set_the_scene(env)
                preview = env.preview(channel, viewers=viewers, layout="channel", port=port)
                follow_new_messages(preview, channel)
                async with preview:
                    print(f"The demo is at {preview.url}\nPress Ctrl+C to stop.", flush=True)
                    if browser:
                        webbrowser.open(preview.url)
                    await preview.wait_closed()
        except simcord.SetupError as error:
            raise Refusal("The demo could not start: {}", error) from None
        finally:
            await client.service.close()


def follow_new_messages(preview: Any, channel: simcord.ChannelHandle) -> None:
    """Scroll to each new message, as Discord does. The preview would leave it out of sight."""
    publish = preview._publish
    newest: dict[str, int] = {}

    def scroll_and_publish(page: Any, **details: Any) -> Any:
        last = channel.history(viewer=page.viewer)[-1].id
        if newest.get(page.id) != last:
            newest[page.id] = page.target_id = page.window_end_id = last
        return publish(page, **details)

    preview._publish = scroll_and_publish


async def set_the_scene(
    env: simcord.Env,
) -> tuple[simcord.ChannelHandle, list[simcord.MemberActor]]:
    env.backend.bot_user.name = "Caltrop"
    guild = env.create_guild("The Caves")
    channel = guild.create_text_channel("the-ogres-den")
    gms = guild.create_role("GM", permissions=discord.Permissions(manage_guild=True))
    gm = guild.add_member(env.create_user("GM"), roles=[gms])
    player = guild.add_member(env.create_user("Player"))

    bron = {"name": "Bron", "hp": "24", "body": "Dwarf", "stats": "AC 16, +2, axe 1d8"}
    mira = {"name": "Mira", "hp": "17", "body": "Elf", "stats": "AC 13, +2, bow 1d6 missile"}
    await gm.slash(channel, "pc join", **bron, helmet=True)
    await player.slash(channel, "pc join", **mira, dex=16)
    dog = {"name": "Pip", "stats": "AC 7, hp 12, bite 1d6", "friend": True}
    await gm.slash(channel, "fight add", monster="Wolf", **dog)
    await gm.slash(channel, "fight add", monster="Goblin", count=2, stats="AC 6, spear 1d6")
    await gm.slash(channel, "fight add", monster="Ogre", stats="AC 5, hp 40, club 1d10")
    await gm.slash(channel, "fight engage", target="Ogre", friends="Bron, Pip")
    await gm.slash(channel, "hitloc", target="Ogre", damage="1d4")
    await player.slash(channel, "shoot", target="Ogre")
    await gm.slash(channel, "fight round")
    await gm.slash(channel, "fight board")
    await gm.send(channel, INVITATION)
    return channel, [gm, player]
