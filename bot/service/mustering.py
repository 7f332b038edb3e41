"""Who is in the fight, and who is fighting whom."""

import secrets
from dataclasses import replace
from itertools import chain, islice

from bot.rules.creature import Creature, Melee, Presence, State
from bot.rules.errors import Refusal
from bot.rules.hit_dice import HpRule, read_hit_points
from bot.rules.monster import Monster
from bot.rules.names import LONGEST_NAME, key, read_name, stem
from bot.rules.shooting import check_friends
from bot.rules.story import Engaged, Entered, Fact, Fired, Marked, Who
from bot.service import limits
from bot.service.bestiary import find_monster, unchanged
from bot.service.finding import check_callable, find_living, find_several, own_pcs
from bot.service.melee import as_it_stands, join, last_told, read_friends
from bot.service.seat import Seat
from bot.service.table import Outcome, Table
from bot.store.bestiary import Filed
from bot.store.history import MELEE_TOPIC

_LAST_NUMBER = 9999  # What a name has room for.


async def add(
    seat: Seat,
    monster: str,
    count: int = 1,
    name: str | None = None,
    hp: str | None = None,
    hidden: bool = False,
    friend: bool = False,
) -> Outcome:
    async with seat.change(gm=True) as table:
        if not 1 <= count <= limits.CREATURES_PER_CHANNEL:
            raise Refusal(
                f"`count` runs from 1 to {limits.CREATURES_PER_CHANNEL}. Give such a number."
            )
        return await _add(
            table, await find_monster(table, monster), count, name, hp, hidden, friend
        )


async def add_from_sheet(seat: Seat, id: int, revision: int) -> Outcome:
    async with seat.change(gm=True) as table:
        filed = await unchanged(table, id, revision)
        await table.bestiary.save(filed.monster, filed)  # A new revision, so a second tap is stale.
        return await _add(table, filed, 1, None, None, hidden=False, friend=False)


async def remove(seat: Seat, targets: str) -> Outcome:
    async with seat.change(gm=True) as table:
        return await dismiss(table, await find_several(table, targets, dead_too=True))


async def dismiss(table: Table, leaving: list[Creature]) -> Outcome:
    changed = {it.id: replace(it, presence=Presence.REMOVED) for it in leaving}
    for foe in await table.load((await table.fight.melees()).keys() - changed.keys()):
        changed[foe.id] = foe.disengaged([it.name for it in leaving])
    facts = [Entered(Who.of(it), "left") for it in leaving]
    return await table.commit(facts, list(changed.values()))


async def reveal(seat: Seat, targets: str | None = None) -> Outcome:
    async with seat.change(gm=True) as table:
        named = (
            await find_several(table, targets or "all", dead_too=True)
            if await table.roster()
            else []
        )
        shown = [replace(it, hidden=False) for it in named if it.hidden]
        if not shown:
            raise Refusal("Nobody there is hidden. Hide a monster with `/fight add hidden:True`.")
        return await table.commit([Entered(Who.of(it), "revealed") for it in shown], shown)


async def end(seat: Seat) -> Outcome:
    """The foes go. PCs and living hirelings stay, with their wounds."""
    async with seat.change(gm=True) as table:
        here = await table.load([entry.id for entry in await table.roster()])
        staying = [it for it in here if it.owner or (it.friend and it.state is not State.DEAD)]
        going = [it for it in here if it not in staying]
        removed = await table.fight.everyone(Presence.REMOVED)
        going += await table.load([it.id for it in removed if it.owner is None])
        if not going:
            raise Refusal("There is no fight here to end. Start one with `/fight add`.")
        changed = [replace(it, presence=Presence.PAST) for it in going]
        return await table.commit(
            [Marked("ended")], changed + [replace(it, melee=Melee()) for it in staying]
        )


async def engage(seat: Seat, targets: str, friends: str | None = None) -> Outcome:
    """Add friends to the melee round each target. With none named, the caller's PC steps in."""
    async with seat.change() as table:
        foes = await find_living(table, targets)
        joining = await _friends(table, friends)
        if not joining:
            raise Refusal("Who engages it? Add `friends:Bron, Mira`, or `friends:2`.")
        if joining.unnamed and len(foes) > 1:
            raise Refusal("Name the friends, so that I can tell that these foes share one scrum.")
        changed = []
        for foe in foes:
            # A number is the whole count, so saying it twice does not double it.
            melee = join([replace(foe.melee, unnamed=0) if joining.unnamed else foe.melee, joining])
            check_friends(len(melee.names) + melee.unnamed)
            changed.append(replace(foe, melee=melee))
        return await _engaged(table, changed)


