"""The index that spares `add` the reading of a large library."""

import pytest

from tests.exchange.support import table, write
from tracker.library import file
from tracker.library.file import PersonalLibrary


@pytest.fixture
def library():
    """A library of 40, as a program that has just been launched finds it."""
    write(
        "horde.csv", "Name,HP\n" + "".join(f"Imp {chr(0x100 + 2 * place)}{place}x,7\n" for place in range(39))
    )
    table("import horde.csv to=library", "add Ogre hp=31", "store Ogre")
    return PersonalLibrary()


def test_a_large_library_is_not_parsed_to_add_from_it(library, monkeypatch):
    monkeypatch.delattr(file, "load")
    assert len(library.names()) == 40
    assert library.character("ogre") == {"name": "Ogre", "max_hp": 31}


def test_an_edit_by_hand_is_seen_at_once(library):
    assert "Ogre" in library.names()
    library.path.write_bytes(library.path.read_bytes().replace(b"max_hp = 31", b"max_hp = 310"))
    assert library.character("Ogre")["max_hp"] == 310
    assert PersonalLibrary().character("Ogre")["max_hp"] == 310
    library.path.write_text("broken [")
    assert library.names() == []


@pytest.mark.parametrize("damage", [b"", b"[1", b"7", b"\xff\xfe"])
def test_a_damaged_index_is_made_again(library, damage):
    index = library.path.with_name(".library.index")
    index.write_bytes(damage)
    assert library.character("Ogre")["max_hp"] == 31
    assert b"Ogre" in index.read_bytes()
