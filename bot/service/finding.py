"""From what was typed to creatures in the fight. A player never finds a hidden one."""

import re

from bot.rules.creature import Creature, State
from bot.rules.errors import Refusal
from bot.rules.names import key, read_name, split_list, stem
from bot.rules.story import Attacked, Fired
from bot.service.matching import either, exact, near, unknown
from bot.service.table import Table, in_order
from bot.store.fights import Entry

GROUPS = {
    "party": (True,),
    "friends": (True,),
    "pcs": (True,),
    "foes": (False,),
    "monsters": (False,),
    "all": (True, False),
    "everyone": (True, False),
}


def named(text: str, roster: list[Entry]) -> Entry | None:
    """An exact name wins. `goblin` will do for the one numbered goblin left alive."""
    found = [roster[index] for index in exact(text, [entry.key for entry in roster])]
    if not found:
        wanted = key(text)
        holding = [each for each in roster if wanted in each.key and each.state != State.DEAD]
        found = holding if len(holding) == 1 and stem(holding[0].key)[0] == wanted else []
    return found[0] if len(found) == 1 else None


async def find(table: Table, text: str) -> Creature:
    entry = named(text, await table.roster())
    if entry is None:
        raise await _nobody(table, text)
    return (await table.load([entry.id]))[0]


async def find_or_label(table: Table, text: str) -> Entry | str:
    """A creature, or the name of one that the table keeps on paper. A near miss is neither."""
    roster = await table.roster()
    if entry := named(text, roster):
        return entry
    if near(text[:100], [entry.name for entry in roster]):
        raise await _nobody(table, text)
    return read_name(text)


async def find_several(table: Table, text: str, dead_too: bool = False) -> list[Creature]:
    """Names, `Goblin 1-3`, `goblins`, `party`, `foes` or `all`, with commas between."""
    roster = sorted(await table.roster(), key=in_order)
    living = [entry for entry in roster if dead_too or entry.state != State.DEAD]
    found: dict[int, Entry] = {}
    last = ""
    for piece in (
        [text] if named(text, roster) else split_list(text.replace(" and ", ",")) or [text]
    ):
        # After `Goblin 1`, a bare `3` is another goblin.
        name = f"{last} {piece}" if last and re.fullmatch(r"[0-9 -]+", key(piece)) else piece
        entries = [entry] if (entry := named(name, roster)) else _group(name, living)
        if not entries:
            raise await _nobody(table, name)
        found |= {entry.id: entry for entry in entries}
        last = stem(entries[-1].name)[0]
    return await table.load(found)


async def only_foe(table: Table) -> Entry | None:
    foes = await standing_foes(table)
    return foes[0] if len(foes) == 1 else None


async def usual_foe(table: Table) -> Entry | None:
    """The only foe standing, or else the one that the caller last attacked, if it still stands."""
    foes = {foe.id: foe for foe in await standing_foes(table)}
    if len(foes) <= 1:
        return next(iter(foes.values()), None)
    for event in await table.history.last_by(table.caller.user, most=10):
        if (attack := event.first(Attacked) or event.first(Fired)) and attack.who:
            return foes.get(attack.who.id)
    return None


async def standing_foes(table: Table) -> list[Entry]:
    return [
        entry
        for entry in await table.everyone()
        if not (entry.friend or entry.hidden or entry.state == State.DEAD)
    ]


async def own_pcs(table: Table) -> list[Entry]:
    return [entry for entry in await table.roster() if entry.owner_id == table.caller.user]


async def find_attacker(table: Table, text: str | None, target: int | None) -> Entry | str | None:
    """Whoever is named, or else the caller's PC if they have just one on its feet."""
    if text is not None:
        return await find_or_label(table, text)
    mine = [pc for pc in await own_pcs(table) if pc.id != target and pc.state == State.FIGHTING]
    return mine[0] if len(mine) == 1 else None


def check_alive(target: Creature | None) -> None:
    if target and target.state is State.DEAD:
        raise Refusal("{} is already dead. Pick another target.", target.name)


def name_of(who: Entry | str | None) -> str | None:
    return who.name if isinstance(who, Entry) else who


def shown_name(who: Entry | str | None) -> str | None:
    """A hidden attacker stays nameless."""
    return None if isinstance(who, Entry) and who.hidden else name_of(who)


def _group(text: str, roster: list[Entry]) -> list[Entry]:
    wanted = re.sub("^(the|all|all the) ", "", key(text))
    if wanted in GROUPS:
        return [entry for entry in roster if entry.friend in GROUPS[wanted]]
    if span := re.fullmatch(r"(.+) ([0-9]{1,9}) ?- ?([0-9]{1,9})", wanted):
        numbers = range(int(span[2]), int(span[3]) + 1)
        kin = (entry for entry in roster if stem(entry.key)[0] in (span[1], span[1][:-1]))
        return [entry for entry in kin if stem(entry.key)[1] in numbers]
    singulars = (wanted[:-1], wanted[:-2], f"{wanted[:-3]}f") if wanted.endswith("s") else ()
    return [entry for entry in roster if stem(entry.key)[0] in singulars]


async def _nobody(table: Table, text: str) -> Refusal:
    roster = sorted(
        await table.roster(), key=lambda each: (each.state == State.DEAD, in_order(each))
    )
    names = [entry.name for entry in roster]
    if not near(text[:100], names) and (channel := await table.fight.elsewhere(text, table.gm)):
        return Refusal(
            f"{{}} is in <#{channel}>. Each channel and thread has its own fight, so use the "
            "command there.",
            text[:60],
        )
    kin = [each.name for each in roster if stem(each.key)[0] == key(text)]
    if kin:
        return Refusal(
            f"Which one? Pick {either(len(kin[:8]))}{' or another' * (len(kin) > 8)}.", *kin[:8]
        )
    way_in = "The GM adds monsters with `/fight add`; players use `/pc join`."
    return unknown("Nobody in this fight is called “{}”.", text, names, way_in)
