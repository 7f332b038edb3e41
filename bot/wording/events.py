"""A whole event, for its reply and for the log."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.rules.creature import Melee
from bot.rules.story import (
    Attacked,
    Checked,
    Edited,
    Engaged,
    Entered,
    Fact,
    Fired,
    Healed,
    Marked,
    Saved,
    Who,
    Wounded,
)
from bot.wording import blows, shots
from bot.wording.text import bold, counted, listed, quote, roll_call, without_small_print

_PARAGRAPH = 4
_MARKS = {
    "ended": "🏁 The fight is over. The party keeps its wounds.",
    "turn": "⏳ A turn passes.",
    "forgotten": "🫥 A player asked for this to be forgotten.",
}
_ENTRANCES = {
    "joined": ("⚔️", "joins the fight", "join the fight"),
    "left": ("🚪", "leaves the fight", "leave the fight"),
    "revealed": ("👁️", "appears", "appear"),
    "restored": ("📜", "is restored from the file", "are restored from the file"),
}


def tell(facts: Sequence[Fact], foes_numbers: bool) -> list[str]:
    """Friends' hit points always show; `foes_numbers` says whether the monsters' do."""
    lines: list[str] = []
    after_throw = any(isinstance(fact, Attacked) for fact in facts)
    for _, group in groupby(facts, _shared):
        run = list(group)
        if entrances := [fact for fact in run if isinstance(fact, Entered)]:
            lines += _entered(entrances, foes_numbers)
        elif len(wounds := [fact for fact in run if isinstance(fact, Wounded)]) > 1:
            lines += blows.blasted(wounds, foes_numbers)
        else:
            lines += _fact(run[0], _shown(run[0].who, foes_numbers), after_throw)
    return lines


def in_brief(facts: Sequence[Fact], foes_numbers: bool) -> list[str]:
    """Without the small print, and on one line if it is short."""
    lines = without_small_print(tell(facts, foes_numbers))
    return [" ".join(lines)] if len(lines) <= _PARAGRAPH else lines


def melee(friends: Melee) -> str:
    names = [quote(name) for name in friends.names]
    if friends.unnamed:
        names.append(counted(friends.unnamed, "other" if names else "friend"))
    return listed(names)


def _shared(fact: Fact) -> object:
    """What facts have in common when one sentence can tell them all."""
    if isinstance(fact, Entered):
        return fact.how, fact.who.hidden
    if isinstance(fact, Wounded) and not (fact.location or fact.injury):
        return fact.damage
    return object()


def _shown(who: Who | None, foes_numbers: bool) -> bool:
    return foes_numbers or bool(who and who.friend)


def _fact(fact: Fact, numbers: bool, after_throw: bool) -> Iterator[str]:
    match fact:
        case Fired():
            yield from shots.fired(fact)
        case Checked():
            yield from shots.checked(fact)
        case Attacked():
            yield from blows.attacked(fact)
        case Wounded():
            yield from blows.wounded(fact, numbers, after_throw)
        case Healed():
            yield from blows.healed(fact, numbers)
        case Saved(who, saved):
            yield f"⛑️ The helmet save for {bold(who.name)} {'holds' if saved else 'fails'}."
            yield from blows.fallen(who)
        case Engaged(who, friends) if friends:
            yield f"🛡️ {bold(who.name)} is in melee with {melee(friends)}."
        case Engaged(who):
            yield f"🛡️ {bold(who.name)} is out of melee."
        case Edited(who, shown, figures):
            changes = ", ".join(map(quote, (*shown, *(figures if numbers else ()))))
            yield f"✏️ {bold(who.name)}{f': {changes}' if changes else ' is adjusted'}."
        case Marked(what):
            yield _MARKS[what]


def _entered(facts: list[Entered], foes_numbers: bool) -> Iterator[str]:
    first = facts[0]
    icon, one, many = _ENTRANCES[first.how]
    line = f"{icon} {roll_call(fact.who.name for fact in facts)} {many if facts[1:] else one}"
    if first.how != "joined" or not _shown(first.who, foes_numbers):
        yield f"{line}."
        return
    points = [
        f"{who.hp}/{who.max_hp}" if who.hp < who.max_hp else str(who.hp)
        for who in (fact.who for fact in facts)
    ]
    yield f"{line}{', hidden,' * first.who.hidden} with {', '.join(points)} hp."
    if first.boon:
        yield f"-# The table's rule gives {first.boon} hit points."
    if first.level_unknown:
        yield "-# First level? This table gives more hit points: Undo, and join with `hd:1` too."
    if raised := [fact for fact in facts if fact.rolled]:
        was = "" if facts[1:] else f" from {first.rolled}"
        yield f"-# Raised{was} to {raised[0].who.max_hp}, so that every location has its points."
