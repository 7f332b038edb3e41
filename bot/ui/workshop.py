"""The GM's private previews of a monster, and the controls that correct it."""

from dataclasses import dataclass, replace
from functools import partial

from discord import ButtonStyle, SelectOption, TextStyle, ui

from bot.render import Label
from bot.rules.body import COLUMNS, GRID, Plan
from bot.rules.errors import Refusal
from bot.rules.monster import Monster
from bot.rules.names import LONGEST_NAME
from bot.rules.parts import write_parts
from bot.service import art
from bot.service.bestiary import Sheet
from bot.service.exchange import Imported
from bot.service.seat import Seat
from bot.store.bestiary import Filed
from bot.ui.controls import MOST_CONTROLS, Act, Control, button, form, select, write_id
from bot.ui.reply import Art, Reply
from bot.wording import sheets
from bot.wording.text import bold, roll_call, unmarked

_LONGEST_FORM = 4000


@dataclass(frozen=True, slots=True)
class Marker:
    """How far the marking has got. The part after the last is the crosshair; 0 is unchosen."""

    part: int = 0
    column: int = 0
    row: int = 0
    adding: int = 0


def preview(seat: Seat, sheet: Sheet, replaces: bool = False) -> list[Reply]:
    filed, lines = sheet.filed, sheets.sheet(sheet.filed.monster, sheet.odds)
    controls: list[Control] = []
    if filed.id:
        lines.append(
            "I guessed where its parts are. It is ready to play; do they look right?"
            if filed.monster.guessed
            else "It is ready to play."
        )
        controls = [
            button("Looks right", Act.ACCEPT, filed.id, style=ButtonStyle.success),
            button("Flip", Act.FLIP, filed.id, filed.revision),
            button("Fix", Act.MARK, filed.id, 0, False),
        ]
    return [Reply(lines, True, controls, _art(seat, sheet), replaces=replaces)]


def accepted(seat: Seat, sheet: Sheet) -> list[Reply]:
    filed = sheet.filed
    lines = [sheets.headline(filed.monster), "Saved. Bring it on now, or later with `/fight add`."]
    enlist = button(
        "Add to this fight", Act.ENLIST, filed.id, filed.revision, style=ButtonStyle.primary
    )
    return [Reply(lines, True, [enlist], _art(seat, sheet), replaces=True)]


def marking(seat: Seat, sheet: Sheet, marker: Marker) -> list[Reply]:
    (reply,) = marking_controls(sheet.filed, marker)
    return [replace(reply, art=_art(seat, sheet, marker.part))]


