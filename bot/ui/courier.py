"""Getting replies through Discord's deadlines and failures, for one interaction."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import replace
from io import BytesIO
from typing import Any

import aiohttp
import discord

from bot.rules.errors import Refusal
from bot.ui.controls import view_of
from bot.ui.reply import Reply
from bot.wording import guide
from bot.wording.text import pages

log = logging.getLogger(__name__)

UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError)

_NO_PINGS = discord.AllowedMentions.none()
_File = tuple[str, bytes, str | None]


class Courier:
    def __init__(self, interaction: discord.Interaction, private: bool) -> None:
        self._interaction = interaction
        self._private = private
        self._thinking = False
        self._first_response = asyncio.Lock()

    async def hold(self) -> None:
        """Acknowledge, if nothing has yet. A command shows "thinking"; a press shows nothing."""
        async with self._first_response:
            if not self._interaction.response.is_done():
                thinking = self._interaction.message is None
                await self._interaction.response.defer(ephemeral=self._private, thinking=thinking)
                self._thinking = thinking

    async def deliver(self, reply: Reply) -> int | None:
        """Send a reply by the best way that works, and return its message's id."""
        if reply.form:
            await self._open(reply.form)
            return None
        if not self._interaction.response.is_done():
            self._private = reply.private
        file: _File | None = reply.file and (*reply.file, None)
        lines = list(reply.lines)
        if reply.art:
            try:
                await self.hold()
                drawing = await reply.art.draw()
                file = f"{reply.art.name}.{drawing.extension}", drawing.data, reply.art.alt[:1024]
            except (Refusal, *UNDELIVERED):
                lines.append(guide.NO_PICTURE)
            except Exception:
                log.exception("Drawing failed, so the result goes as text")
                lines.append(guide.NO_PICTURE)
        *earlier, last = pages(lines)
        if reply.replaces or reply.amends:
            last = f"{earlier[0]}\n…" if earlier else last
        else:
            for page in earlier:
                await self._persist(Reply(private=reply.private), page, None)
        return await self._persist(reply, last, file)

    async def _open(self, form: discord.ui.Modal) -> None:
        async with self._first_response:
            if not self._interaction.response.is_done():
                await self._interaction.response.send_modal(form)
                return
        raise Refusal("I was too slow to open the form. Try once more.")

    async def _persist(self, reply: Reply, text: str, file: _File | None) -> int | None:
        """With its file; then as text alone; then, the token being dead, as a plain message."""
        if reply.amends:
            with suppress(*UNDELIVERED):  # It may have been deleted, or be out of our sight.
                message = self._channel.get_partial_message(reply.amends)
                await message.edit(**_fields(reply, text), attachments=[])
            return None
        with suppress(*UNDELIVERED):
            return await self._send(reply, text, file)
        if file:
            text = f"{text}\n{guide.NO_PICTURE}" if reply.art else f"{text}\n{guide.NO_FILE}"
        try:
            return await self._send(replace(reply, clears=reply.clears or bool(file)), text, None)
        except UNDELIVERED as error:
            log.warning("Discord did not take a reply: %s", _cause(error))
        if text and not reply.private:
            with suppress(*UNDELIVERED):
                return (await self._channel.send(**_fields(reply, text))).id
        return None

    async def _send(self, reply: Reply, text: str, file: _File | None) -> int | None:
        interaction, response = self._interaction, self._interaction.response
        fields = _fields(reply, text)
        files = [discord.File(BytesIO(file[1]), file[0], description=file[2])] if file else []
        pressed = interaction.message
        async with self._first_response:
            if (
                reply.replaces
                and pressed
                and (pressed.flags.ephemeral == reply.private or not text)
            ):
                if files or reply.clears:
                    fields["attachments"] = files
                edit = (
                    interaction.edit_original_response
                    if response.is_done()
                    else response.edit_message
                )
                await edit(**fields)
                return pressed.id
            if not response.is_done():
                sent = await response.send_message(**fields, files=files, ephemeral=reply.private)
                return sent.message_id
        if self._thinking and self._private == reply.private:
            message = await interaction.edit_original_response(**fields, attachments=files)
            self._thinking = False
            return message.id
        if self._thinking:
            # "Thinking" has fixed who sees it, and would swallow a follow-up. So finish it first.
            await interaction.edit_original_response(content="…")
            self._thinking = False
            try:
                return await self._follow(fields, files, reply.private)
            finally:
                with suppress(*UNDELIVERED):
                    await interaction.delete_original_response()
        return await self._follow(fields, files, reply.private)

    async def _follow(
        self, fields: dict[str, Any], files: list[discord.File], private: bool
    ) -> int:
        followup = self._interaction.followup
        message = await followup.send(**fields, files=files, ephemeral=private, wait=True)
        return message.id

    @property
    def _channel(self) -> discord.PartialMessageable:
        return self._interaction.client.get_partial_messageable(self._interaction.channel_id or 0)


def _fields(reply: Reply, text: str) -> dict[str, Any]:
    fields = {"view": view_of(reply.controls), "allowed_mentions": _NO_PINGS}
    return fields | {"content": text} if text else fields


def _cause(error: Exception) -> str:
    """Never the error's own text: it can hold a URL, and the URL holds a token."""
    if isinstance(error, discord.HTTPException):
        return f"status {error.status}, code {error.code}"
    return type(error).__name__
