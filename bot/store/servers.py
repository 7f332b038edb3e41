"""Servers and channels, and their settings."""

from dataclasses import dataclass, field
from typing import Literal

from pydantic import TypeAdapter
from sqlalchemy import bindparam, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.rules.hit_dice import EXTRA_HP, HpRule
from bot.rules.landing import Aiming
from bot.rules.traits import Armour
from bot.store.database import upsert
from bot.store.schema import channels, notes, servers


@dataclass(frozen=True, slots=True)
class Place:
    """Where something is happening. `parent` is the channel that a thread sits in.

    `category` is that of the channel, or of a thread's parent. `name` is the channel's.
    """

    server: int
    channel: int
    parent: int | None = None
    dm_user: int | None = None
    category: int | None = None
    name: str | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True)
class ServerSettings:
    gm_role: int | None = None
    show_hp: bool = False
    animated: bool = True
    hp_rule: HpRule = HpRule.NORMAL
    extra_hp: int = EXTRA_HP
    armour: Armour = None
    aiming: Aiming = Aiming.NORMAL
    initiative: Literal["sides", "individual"] = "sides"


@dataclass(frozen=True, slots=True)
class Setting:
    """What holds in one channel. `known` says whether it has its rows, and is in use.

    `board` is the message that is its live board.
    """

    server: ServerSettings
    injuries: bool
    known: bool
    board: int | None = None


_SETTINGS = TypeAdapter(ServerSettings)
_LOAD = (
    select(servers.c.data, *channels.c["injuries", "board_id", "gone_at"], servers.c.gone_at)
    .outerjoin(
        channels, (channels.c.server_id == servers.c.id) & (channels.c.id == bindparam("channel"))
    )
    .where(servers.c.id == bindparam("server"))
)


async def load_setting(connection: AsyncConnection, place: Place) -> Setting:
    where = {"server": place.server, "channel": place.channel}
    row = (await connection.execute(_LOAD, where)).first()
    if row is None:
        return Setting(ServerSettings(), injuries=False, known=False)
    data, injuries, board, *gone = row
    known = injuries is not None and gone == [None, None]
    return Setting(_SETTINGS.validate_json(data), bool(injuries), known, board)


async def register(connection: AsyncConnection, place: Place) -> None:
    """Make the place's rows. One that is in use has plainly not gone."""
    server = {"id": place.server, "dm_user_id": place.dm_user, "data": "{}"}
    channel = {"id": place.channel, "server_id": place.server, "parent_id": place.parent}
    for table, row in ((servers, server), (channels, channel | {"injuries": False, "events": 0})):
        insert = upsert(connection, table).values(row)
        await connection.execute(
            insert.on_conflict_do_update(index_elements=["id"], set_={"gone_at": None})
        )


async def save_setting(connection: AsyncConnection, place: Place, setting: Setting) -> None:
    data = _SETTINGS.dump_json(setting.server).decode()
    await connection.execute(update(servers).where(servers.c.id == place.server).values(data=data))
    await connection.execute(
        update(channels).where(channels.c.id == place.channel).values(injuries=setting.injuries)
    )


async def load_note(connection: AsyncConnection, key: str) -> str | None:
    value: str | None = await connection.scalar(select(notes.c.value).where(notes.c.key == key))
    return value


async def save_note(connection: AsyncConnection, key: str, value: str) -> None:
    insert = upsert(connection, notes).values(key=key, value=value)
    await connection.execute(
        insert.on_conflict_do_update(index_elements=["key"], set_={"value": value})
    )
