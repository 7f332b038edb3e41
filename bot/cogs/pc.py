"""`/pc`: players' own characters."""

from discord import Attachment, Interaction, app_commands

from bot.cogs.base import PLANS, TableCog, optional_upload, traits_given
from bot.service import party
from bot.service.preparing import Draft

_OPTIONS = {
    "hp": "Full hit points: a number or dice",
    "hd": "Hit dice, which is 1 at first level",
    "dex": "DEX, for DEX dice against major monsters",
    "weapon": "Usual damage, such as 1d8+1 slashing",
    "helmet": "A knock-out blow on the head allows a save",
    "save": "The d20 roll that the helmet needs, for me to roll",
    "picture": "Your own picture, showing the whole body",
    "plan": "The kind of body, if not humanoid",
    "parts": "The locations, such as head E2, torso E4, left arm G4",
    "tiny": "A pixie or the like, who throws DEX dice at man-sized targets",
}
_WHICH = "Which character, if you have several"


class Party(TableCog):
    pc = app_commands.Group(name="pc", description="Your character")

    @pc.command(description="Make a character. With no options, bring your last one along")
    @app_commands.describe(name="The character's name", **_OPTIONS)
    @app_commands.choices(plan=PLANS)
    async def join(
        self,
        interaction: Interaction,
        name: str | None = None,
        hp: str | None = None,
        hd: str | None = None,
        dex: int | None = None,
        weapon: str | None = None,
        helmet: bool | None = None,
        save: int | None = None,
        picture: Attachment | None = None,
        plan: str | None = None,
        parts: str | None = None,
        tiny: bool | None = None,
    ) -> None:
        draft = Draft(name, hp, hd, plan, parts, traits=traits_given(interaction))
        await self.tell(interaction, lambda seat: party.join(seat, draft, optional_upload(picture)))

    @pc.command(description="Change your character, who keeps any wounds")
    @app_commands.describe(name=_WHICH, rename="A new name", **_OPTIONS)
    @app_commands.choices(plan=PLANS)
    @app_commands.autocomplete(name=TableCog.a_pc)
    async def edit(
        self,
        interaction: Interaction,
        name: str | None = None,
        hp: str | None = None,
        hd: str | None = None,
        dex: int | None = None,
        weapon: str | None = None,
        helmet: bool | None = None,
        save: int | None = None,
        picture: Attachment | None = None,
        plan: str | None = None,
        parts: str | None = None,
        tiny: bool | None = None,
        rename: str | None = None,
    ) -> None:
        draft = Draft(rename, hp, hd, plan, parts, traits=traits_given(interaction))
        upload = optional_upload(picture)
        await self.tell(interaction, lambda seat: party.edit(seat, name, draft, upload))

    @pc.command(description="Take your character out of this channel")
    @app_commands.describe(name=_WHICH)
    @app_commands.autocomplete(name=TableCog.a_pc)
    async def leave(self, interaction: Interaction, name: str | None = None) -> None:
        await self.tell(interaction, lambda seat: party.leave(seat, name))
