"""`/shoot`, and the steps that follow a shot at a huge creature."""

import re
from dataclasses import replace

from bot.rules import shooting
from bot.rules.creature import Melee, State
from bot.rules.damage import read_weapon
from bot.rules.dice import Dice, read_dice
from bot.rules.errors import Refusal
from bot.rules.names import key, plain
from bot.rules.story import Checked, Fired, Step, Volley, Who
from bot.service import stock
from bot.service.attackers import (
    find_attacker,
    id_of,
    name_now,
    name_of,
    opponents,
    shown_name,
    usual_target,
)
from bot.service.finding import check_alive, find_or_label
from bot.service.melee import as_it_stands, friends_in, join, read_friends, scrum, shot_topic
from bot.service.preparing import check_trait
from bot.service.seat import Seat
from bot.service.table import Outcome, Table
from bot.store.fights import Entry

AIMS = ("front", "flank", "rear")


async def shoot(seat: Seat, volley: Volley) -> Outcome:
    async with seat.change() as table:
        return await loose(table, volley)


async def loose(table: Table, volley: Volley, repeats: Fired | None = None) -> Outcome:
    attack = None if volley.attack is None else _read_attack(volley.attack)
    if volley.damage is not None:
        read_weapon(volley.damage)
    if volley.size is not None:
        check_trait("size", volley.size, "Give the slots that the foe fills: a man 1, an ogre 2.")
    foe = await _foe(table, volley)
    target = await table.creature(foe) if isinstance(foe, Entry) else None
    check_alive(target)
    shooter = await find_attacker(table, volley.attacker, target)
    huge = bool(target and target.traits.huge) if volley.huge is None else volley.huge

    typed = None
    if volley.friends is not None:
        typed = await (
            as_it_stands(table, repeats) if repeats else read_friends(table, volley.friends)
        )
    topic = shot_topic(target.id if target else key(name_of(foe) or ""))
    foes, told, size = await _melee(table, foe, topic, volley.size)
    asked = told if typed is None else typed
    if asked is None and not huge:
        raise Refusal(
            "Who is fighting it hand to hand? Add `friends:2`, or `friends:Bron, Mira`, or "
            "`friends:0`. I will remember for the next shot at that target."
        )
    asked = asked or Melee()
    present = await friends_in(table, asked)
    friends = [friend for friend in present if _counts(friend, shooter, foe)]
    count = len(friends) + asked.unnamed
    slots = size or sum(each.size for each in foes) or stock.size_of(name_of(foe))
    shot = shooting.Shot(count, slots) if huge else shooting.shoot(count, slots, table.rng)
    fired = Fired(
        who=Who.of(target) if target else None,
        volley=replace(volley, target=name_of(foe), attacker=name_of(shooter)),
        asked=asked,
        asked_ids=tuple(map(id_of, present)),
        asked_size=size,
        engaged=bool(target and target.melee),
        shot=shot,
        target=name_of(foe),
        shooter=shown_name(shooter),
        shooter_id=id_of(shooter),
        friends=tuple(str(name_of(friend)) for friend in friends),
        left_out=tuple(str(name_of(each)) for each in present if each not in friends),
        foes=tuple(each.name for each in foes[1:]) if size is None else (),
        victim=id_of(foe if shot.friend is None else next(iter(friends[shot.friend - 1 :]), None)),
        huge=huge,
        attack=attack.roll(table.rng) if attack else None,
    )
    return await table.commit([fired], topic=topic)


async def loose_again(table: Table, fired: Fired) -> Outcome:
    foe = await table.subject_of(fired.who)
    shooter = await name_now(table, fired.shooter_id, fired.volley.attacker)
    volley = replace(fired.volley, target=foe.name if foe else fired.target, attacker=shooter)
    return await loose(table, volley, repeats=fired)


async def aim(seat: Seat, event: int, at: int) -> Outcome:
    async with seat.change() as table:
        fired = (await table.answer(event, Step.AIM)).first(Fired)
        if fired is None or not fired.huge or fired.aimed_at or at >= len(AIMS):
            raise Refusal("That shot has nothing more to aim. Use `/shoot` again.")
        return await table.commit([replace(fired, aimed_at=AIMS[at])])


async def check_morale(seat: Seat, event: int) -> Outcome:
    async with seat.change(gm=True) as table:
        fired = (await table.answer(event, Step.MORALE)).first(Fired)
        if fired is None or fired.aimed_at != "rear":
            raise Refusal("Only a shot in the rear calls for a morale check. Use `/shoot` again.")
        beast = await table.subject_of(fired.who)
        morale = shooting.check_morale(beast.traits.morale if beast else None, table.rng)
        who = Who.of(beast) if beast else None
        return await table.commit(
            [Checked(who, fired.target, morale, fired.friends, fired.unnamed)]
        )


async def _foe(table: Table, volley: Volley) -> Entry | str | None:
    """Friends with no target may be round anyone, so only a bare `/shoot` takes the last target."""
    if volley.target is not None:
        return await find_or_label(table, volley.target)
    foes = await opponents(table, volley.attacker)
    return await usual_target(table, foes) if volley.friends is None or len(foes) == 1 else None


async def _melee(
    table: Table, foe: Entry | str | None, topic: str, size: int | None
) -> tuple[list[Entry], Melee | None, int | None]:
    """The foes in the scrum, the friends as engaged or last told, and any stated slots."""
    foes = [foe] if isinstance(foe, Entry) else []
    melees = await table.fight.melees() if foes else {}
    if foes and foes[0].id in melees:
        foes = await scrum(table, foes[0], melees)
        return foes, join([melees[each.id] for each in foes]), size
    last = await table.history.last_on(topic)
    before = last.first(Fired) if last else None
    if before is None or before.engaged:
        # Where the table uses `/fight engage`, a foe that is not engaged is alone.
        return foes, Melee() if last or melees else None, size
    return foes, await as_it_stands(table, before), size or (before.asked_size if foe else None)


def _counts(friend: Entry | str, *aside: Entry | str | None) -> bool:
    """The shooter, the target and the fallen do not."""
    if isinstance(friend, Entry):
        return friend not in aside and friend.state == State.FIGHTING
    return key(friend) not in (key(each) for each in aside if isinstance(each, str))


def _read_attack(text: str) -> Dice:
    """A bare bonus, `+3`, is added to a d20."""
    return read_dice(f"1d20{text}" if re.fullmatch(r"[-+] ?[0-9]+", plain(text)) else text)
