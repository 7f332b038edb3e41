"""Throws, wounds, injuries and healing."""

from collections.abc import Sequence

from bot.rules.body import Condition, Kind
from bot.rules.creature import Harm, HelmetSave, Injury, Location, State
from bot.rules.damage import Damage
from bot.rules.injuries import InjuryRoll
from bot.rules.story import Attacked, Healed, Who, Wounded
from bot.wording.text import bold, listed, quote, roll_call

ICONS = {State.FIGHTING: "", State.UNCONSCIOUS: "💤 ", State.DOWN: "🩸 ", State.DEAD: "💀 "}

_INJURIES = {
    Harm.LEG: ("lamed", "half movement"),
    Harm.ARM: ("maimed", "a shield on it is no use, and a weapon in it is at −4"),
    Harm.ORGANS: ("bleeding", "1d10 damage each turn"),
    Harm.CONCUSSION: ("concussed", "−2 on every check"),
    Harm.EYES: ("blinded", "it cannot see"),
    Harm.TRAUMA: ("trauma", "unconscious until healed"),
}


def condition(location: Location) -> str:
    crippled = location.kind is Kind.TORSO and location.condition is Condition.USELESS
    return "crippled" if crippled else location.condition.value


def injury_name(injury: Injury, times: int = 1) -> str:
    adds_up = times > 1 and injury.harm in (Harm.ORGANS, Harm.CONCUSSION)
    return _INJURIES[injury.harm][0] + f" ×{times}" * adds_up


def injury_effect(injury: Injury, times: int = 1) -> str:
    effect = _INJURIES[injury.harm][1]
    return effect.replace("1d10", f"{times}d10").replace("−2", f"−{2 * times}")


def damage(dealt: Damage) -> str:
    marks = [dealt.working] + ["maximum"] * dealt.maximum + ["slashing"] * dealt.slashing
    marks += ["critical"] * (dealt.critical is not None)
    detail = ", ".join(filter(None, marks))
    return f"**{dealt.amount}** damage" + f" ({detail})" * bool(detail)


def attacked(fact: Attacked) -> list[str]:
    name = fact.who.name if fact.who else fact.strike.target
    target = name and bold(name)
    aim = f" (aim: {quote(fact.aim)})" if fact.aim else ""
    if fact.undecided:
        by = f"{bold(fact.attacker)} throws " if fact.attacker else ""
        dice = [f"{bold(each)} ({_dice_on(fact, each)})" for each in dict.fromkeys(fact.locations)]
        return [
            f"🎲 {by}{len(fact.landings)} DEX dice on {target}{aim}. Pick where the blow lands:",
            " · ".join(dice),
        ]
    if fact.attacker and target:
        hit = f"{bold(fact.attacker)} hits {target}"
    else:
        hit = f"{target} is hit" if target else "A hit"
    where = "" if fact.picked is None else f" in the {bold(fact.locations[fact.picked])}"
    lines = [f"{'🎲' if fact.landings else '⚔️'} {hit}{where}{aim}."]
    if fact.damage:
        lines.append(f"{damage(fact.damage)}.")
    if fact.who is None:
        lines.append("-# A stock picture, so no wounds are kept. `/help` shows how to keep them.")
    elif len(fact.landings) > 1:
        lines.append(f"-# The pick of {len(fact.landings)} DEX dice.")
    elif fact.landings and fact.strike.dex is not None:
        lines.append(
            "-# One die. More need a clear lead in DEX, and a `major` foe or a `tiny` attacker."
        )
    return lines


def wounded(fact: Wounded, numbers: bool, after_throw: bool) -> list[str]:
    who, location = fact.who, fact.location
    if fact.moved_from:
        line = f"↪️ The blow on {bold(who.name)} moves from the {quote(fact.moved_from)}: "
    else:
        line = "" if after_throw else f"💥 {bold(who.name)} takes "
    line += damage(fact.damage)
    if location:
        line += f": the {quote(location.name)} is **{condition(location)}**"
    line += ": a flesh wound." if fact.flesh else "."
    if numbers:
        points = f"{quote(location.name)} {location.hp}/{location.max_hp} · " if location else ""
        line += f" ({points}{who.hp}/{who.max_hp} hp)"
    lines = [line]
    if fact.injury:
        lines.append(_injured(fact.injury))
    if fact.save is HelmetSave.DUE:
        return [
            *lines,
            f"⛑️ A helmet save for {bold(who.name)}: awake if saved, out cold if failed.",
        ]
    if fact.save:
        lines.append(f"⛑️ Helmet save: d20 rolled **{fact.save_roll}**, {fact.save.value}.")
    return lines + fallen(who)


def blasted(facts: Sequence[Wounded], foes_numbers: bool) -> list[str]:
    """The same damage to several."""
    struck = [fact.who for fact in facts]
    lines = [f"💥 {roll_call(who.name for who in struck)} take {damage(facts[0].damage)}."]
    shown = [who for who in struck if (foes_numbers or who.friend) and who.hp]
    if shown:
        lines.append("Left: " + ", ".join(f"{quote(w.name)} {w.hp}/{w.max_hp}" for w in shown))
    for state in (State.UNCONSCIOUS, State.DOWN, State.DEAD):
        if names := [who.name for who in struck if who.state is state]:
            lines.append(
                f"{ICONS[state]}{roll_call(names)} {'are' if names[1:] else 'is'} {state}."
            )
    return lines


def fallen(who: Who) -> list[str]:
    if who.state is State.FIGHTING:
        return []
    return [f"{ICONS[who.state]}{quote(who.name)} is **{who.state.value}**."]


def healed(fact: Healed, numbers: bool) -> list[str]:
    who, roll = fact.who, fact.roll
    how = "recovers" if fact.by_itself else "is fully healed"
    if roll:
        how = f"heals **{roll.total}**" + f" ({roll.working})" * bool(roll.working)
    news = []
    if fact.restored:
        news.append(f"{_parts(fact.restored)} {'work' if fact.restored[1:] else 'works'} again")
    if fact.cured:
        news.append(f"cured: {listed([injury_name(injury) for injury in fact.cured])}")
    if fact.still_severed and not fact.by_itself:
        news.append(f"{_parts(fact.still_severed)} still severed")
    if (fact.was, who.state) != (State.FIGHTING, State.FIGHTING):
        still = "still" if who.state is fact.was else "now"
        news.append(
            "**back in the fight**" if who.state is State.FIGHTING else f"{still} {who.state}"
        )
    points = f" ({who.hp}/{who.max_hp} hp)" if numbers else ""
    return [f"💚 {bold(who.name)} {how}{': ' * bool(news)}{'; '.join(news)}.{points}"]


def _injured(rolled: InjuryRoll) -> str:
    modifier = f" {rolled.modifier:+} = {rolled.row}" if rolled.modifier else ""
    roll = f"🩹 Injury, d10 [{rolled.roll}]{modifier}:"
    if rolled.injury is None:
        return f"{roll} it has no such part, so this is a flesh wound."
    where = quote(rolled.injury.location)
    if rolled.severed:
        return f"{roll} the {where} is hurt again, and **severed**."
    name, effect = (tell(rolled.injury, rolled.times) for tell in (injury_name, injury_effect))
    return f"{roll} {where}, **{name}**: {effect}."


def _dice_on(fact: Attacked, location: str) -> str:
    return ", ".join(str(die) for die, name in enumerate(fact.locations, 1) if name == location)


def _parts(names: tuple[str, ...]) -> str:
    return listed([quote(name) for name in names])
