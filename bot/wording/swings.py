"""An `/attack`: one line for each attacker's rolls, and one for each hit."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from bot.rules.secrecy import has_numbers
from bot.rules.story import Attacked, Fact, Fired, Wounded
from bot.rules.to_hit import Ordered, Swung, ToHit
from bot.rules.traits import Armour
from bot.wording import blows, shots
from bot.wording.text import bold, bracketed, listed, quote, roll_call
from bot.wording.traits import armour_class


@dataclass
class Try:
    """One roll to hit and all that came of it. `die` is its number in the picture."""

    swung: Swung
    fired: Fired | None = None
    attacked: Attacked | None = None
    wounded: Wounded | None = None
    die: int = 0


def tries_in(facts: Sequence[Fact]) -> list[Try]:
    tries: list[Try] = []
    fired, dice = None, 0
    for fact in facts:
        if isinstance(fact, Fired):
            fired = fact
        elif isinstance(fact, Swung):
            tries.append(Try(fact, fired))
            fired = None
        elif isinstance(fact, Attacked):
            tries[-1].attacked = fact
            if fact.picked is not None:
                tries[-1].die = dice = dice + 1
        elif isinstance(fact, Wounded):
            tries[-1].wounded = fact
    return tries


def attack(ordered: Ordered, facts: Sequence[Fact], armour: Armour) -> list[str]:
    tries = tries_in(facts)
    numbered = sum(bool(each.die) for each in tries) > 1
    lines: list[str] = []
    for _, group in groupby(tries, lambda it: (it.swung.attacker, it.swung.target, it.fired)):
        run = list(group)
        if run[0].fired:
            lines += _shot(run[0].fired, ordered.group)
        lines.append(_rolls(run, ordered.group, armour))
        for each in run:
            lines += _hit(each, numbered, named=len(run) > 1)
        if run[-1].swung.hit is None:
            lines.append("-# No armour class is known. Does that hit? `stats:AC 7` saves asking.")
    lame = ((it.swung.attacker, it.swung.lame) for it in tries)
    for name, arm in {who.name: arm for who, arm in lame if who and arm}.items():
        state = f"{quote(arm.name)} is {blows.condition(arm)}"
        lines.append(f"🦾 {bold(name)}’s {state}: the table decides what that means.")
    if ordered.idle:
        lines.append(f"-# Not attacking: {roll_call(ordered.idle)}.")
    return lines


def _shot(fact: Fired, brief: bool) -> Iterator[str]:
    if fact.shot.friend is not None:
        yield f"🏹 **Friendly fire!** {shots.odds(fact.shot)}"
    elif fact.shot.die and not brief:
        yield f"🏹 Clear shot. {shots.odds(fact.shot)}"


def _rolls(run: list[Try], brief: bool, armour: Armour) -> str:
    first = run[0].swung
    by = bold(first.attacker.name) if first.attacker else "Something unseen"
    ac = f"AC {armour_class(first.ac, armour)}" if first.ac is not None and not brief else ""
    rolls = " · ".join(_roll(each.swung, worked=len(run) == 1 and not brief) for each in run)
    icon = "🏹" if first.attack.missile else "⚔️"
    return f"{icon} {by} → {bold(first.target or 'a friend')}{bracketed(ac)}: {rolls}"


def _roll(fact: Swung, worked: bool) -> str:
    roll = fact.roll
    shown = f"natural {roll.natural}" if roll.natural in (1, 20) else str(roll.total)
    told = f"{quote(fact.attack.name)} {shown}{bracketed(_working(roll) if worked else '')}"
    if fact.hit is None:
        return f"{told} **?**"
    return f"**{told} hits**" if fact.hit else f"{told} misses"


def _working(roll: ToHit) -> str:
    faces = ", ".join(map(str, roll.faces))
    bonus = f" {'+' if roll.bonus > 0 else '−'} {abs(roll.bonus)}" if roll.bonus else ""
    return f"d20 [{faces}]{bonus}" if bonus or roll.faces[1:] else ""


def _hit(it: Try, numbered: bool, named: bool) -> Iterator[str]:
    attacked, wounded, weapon = it.attacked, it.wounded, it.swung.attack
    effects = listed([bold(each) for each in weapon.effects])
    if attacked is None:
        if it.swung.hit:
            yield f"✴️ {f'{quote(weapon.name)}: ' if named else ''}{effects}."
        return
    if attacked.undecided:
        yield from blows.attacked(attacked)
        return
    lead = f"🎲 `{it.die}`" if numbered and it.die else "🎲" if it.die else "💥"
    where = "" if attacked.picked is None else bold(attacked.locations[attacked.picked])
    plus = f", and {effects}" if effects else ""
    if wounded is None:
        dealt = blows.damage(attacked.damage) if attacked.damage else "enter its damage"
        yield f"{lead} {where or 'A hit'}: {dealt}{plus}."
        return
    who, location = wounded.who, wounded.location
    news = "a flesh wound" if wounded.flesh else ""
    if location:
        news = f"{quote(location.name)} {blows.result_on(wounded).removeprefix('is ')}"
    points = f" · {who.hp}/{who.max_hp} hp" if has_numbers(who) else ""
    told = ": ".join(filter(None, (blows.damage(wounded.damage), news)))
    yield f"{lead} {told}{plus}{points}"
    yield from blows.aftermath(wounded)
    yield from blows.multiplied(wounded.damage)