async def disengage(seat: Seat, targets: str, friends: str | None = None) -> Outcome:
    """Take friends out of the melee round each target. With none named, it breaks up."""
    async with seat.change() as table:
        foes = await find_several(table, targets, dead_too=True)
        if friends is None:
            return await _engaged(table, [replace(foe, melee=Melee()) for foe in foes])
        leaving = await _friends(table, friends)
        foes = [await _as_last_told(table, foe) for foe in foes]
        changed = []
        for foe in foes:
            left = foe.disengaged(leaving.names).melee
            unnamed = max(left.unnamed - leaving.unnamed, 0)
            changed.append(replace(foe, melee=replace(left, unnamed=unnamed)))
        if changed == foes:
            raise Refusal("They are not in that melee. See who is with `/fight status`.")
        return await _engaged(table, changed)


def spawn(table: Table, monster: Monster, name: str, boon: bool = True) -> tuple[Creature, Entered]:
    """Roll up a creature. With `boon`, the table's rule for the frail applies."""
    settings, hit_points = table.setting.server, monster.hit_points
    rule = settings.hp_rule if boon and hit_points.frail else HpRule.NORMAL
    rolled = hit_points.roll(table.rng, rule, settings.extra_hp)
    it = monster.spawn(new_id(), name, rolled)
    raised = rolled if rolled is not None and rolled < it.max_hp else None
    given = None if rule is HpRule.NORMAL else rule.value
    return it, Entered(Who.of(it), "joined", raised, given, helmet_save=it.traits.save)


def new_id() -> int:
    return secrets.randbits(62) + 1


async def free_names(table: Table, name: str, count: int) -> list[str]:
    """One copy keeps its name. Several are numbered, and no number is used twice in a fight."""
    used = await table.fight.names_used()
    here = {entry.key for entry in await table.everyone()}
    if (
        count == 1
        and key(name) not in here
        and not any(each != key(name) and stem(each)[0] == key(name) for each in used)
    ):
        return [name]
    name = stem(name)[0][: LONGEST_NAME - 5].rstrip()
    taken = {stem(each)[1] or 1 for each in used if stem(each)[0] == key(name)}
    first = max((each for each in taken if each <= _LAST_NUMBER - count), default=0) + 1
    free = (
        number
        for number in chain(range(first, _LAST_NUMBER + 1), range(1, first))
        if number not in taken
    )
    numbers = list(islice(free, count))
    if len(numbers) < count:
        raise Refusal("Every number for {} has been used. Give them another `name`.", name)
    return [f"{name} {number}" for number in numbers]


async def make_way(table: Table, name: str) -> list[Creature] | None:
    """Free a name for a player. None if someone in sight has it.

    Refusing would give a hidden namesake away, so that one takes a number instead.
    """
    holders = [entry for entry in await table.everyone() if entry.key == key(name)]
    if not all(entry.hidden for entry in holders):
        return None
    lurkers = await table.load([entry.id for entry in holders])
    return [replace(it, name=(await free_names(table, it.name, 1))[0]) for it in lurkers]


async def _add(
    table: Table,
    filed: Filed,
    count: int,
    name: str | None,
    hp: str | None,
    hidden: bool,
    friend: bool,
) -> Outcome:
    monster = filed.monster if hp is None else replace(filed.monster, hp=hp)
    exact_hp = hp is not None and read_hit_points(hp, None).dice is None
    await table.keep_picture(await table.gallery.picture(table.server, monster.picture))
    await table.bestiary.mark_used(filed.id)
    facts: list[Fact] = []
    added = []
    name = monster.name if name is None else read_name(name)
    check_callable(name)
    for called in await free_names(table, name, count):
        it, entered = spawn(table, monster, called, boon=not exact_hp)
        added.append(replace(it, hidden=hidden, friend=friend))
        facts.append(replace(entered, who=Who.of(added[-1])))
    return await table.commit(facts, added)


async def _friends(table: Table, text: str | None) -> Melee:
    if text is None:
        mine = await own_pcs(table)
        return Melee(tuple(pc.name for pc in mine if len(mine) == 1))
    return await read_friends(table, text)


async def _engaged(table: Table, foes: list[Creature]) -> Outcome:
    """A change of melee outdates the answer that `/shoot` remembers for that foe."""
    facts = [Engaged(Who.of(foe), foe.melee) for foe in foes]
    return await table.commit(facts, foes, topic=MELEE_TOPIC)


async def _as_last_told(table: Table, foe: Creature) -> Creature:
    """With the friends of the last shot at it, if nobody has engaged it."""
    shot = None if foe.melee else await last_told(table, foe.id)
    return replace(foe, melee=await as_it_stands(table, shot)) if isinstance(shot, Fired) else foe
