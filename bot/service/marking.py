"""Correcting where a monster's parts are, one tap at a time."""

import re
from collections.abc import Callable
from dataclasses import replace

from bot.pictures import guess_parts, marking_page
from bot.rules.body import Kind, Part, Point, kind_of
from bot.rules.errors import Refusal
from bot.rules.monster import Monster
from bot.rules.parts import check_parts, read_part_name, read_points
from bot.service.bestiary import Sheet, by_id, find_monster, revise, sheet_of, unchanged
from bot.service.preparing import Draft
from bot.service.seat import Seat
from bot.store.bestiary import Filed


async def begin(seat: Seat, name: str) -> Sheet:
    """Marking a stock monster files the server's own copy of it."""
    async with seat.look(gm=True) as table:
        filed = await find_monster(table, name)
    return await sheet_of(seat, filed if filed.id else await revise(seat, filed, Draft()))


async def current(seat: Seat, id: int, revision: int | None = None) -> Filed:
    async with seat.look(gm=True) as table:
        return await (by_id(table, id) if revision is None else unchanged(table, id, revision))


async def page(seat: Seat, monster: Monster) -> str:
    picture = await seat.service.gallery.picture(seat.server, monster.picture)
    return await seat.draw(lambda: marking_page(picture, monster.parts, monster.name))


async def page_named(seat: Seat, name: str) -> str:
    async with seat.look(gm=True) as table:
        filed = await find_monster(table, name)
    return await page(seat, filed.monster)


async def flip(seat: Seat, id: int, revision: int) -> Sheet:
    """A guess is made again, facing the other way. The GM's own marks swap left for right."""
    monster = (await current(seat, id, revision)).monster
    if monster.guessed:
        picture = await seat.service.gallery.picture(seat.server, monster.picture)
        parts = await seat.draw(lambda: guess_parts(picture, monster.plan, not monster.flipped))
    else:
        parts = tuple(replace(part, name=_other_side(part.name)) for part in monster.parts)
        if parts == monster.parts:
            raise Refusal("It has no left and right parts to swap. Move its marks with Fix.")
    flipped = replace(monster, parts=parts, flipped=not monster.flipped)
    return await _change(seat, id, revision, lambda _: flipped)


async def place(seat: Seat, id: int, revision: int, index: int, spot: Point, add: bool) -> Sheet:
    """Move a part to a spot, or `add` the spot to it. The index after the last is the crosshair."""

    def mark(monster: Monster) -> Monster:
        if index >= len(monster.parts):
            return replace(monster, crosshair=spot)
        part = monster.parts[index]
        spots = tuple(dict.fromkeys((*part.spots, spot))) if add else (spot,)
        return _with_part(monster, index, replace(part, spots=spots))

    return await _change(seat, id, revision, mark)


async def describe(seat: Seat, id: int, revision: int, index: int, name: str, points: str) -> Sheet:
    """Rename a part and set its points. The index after the last adds a part."""

    def change(monster: Monster) -> Monster:
        called = read_part_name(name)
        new = Part(called, Kind.OTHER, ((0.5, 0.5),))
        old = next(iter(monster.parts[index:]), new)
        kind = old.kind if kind_of(called) in (Kind.OTHER, kind_of(old.name)) else kind_of(called)
        part = Part(called, kind_of(called) if old is new else kind, old.spots)
        return _with_part(monster, index, read_points(part, points))

    return await _change(seat, id, revision, change)


async def drop(seat: Seat, id: int, revision: int, index: int) -> Sheet:
    return await _change(seat, id, revision, lambda monster: _with_part(monster, index))


async def retype(seat: Seat, id: int, revision: int, parts: str) -> Sheet:
    old = await current(seat, id, revision)
    return await sheet_of(seat, await revise(seat, old, Draft(parts=parts)))


async def _change(seat: Seat, id: int, revision: int, how: Callable[[Monster], Monster]) -> Sheet:
    async with seat.change(gm=True) as table:
        old = await unchanged(table, id, revision)
        monster = how(old.monster)
        check_parts(monster.parts)
        monster.specimen()
        filed = await table.bestiary.save(monster, old)
    return await sheet_of(seat, filed)


def _with_part(monster: Monster, index: int, *part: Part) -> Monster:
    parts = (*monster.parts[:index], *part, *monster.parts[index + 1 :])
    return replace(monster, parts=parts, guessed=False)


def _other_side(name: str) -> str:
    def swap(side: re.Match[str]) -> str:
        other = "right" if side[0].lower() == "left" else "left"
        return other.title() if side[0][0].isupper() else other

    return re.sub(r"\b(?:left|right)\b", swap, name, flags=re.IGNORECASE)