def marking_controls(filed: Filed, marker: Marker) -> list[Reply]:
    names = [*(part.name for part in filed.monster.parts), "crosshair"]
    id, revision = filed.id, filed.revision
    at = replace(marker, part=min(marker.part, len(names) - 1))
    on_part = at.part < len(names) - 1
    # A select holds 25, so a longer list shows the stretch round the part in hand.
    start = max(min(at.part - MOST_CONTROLS // 2, len(names) - MOST_CONTROLS), 0)
    nearby = list(enumerate(names))[start : start + MOST_CONTROLS]
    columns, rows = enumerate(COLUMNS, 1), ((row, str(row)) for row in range(1, GRID + 1))
    held = (id, revision, at.part)
    controls = [
        select("Part", nearby, at.part, Act.MARK_PART, id),
        select("Column, A to J", columns, at.column, Act.MARK_COLUMN, *held, at.row, at.adding),
        select("Row, 1 to 10", rows, at.row, Act.MARK_ROW, *held, at.column, at.adding),
        button("+ Part", Act.ASK_PART, id, revision, len(names) - 1, row=4),
        button("Text", Act.ASK_PARTS, id, revision, row=4),
        button("Page", Act.PAGE, id, row=4),
        button("Done", Act.ACCEPT, id, style=ButtonStyle.success, row=4),
    ]
    if on_part:
        controls += [
            button("Next", Act.MARK, id, at.part + 1, False, row=3),
            *[button("+ Spot", Act.MARK, id, at.part, True, row=3)] * (not at.adding),
            button("Edit", Act.ASK_PART, *held, row=3),
            button("Remove", Act.DROP_PART, *held, row=3),
        ]
    where = "Where else is" if at.adding else "Where is"
    ask = (
        f"{bold(filed.monster.name)} · {where} the {bold(names[at.part])}? Pick a column and a row."
    )
    hint = "Edit sets its name and points." if on_part else "To leave it where it is, press Done."
    return [
        Reply(
            [ask, f"-# {hint} Page sends a page to mark by clicking."],
            True,
            controls,
            replaces=True,
        )
    ]


def part_form(filed: Filed, index: int) -> list[Reply]:
    part = next(iter(filed.monster.parts[index:]), None)
    points = part and (f"{part.percent}%" if part.percent else str(part.hp or ""))
    fields: dict[str, ui.Item[ui.Modal]] = {
        "Name": ui.TextInput(
            custom_id="name", default=part.name if part else None, max_length=LONGEST_NAME
        ),
        "Hit points": ui.TextInput(
            custom_id="points",
            default=points or None,
            placeholder="Leave empty for an automatic share",
            required=False,
            max_length=20,
        ),
    }
    id = write_id(Act.PART, filed.id, filed.revision, index)
    return [Reply(form=form("Part" if part else "New part", id, fields))]


def parts_form(filed: Filed) -> list[Reply]:
    text = write_parts(filed.monster.parts, "\n")
    if len(text) > _LONGEST_FORM:
        raise Refusal("Its parts are too long for a form. Use `parts` in `/monster edit`.")
    field: ui.Item[ui.Modal] = ui.TextInput(custom_id="parts", default=text, style=TextStyle.long)
    id = write_id(Act.PARTS, filed.id, filed.revision)
    return [Reply(form=form("Parts", id, {"A name and its spots on each line": field}))]


def monster_form(message: int) -> list[Reply]:
    plans = [SelectOption(label=plan, default=plan is Plan.HUMANOID) for plan in Plan]
    fields: dict[str, ui.Item[ui.Modal]] = {
        "Name": ui.TextInput(custom_id="name", max_length=LONGEST_NAME),
        "Hit points": ui.TextInput(
            custom_id="hp", placeholder="19, or 4d8+1", required=False, max_length=100
        ),
        "Body plan": ui.Select(custom_id="plan", options=plans, required=False),
    }
    return [Reply(form=form("Make a monster", write_id(Act.MAKE, message), fields))]


def clickable(page: str) -> list[Reply]:
    lines = [
        "Open this file in a browser and tap each part. Copy the text that it gives into "
        "`parts` in `/monster edit`."
    ]
    return [Reply(lines, private=True, file=("mark.html", page.encode()))]


def removed(monster: Monster, archive: bytes) -> list[Reply]:
    lines = [f"Removed {bold(monster.name)}. `/monster import` with this file brings it back."]
    return [Reply(lines, private=True, file=("removed.zip", archive))]


def exported(archives: list[bytes]) -> list[Reply]:
    if len(archives) == 1:
        return [
            Reply(["Take this to `/monster import`."], True, file=("bestiary.zip", archives[0]))
        ]
    return [
        Reply(
            [f"Part {number} of {len(archives)}. Each imports by itself."],
            private=True,
            file=(f"bestiary-{number}.zip", archive),
        )
        for number, archive in enumerate(archives, 1)
    ]


def imported(result: Imported) -> list[Reply]:
    groups = {"Added": result.added, "Replaced": result.replaced, "Already here": result.same}
    lines = [
        f"{what}: {roll_call(names) if len(names) <= 20 else f'{len(names)} monsters'}."
        for what, names in groups.items()
        if names
    ]
    return [Reply(lines, private=True)]


def _art(seat: Seat, sheet: Sheet, marking: int | None = None) -> Art:
    monster = sheet.filed.monster
    body = monster.specimen()
    labels = [
        Label(each.name, note=sheets.note(each.hp, odds))
        for each, odds in zip(body.locations, sheet.odds, strict=True)
    ]
    alt = unmarked(f"Zones and a grid on {'. '.join(sheets.sheet(monster, sheet.odds))}")
    return Art("sheet", alt, partial(art.sheet, seat, body, labels, marking))
