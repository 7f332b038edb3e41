"""How a fight stands."""

from collections import Counter
from collections.abc import Sequence

from bot.rules.body import Condition
from bot.rules.creature import Creature, HelmetSave, Injury, Location, Recovery, State, Traits
from bot.rules.injuries import drags_itself
from bot.wording import blows, events
from bot.wording.text import bold, quote

EMPTY = (
    "Nobody is in this fight yet. The GM adds monsters with `/fight add`; players use `/pc join`."
)


def overview(creatures: Sequence[Creature], foes_numbers: bool) -> list[str]:
    lines = []
    for heading, friend in (("Foes", False), ("Party", True)):
        side = [glance(it, foes_numbers or friend) for it in creatures if it.friend == friend]
        lines += [f"__{heading}__", *side] if side else []
    return lines or [EMPTY]


def glance(it: Creature, numbers: bool) -> str:
    """One line: how it is, and what is hurt."""
    if it.state is State.DEAD:
        return _headline(it, numbers=False)
    hurt = [_location(each, numbers) for each in it.locations if each.hp < each.max_hp]
    hurt += [f"{quote(injury.location)} {name}" for injury, name in _injuries(it)]
    engaged = f"🛡️ {events.melee(it.melee)}" if it.melee else ""
    return " · ".join(filter(None, (_headline(it, numbers), ", ".join(hurt), engaged)))


def portrait(it: Creature, numbers: bool, secrets: bool) -> list[str]:
    shown = [each for each in it.locations if numbers or each.hp < each.max_hp]
    lines = [_headline(it, numbers)]
    if shown:
        lines.append("Body: " + ", ".join(_location(each, numbers) for each in shown))
    for injury, times in Counter(it.injuries).items():
        name, effect = blows.injury_name(injury, times), blows.injury_effect(injury, times)
        lines.append(f"🩹 {quote(injury.location)}, **{name}**: {effect}.")
    if drags_itself(it):
        lines.append("🩹 It drags itself one square a turn.")
    if it.melee:
        lines.append(f"🛡️ In melee with {events.melee(it.melee)}.")
    if (secrets or it.friend) and (known := traits(it.traits)):
        lines.append(f"-# Traits: {known}")
    return lines


def injuries_on(it: Creature, location: Location) -> str:
    return ", ".join(name for injury, name in _injuries(it) if injury.location == location.name)


def traits(of: Traits) -> str:
    told = {
        f"{of.size} slots": of.size > 1,
        f"DEX {of.dex}": of.dex,
        f"morale {of.morale}": of.morale,
        "helmet" + f" (save {of.save})" * bool(of.save): of.helmet,
        f"weapon {quote(of.weapon or '')}": of.weapon,
        "huge": of.huge,
        "major": of.major,
        "tiny": of.tiny,
        f"melee reaches row {of.reach}": of.reach,
        of.recovery.value: of.recovery is not Recovery.NONE,
    }
    return " · ".join(text for text, holds in told.items() if holds)


def _headline(it: Creature, numbers: bool) -> str:
    words = [f"{it.hp}/{it.max_hp} hp"] if numbers else []
    if it.state is not State.FIGHTING:
        words.append(it.state.value)
    elif not numbers:
        words.append("unhurt" if it.hp == it.max_hp else "wounded")
    words += ["helmet save due"] * (it.helmet_save is HelmetSave.DUE) + ["hidden"] * it.hidden
    return f"{blows.ICONS[it.state]}{bold(it.name)} {', '.join(words)}"


def _location(location: Location, numbers: bool) -> str:
    words = [quote(location.name)]
    if numbers and not location.severed:
        words.append(f"{location.hp}/{location.max_hp}")
    if not numbers or location.condition not in (Condition.SOUND, Condition.WOUNDED):
        words.append(blows.condition(location))
    return " ".join(words)


def _injuries(it: Creature) -> list[tuple[Injury, str]]:
    return [(each, blows.injury_name(each, times)) for each, times in Counter(it.injuries).items()]
