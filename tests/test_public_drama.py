"""`reveal drama` shows a T13 table's Suspense and Drama Pool, and nothing else of it."""

import random
from contextlib import suppress

import pytest

from tests.harness import Table
from tests.test_secrets import everything_public, printed, seen
from tracker.core.errors import Refusal
from tracker.storage.syncing.secrecy import with_secrets_of

CAST = """
games t13
add Ada pc type=solo
add Vane type=solo
add Spy hidden pc type=solo
die Ada,Vane,Spy Awe 9d20
handicap Ada Greed 14 facet=Awe type=psychological
handicap Vane Cowardice 14 facet=Awe type=psychological
handicap Spy Pride 14 facet=Awe type=psychological
"""
SCENE = """
suspense 6
stress Ada 9
drama Ada roll=3
drama Ada roll=3
drama Ada roll=3
drama Ada roll=5
trigger Ada Greed later
trigger Vane Cowardice later
trigger Spy Pride later
"""


def test_until_it_is_revealed_nothing_shows_and_nothing_says_that_nothing_happened():
    table = Table(CAST)
    before = everything_public(table)
    table.do(SCENE)
    assert everything_public(table) == before
    assert "othing has happened" not in repr((before, printed(table)))


def test_once_revealed_it_is_on_their_screen_in_their_log_and_in_their_recap():
    table = Table(CAST, "reveal drama", SCENE)
    view, recap, _ = everything_public(table)
    facts = ["Suspense: Suspenseful, 6 of 11", "Drama Pool: 1 of 9 [5]", "Ada triggered: Greed"]
    assert list(map(str, view.parts[0].facts)) == facts
    told = ["Suspense rises to 6: Suspenseful.", "A Drama fires: Hazard.", "Ada triggers the Handicap Greed."]
    assert set(told) <= set(view.log)
    for words in ("Suspense rises to 6", "Hazard", "triggers the Handicap Greed", "Drama Pool: 1 of 9"):
        assert words in recap and words in repr(printed(table))
    for secret in ("Cowardice", "Pride", "Spy", "Vane"):
        assert secret not in repr((everything_public(table), printed(table)))


def test_hiding_it_takes_the_figures_away_and_tells_no_more():
    table = Table(CAST, "reveal drama\nsuspense 2\nhide drama")
    before = everything_public(table)
    table.do(SCENE)
    assert everything_public(table) == before and not seen(table).parts


@pytest.mark.parametrize("seed", range(4))
def test_stress_and_an_npcs_handicaps_stay_secret_while_it_is_revealed(seed):
    tables = [Table(CAST, "reveal drama") for _ in range(2)]
    rng = random.Random(seed)
    secrets = [
        "trigger Vane Cowardice later",
        "trigger Spy Pride later",
        "stress Ada 3",
        "stress Vane 5",
        "clear Vane",
        "handicap Ada Envy 9 facet=Awe type=psychological",
        "significator Q",
        "suspense {level} limit=3",
    ]
    for step in range(12):
        shared = rng.choice(
            [f"suspense {step}", "trigger Ada Greed later", f"drama Ada roll={step % 6 + 1} force"]
        )
        for table in tables:
            with suppress(Refusal):
                table.do(rng.choice(secrets).format(level=table.session.drama.suspense))
            table.do(shared)
        assert everything_public(tables[0]) == everything_public(tables[1])
    assert tables[0].session.cast != tables[1].session.cast


def test_a_character_called_drama_comes_first():
    table = Table(CAST, "add Drama hidden", 'reveal "drama pool"')
    assert table.session.drama.open and table.get("Drama hidden")
    table.do('hide "drama pool"\nreveal drama')
    assert not table.session.drama.open and not table.get("Drama hidden")


def test_outside_t13_it_is_still_short_for_a_name():
    table = Table("games gurps\nadd Dramatist hidden\nreveal drama")
    assert not table.get("Dramatist hidden") and not table.session.drama.open


def test_it_takes_no_field():
    assert "Leave out hp" in Table(CAST).refused("reveal drama hp")


def test_a_copy_from_elsewhere_cannot_reveal_it():
    ours, copy = Table(CAST).session, Table(CAST, "reveal drama").session
    assert not with_secrets_of(ours, copy).drama.open
    assert with_secrets_of(copy, copy).drama.open
