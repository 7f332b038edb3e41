"""A weapon's damage as typed, and what it came to."""

import re
from dataclasses import dataclass
from random import Random

from bot.rules.dice import LONGEST_DICE, Dice, read_dice
from bot.rules.errors import Refusal
from bot.rules.names import plain

SIZES = ("tiny", "small", "medium", "large", "huge", "gargantuan")

_DETAIL = rf"(?P<range>1[0-9]|20)(?: ?- ?20|\+)?|x ?(?P<times>[2-9])|(?P<size>{'|'.join(SIZES)})"
_CRITICAL = re.compile(rf"\bcrit(?:ical)?\b(?P<details>(?:[ ,/:()]+(?:{_DETAIL}))+)[ )]*$")


@dataclass(frozen=True, slots=True)
class Critical:
    """A critical hit: the lowest roll that threatens one, its multiplier, the weapon's size."""

    lowest: int = 20
    multiplier: int = 2
    size: str | None = None


@dataclass(frozen=True, slots=True)
class Damage:
    amount: int
    working: str = ""
    slashing: bool = False
    maximum: bool = False
    critical: Critical | None = None


@dataclass(frozen=True, slots=True)
class Weapon:
    dice: Dice
    slashing: bool
    maximum: bool
    critical: Critical | None

    def roll(self, rng: Random) -> Damage:
        """A claim of maximum marks a typed number as one, and turns dice to their highest."""
        highest = self.dice.highest
        if self.maximum:
            return Damage(max(highest, 1), "", self.slashing, True, self.critical)
        roll = self.dice.roll(rng)
        maximum = bool(self.dice.pools) and roll.total == highest
        return Damage(max(roll.total, 1), roll.working, self.slashing, maximum, self.critical)


def read_weapon(text: str, slashing: bool | None = None, maximum: bool | None = None) -> Weapon:
    """Read `1d8+2 slashing`, or `1d4 critical 19-20 x3 tiny`. A flag overrules its word."""
    critical = None
    if len(text) <= LONGEST_DICE and (marked := _CRITICAL.search(plain(text).lower())):
        text, critical = marked.string[: marked.start()], _read_critical(marked["details"])
    dice = read_amount(text)
    if critical is None and dice.words & {"crit", "critical"}:
        critical = Critical()
    if slashing is None:
        slashing = bool(dice.words & {"slashing", "slash"})
    if maximum is None:
        maximum = bool(dice.words & {"max", "maximum"})
    return Weapon(dice, slashing, maximum, critical)


def read_amount(text: str) -> Dice:
    """Points of damage or healing: dice, or a number of at least 1."""
    dice = read_dice(text)
    if not dice.pools and dice.highest < 1:
        raise Refusal(
            "“{}” is less than 1. Type a number from 1 up, or dice such as `1d6`. "
            "Damage never heals: that is `/fight heal`.",
            text,
        )
    return dice


def _read_critical(details: str) -> Critical:
    given = {
        name: value
        for detail in re.finditer(_DETAIL, details)
        for name, value in detail.groupdict().items()
        if value
    }
    return Critical(int(given.get("range", 20)), int(given.get("times", 2)), given.get("size"))
