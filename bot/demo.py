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
An ogre and three goblins bar the way. **Try these:** type one below, pick it from the list, and \
press the send arrow.
- `/hitloc` swings at the ogre. Watch the d4, then press **Again**.
- `/shoot` sends an arrow past whoever is fighting it.
- `/fight status` shows the wounds, and `/help` the rest.
- `/monster add` makes a monster from a picture of your own.

You are the GM, and play Bron. Set *Viewing as* to **Player** to be Mira, the archer."""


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

    await gm.slash(channel, "pc join", name="Bron", hp="14", weapon="1d8 slashing", helmet=True)
    await player.slash(channel, "pc join", name="Mira", hp="9", dex=16, weapon="1d6")
    await gm.slash(channel, "fight add", monster="Wolf", name="Pip", hp="9", friend=True)
    await gm.slash(channel, "fight add", monster="Goblin", count=3)
    await gm.slash(channel, "fight add", monster="Ogre", hp="40")
    await gm.slash(channel, "fight engage", target="Ogre", friends="Bron, Pip")
    await player.slash(channel, "shoot", target="Ogre")
    await gm.slash(channel, "hitloc", target="Ogre", damage="1d4")
    await gm.send(channel, INVITATION)
    return channel, [gm, player]
