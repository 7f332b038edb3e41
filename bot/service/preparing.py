"""From what a GM typed to a monster. Commands, imports and the command line all come this way."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from bot.pictures import Picture, guess_parts
from bot.rules.body import GRID, Plan, Point
from bot.rules.creature import Traits
from bot.rules.damage import read_weapon
from bot.rules.errors import Refusal
from bot.rules.monster import Monster
from bot.rules.names import key, read_name, tidy
from bot.rules.parts import read_parts, read_spot
from bot.rules.shooting import MOST_SLOTS

_RANGES = {
    "size": (1, MOST_SLOTS),
    "dex": (1, 99),
    "morale": (2, 12),
    "save": (1, 20),
    "reach": (1, GRID),
}
_NOTHING = ("none", "default", "-")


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
    monster.specimen()  # Refuse now what could never enter a fight.
    return replace(monster, traits=with_traits(monster.traits, draft.traits))


def read_plan(text: str | None) -> Plan | None:
    try:
        return None if text is None else Plan(key(text))
    except ValueError:
        raise Refusal(
            f"“{{}}” is not a body plan. Use one of: {', '.join(Plan)}.", str(text)[:60]
        ) from None


def read_crosshair(text: str) -> Point | None:
    return None if key(text) in _NOTHING else read_spot(text)


def with_traits(traits: Traits, given: Mapping[str, Any]) -> Traits:
    """0 clears a number, and `none` a weapon. A helmet's save number implies the helmet."""
    changes = {name: value for name, value in given.items() if value is not None}
    for name in changes.keys() & _RANGES.keys():
        if changes[name] == 0 and name != "size":
            changes[name] = None
        else:
            check_trait(name, changes[name])
    if "weapon" in changes:
        weapon = tidy(changes["weapon"])
        changes["weapon"] = None if key(weapon) in _NOTHING else weapon
        if changes["weapon"] is not None:
            read_weapon(weapon)
    if changes.get("save"):
        changes.setdefault("helmet", True)
    return replace(traits, **changes)


def check_trait(name: str, value: int, advice: str = "Give a number in that range.") -> None:
    lowest, highest = _RANGES[name]
    if not lowest <= value <= highest:
        raise Refusal(
            f"`{name}` runs from {lowest} to {highest}, and {value} is outside it. {advice}"
        )
