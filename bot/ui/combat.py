"""The buttons on attacks and rounds."""

from discord import ButtonStyle

from bot.rules.creature import State
from bot.rules.rounds import Began, Called
from bot.rules.story import Attacked, Event, Wounded
from bot.rules.to_hit import Ordered, Swung
from bot.service.offers import offered_conditions
from bot.ui.controls import Act, Control, button
from bot.wording.text import roll_call, unmarked

IN_ATTACK = 1  # A last number on the controls that `/attack` shares with `/hitloc`.
_MOST_OFFERED = 5


def attack_buttons(event: Event, ordered: Ordered) -> list[Control]:
    """The question that the attack waits on; or else, the ways to attack again."""
    id, last = event.id, event.facts[-1]
    if isinstance(last, Swung) and last.hit is None:
        hit = button("Hit", Act.JUDGE, id, True, style=ButtonStyle.success)
        return [hit, button("Miss", Act.JUDGE, id, False, style=ButtonStyle.danger)]
    if isinstance(last, Attacked) and last.undecided:
        return pick_buttons(id, last, IN_ATTACK)
    if isinstance(last, Attacked) and last.damage is None:
        return [button("Damage", Act.ASK_DAMAGE, id, IN_ATTACK, style=ButtonStyle.primary)]
    slain = any(
        it.who.id == ordered.who.id and it.who.state is State.DEAD for it in event.every(Wounded)
    )
    if slain and not ordered.group:
        return [button("Next foe", Act.AGAIN_WITH, id, 0)] if ordered.others else []
    again = button("Again", Act.AGAIN_WITH, id, 0, style=ButtonStyle.primary)
    others = ordered.weapons[: _MOST_OFFERED - 2]
    return [
        again,
        *(button(f"With {name}", Act.AGAIN_WITH, id, place + 1) for place, name in others),
    ]


def pick_buttons(event: int, attacked: Attacked, *within: int) -> list[Control]:
    return [
        button(
            name,
            Act.PICK,
            event,
            attacked.locations.index(name),
            *within,
            style=ButtonStyle.primary,
        )
        for name in dict.fromkeys(attacked.locations)
    ]


def condition_buttons(event: Event) -> list[Control]:
    """An effect or a failed morale check is left to the table, who may mark it with a tap."""
    offers = list(enumerate(offered_conditions(event)))[:_MOST_OFFERED]
    return [
        button(
            f"{unmarked(roll_call(it.name for it in band))}: {name}", Act.AFFLICT, event.id, place
        )
        for place, (band, name) in offers
    ]


def round_buttons(event: Event) -> list[Control]:
    controls = []
    if (began := event.first(Began)) and began.morale:
        controls.append(button("Morale check", Act.RALLY, style=ButtonStyle.primary))
    if (called := event.first(Called)) and called.who:
        controls.append(button("End turn", Act.END_TURN, called.who.id, called.round))
    return controls
