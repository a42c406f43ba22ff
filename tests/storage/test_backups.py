from datetime import datetime, timedelta

import pytest

from tests.storage.support import full_disk
from tracker.session import Session
from tracker.storage import backups
from tracker.storage.load import Unreadable, load
from tracker.storage.save import Locked


def back_up_at(monkeypatch, path, times):
    for time in times:
        monkeypatch.setattr(backups, "_now", lambda time=time: time)
        backups.back_up(path, b"format = 1")


def test_the_first_write_backs_up_what_it_replaces_and_a_flurry_makes_no_more(path, play):
    original = path.read_bytes()
    for name in ("Ada", "Bo", "Cy"):
        play(path, f"add {name}").save.close()
    [backup] = backups.backups(path)
    assert backup.path.read_bytes() == original and not backup.checkpoint


def test_backups_rotate_keeping_the_latest_each_days_last_and_every_checkpoint(path, monkeypatch):
    backups.checkpoint(path, Session(), "for good")
    evenings = [datetime(2001, 1, day, 19) for day in range(1, 17)]
    earlier = [evening + timedelta(minutes=minutes) for evening in evenings[:-1] for minutes in (0, 30)]
    tonight = [evenings[-1] + timedelta(minutes=minutes) for minutes in range(0, 150, 5)]
    back_up_at(monkeypatch, path, earlier + tonight)
    kept, *automatic = backups.backups(path)
    assert kept.name == "for good"
    assert [backup.made for backup in automatic] == (earlier[1::2][-13:] + tonight[-24:])[::-1]


def test_a_clock_set_back_does_not_stop_the_backups(path, monkeypatch):
    back_up_at(monkeypatch, path, [datetime(2030, 1, 1), datetime(2001, 1, 1)])
    assert len(backups.backups(path)) == 2


@pytest.mark.parametrize("name", ["before the ambush", "../../up", 'a:b*"c"?', "50%2F", "CON", "🎲" * 50])
def test_any_name_makes_a_checkpoint_that_is_found_again(path, name):
    made = backups.checkpoint(path, Session(), name)
    assert made.name == name
    assert backups.find_backup(path, name) == made


def test_a_checkpoint_never_replaces_another(path):
    for name in ("Fight", "fight", "fight"):
        backups.checkpoint(path, Session(), name)
    assert [backup.name for backup in backups.backups(path)] == ["fight 3", "fight 2", "Fight"]


def test_a_checkpoint_that_cannot_be_made_or_found_says_why(path, play):
    table = play(path, "checkpoint ambush")
    assert "Did you mean ambush" in table.refused("restore ambsh")
    assert "1 to 50 characters" in table.refused("checkpoint " + "x" * 51)
    with full_disk():
        assert "disk is full" in table.refused("checkpoint later")


def test_restoring_is_a_step_that_undo_takes_back(path, play):
    table = play(path, "add Ada", "checkpoint alone", "add Bo", "restore al")
    assert table.get("cast") == ["Ada"]
    table.do("undo")
    assert table.get("cast") == ["Ada", "Bo"]


def test_a_broken_save_is_kept_aside_and_its_backup_comes_with_its_history(path, play):
    play(path, "add Ada", "checkpoint alone", "add Bo").save.close()
    path.write_bytes(b"\0\0 ruined")
    kept = backups.restore_file(path, backups.find_backup(path, "alone"))
    assert (kept.name, kept.read_bytes()) == ("friday.toml.broken", b"\0\0 ruined")
    assert list(load(path).cast) == ["ada"]
    assert play(path, "undo").get("cast") == []


def test_a_deleted_save_can_be_restored(path, play):
    play(path, "add Ada", "checkpoint alone").save.close()
    path.unlink()
    assert backups.restore_file(path, backups.find_backup(path, "alone")) is None
    assert list(load(path).cast) == ["ada"]


def test_neither_an_open_save_nor_a_broken_backup_is_restored(path, play):
    table = play(path, "checkpoint empty", "add Ada")
    backup = backups.find_backup(path, "empty")
    with pytest.raises(Locked):
        backups.restore_file(path, backup)
    table.save.close()
    backup.path.write_text("ruined")
    with pytest.raises(Unreadable):
        backups.restore_file(path, backup)
    assert load(path) == table.session
