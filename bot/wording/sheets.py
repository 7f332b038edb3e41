"""Monsters as the GM sees them."""

from collections.abc import Sequence

from bot.rules.monster import Monster
from bot.wording.status import traits
from bot.wording.text import bold, quote


def hit_points(monster: Monster) -> str:
    points = monster.hit_points
    total = monster.split(points.usual).total
    given = f"HD {quote(monster.hd or '1')}" if monster.hp is None else quote(monster.hp)
    if points.printed is None and points.dice:
        return f"{given}, about {total} hp"
    return f"{total} hp"


def headline(monster: Monster) -> str:
    facts = (bold(monster.name), hit_points(monster), traits(monster.traits))
    return " · ".join(filter(None, facts))


def note(hp: int, odds: float) -> str:
    return f"{hp} hp · {odds:.0%}" if odds >= 0.005 else f"{hp} hp · under 1%"


def sheet(monster: Monster, odds: Sequence[float]) -> list[str]:
    printed = monster.hit_points.printed
    points = monster.split(monster.hit_points.usual)
    each = zip(monster.parts, points.points, odds, strict=True)
    lines = [
        headline(monster),
        "-# Points and odds: "
        + ", ".join(f"{quote(part.name)} ({hp} hp, {p:.0%})" for part, hp, p in each),
    ]
    if printed is not None and printed < points.total:
        lines.append(
            f"Raised from {printed} to {points.total} hp, so that every location has its points."
        )
    return lines


def bestiary(own: Sequence[Monster], stock: Sequence[Monster]) -> list[str]:
    lines = [headline(monster) for monster in own]
    lines = lines or ["This server has no monsters of its own yet. Make one with `/monster add`."]
    return [*lines, f"-# Ready for `/fight add`: {', '.join(each.name for each in stock)}."]
