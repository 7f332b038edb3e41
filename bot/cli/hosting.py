"""The commands that start the bot and look after its database.

Each imports what it needs, so that the others start without discord.py or the demo's extra.
"""

import asyncio
from contextlib import suppress
from importlib.util import find_spec
from typing import Annotated

from typer import Option

from bot.rules.errors import Refusal


def demo(
    port: Annotated[int | None, Option(min=1, max=65535, help="A fixed port.")] = None,
    browser: Annotated[bool, Option(help="Open the page in your browser.")] = True,
) -> None:
    """Play in a simulated Discord channel in your browser. Needs no account."""
    if find_spec("simcord") is None:
        raise Refusal('The demo needs its extra. In the clone, run: pip install ".[demo]"')
    from bot.demo import serve

    with suppress(KeyboardInterrupt):
        asyncio.run(serve(port, browser))
