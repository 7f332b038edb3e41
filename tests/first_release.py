"""The database that the first release left behind, opened at today's table."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from bot.store.database import Database
from bot.store.migrate import copy_database

FOLDER = Path(__file__).parent / "released" / "0001"
SAID = json.loads((FOLDER / "sample.json").read_text(encoding="utf-8"))


async def upgrade_from_it(table, scratch):
    """Restart on the sample, as this table's own. Returns what that release said of it."""
    table.crypt = table.guild.create_text_channel("crypt")
    table.referees = table.guild.create_role("Referees")
    ours = {name: getattr(table, name).actor.id for name in ("gm", "ann", "bob")}
    ours |= {"server": table.guild.id, "dungeon": table.channel.id}
    ours |= {"crypt": table.crypt.id, "role": table.referees.id}
    ids = {str(SAID["ids"][name]): str(id) for name, id in ours.items()}
    file = shutil.copy(FOLDER / "sample.sqlite3", scratch / "released.sqlite3")
    _renumber(file, ids)
    await table.env.settle()
    database = table.service.database
    if not database.is_sqlite:
        async with database.engine.begin() as connection:
            await connection.exec_driver_sql("DROP SCHEMA public CASCADE")
            await connection.exec_driver_sql("CREATE SCHEMA public")
    await database.close()
    for each in database.file.parent.glob(f"{database.file.name}*") if database.file else ():
        each.unlink()
    sample = Database(f"sqlite+aiosqlite:///{file}")
    await copy_database(sample, database.url)
    await sample.close()
    await table.restart()
    return json.loads(_swapped(json.dumps(SAID), ids))


def _swapped(value, ids):
    if isinstance(value, int):
        return int(ids.get(str(value), value))
    if isinstance(value, str):
        for old in ids:
            value = value.replace(old, f"\0{old[::-1]}\0")
        for old, new in ids.items():
            value = value.replace(f"\0{old[::-1]}\0", new)
    return value


def _renumber(file, ids):
    with closing(sqlite3.connect(file)) as db, db:
        for name in ("servers", "channels", "pictures", "monsters", "creatures", "events"):
            rows = [[_swapped(v, ids) for v in row] for row in db.execute(f"SELECT * FROM {name}")]
            db.execute(f"DELETE FROM {name}")
            db.executemany(f"INSERT INTO {name} VALUES ({', '.join('?' * len(rows[0]))})", rows)
