import os

import pytest

from tests.storage.support import full_disk
from tracker.core.errors import Refusal
from tracker.storage import places
from tracker.storage.load import load
from tracker.storage.save import create


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_saves_folder_is_the_variable_else_one_here_else_in_the_data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("TRACKER_SAVES", "mine")
    assert places.saves_folder() == tmp_path / "mine"
    monkeypatch.delenv("TRACKER_SAVES")
    assert places.saves_folder() == tmp_path / "home" / "saves"
    (tmp_path / "saves").mkdir()
    assert places.saves_folder() == tmp_path / "saves"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("friday", "saves/friday.toml"),
        ("FRIDAY", "saves/friday.toml"),
        ("friday.toml", "saves/friday.toml"),
        ("fri", "saves/fri.toml"),
        ("act 1.5", "saves/act 1.5.toml"),
        ("seance", "far/Séance.toml"),
        ("here", "here.toml"),
        ("new.toml", "new.toml"),
        ("./friday", "friday.toml"),
        ("far/new.txt", "far/new.txt"),
        ("~nobody-at-all/x", "~nobody-at-all/x.toml"),
    ],
)
def test_a_save_is_found_by_name_or_by_path(path, tmp_path, typed, meant):
    for other in ("far/Séance.toml", "far/friday.toml"):
        create(tmp_path / other)
        places.remember(tmp_path / other)
    create(tmp_path / "here.toml")
    assert str(places.find_save(typed)).lower() == str(tmp_path / meant).lower()


@pytest.mark.parametrize("typed", ["", "  ", "a\0b", "a\x1bb", "\ud800", "x" * 5000, "/", ".", ".."])
def test_what_cannot_be_a_save_is_refused(typed):
    with pytest.raises(Refusal):
        load(places.find_save(typed))


def test_known_saves_are_newest_first_without_examples_or_deleted_files(path, tmp_path):
    older, far, gone = path.with_name("older.toml"), tmp_path / "far.toml", tmp_path / "gone.toml"
    for age, save in enumerate((gone, far, older), 1):
        create(save)
        os.utime(save, (age, age))
    os.utime(path, (100, 100))
    for save in (far, gone, places.example_path(places.example_names()[0])):
        places.remember(save)
    gone.unlink()
    assert places.known_saves() == [far, path, older]
    assert places.latest_save() == far


@pytest.mark.parametrize(
    "junk", ["", "[1]", '{"a": []}', '{"a\\u0000": 1}', "[" * 9000, '{"a": 1e999}'], ids=range(6)
)
def test_a_damaged_recent_list_is_started_afresh(tmp_path, junk):
    create(tmp_path / "far.toml")
    (tmp_path / "home").mkdir()
    (tmp_path / "home" / "recent.json").write_text(junk)
    assert places.latest_save() is None
    places.remember(tmp_path / "far.toml")
    assert places.known_saves() == [tmp_path / "far.toml"]


def test_a_recent_list_that_cannot_be_written_is_no_error(tmp_path):
    create(tmp_path / "far.toml")
    with full_disk():
        places.remember(tmp_path / "far.toml")
    assert places.known_saves() == []


def test_every_example_loads_and_an_unknown_one_lists_them():
    assert [load(places.example_path(name)) for name in places.example_names()]
    with pytest.raises(Refusal, match=places.example_names()[0]):
        places.example_path("zzz")


def test_an_unused_path_is_numbered_and_stays_in_the_saves_folder(path):
    assert places.unused_path("Friday") == path.with_name("Friday-2.toml")
    assert places.unused_path("../a/b") == path.with_name("a-b.toml")
