"""What Windows and macOS need, by imitating them."""

import errno
import os
import re
from pathlib import Path
from unittest.mock import patch

import pytest

from tracker.core.errors import Refusal
from tracker.storage import atomic, backups, places, windows_names
from tracker.storage.save import Locked, create


@pytest.fixture
def windows(monkeypatch):
    monkeypatch.setattr(windows_names, "ON_WINDOWS", True)


@pytest.mark.parametrize("verb", ["newsave", "saveas", "duplicate", "renamesave"])
@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("Act 1: the bridge", "allows no :"),
        ("who?", "allows no ?"),
        ("con", "keeps CON for a device"),
        ("Aux.old", "keeps AUX for a device"),
        ("lpt1", "keeps LPT1 for a device"),
        ("friday .toml", "drops a space"),
        ("{}/etc./friday", "full stop"),
        ("{}/nul/friday", "keeps NUL"),
    ],
)
def test_windows_refuses_a_new_name_by_its_cause(path, play, windows, verb, name, cause):
    table = play(path)
    with pytest.raises(Refusal, match=re.escape(cause)):
        table.do(f'{verb} "{name.format(path.parent)}"')
    assert sorted(entry.name for entry in path.parent.iterdir()) == [".tracker", "friday.toml"]


@pytest.mark.parametrize("name", ["conan", "com10", "St. Ives", "To be continued...", "Zoë's (2)"])
def test_windows_takes_the_names_that_it_can_hold(windows, name):
    create(places.find_save(name))
    assert [save.stem for save in places.known_saves()] == [name]


@pytest.mark.skipif(os.name == "nt", reason="cannot make such a file")
def test_a_save_that_has_such_a_name_still_opens_and_saves(path, play, windows):
    odd = path.rename(path.with_name("who?.toml"))
    assert play(places.find_save("who?"), "add Ada").save.close() == ""
    assert play(odd).get("cast") == ["Ada"]


@pytest.fixture(params=["as it is", "ignoring case"])
def any_disk(request, monkeypatch):
    real = os.stat

    def stat(path, **options):
        if isinstance(path, Path) and path.suffix == ".toml":
            names = (entry for entry in path.parent.glob("*") if entry.name.lower() == path.name.lower())
            path = next(names, path)
        return real(path, **options)

    if request.param == "ignoring case":
        monkeypatch.setattr(os, "stat", stat)


def test_a_rename_may_change_only_the_case(path, play, any_disk):
    places.remember(path)
    table, new = play(path, "add Ada", "checkpoint start", "renamesave Friday"), path.with_name("Friday.toml")
    assert sorted(entry.name for entry in path.parent.iterdir()) == [".tracker", "Friday.toml"]
    assert [save.name for save in places.known_saves()] == ["Friday.toml"]
    assert backups.find_backup(new, "start").checkpoint
    with pytest.raises(Locked):
        play(new)
    with pytest.raises(Refusal, match="already exists"):
        table.do("renamesave Friday")
    table.do("add Bo")
    assert table.save.close() == ""
    assert play(new, "undo 2").get("cast") == []


@pytest.fixture
def full_sync(monkeypatch):
    fcntl = pytest.importorskip("fcntl")
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    with patch.object(atomic, "sys", platform="darwin"), patch.object(fcntl, "fcntl") as call:
        yield call


def test_macos_flushes_the_drive_for_the_journal_the_file_and_its_folder(path, play, full_sync):
    table = play(path, "add Ada")
    table.save.flush()
    full_sync.reset_mock()
    table.do("add Bo")
    table.save.flush()
    assert [call.args[1] for call in full_sync.call_args_list] == [51] * 3


def test_a_drive_without_a_full_flush_is_written_but_a_failed_flush_counts(path, full_sync):
    full_sync.side_effect = OSError(errno.ENOTSUP, "Operation not supported")
    atomic.write_atomically(path, b"first")
    full_sync.side_effect = OSError(errno.EIO, "Input/output error")
    with pytest.raises(OSError, match="Input/output"):
        atomic.write_atomically(path, b"second")
    assert path.read_bytes() == b"first"


@pytest.mark.filterwarnings("ignore:flock not supported")
def test_a_disk_without_flock_still_has_one_writer(path, play):
    pytest.importorskip("fcntl")
    with patch("fcntl.flock", side_effect=OSError(errno.ENOSYS, "Function not implemented")):
        table = play(path)
        with pytest.raises(Locked):
            play(path)
        table.save.close()
        play(path).save.close()
