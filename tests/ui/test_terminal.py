"""The real program in a real pty, where bursts of keys, signals and kills behave as they do at the table."""

import signal

import pytest

from tests.screen import SMALL, example
from tests.ui.program import PATIENCE, Terminal, commands
from tracker.storage import places
from tracker.storage.load import load


def test_a_burst_of_typing_and_a_drag_survive_a_kill(path):
    with Terminal("friday") as terminal:
        terminal.wait_saved("? help")
        terminal.send(':add "Nina Quinn [/]" hp=9\r')
        terminal.wait_saved("Added Nina Quinn [/].")
        terminal.settle(0.1)
        x, y = terminal.find("┌ Deferred")[0]
        terminal.drag((x + 3, y), (x - 7, y + 1))
        terminal.wait_until(lambda: terminal.find(" Deferred ")[:1] == [(x - 9, y + 1)])
        terminal.wait_saved("Moved")
    assert [line.split()[0] for line in commands(path)] == ["add", "arrange"]
    with Terminal() as terminal:
        terminal.wait_for("Nina Quinn")
        terminal.wait_until(lambda: terminal.find(" Deferred ")[:1] == [(x - 9, y + 1)])
        terminal.send("uu")
        terminal.wait_saved("Undid: Added Nina")
    assert load(path).model_dump(exclude={"revision"}) == example().session.model_dump(exclude={"revision"})


def test_keys_before_and_after_a_form_in_one_burst_each_land_where_meant(path):
    with Terminal("friday", size=SMALL) as terminal:
        terminal.wait_for("saved")
        terminal.send("nadun\x1b[1;3Aq\rd\x1b[27un")
        terminal.wait_for("Init 2")
        terminal.send("\x1b[200~nnnq\x1b[201~")
        terminal.wait_until(lambda: ":nnnq" in terminal.text() and "saving" not in terminal.text())
    assert commands(path) == ["next", "add dunq", "next"]


def test_a_character_is_dragged_into_another_state(path):
    with Terminal("friday") as terminal:
        terminal.wait_for("? help")
        terminal.drag(terminal.find("Vane −2")[0], terminal.find("Agreed")[0])
        terminal.wait_until(lambda: any(x > 50 for x, _ in terminal.find("Vane −2")))
        terminal.wait_saved("Vane")
    assert commands(path) == ["place Vane Agreed"]


def test_a_map_is_built_and_played_with_no_mouse():
    with Terminal("new-evening", size=SMALL) as terminal:
        terminal.wait_for("Create it?")
        terminal.send("\r")
        terminal.wait_for("Nobody is here yet")
        terminal.send("aAda\raBo\r2MNo 2 Maybe 1 Yes\rJNever\rjNo\t3\r/ad\rLYes\r/bo\rLNo\rG\r")
        terminal.send("o14\t10\t8\t12\rC")
        terminal.wait_saved("Concluded")
    board = load(places.find_save("new-evening")).maps.board
    assert (board.state_of("bo").name, board.link("never", "no").weight) == ("Yes", 3)


@pytest.mark.parametrize("ending", ["q", signal.SIGTERM, signal.SIGHUP, "closed"])
def test_however_it_ends_nothing_is_lost_and_the_terminal_is_sane(path, ending):
    with Terminal("friday") as terminal:
        terminal.wait_for("saved")
        terminal.send("d7\r")
        terminal.wait_for("34/50")
        if ending == "q":
            terminal.send("q")
        elif ending == "closed":
            terminal.hang_up()
        else:
            terminal.process.send_signal(ending)
        if ending == "closed":
            terminal.process.wait(PATIENCE)
        else:
            assert terminal.wait_exit() == 0 and terminal.is_sane()
    assert load(path).cast["mara"].hp == 34


def test_a_second_screen_is_refused_and_told_who_has_the_save(path):
    with Terminal("friday") as first:
        first.wait_for("saved")
        with Terminal("friday") as second:
            assert second.wait_exit() == 2 and "a GM's screen" in second.text()


def test_the_players_screen_follows_the_gm_and_survives_a_restart(path):
    with Terminal("players", "friday", size=SMALL) as players:
        players.wait_for("▶ THUG 2")
        with Terminal("friday") as gm:
            gm.wait_for("saved")
            gm.send(":add Assassin hidden init=1\rn")
            players.wait_until(lambda: "THUG 2" not in players.text())
            assert "Assassin" not in players.text()
        with Terminal("friday") as gm:
            gm.wait_for("saved")
            gm.send(":reveal Assassin\r")
            players.wait_for("Assassin")
            gm.send(":renamesave monday\r:announce Still here\r")
            players.wait_for("Still here")


def test_a_first_launch_offers_an_example_and_a_resize_redraws():
    with Terminal() as terminal:
        terminal.wait_for("Recent sessions")
        terminal.send("\r")
        terminal.wait_for("one-minute tour")
        terminal.send("aHalf typed")
        terminal.wait_for("Half typed")
        terminal.resize(*SMALL)
        terminal.wait_until(lambda: "2 Map 3 Stress" in terminal.text() and "Half typed" in terminal.text())


def test_the_start_screen_is_there_with_a_latest_session_and_comes_back_after_a_refusal(path):
    with Terminal("friday") as first:
        first.wait_for("saved")
        with Terminal("--start", size=SMALL) as second:
            second.wait_for("› friday")
            second.send("\r")
            second.wait_for("is open in a GM's screen")
            second.send("monday\t \r")
            second.wait_saved("2 Map")
            second.send("q")
            assert second.wait_exit() == 0 and second.is_sane()
    assert load(places.find_save("monday")).chronicle.games == ["gurps"]
