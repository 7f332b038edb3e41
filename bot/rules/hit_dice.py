"""Hit points and hit dice as stat blocks print them."""

import re
from dataclasses import dataclass
from enum import StrEnum
from random import Random

from bot.rules.dice import LONGEST_DICE, Dice, Pool, Sum, read_dice
from bot.rules.errors import Refusal
from bot.rules.names import plain
from bot.rules.parts import MOST_HP

EXTRA_HP = 6

_UNIT = r"(?:hp|hit ?points?)"
_HIT_DICE = re.compile(
    r"(?:(?P<count>[0-9]+)|1/(?P<share>[248]))(?: ?(?P<sign>[-+]) ?(?P<bonus>[0-9]+))?"
)
_BRACKETED = re.compile(r"(?P<outside>[^()\[\]]+?) ?[(\[] ?(?P<inside>[^()\[\]]*?) ?[)\]]")


class HpRule(StrEnum):
    """What a table gives first-level PCs and 1 HD monsters."""

    NORMAL = "normal"
    EXTRA = "extra"
    MAXIMUM = "maximum"


@dataclass(frozen=True, slots=True)
class HitPoints:
    """What a stat block says. A printed total wins over its dice."""

    printed: int | None = None
    dice: Dice | None = None
    hit_dice: float | None = None

    @property
    def frail(self) -> bool:
        """Whether it has one hit die or less."""
        if self.hit_dice is not None:
            return self.hit_dice <= 1
        return self.dice is not None and sum(pool.keep for pool in self.dice.pools) == 1

    @property
    def usual(self) -> int | None:
        """A typical total, the same every time, for a sheet."""
        if self.printed is not None or self.dice is None:
            return self.printed
        return max(self.dice.middle, 1)

    def roll(self, rng: Random, rule: HpRule = HpRule.NORMAL, extra: int = EXTRA_HP) -> int | None:
        total = self.printed
        if self.dice and self.frail and rule is HpRule.MAXIMUM:
            total = max(self.dice.highest, total or 1)
        elif self.dice and total is None:
            total = max(self.dice.roll(rng).total, 1)
        if total is not None and self.frail and rule is HpRule.EXTRA:
            total = min(total + extra, MOST_HP)
        return total


def read_hit_points(hp: str | None, hd: str | None) -> HitPoints:
    """Read either or both. Where both give hit points, `hp` wins."""
    if len(hp or "") > LONGEST_DICE or len(hd or "") > LONGEST_DICE:
        raise Refusal("That is too long for hit points. Type a number, or dice such as `4d8+1`.")
    points = HitPoints() if hd is None else _read_hd(hd)
    if hp is not None:
        given = _read_hp(hp)
        points = HitPoints(given.printed, given.dice or points.dice, points.hit_dice)
    highest = max(points.printed or 0, points.dice.highest if points.dice else 0)
    if points.printed == 0 or highest > MOST_HP:
        raise Refusal(f"Hit points run from 1 to {MOST_HP:,}. Give a number in that range.")
    return points


def _read_hp(text: str) -> HitPoints:
    bare = re.sub(rf"^{_UNIT}:? ?| ?{_UNIT}\b", "", plain(text).lower())
    bare = re.sub(r"(?<=[0-9]),(?=[0-9]{3}\b)", "", bare)
    if re.fullmatch("[0-9]+", bare):
        return HitPoints(int(bare))
    if both := _BRACKETED.fullmatch(bare):
        printed, dice = sorted(both.groups(), key=lambda half: "d" in half)
        if re.fullmatch("[0-9]+", printed) and "d" in dice:
            return HitPoints(int(printed), _read_rolled(dice, text))
    if span := re.fullmatch("1 ?- ?([2-9]|[1-9][0-9]+)", bare):  # How old books print one die.
        bare = f"1d{span[1]}"
    if _HIT_DICE.fullmatch(bare.replace("*", "")):
        raise Refusal(
            "“{}” reads like hit dice. Put it in `hd`, or give `hp` a number or dice.", text
        )
    return HitPoints(dice=_read_rolled(bare, text))


def _read_rolled(bare: str, text: str) -> Dice:
    dice = read_dice(bare)
    if not dice.pools or dice.words:
        raise Refusal("“{}” is not hit points. Give a number from 1 up, or dice alone.", text)
    return dice


def _read_hd(text: str) -> HitPoints:
    bare = re.sub(r"\*|(?<![a-z])(?:hd|hit di(?:c?e))\b:?", " ", plain(text).lower())
    bare = re.sub(r"^0?\.5\b", "1/2", " ".join(bare.split()))
    given = HitPoints()
    if both := _BRACKETED.fullmatch(bare):
        bare = both["outside"]
        if not re.fullmatch(r"(?:ab:? ?)?[-+] ?[0-9]+", both["inside"]):  # An attack bonus.
            given = _read_hp(both["inside"])
    if re.search(r"[0-9]d[0-9]|^d[0-9]", bare) or re.search(f"{_UNIT}$", bare):
        own = _read_hp(bare)
        count: float | None = None
        if own.dice:
            count = sum(pool.keep for pool in own.dice.pools)
        elif (own.printed or 0) <= 4:  # No more than half a die could give.
            count = 0.5
    else:
        own, count = _count_dice(bare, text)
    printed = given.printed if given.printed is not None or given.dice else own.printed
    return HitPoints(printed, given.dice or own.dice, count)


def _count_dice(bare: str, text: str) -> tuple[HitPoints, float]:
    form = _HIT_DICE.fullmatch(bare)
    count, bonus = (int(form["count"] or 1), int(form["bonus"] or 0)) if form else (0, 0)
    is_range = form and form["sign"] == "-" and bonus > count
    if not form or is_range or not 1 <= count <= 1000:
        raise Refusal(
            "Which hit dice does “{}” mean? Give one figure, such as `3`, `4+1` or `1/2`.", text
        )
    share = int(form["share"] or 1)
    pool = Pool(count, 8 // share, count)
    return HitPoints(dice=Dice(Sum(pool, form["sign"], bonus) if bonus else pool)), count / share
