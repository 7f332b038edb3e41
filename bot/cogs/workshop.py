"""The controls that make and correct a monster, and the menu on a posted picture."""

from collections import OrderedDict
from dataclasses import replace

from discord import Attachment, Interaction, Message, app_commands

from bot.cogs.presses import Press, handles
from bot.rules.body import GRID
from bot.rules.errors import Refusal
from bot.service import bestiary, marking, mustering
from bot.service.preparing import Draft
from bot.service.seat import Seat
from bot.ui import workshop
from bot.ui.controls import Act, filled_in
from bot.ui.desk import Desk, upload_of
from bot.ui.reply import Reply
from bot.ui.workshop import Marker

# Without the message content intent a message cannot be read again once its form is open.
_posted: OrderedDict[tuple[int, int], Attachment] = OrderedDict()
_MOST_POSTED = 1000


def picture_menu(desk: Desk) -> app_commands.ContextMenu:
    async def make(interaction: Interaction, message: Message) -> None:
        async def work(seat: Seat) -> list[Reply]:
            await seat.require_gm()
            if not message.attachments:
                raise Refusal(
                    "That message has no picture attached, and I do not follow links. "
                    "Save the picture and use `/monster add`."
                )
            images = (each for each in message.attachments if "image" in (each.content_type or ""))
            _posted[seat.caller.place.channel, message.id] = next(images, message.attachments[0])
            if len(_posted) > _MOST_POSTED:
                _posted.popitem(last=False)
            return workshop.monster_form(message.id)

        await desk.answer(interaction, work, private=True)

    return app_commands.ContextMenu(name="Make a monster", callback=make)


@handles(Act.MAKE)
async def make_monster(press: Press, message: int) -> list[Reply]:
    attachment = _posted.get((press.seat.caller.place.channel, message))
    if attachment is None:
        raise Refusal("I have lost track of that picture. Choose Make a monster on it again.")
    form = filled_in(press.interaction)
    draft = Draft(form.get("name"), form.get("hp") or None, plan=form.get("plan"))
    return workshop.preview(
        press.seat, await bestiary.add(press.seat, draft, upload_of(attachment))
    )


@handles(Act.ACCEPT)
async def accept(press: Press, id: int) -> list[Reply]:
    filed = await marking.current(press.seat, id)
    return workshop.accepted(press.seat, await bestiary.sheet_of(press.seat, filed))


@handles(Act.FLIP)
async def flip(press: Press, id: int, revision: int) -> list[Reply]:
    return workshop.preview(press.seat, await marking.flip(press.seat, id, revision), replaces=True)


@handles(Act.ENLIST)
async def enlist(press: Press, id: int, revision: int) -> list[Reply]:
    return press.then(await mustering.add_from_sheet(press.seat, id, revision))


@handles(Act.MARK)
async def mark(press: Press, id: int, part: int, adding: int) -> list[Reply]:
    sheet = await bestiary.sheet_of(press.seat, await marking.current(press.seat, id))
    return workshop.marking(press.seat, sheet, Marker(part, adding=adding))


@handles(Act.MARK_PART)
async def mark_part(press: Press, id: int) -> list[Reply]:
    return list(await mark(press, id, press.chosen, False))


@handles(Act.MARK_COLUMN)
async def mark_column(
    press: Press, id: int, revision: int, part: int, row: int, adding: int
) -> list[Reply]:
    return await _place(press, id, revision, Marker(part, press.chosen, row, adding))


@handles(Act.MARK_ROW)
async def mark_row(
    press: Press, id: int, revision: int, part: int, column: int, adding: int
) -> list[Reply]:
    return await _place(press, id, revision, Marker(part, column, press.chosen, adding))


@handles(Act.ASK_PART)
async def ask_part(press: Press, id: int, revision: int, part: int) -> list[Reply]:
    return workshop.part_form(await marking.current(press.seat, id, revision), part)


@handles(Act.PART)
async def describe_part(press: Press, id: int, revision: int, part: int) -> list[Reply]:
    form = filled_in(press.interaction)
    name, points = form.get("name") or "", form.get("points") or ""
    sheet = await marking.describe(press.seat, id, revision, part, name, points)
    return workshop.marking(press.seat, sheet, Marker(part))


@handles(Act.DROP_PART)
async def drop_part(press: Press, id: int, revision: int, part: int) -> list[Reply]:
    sheet = await marking.drop(press.seat, id, revision, part)
    return workshop.marking(press.seat, sheet, Marker(part))


@handles(Act.ASK_PARTS)
async def ask_parts(press: Press, id: int, revision: int) -> list[Reply]:
    return workshop.parts_form(await marking.current(press.seat, id, revision))


@handles(Act.PARTS)
async def retype_parts(press: Press, id: int, revision: int) -> list[Reply]:
    text = filled_in(press.interaction).get("parts") or ""
    sheet = await marking.retype(press.seat, id, revision, text)
    return workshop.preview(press.seat, sheet, replaces=True)


@handles(Act.PAGE)
async def page(press: Press, id: int) -> list[Reply]:
    filed = await marking.current(press.seat, id)
    return workshop.clickable(await marking.page(press.seat, filed.monster))


async def _place(press: Press, id: int, revision: int, at: Marker) -> list[Reply]:
    """Once both a column and a row are known, mark the spot and move on to the next part."""
    if not (0 < at.column <= GRID and 0 < at.row <= GRID):
        return workshop.marking_controls(await marking.current(press.seat, id, revision), at)
    spot = (at.column - 0.5) / GRID, (at.row - 0.5) / GRID
    sheet = await marking.place(press.seat, id, revision, at.part, spot, bool(at.adding))
    if at.part >= len(sheet.filed.monster.parts):
        return workshop.accepted(press.seat, sheet)
    following = replace(at, part=at.part + (not at.adding), column=0, row=0)
    return workshop.marking(press.seat, sheet, following)
