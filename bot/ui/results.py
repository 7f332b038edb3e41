"""The replies to what happens in a fight."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from discord import ButtonStyle, ui

from bot.render import Label
from bot.rules.creature import Creature, HelmetSave, State
from bot.rules.damage import read_weapon
from bot.rules.dice import LONGEST_DICE
from bot.rules.story import Attacked, Edited, Event, Fact, Fired, Saved, Step, Who, Wounded
from bot.service import art
from bot.service.exchange import Restored
from bot.service.history import Undone
from bot.service.hitting import ByEye
from bot.service.seat import Seat
from bot.service.shooting import AIMS
from bot.service.table import Outcome
from bot.ui.controls import MOST_CONTROLS, Act, Control, button, form, write_id
from bot.ui.reply import Art, Reply
from bot.wording import blows, events, guide, status
from bot.wording.text import roll_call, unmarked, without_small_print


def told(seat: Seat, outcome: Outcome, discreet: bool = False) -> list[Reply]:
    """The table hears what it may know, and the GM alone hears the rest.

    Anyone can open a public reply to read the command's options. So a `discreet` command, whose
    options are secret, is answered in private and then announced.
    """
    event = outcome.event
    show_hp = outcome.setting.server.show_hp
    whole = Reply(
        events.tell(event.facts, foes_numbers=True),
        private=True,
        controls=controls_for(event),
        art=_art(seat, outcome),
        replaces=bool(event.step and event.step.supersedes),
    )
    if _secret(event, show_hp):
        return [whole]
    public = replace(
        whole,
        lines=events.tell(event.open_facts, show_hp),
        private=False,
        controls=controls_for(replace(event, facts=event.open_facts)),
        event=event.id if outcome.changed else None,
    )
    about_foes = any(fact.who and not fact.who.friend for fact in event.facts)
    unseen = event.step is None and any(map(_by_the_hidden, event.facts))
    if event.open_facts != event.facts or unseen or (discreet and about_foes):
        return [replace(whole, art=None, controls=(), replaces=False), public]
    return [public]


def restored(seat: Seat, result: Restored) -> list[Reply]:
    """The file holds secrets, so the command is answered in private."""
    note = "The fight is restored."
    if result.blank:
        note += (
            f" This server lacks the picture of {roll_call(result.blank)}, so I will draw on blank "
            "paper. `/monster import` brings pictures over."
        )
    return [Reply([note], private=True), *told(seat, result.outcome)]


def by_eye(seat: Seat, thrown: ByEye) -> list[Reply]:
    lines = [guide.BY_EYE] + ([f"{blows.damage(thrown.damage)}."] if thrown.damage else [])
    alt = "A d4 at rest on the uploaded picture, with its deciding corner and that corner's line."
    return [Reply(lines, art=Art("throw", alt, partial(art.throw_by_eye, seat, thrown)))]


def undone(result: Undone, by_button: bool) -> list[Reply]:
    """The message that told the event is struck out. A command also gets a reply of its own."""
    event = result.event
    private = _secret(event, result.setting.server.show_hp)
    facts, numbers = event.open_facts or event.facts, private or result.setting.server.show_hp
    lines = without_small_print(events.tell(facts, numbers))
    struck = ["↩️ **Undone.**", *(f"~~{line}~~" for line in lines)]
    controls: Sequence[Control] = ()
    if result.reopened:
        struck += events.tell(result.reopened.facts, numbers)
        controls = controls_for(result.reopened)
    elif saved := event.first(Saved):
        controls = save_buttons(saved.who, saved.knock)
    if by_button:
        return [Reply(struck, private, controls, replaces=True, clears=True)]
    own = Reply(struck[: len(lines) + 1], private)
    if event.message is None:
        return [replace(own, lines=struck, controls=controls)]
    return [own, Reply(struck, controls=controls, amends=event.message)]


def controls_for(event: Event) -> list[Control]:
    """The next steps, and Undo last."""
    id = event.id
    controls = []
    if fired := event.first(Fired):
        if fired.huge and fired.aimed_at is None:
            controls = [button(at.title(), Act.AIM, id, index) for index, at in enumerate(AIMS)]
        else:
            controls = [button("It hit", Act.HIT, id, style=ButtonStyle.primary)]
            controls += [button("Morale check", Act.MORALE, id)] * (fired.aimed_at == "rear")
            controls.append(button("Again", Act.AGAIN, id, False))
    elif attacked := event.first(Attacked):
        controls = _attack_buttons(event, attacked)
    due = [f for f in event.facts if isinstance(f, Wounded) and f.save is HelmetSave.DUE]
    saves = [each for f in due for each in save_buttons(f.who, f.knock, named=len(due) > 1)]
    return [*saves[: MOST_CONTROLS - 5], *controls, button("Undo", Act.UNDO, id)]


def save_buttons(who: Who, knock: int, named: bool = False) -> list[Control]:
    name = f"{who.name}: " if named else ""
    return [
        button(f"{name}Saved", Act.SAVE, who.id, knock, True, style=ButtonStyle.success),
        button(f"{name}Failed", Act.SAVE, who.id, knock, False, style=ButtonStyle.danger),
    ]


def damage_form(event: int) -> list[Reply]:
    fields: dict[str, ui.Item[ui.Modal]] = {
        "Damage": ui.TextInput(
            custom_id="damage", placeholder="5, or 1d8+2", max_length=LONGEST_DICE
        ),
        "Slashing weapon": ui.Checkbox(custom_id="slashing"),
        "It rolled its maximum": ui.Checkbox(custom_id="max"),
    }
    return [Reply(form=form("Damage", write_id(Act.DAMAGE, event), fields))]


def labels(creature: Creature, numbers: bool = False, blow: Wounded | None = None) -> list[Label]:
    struck = blow.location.name if blow and blow.location else None
    return [
        Label(
            each.name,
            each.condition,
            f"{each.hp}/{each.max_hp}" if numbers and not each.severed else blows.condition(each),
            status.injuries_on(creature, each),
            blow.was if blow and blow.was and each.name == struck else each.condition,
        )
        for each in creature.locations
    ]


def wounds_art(seat: Seat, creature: Creature, numbers: bool) -> Art:
    alt = unmarked(f"A picture of {status.glance(creature, numbers)}")
    return Art("wounds", alt, partial(art.wounds, seat, creature, labels(creature, numbers)))


def _by_the_hidden(fact: Fact) -> bool:
    """Whether the command named an attacker whom the reply does not."""
    if isinstance(fact, Fired):
        return fact.volley.attacker != fact.shooter
    return isinstance(fact, Attacked) and fact.strike.attacker != fact.attacker


def _secret(event: Event, show_hp: bool) -> bool:
    """Whether there is nothing in it that the players could notice."""
    return all(
        isinstance(fact, Edited) and not (fact.shown or fact.who.friend or show_hp)
        for fact in event.open_facts
    )


def _attack_buttons(event: Event, attacked: Attacked) -> list[Control]:
    if attacked.undecided:
        return [
            button(
                name, Act.PICK, event.id, attacked.locations.index(name), style=ButtonStyle.primary
            )
            for name in dict.fromkeys(attacked.locations)
        ]
    strike, wounded = attacked.strike, event.first(Wounded)
    dealt = wounded.damage if wounded else attacked.damage
    again = button("Shoot again" if strike.after_shot else "Again", Act.AGAIN, event.id, False)
    if dealt is None:
        return [button("Damage", Act.ASK_DAMAGE, event.id, style=ButtonStyle.primary), again]
    if wounded and wounded.who.state is State.DEAD:
        return []
    if strike.after_shot or read_weapon(str(strike.damage)).dice.pools:
        return [again]
    # A bare number may be a fixed damage, or this blow's roll of the table's own dice.
    if event.step is Step.DAMAGE:
        return [button("Again", Act.AGAIN, event.id, True)]
    return [again, button("Again, new damage", Act.AGAIN, event.id, True)]


def _art(seat: Seat, outcome: Outcome) -> Art | None:
    event = outcome.event
    attacked, wounded = event.first(Attacked), event.first(Wounded)
    if attacked and attacked.landings:
        said = " ".join(without_small_print(blows.attacked(attacked)))
        alt = f"A d4 thrown on the creature's picture. {unmarked(said)[2:]}"
        shown = labels(art.body_of(outcome, attacked), blow=wounded)
        return Art("throw", alt, partial(art.throw, seat, outcome, attacked, shown))
    lone = len(event.facts) == 1
    if wounded and ((wounded.injury and (attacked or lone)) or event.step is Step.MOVE):
        return wounds_art(seat, outcome.creatures[wounded.who.id], numbers=False)
    return None
