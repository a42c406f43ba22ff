"""Importing straight into the library."""

import pytest

from tests.exchange.gca_support import gca
from tests.exchange.support import gcs, table, write


def test_sheets_and_rosters_are_stored_rested_and_the_session_is_left_alone():
    write("party/brakka.gca5", gca())
    write("party/sora.gcs", gcs(hp=(12, 5)))
    write("thugs.csv", "Name,Count,HP\nThug,3,9\nBoss,,14\nboss,,2\n")
    played = table()
    before = played.session
    reply = played.do("import party thugs.csv to=library")
    assert played.session is before
    assert reply.value[:4] == ["Brakka", "Sora", "Thug", "Boss"]
    other = table("add Brakka", "add Sora", "add Thug x2")
    assert [other.get(f"{name} hp") for name in ("Brakka", "Sora", "t2")] == [15, 12, 9]


def test_only_an_update_replaces_what_the_library_has():
    write("crew.csv", "Name,HP\nGuard,9\nCook,5\n")
    played = table("add Guard hp=30", "store Guard")
    assert "keeps its own Guard" in played.do("import crew.csv to=library").text
    assert table("add Guard").get("Guard hp") == 30
    assert "has Cook and Guard already" in played.refused("import crew.csv to=library")
    assert "Replaced the library's Guard" in played.do("import crew.csv to=library update only=Guard pc").text
    assert (table("add Guard").get("Guard hp"), table("add Guard").get("Guard pc")) == (9, True)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("update", "needs a file"),
        ("library", "needs a file"),
        ("brakka.gca5 hidden", "hidden does not go with"),
        ("brakka.gca5 map=Trial", "map does not go with"),
        ("brakka.gca5 bad.gca5", "Nothing was imported"),
    ],
)
def test_a_refusal_stores_nothing(words, cause):
    write("brakka.gca5", gca())
    write("bad.gca5", "<gca5>")
    played = table()
    assert cause in played.refused(f"import {words} to=library")
    assert "empty" in played.do("library").text
