"""Looking at pictures for the bot, off its event loop."""

import asyncio

from bot.pictures import Picture
from bot.rules.body import Plan
from bot.vision.looking import Look, posed
from bot.vision.weights import ModelState, is_off


class Eyes:
    def __init__(self, model: str | None = None) -> None:
        self.state = ModelState.OFF if is_off(model) else ModelState.MISSING

    def start(self) -> None:
        """Begin finding the model, and return at once."""

    async def look(self, picture: Picture, name: str = "", plan: Plan | None = None) -> Look:
        return await asyncio.to_thread(posed, picture, plan, self.state)

    async def close(self) -> None:
        """Stop whatever is under way."""

    async def rest(self) -> None:
        """End the worker now. The next look starts another."""
