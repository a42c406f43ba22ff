import io
import json
import sys

import pytest

from tracker.cli import main
from tracker.storage import places
from tracker.storage.save import SaveFile


@pytest.fixture
def tracker(capsys, monkeypatch):
    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        monkeypatch.setattr("signal.signal", lambda *_: None)
        try:
            status = main(arguments)
        except SystemExit as wrong_call:
            status = wrong_call.code
        return status, *capsys.readouterr()

    run("new", "friday")
    return run


def test_do_stops_at_a_refusal_unless_told_to_keep_going(tracker):
    status, out, err = tracker("do", "friday", "add Ada", "add Ada", "add Bo")
    assert (status, out) == (1, "Added Ada.\n") and "already in the cast" in err
    status, out, _ = tracker("do", "--keep-going", "friday", "add Ada", "--json", "add Bo", "get cast")
    replies = [json.loads(line) for line in out.splitlines()]
    assert status == 1 and [reply["ok"] for reply in replies] == [False, True, True]
    assert replies[2] == {"ok": True, "text": "cast: Ada; Bo", "value": ["Ada", "Bo"]}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_do_reads_lines_from_standard_input(tracker, encoding):
    script = "add Jäger\r\n\r\n# a comment\r\nget cast\r\n".encode(encoding)
    assert tracker("do", "friday", stdin=script) == (0, "Added Jäger.\ncast: Jäger\n", "")


def test_check_reads_a_rule_file(tracker, tmp_path):
    path = tmp_path / "house.toml"
    text = 'rule_file = 1\nname = "house"\ntitle = "Ours"\nfor = "gurps"\n[stats]\ngrit = "will + 1"\n'
    path.write_text(text, encoding="utf-16")
    assert tracker("check", str(path)) == (0, f"{path} is sound: the rules of Ours (house).\n", "")
    path.write_text(text.replace("will", "wil") + "[gauges.dread]\n")
    status, _, err = tracker("check", str(path))
    assert status == 2 and "Did you mean will?" in err
    assert [line.partition(":")[0] for line in err.splitlines()] == [
        "house.toml, line 6",
        "house.toml, line 7",
    ]


def test_a_seed_repeats_the_dice(tracker):
    assert tracker("do", "friday", "roll 9d100", "--seed", "4") == tracker(
        "--seed", "4", "do", "friday", "roll 9d100"
    )


def test_new_never_overwrites(tracker):
    tracker("do", "friday", "add Ada")
    status, _, err = tracker("new", "friday", "--example", "hearing")
    assert status == 2 and "friday" in err
    assert tracker("do", "friday", "get cast")[1] == "cast: Ada\n"


@pytest.mark.parametrize("example", places.example_names())
def test_every_example_checks_shows_and_exports(tracker, example):
    assert tracker("new", example, "--example", example)[0] == 0
    title = tracker("do", example, "get title")[1].removeprefix("title: ").strip()
    assert "is sound" in tracker("check", example)[1]
    for call in (["show"], ["show", "--players"], ["export"], ["export", "--players"]):
        status, out, _ = tracker(*call, example)
        assert status == 0 and title in out
    assert example in tracker("list")[1]


def test_show_for_players_has_no_secret(tracker):
    tracker("new", "w", "--example", "warehouse")
    assert all(secret in tracker("show", "w")[1] for secret in ("Sniper", "22/45", "Resisting costs"))
    assert not any(
        secret in tracker("show", "w", "--players")[1] for secret in ("Sniper", "22/45", "Resisting")
    )


@pytest.mark.parametrize(
    ("call", "says"),
    [
        (["do"], "tracker do SAVE"),
        (["shwo", "friday"], '"shwo" is no call'),
        (["list", "--json"], "--json does not go with"),
        (["do", "saturday", "get cast"], "saturday"),
        (["demo", "nope"], "hearing"),
        (["friday"], "needs a terminal"),
    ],
)
def test_a_wrong_call_exits_2_with_the_cause(tracker, call, says):
    status, out, err = tracker(*call)
    assert (status, out) == (2, "") and says in err


def test_an_unreadable_save_is_named_left_alone_and_can_be_restored(tracker):
    tracker("do", "friday", "add Ada", "checkpoint early")
    path = places.find_save("friday")
    path.write_text('format = 1\n[[cast]]\nname = "Ada"\nsool = 3\n')
    for call in (["do", "friday", "add Bo"], ["show", "friday"], ["check", "friday"], ["friday"]):
        status, _, err = tracker(*call)
        assert status == 2 and "friday.toml" in err and "soul" in err
    assert "sool" in path.read_text()
    assert "early" in tracker("restore", "friday")[1]
    assert tracker("restore", "friday", "early")[0] == 0
    assert tracker("do", "friday", "get cast")[1] == "cast: Ada\n"


def test_an_open_save_can_be_read_but_not_changed(tracker):
    save = SaveFile.open(places.find_save("friday"), "a GM's screen")
    assert (
        tracker("do", "friday", "get cast")
        == tracker("do", "friday", stdin=b"get cast\n")
        == (0, "cast: none\n", "")
    )
    for refused in (tracker("do", "friday", "add Ada"), tracker("do", "friday", stdin=b"add Ada\n")):
        assert refused[0] == 2 and "a GM's screen" in refused[2]
    save.close()


def test_a_bug_in_an_action_is_one_line_and_its_log_holds_no_secret(tracker, monkeypatch, crash_log):
    tracker("do", "friday", "add Assassin hp=9")
    monkeypatch.setattr("tracker.core.sheet.health.set_health", lambda who, hp: {}[who.name])
    status, _, err = tracker("do", "friday", "hurt Assassin 3")
    assert status == 1 and "Your session is safe" in err and "Traceback" not in err
    assert "health.py" in crash_log.read_text() and "Assassin" not in crash_log.read_text()
    assert tracker("do", "friday", "get Assassin hp")[1] == "Assassin's hp: 9\n"
