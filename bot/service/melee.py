"""Who is in a melee: as typed, as engaged, or as last told. The hidden have no part in one."""

import re
from dataclasses import replace

from bot.rules import shooting
from bot.rules.creature import Melee, State
from bot.rules.errors import Refusal
from bot.rules.names import key, plain, read_name, split_list
from bot.rules.story import Fired
from bot.service.finding import GROUPS, named
from bot.service.matching import near, unknown
from bot.service.table import Table, in_order
from bot.store.fights import Entry

_NUMBERS = "none one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905


def shot_topic(target: int | str) -> str:
    return f"shot at {target!r}"


async def read_friends(table: Table, text: str) -> Melee:
    """`2`, `Bron and Mira`, `party`, or some of each. A name need not be in the fight."""
    seen = await table.in_sight()
    names: list[str] = []
    unnamed = 0
    for piece in [text] if named(text, seen) else _pieces(text, seen):
        first, _, rest = key(piece).removeprefix("the ").partition(" ")
        if entry := named(piece, seen):
            names.append(entry.name)
        elif not rest and True in GROUPS.get(first, ()):
            party = [entry.name for entry in sorted(seen, key=in_order) if entry.friend]
            if not party:
                raise Refusal("The party has not joined. Count them, as `2`, or name them.")
            names += party
        elif re.fullmatch("[0-9]{1,9}", first) and not re.search("[0-9]", rest):
            unnamed += int(first)
        elif first in (*_NUMBERS, "nobody") and (not rest or rest.endswith(("s", "men"))):
            unnamed += _NUMBERS.index(first.replace("nobody", "none"))
        else:
            names.append(_on_paper(piece, seen))
    melee = join([Melee(tuple(names), unnamed)])
    shooting.check_friends(len(melee.names) + unnamed)
    return melee


def join(melees: list[Melee]) -> Melee:
    names = {key(name): name for melee in melees for name in melee.names}
    return Melee(tuple(names.values()), sum(melee.unnamed for melee in melees))


async def scrum(table: Table, foe: Entry, melees: dict[int, Melee]) -> list[Entry]:
    """The foe, and those still fighting who share its friends."""
    active = {each.id: each for each in await table.in_sight() if each.state == State.FIGHTING}
    active[foe.id] = foe
    fighting = {id: set(map(key, each.names)) for id, each in melees.items() if id in active}
    return [active[id] for id in shooting.scrum(foe.id, fighting)]


async def as_it_stands(table: Table, earlier: Fired) -> Melee:
    """An earlier shot's friends, under their present names and without those who have gone."""
    here = {entry.id: entry.name for entry in await table.in_sight()}
    pairs = zip(earlier.asked.names, earlier.asked_ids, strict=True)
    names = (name if id is None else here.get(id) for name, id in pairs)
    return replace(earlier.asked, names=tuple(filter(None, names)))


async def friends_in(table: Table, melee: Melee) -> list[Entry | str]:
    """Each named friend, as a creature where it is in the fight."""
    seen = {entry.key: entry for entry in await table.in_sight()}
    return [seen.get(key(name), name) for name in melee.names]


def _pieces(text: str, seen: list[Entry]) -> list[str]:
    pieces = []
    for piece in split_list(re.sub(r"\s(?:and|&)\s|\+|(?<![0-9])/", ",", text)):
        words = piece.split()
        run_together = words[1:] and all(named(w, seen) for w in words) and not named(piece, seen)
        pieces += words if run_together else [piece]
    return pieces


def _on_paper(piece: str, seen: list[Entry]) -> str:
    if re.fullmatch(r"[-0-9. /]+", plain(piece)):
        raise Refusal("“{}” is not a number of friends. Try `2`, or `Bron, Mira`.", piece[:60])
    party = [entry.name for entry in seen if entry.friend]
    if near(piece[:100], party):
        cause = "No friend here is called “{}”; count one who is not in the fight as `1`."
        raise unknown(cause, piece, party, "")
    return read_name(piece)
