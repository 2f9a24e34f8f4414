"""Faults that are hard to time from outside, made to happen inside."""

import asyncio
import sqlite3
from contextlib import closing

import pytest
from starlette.requests import HTTPConnection

from tresgatos.server import hall as hall_module
from tresgatos.server.hall import Hall
from tresgatos.server.kept import KeptTable
from tresgatos.server.limits import Limits, address_of
from tresgatos.server.refusals import ServerError
from tresgatos.server.settings import Settings
from tresgatos.server.store import MAX_BATCH, Change, Store
from tresgatos.table import Table


@pytest.fixture
def hall(tmp_path):
    with closing(Store(tmp_path)) as store:
        hall = Hall(Settings(data=tmp_path), store, Limits(enforced=False))
        yield hall
        asyncio.run(hall.close())


def new_table():
    table = Table("three-cats", 2)
    table.join("Ana")
    return table


def commit_together(hall, codes):
    async def commit():
        changes = [Change(code, 1, 0, 0.0, "{}") for code in codes]
        return await asyncio.gather(*map(hall.ledger.commit, changes))

    return asyncio.run(commit())


def test_many_tables_share_a_commit_that_waits_for_the_disk(hall):
    assert all(commit_together(hall, map(str, range(MAX_BATCH + 1))))
    assert hall.ledger.commits == 2
    pragma = hall.ledger.store._db.execute
    assert pragma("PRAGMA journal_mode").fetchone() == ("wal",)
    assert pragma("PRAGMA synchronous").fetchone() == (2,)  # FULL


def test_one_tables_bad_change_does_not_fail_the_others_in_its_commit(hall):
    assert commit_together(hall, ["A", "B", "A", "C"]) == [True, True, False, True]


def test_a_database_that_another_program_holds_refuses_and_then_recovers(hall):
    hall.ledger.store._db.execute("PRAGMA busy_timeout = 0")
    with closing(sqlite3.connect(hall.settings.data / "tables.sqlite3")) as other:
        other.execute("BEGIN IMMEDIATE")
        assert commit_together(hall, ["A", "B"]) == [False, False]
    assert commit_together(hall, ["A", "B"]) == [True, True]


def test_a_fault_in_the_rules_leaves_the_table_as_the_disk_has_it(hall, monkeypatch):
    def half_done(table, person, action):
        table.add_bot("easy")
        raise KeyError

    async def story():
        kept = KeptTable("A", hall.ledger)
        kept.table = new_table()
        await kept.save()
        monkeypatch.setattr(Table, "act", half_done)
        with pytest.raises(KeyError):
            await kept.act(kept.table.host, "add-bot easy", "1")
        assert (len(kept.table.people), kept.version) == (1, 1)

    asyncio.run(story())


def test_two_who_ask_at_once_for_a_stored_table_get_the_same_room(hall):
    async def story():
        code, _ = await hall.open_table(new_table())
        first, second = await asyncio.gather(hall.find(code, "a"), hall.find(code.lower(), "b"))
        assert first is second

    asyncio.run(story())


def test_a_person_is_served_before_the_bots_in_line_and_a_long_line_refuses_tables(
    hall, monkeypatch
):
    monkeypatch.setattr(hall_module, "MAX_BOTS_WAITING", 50)
    workers = hall.workers

    async def story():
        line = asyncio.gather(*(workers.in_turn(abs, -n) for n in range(50 * workers.size)))
        await asyncio.sleep(0)
        with pytest.raises(ServerError, match="full just now"):
            await hall.open_table(new_table())
        assert await workers.ask(abs, -7) == 7
        assert workers.waiting
        await line
        assert await hall.open_table(new_table())

        asked = [workers.ask(abs, 1) for _ in range(41)]
        *served, last = await asyncio.gather(*asked, return_exceptions=True)
        assert (served, last.code) == ([1] * 40, "busy")

    asyncio.run(story())


def test_a_failed_job_is_logged_without_its_words(hall, caplog):
    with pytest.raises(ServerError) as raised:
        asyncio.run(hall.workers.ask(int, "the 7H"))
    assert raised.value.code == "failed"
    assert "ValueError" in caplog.text and "7H" not in caplog.text


def test_one_homes_ipv6_addresses_count_as_one():
    def counted(host):
        return address_of(HTTPConnection({"type": "http", "client": (host, 1)}))

    assert counted("2001:db8::1") == counted("2001:db8::2") != counted("2001:db8:0:1::1")
    assert counted("::ffff:192.0.2.1") == counted("192.0.2.1") != counted("::ffff:192.0.2.2")
