"""The monsters that come with the bot, read like any imported bestiary."""

from dataclasses import replace
from functools import cache
from pathlib import Path

from bot.pictures import Picture
from bot.rules.body import Plan
from bot.rules.creature import Creature, Traits
from bot.rules.monster import Monster
from bot.rules.names import key, loose_key
from bot.service.bestiary_file import TEXT_NAME, read_listings
from bot.service.preparing import Draft, prepare, read_plan

FOLDER = Path(__file__).parents[2] / "assets" / "stock"


@cache
def _shelf() -> tuple[dict[str, Monster], dict[str, Picture]]:
    monsters, pictures = {}, {}
    books = sorted(FOLDER.glob("*.toml"), key=lambda book: (book.name != TEXT_NAME, book.name))
    for listing in (each for book in books for each in read_listings(book.read_bytes())):
        drawn = Picture((FOLDER / str(listing.picture)).read_bytes())
        monster = prepare(listing.draft, drawn)
        monsters[loose_key(monster.name)], pictures[drawn.digest] = monster, drawn
    return monsters, pictures


def monsters() -> list[Monster]:
    return list(_shelf()[0].values())


def named(name: str) -> Monster | None:
    """By its name, or by its plan's: the stock `snail` is the Flail Snail."""
    wanted = loose_key(name)
    by_plan = (monster for monster in monsters() if monster.plan == wanted)
    return _shelf()[0].get(wanted) or next(by_plan, None)


def picture(digest: str) -> Picture | None:
    return _shelf()[1].get(digest)


def picture_of(monster: Monster) -> Picture:
    return _shelf()[1][monster.picture]


def size_of(name: str | None) -> int:
    """The slots of a foe that is only named: an `ogre` fills 2, and a stranger 1."""
    monster = _shelf()[0].get(loose_key(name or ""))
    return monster.traits.size if monster else 1


def body_for(name: str | None) -> Creature:
    """Something to throw on for a creature that the table keeps on paper."""
    monster = _likeness(name or "", None)
    return replace(monster, traits=Traits()).spawn(0, monster.name, None)


def prepare_on_stock(draft: Draft, base: Monster | None = None, pc: bool = False) -> Monster:
    """A monster given no picture borrows a stock one, with its marks but none of its flags."""
    name = draft.name or (base.name if base else "")
    model = _likeness("" if pc else name, read_plan(draft.plan))
    if base is None:
        priced = draft.hp is not None or draft.parts is not None
        base = replace(model, hp=None, hd=None if priced else model.hd, traits=Traits())
    marked = replace(base, picture=model.picture, plan=model.plan, parts=model.parts, guessed=False)
    return prepare(
        draft,
        picture_of(model),
        replace(marked, crosshair=None if draft.parts else model.crosshair),
    )


def _likeness(name: str, plan: Plan | None) -> Monster:
    """A `Giant Spider` is a spider, a `Goblin Boss` a goblin, and a `Dragon Priest` a man."""
    words = key(name).split()
    shelf = _shelf()[0]
    for candidate in (name, *words[-1:]):
        if (monster := shelf.get(loose_key(candidate))) and plan in (None, monster.plan):
            return monster
    kin = [monster for monster in monsters() if monster.plan == (plan or Plan.HUMANOID)]
    return next((monster for monster in kin if key(monster.name) in words), kin[0])
