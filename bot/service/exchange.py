"""Exports and imports, of fights and of bestiaries. An import is all or nothing."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from bot.pictures import Picture, read_picture
from bot.rules.creature import Creature, Presence
from bot.rules.errors import Refusal
from bot.rules.monster import Monster
from bot.rules.names import key
from bot.rules.rounds import Fight
from bot.rules.story import Entered, Who
from bot.service import limits, stock
from bot.service.bestiary import file, find_monster
from bot.service.bestiary_file import Archive, Listing, write_archives
from bot.service.fight_file import read_saved_fight, write_fight
from bot.service.mustering import new_id
from bot.service.preparing import prepare
from bot.service.seat import Seat
from bot.service.table import Outcome, Table
from bot.service.uploads import Upload


@dataclass(frozen=True, slots=True)
class Imported:
    added: list[str]
    replaced: list[str]
    same: list[str]


@dataclass(frozen=True, slots=True)
class Restored:
    """`blank` names the creatures whose pictures this server does not have."""

    outcome: Outcome
    blank: list[str]


async def export_fight(seat: Seat) -> bytes:
    async with seat.look(gm=True) as table:
        creatures, fight = await table.load_all(), await table.fight.state()
    with suppress(Refusal):  # A full disk is just when an export is wanted.
        async with seat.change(gm=True) as table:
            await table.pictures.mark_exported({it.picture for it in creatures})
    return await asyncio.to_thread(write_fight, creatures, fight)


async def import_fight(seat: Seat, upload: Upload) -> Restored:
    """The file's creatures take the place of the foes here. Friends that it does not name stay."""
    await seat.require_gm()
    async with seat.receive(upload, limits.IMPORT_TEXT_BYTES) as data:
        read, fight = await seat.draw(partial(read_saved_fight, data))
    arriving = [replace(it, id=new_id()) for it in read]
    async with seat.change(gm=True) as table:
        await _check_displaces_no_friend(table, arriving)
        names = {key(it.name) for it in arriving}
        displaced = [
            each.id for each in await table.roster() if each.key in names or not each.friend
        ]
        leaving = [replace(it, presence=Presence.PAST) for it in await table.load(displaced)]
        lost = set()
        for digest in {it.picture for it in arriving}:
            if picture := stock.picture(digest):
                await table.keep_picture(picture)
            elif not await table.pictures.has(digest):
                lost.add(digest)
        facts = [Entered(Who.of(it), "left") for it in leaving if key(it.name) not in names]
        facts += [Entered(Who.of(it), "restored") for it in arriving]
        outcome = await table.commit(facts, leaving + arriving, fight=_placed(fight, arriving))
        return Restored(outcome, [it.name for it in arriving if it.picture in lost])


async def _check_displaces_no_friend(table: Table, arriving: list[Creature]) -> None:
    """Only a character's own saved self takes its place."""
    friends = {entry.key: entry for entry in await table.roster() if entry.friend}
    for it in arriving:
        here = friends.get(key(it.name))
        if here and (here.owner_id != it.owner or not it.friend):
            raise Refusal(
                "Nothing was imported: the file has a {} who is not the one in this party. "
                "Rename one of them first, with `/fight edit` or in the file.",
                it.name,
            )


def _placed(fight: Fight, arriving: list[Creature]) -> Fight:
    """A file counts its creatures from 1, in place of ids."""
    order = tuple(arriving[place - 1].id for place in fight.order)
    return replace(fight, order=order, turn=fight.turn and arriving[fight.turn - 1].id)


async def export_monsters(seat: Seat, name: str | None, most: int) -> list[bytes]:
    async with seat.look(gm=True) as table:
        filed = await table.bestiary.all() if name is None else [await find_monster(table, name)]
    if not filed:
        raise Refusal(
            "This server has no monsters of its own yet. Make one with `/monster add`, "
            "or give the `name` of a stock monster for a file to copy."
        )
    await seat.hold()
    digests = {each.monster.picture for each in filed}
    pictures = {each: await seat.service.gallery.picture(seat.server, each) for each in digests}
    pairs = [(each.monster, pictures[each.monster.picture]) for each in filed]
    return await seat.draw(lambda: list(write_archives(pairs, most)))


async def import_monsters(seat: Seat, upload: Upload, overwrite: bool = False) -> Imported:
    await seat.require_gm()
    archive = await seat.draw(partial(Archive, await upload.read(limits.IMPORT_BYTES)))
    shelf = _Shelf(archive)
    for listing in archive.listings:
        await seat.decode(partial(shelf.take, listing))  # A turn each, so that throws get theirs.
    async with seat.change(gm=True) as table:
        ours = {key(each.monster.name): each for each in await table.bestiary.all()}
        imported = Imported([], [], [])
        for name, (monster, picture) in shelf.monsters.items():
            old = ours.get(name)
            if old and replace(old.monster, guessed=monster.guessed, flipped=False) == monster:
                imported.same.append(monster.name)
                continue
            (imported.replaced if old else imported.added).append(monster.name)
            await file(table, monster, picture, old)
        if imported.replaced and not overwrite:
            shown = imported.replaced[:10]
            more = len(imported.replaced) - len(shown)
            raise Refusal(
                f"Nothing was imported: you already have {', '.join(['{}'] * len(shown))}"
                f"{f' and {more} more' if more else ''}. Add `overwrite:True` to replace yours, "
                "or rename those in the file.",
                *shown,
            )
        return imported


class _Shelf:
    """The monsters of an archive, read one at a time."""

    def __init__(self, archive: Archive) -> None:
        self.monsters: dict[str, tuple[Monster, Picture]] = {}
        self._archive = archive
        self._pictures: dict[str, Picture] = {}

    def take(self, listing: Listing) -> None:
        try:
            if listing.picture is None:
                monster = stock.prepare_on_stock(listing.draft)
                picture = stock.picture_of(monster)
            else:
                picture = self._picture(listing.picture)
                monster = prepare(listing.draft, picture)
            if key(monster.name) in self.monsters:
                raise Refusal("An earlier entry has the same name. Rename one of them.")
        except Refusal as refusal:
            raise listing.at_fault(refusal).within("Nothing was imported.") from None
        self.monsters[key(monster.name)] = monster, picture

    def _picture(self, name: str) -> Picture:
        if name not in self._pictures:
            self._pictures[name] = read_picture(self._archive.picture(name))
            if sum(len(each.data) for each in self._pictures.values()) > 2 * limits.IMPORT_BYTES:
                raise Refusal("The pictures come to too much at once. Send them in two ZIPs.")
        return self._pictures[name]
