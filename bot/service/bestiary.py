"""`/monster`: the server's bestiary. All of it is the GM's."""

from dataclasses import dataclass, replace
from functools import partial

from bot.pictures import Picture, read_picture
from bot.rules.errors import Refusal
from bot.rules.monster import Monster
from bot.rules.names import key, read_name
from bot.service import limits, stock
from bot.service.bestiary_file import write_archives
from bot.service.matching import exact, unknown
from bot.service.paper import target_for
from bot.service.preparing import Draft, prepare
from bot.service.seat import Seat
from bot.service.table import Table
from bot.service.uploads import Upload
from bot.store.bestiary import Filed


@dataclass(frozen=True, slots=True)
class Sheet:
    """A monster with its odds. A stock monster is not filed, and has id 0."""

    filed: Filed
    odds: tuple[float, ...]


async def add(seat: Seat, draft: Draft, upload: Upload | None = None) -> Sheet:
    name = read_name(draft.name or "")
    async with seat.look(gm=True) as table:
        await _check_free(table, name)
    monster, picture = await draw_up(seat, draft, upload)
    async with seat.change(gm=True) as table:
        await _check_free(table, name)
        filed = await file(table, monster, picture)
    return await sheet_of(seat, filed)


async def edit(seat: Seat, name: str, draft: Draft, upload: Upload | None = None) -> Sheet:
    """Editing a stock monster files the server's own copy of it."""
    async with seat.look(gm=True) as table:
        old = await find_monster(table, name)
    return await sheet_of(seat, await revise(seat, old, draft, upload))


async def revise(seat: Seat, old: Filed, draft: Draft, upload: Upload | None = None) -> Filed:
    monster, picture = await draw_up(seat, draft, upload, old.monster)
    async with seat.change(gm=True) as table:
        if old.id:
            await unchanged(table, old.id, old.revision)
        if not old.id or key(monster.name) != key(old.monster.name):
            await _check_free(table, monster.name)
        return await file(table, monster, picture, old if old.id else None)


async def show(seat: Seat, name: str) -> Sheet:
    async with seat.look(gm=True) as table:
        filed = await find_monster(table, name)
    return await sheet_of(seat, filed)


async def list_all(seat: Seat) -> list[Monster]:
    async with seat.look(gm=True) as table:
        return [filed.monster for filed in await table.bestiary.all()]


async def remove(seat: Seat, name: str) -> tuple[Monster, bytes]:
    """The monster goes back to the GM as an export, in case it was the wrong one."""
    async with seat.change(gm=True) as table:
        filed = await find_monster(table, name)
        if not filed.id:
            raise Refusal("{} is a stock monster, so it stays. See yours in `/monster list`.", name)
        picture = await table.gallery.picture(seat.server, filed.monster.picture)
        (archive,) = write_archives([(filed.monster, picture)], limits.IMPORT_BYTES)
        await table.bestiary.remove(filed.id)
        if await table.pictures.bytes_used() > limits.PICTURE_BYTES_PER_SERVER // 2:
            await table.pictures.drop_unused()  # Room is wanted more than a grace period.
        return filed.monster, archive


async def draw_up(
    seat: Seat, draft: Draft, upload: Upload | None, base: Monster | None = None, pc: bool = False
) -> tuple[Monster, Picture]:
    """Do the slow part, decoding and guessing, before any transaction begins."""
    if upload is not None:
        picture = await seat.decode(partial(read_picture, await upload.read_picture()))
    elif base is None or (stock.picture(base.picture) and draft.plan not in (None, base.plan)):
        monster = stock.prepare_on_stock(draft, base, pc)
        return monster, stock.picture_of(monster)
    else:
        picture = await seat.service.gallery.picture(seat.server, base.picture)
        if draft.plan is None:
            return prepare(draft, picture, replace(base, picture=picture.digest)), picture
    return await seat.draw(partial(prepare, draft, picture, base)), picture


async def file(
    table: Table, monster: Monster, picture: Picture, over: Filed | None = None
) -> Filed:
    if over is None and await table.bestiary.count() >= limits.MONSTERS_PER_SERVER:
        raise Refusal(
            f"A server holds {limits.MONSTERS_PER_SERVER:,} monsters at most. "
            "Make room with `/monster remove`."
        )
    await table.keep_picture(picture)
    return await table.bestiary.save(monster, over)


async def find_monster(table: Table, name: str) -> Filed:
    """The server's own monster, or else the stock one of that name."""
    if filed := await table.bestiary.named(name):
        return filed
    names = await table.bestiary.names()
    loose = exact(name, [key(each) for each in names])
    if len(loose) == 1 and (filed := await table.bestiary.named(names[loose[0]])):
        return filed
    if not loose and (monster := stock.named(name)):
        return Filed(0, 0, monster)
    known = list(dict.fromkeys([*names, *(monster.name for monster in stock.monsters())]))
    advice = "See them all in `/monster list`, or make it with `/monster add`."
    raise unknown("There is no monster called “{}”.", name, known, advice)


async def by_id(table: Table, id: int) -> Filed:
    if filed := await table.bestiary.get(id):
        return filed
    raise Refusal("That monster is no longer in the bestiary. See what is in `/monster list`.")


async def unchanged(table: Table, id: int, revision: int) -> Filed:
    """The monster that a control was made for. This is what makes a second tap do nothing."""
    filed = await by_id(table, id)
    if filed.revision != revision:
        raise Refusal(
            "{} has changed since this was shown, so I left it alone. "
            "Carry on from its newest preview, or use `/monster show`.",
            filed.monster.name,
        )
    return filed


async def sheet_of(seat: Seat, filed: Filed) -> Sheet:
    await seat.hold()
    body = filed.monster.specimen()
    zones = await seat.service.gallery.zones(seat.server, body.picture, body.parts)
    return Sheet(filed, await seat.draw(lambda: target_for(body, zones).odds(len(body.parts))))


async def _check_free(table: Table, name: str) -> None:
    if await table.bestiary.named(name):
        raise Refusal(
            "There is already a monster called {}. Change it with `/monster edit`, "
            "or pick another name.",
            name,
        )
