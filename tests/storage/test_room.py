"""No step makes a save that would not open again."""

from unittest.mock import patch

import pytest

from tracker.core.errors import Refusal
from tracker.core.limits import FILE_BYTES
from tracker.storage.format.encode import session_bytes
from tracker.storage.format.room import Room
from tracker.storage.load import Unreadable, load

NOTE = "note Ada " + "é long one " * 20


def fill(table, line):
    with pytest.raises(Refusal) as caught:
        for _ in range(200):
            table.do(line)
    return str(caught.value)


@pytest.mark.parametrize(
    ("limits", "line", "cause"),
    [
        ({"core.limits.FILE_BYTES": 4000}, NOTE, "stops at 4,000 bytes"),
        (
            {
                f"{name}.MOST_TABLES": 60
                for name in ("storage.format.room", "storage.format.encode", "core.toml.syntax")
            },
            "add Orc x3",
            "tables",
        ),
    ],
)
def test_the_step_that_would_pass_a_limit_is_refused(path, play, monkeypatch, limits, line, cause):
    for name, limit in limits.items():
        monkeypatch.setattr(f"tracker.{name}", limit)
    table = play(path, "add Ada")
    assert cause in fill(table, line)
    assert "nothing has changed" in table.refused(line)
    assert table.save.close() == ""
    assert load(path) == table.session
    again = play(path)
    again.refused(line)
    again.do("undo", line)


def test_an_undo_that_would_pass_the_limit_is_refused_and_making_room_never_is(path, play, monkeypatch):
    table = play(path, "add Ada", *[NOTE] * 9, "add Bo", "add Cy", "remove Cy")
    table.save.flush()
    monkeypatch.setattr("tracker.core.limits.FILE_BYTES", 1000)
    table.save.room = Room(path.read_bytes())
    assert "stops at" in table.refused("undo")
    table.do("remove Bo", "remove Ada")
    assert table.save.close() == ""


def test_a_save_far_from_the_limits_is_not_measured(path, play):
    with patch("tracker.storage.format.room.session_text", side_effect=AssertionError):
        table = play(path, "add Orc x100 hp=500", *["hurt Orc* 1"] * 5, "undo")
    assert table.session.cast["orc-1"].hp == 496


def tersely_written(characters):
    """Each backslash of these notes is written out as two, so 550 characters come to just over 8 MB."""
    notes = "'" + "\\" * 3900 + "'"
    cast = [f"{{ id = 'c{n}', name = 'C{n}', notes = [{notes}, {notes}] }}" for n in range(characters)]
    return "format = 1\ncast = [\n" + ",\n".join(cast) + "]\n"


def test_a_hand_written_save_that_would_pass_the_limit_once_saved_is_refused_untouched(path, play):
    text = tersely_written(550)
    path.write_text(text)
    assert path.stat().st_size < FILE_BYTES
    with pytest.raises(Unreadable, match=r"friday.toml: A save stops at 8 MB\. .* Remove some"):
        play(path)
    assert path.read_text() == text
    assert list(path.parent.glob("*.toml")) == [path]


def test_such_an_edit_of_an_open_save_is_not_taken_and_the_spare_copy_opens(path, play, monkeypatch):
    monkeypatch.setattr("tracker.core.limits.FILE_BYTES", 40_000)
    table = play(path, "add Ada")
    table.save.flush()
    path.write_text(tersely_written(3))
    table.do("add Bo")
    assert "could not be saved" in table.save.close()
    [spare] = path.parent.glob("*unsaved*")
    assert [who.name for who in load(spare).cast.values()] == ["Ada", "Bo"]
    assert path.read_text() == tersely_written(3)


def test_a_terse_save_that_just_fits_opens_and_play_cannot_take_it_past_the_limit(path, play, monkeypatch):
    path.write_text(tersely_written(20))
    monkeypatch.setattr("tracker.core.limits.FILE_BYTES", len(session_bytes(load(path))) + 200)
    table = play(path)
    assert "nothing has changed" in fill(table, "add Orc x1")
    assert table.save.close() == ""
    assert load(path) == table.session
