"""From what a GM typed to a monster. Commands, imports and the command line all come this way."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from bot.pictures import Picture, guess_parts
from bot.rules.body import Plan, Point
from bot.rules.errors import Refusal
from bot.rules.monster import Monster, read_number
from bot.rules.names import key, read_name, tidy
from bot.rules.parts import read_parts, read_spot
from bot.rules.traits import NOTHING
from bot.rules.traits import check_trait as check_trait
from bot.rules.traits import with_traits as with_traits


@dataclass(frozen=True, slots=True)
class Draft:
    """Options as given. None leaves a thing as it is; `traits` is keyed by `Traits`' fields."""

    name: str | None = None
    hp: str | None = None
    hd: str | None = None
    plan: str | None = None
    parts: str | None = None
    crosshair: str | None = None
    percent: bool | None = None
    traits: Mapping[str, Any] = field(default_factory=dict)
    stats: str | None = None
    number: str | None = None


def prepare(draft: Draft, picture: Picture, base: Monster | None = None) -> Monster:
    """A monster on this picture. Slow where it has to guess the parts."""
    plan = read_plan(draft.plan) or (base.plan if base else Plan.HUMANOID)
    name = read_name(draft.name if draft.name is not None else base.name if base else "")
    monster = replace(base or Monster(name, picture.digest, plan, ()), name=name)
    if (monster.picture, monster.plan) != (picture.digest, plan):
        monster = replace(monster, picture=picture.digest, plan=plan, parts=(), crosshair=None)
    if draft.parts is not None:
        try:
            monster = replace(monster, parts=read_parts(draft.parts), guessed=False)
        except Refusal as refusal:
            refusal.given = draft.parts
            raise
    elif not monster.parts:
        monster = replace(monster, parts=guess_parts(picture, plan), guessed=True, flipped=False)
    if draft.hd is not None:
        monster = replace(monster, hd=tidy(draft.hd), hp=None)
    if draft.hp is not None:
        monster = replace(monster, hp=tidy(draft.hp))
    if draft.crosshair is not None:
        monster = replace(monster, crosshair=read_crosshair(draft.crosshair))
    if draft.percent is not None:
        monster = replace(monster, percent=draft.percent)
    if draft.number is not None:
        read_number(draft.number)
        monster = replace(monster, number=tidy(draft.number))
    monster = replace(monster, traits=with_traits(monster.traits, draft.traits))
    monster.specimen()  # Refuse now what could never enter a fight.
    return monster


def read_plan(text: str | None) -> Plan | None:
    try:
        return None if text is None else Plan(key(text))
    except ValueError:
        raise Refusal(
            f"“{{}}” is not a body plan. Use one of: {', '.join(Plan)}.", str(text)[:60]
        ) from None


def read_crosshair(text: str) -> Point | None:
    return None if key(text) in NOTHING else read_spot(text)
