import asyncio

import pytest
from sqlalchemy import event


def logged(caplog):
    text = caplog.text
    caplog.clear()
    return text


async def test_a_write_that_fails_halfway_is_refused_and_leaves_no_trace(table, caplog):
    await table.gm("fight add", monster="Ogre", hp="30")
    fight, log = await table.fight(), (await table.gm("fight log")).text

    def fail(connection, cursor, statement, parameters, *_):
        """The event is already inserted when the creature's turn comes."""
        return statement.replace("UPDATE creatures", "UPDATE lost"), parameters

    engine = table.service.database.engine.sync_engine
    event.listen(engine, "before_cursor_execute", fail, retval=True)
    assert "nothing changed" in await table.ann.refused("hitloc", target="Ogre", damage="3")
    event.remove(engine, "before_cursor_execute", fail)

    assert "rolled back" in logged(caplog)
    assert (await table.gm("fight log")).text == log
    assert await table.fight() == fight


async def test_a_full_database_refuses_changes_but_can_still_be_read(table, caplog):
    database = table.service.database
    if not database.is_sqlite:
        pytest.skip("only SQLite can be given a size")
    await table.gm("fight add", monster="Ogre")
    await database.close()

    def no_more_pages(connection, _):
        connection.cursor().execute("PRAGMA max_page_count=1")

    event.listen(database.engine.sync_engine, "connect", no_more_pages)
    assert "disk space" in await table.gm.refused("fight add", monster="Dragon")
    assert "disk is full" in logged(caplog)
    assert "Dragon" not in (await table.ann("fight status")).text

    await table.restart()
    await table.gm("fight add", monster="Dragon")
    assert list(await table.fight()) == ["Dragon", "Ogre"]


async def test_play_goes_on_after_postgres_drops_its_connections(table):
    database = table.service.database
    if database.is_sqlite:
        pytest.skip("CALTROP_TEST_POSTGRES is not set")
    await table.gm("fight add", monster="Ogre", hp="30")
    async with database.read() as connection:
        await connection.exec_driver_sql(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
            "WHERE datname = current_database() AND pid <> pg_backend_pid()"
        )
        await connection.invalidate()
    await table.gm("fight damage", target="Ogre", amount="3")
    assert (await table.fight())["Ogre"]["hp"] == 27


async def test_closing_waits_for_a_query_under_way(table):
    database = table.service.database
    async with database.query() as connection:
        closing = asyncio.create_task(database.close())
        for _ in range(3):
            await connection.exec_driver_sql("SELECT 1")
        assert not closing.done()
    await closing
