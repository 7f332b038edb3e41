"""From what was typed to creatures in the fight. A player never finds a hidden one."""

import re
from collections.abc import Collection

from bot.rules.creature import Creature, State
from bot.rules.errors import Refusal
from bot.rules.names import LONGEST_NAME, key, read_name, split_list, stem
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
    wanted = key(text)
    if not found and wanted.startswith("the "):
        return named(wanted.removeprefix("the ")[:LONGEST_NAME], roster)
    if not found:
        holding = [each for each in roster if wanted in each.key and each.state != State.DEAD]
        found = holding if len(holding) == 1 and stem(holding[0].key)[0] == wanted else []
    return found[0] if len(found) == 1 else None


async def find(table: Table, text: str) -> Creature:
    entry = await _lookup(table, text)
    if entry is None:
        raise await _nobody(table, text)
    return await table.creature(entry)


async def find_or_label(table: Table, text: str) -> Entry | str:
    """A creature, or the name of one that the table keeps on paper. A near miss is neither."""
    roster = await table.roster()
    if entry := await _lookup(table, text):
        return entry
    if near(text[:100], [entry.name for entry in roster]):
        raise await _nobody(table, text)
    return read_name(text)


async def find_several(
    table: Table, text: str, dead_too: bool = False, among: Collection[int] | None = None
) -> list[Creature]:
    """Names, `Goblin 1-3`, `goblins`, `party`, `foes` or `all`, with commas between.

    With `among`, a word for a whole group means only those of it that have these ids.
    """
    roster = sorted(await table.roster(), key=in_order)
    living = [entry for entry in roster if dead_too or entry.state != State.DEAD]
    found: dict[int, Entry] = {}
    last = ""
    for piece in (
        [text] if named(text, roster) else split_list(text.replace(" and ", ",")) or [text]
    ):
        # After `Goblin 1`, a bare `3` is another goblin.
        name = f"{last} {piece}" if last and re.fullmatch(r"[0-9 -]+", key(piece)) else piece
        entries = [entry] if (entry := await _lookup(table, name)) else _group(name, living, among)
        if not entries:
            raise await _nobody(table, name)
        found |= {entry.id: entry for entry in entries}
        last = stem(entries[-1].name)[0]
    return await table.load(found)


async def own_pcs(table: Table) -> list[Entry]:
    return [entry for entry in await table.roster() if entry.owner_id == table.caller.user]


def check_alive(target: Creature | None) -> None:
    if target and target.state is State.DEAD:
        raise Refusal("{} is already dead. Pick another target.", target.name)


async def _lookup(table: Table, text: str) -> Entry | None:
    entry = named(text, await table.roster())
    if entry is None and key(text) in ("me", "myself") and len(mine := await own_pcs(table)) == 1:
        return mine[0]
    return entry


def _group(text: str, roster: list[Entry], among: Collection[int] | None) -> list[Entry]:
    wanted = re.sub("^(the|all|all the) ", "", key(text))
    pool = [entry for entry in roster if among is None or entry.id in among]
    if wanted in GROUPS:
        return [entry for entry in pool if entry.friend in GROUPS[wanted]]
    if span := re.fullmatch(r"(.+) ([0-9]{1,9}) ?- ?([0-9]{1,9})", wanted):
        numbers = range(int(span[2]), int(span[3]) + 1)
        kin = (entry for entry in roster if stem(entry.key)[0] in (span[1], span[1][:-1]))
        return [entry for entry in kin if stem(entry.key)[1] in numbers]
    singulars = (wanted[:-1], wanted[:-2], f"{wanted[:-3]}f") if wanted.endswith("s") else ()
    return [entry for entry in pool if stem(entry.key)[0] in singulars]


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
