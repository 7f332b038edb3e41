"""`/shoot`, and the steps that follow a shot at a huge creature."""

import re
from dataclasses import replace

from bot.rules import shooting
from bot.rules.creature import Melee, State
from bot.rules.damage import read_weapon
from bot.rules.dice import Dice, read_dice
from bot.rules.errors import Refusal
from bot.rules.names import key, plain, read_name, split_list
from bot.rules.story import Checked, Fired, Step, Volley, Who
from bot.service import stock
from bot.service.finding import (
    check_alive,
    find_attacker,
    find_or_label,
    name_of,
    only_foe,
    shown_name,
    usual_foe,
)
from bot.service.preparing import check_trait
from bot.service.seat import Seat
from bot.service.table import Outcome, Table
from bot.store.fights import Entry

AIMS = ("front", "flank", "rear")


async def shoot(seat: Seat, volley: Volley) -> Outcome:
    async with seat.change() as table:
        return await loose(table, volley)


async def loose(table: Table, volley: Volley) -> Outcome:
    attack = None if volley.attack is None else _read_attack(volley.attack)
    if volley.damage is not None:
        read_weapon(volley.damage)
    if volley.size is not None:
        check_trait("size", volley.size, "Give the slots that the foe fills: a man 1, an ogre 2.")
    foe = await _foe(table, volley)
    target = (await table.load([foe.id]))[0] if isinstance(foe, Entry) else None
    check_alive(target)
    shooter = await find_attacker(table, volley.attacker, target.id if target else None)
    huge = bool(target and target.traits.huge) if volley.huge is None else volley.huge

    topic = shot_topic(target.id if target else key(name_of(foe) or ""))
    foes, asked, size = await _melee(table, volley, foe, topic)
    if asked is None and not huge:
        raise Refusal(
            "Who is fighting it hand to hand? Add `friends:2`, or `friends:Bron, Mira`, or "
            "`friends:0`. I will remember for the next shot at that target."
        )
    asked = asked or Melee()
    friends, left_out = await _counted(
        table, asked, {key(name_of(each) or "") for each in (shooter, foe)}
    )
    count = len(friends) + asked.unnamed
    slots = size or sum(each.size for each in foes) or stock.size_of(name_of(foe))
    shot = shooting.Shot(count, slots) if huge else shooting.shoot(count, slots, table.rng)
    victim = foe if shot.friend is None else next(iter(friends[shot.friend - 1 :]), None)
    fired = Fired(
        who=Who.of(target) if target else None,
        volley=replace(volley, target=name_of(foe), attacker=name_of(shooter)),
        asked=Melee() if target and target.melee else asked,
        asked_size=size,
        shot=shot,
        target=name_of(foe),
        shooter=shown_name(shooter),
        friends=tuple(str(name_of(friend)) for friend in friends),
        left_out=left_out,
        foes=tuple(each.name for each in foes[1:]) if size is None else (),
        victim=victim.id if isinstance(victim, Entry) else None,
        huge=huge,
        attack=attack.roll(table.rng) if attack else None,
    )
    return await table.commit([fired], topic=topic)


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


def shot_topic(target: int | str) -> str:
    return f"shot at {target!r}"


def read_friends(text: str) -> Melee:
    """`2`, or `Bron, Mira`, or `Bron and Mira`, or some of each: `Bron, 2 hirelings`."""
    names: dict[str, str] = {}
    unnamed = 0
    for piece in split_list(re.sub(r"\s(?:and|&)\s", ",", text)):
        if number := re.fullmatch(r"\+?([0-9]{1,9})(?: [^\W\d_][^0-9]*)?", plain(piece)):
            unnamed += int(number[1])
        elif re.fullmatch(r"[-+0-9. /]+", plain(piece)):
            raise Refusal("“{}” is not a number of friends. Try `2`, or `Bron, Mira`.", piece[:60])
        elif key(piece) not in ("none", "nobody"):
            names.setdefault(key(piece), read_name(piece))
    shooting.check_friends(len(names) + unnamed)
    return Melee(tuple(names.values()), unnamed)


def join(melees: list[Melee]) -> Melee:
    names = {key(name): name for melee in melees for name in melee.names}
    return Melee(tuple(names.values()), sum(melee.unnamed for melee in melees))


async def _foe(table: Table, volley: Volley) -> Entry | str | None:
    """Friends with no target may be round anyone, so only a bare `/shoot` takes the last target."""
    if volley.target is not None:
        return await find_or_label(table, volley.target)
    return await (usual_foe(table) if volley.friends is None else only_foe(table))


async def _melee(
    table: Table, volley: Volley, foe: Entry | str | None, topic: str
) -> tuple[list[Entry], Melee | None, int | None]:
    """The foes in the scrum, the friends, and any stated slots: as typed, engaged or last told."""
    asked = None if volley.friends is None else read_friends(volley.friends)
    foes = [foe] if isinstance(foe, Entry) else []
    melees = await table.fight.melees() if foes else {}
    if foes and foes[0].id in melees:
        active = {
            entry.id: entry
            for entry in await table.everyone()
            if entry == foe or (entry.state == State.FIGHTING and not entry.hidden)
        }
        fighting = {id: set(map(key, each.names)) for id, each in melees.items() if id in active}
        foes = [active[id] for id in shooting.scrum(foes[0].id, fighting)]
        engaged = join([melees[each.id] for each in foes])
        return foes, engaged if asked is None else asked, volley.size
    if asked is not None and (volley.size is not None or foe is None):
        return foes, asked, volley.size
    last = await table.history.last_on(topic)
    before = last.first(Fired) if last else None
    if asked is None and (last or melees):
        asked = before.asked if before else Melee()
    return foes, asked, volley.size or (before.asked_size if before else None)


async def _counted(
    table: Table, melee: Melee, aside: set[str]
) -> tuple[list[Entry | str], tuple[str, ...]]:
    """The named friends who count, and those who do not: the shooter and the fallen."""
    seen = {entry.key: entry for entry in await table.everyone() if not entry.hidden}
    friends: list[Entry | str] = []
    left_out = []
    for name in melee.names:
        entry = seen.get(key(name))
        if key(name) in aside or (entry and entry.state != State.FIGHTING):
            left_out.append(entry.name if entry else name)
        else:
            friends.append(entry or name)
    return friends, tuple(left_out)


def _read_attack(text: str) -> Dice:
    """A bare bonus, `+3`, is added to a d20."""
    return read_dice(f"1d20{text}" if re.fullmatch(r"[-+] ?[0-9]+", plain(text)) else text)
