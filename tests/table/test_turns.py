import random
import re
from collections import Counter

import pytest

from tests.harness import Table
from tracker.commands.run import run_line
from tracker.core.errors import Refusal


@pytest.fixture
def table():
    """Ada has the turn, then Bo and Cy."""
    return Table("add Ada init=20", "add Bo init=15", "add Cy init=10", "next")


def turns(table, count):
    return [table.do("next").value for _ in range(count)]


def test_ties_go_to_skill_then_stat_then_whoever_joined_first():
    table = Table(
        "add A", "add B", "add C speed=50 initiative=20", "add D speed=60 initiative=20", "add E speed=44"
    )
    table.do("init A,B,C,D,E 12", "init A 12")
    assert table.get("init.order") == ["E", "D", "C", "A", "B"]


def test_a_roll_of_00_is_100_and_fails():
    table = Table("add Ada speed=99", "add Bo", "init Ada roll=00", "init Bo -5")
    assert table.get("init.order") == ["Bo", "Ada"]
    assert "1 to 100" in table.refused("init Ada roll=101")


def test_a_score_the_unknown_armies_way_names_the_missing_stat():
    assert Table("add Ada").refused("wit Ada take") == "Ada has no Mind: set Ada mind=…"


def test_with_no_score_the_sheet_decides_what_is_rolled():
    table = Table(
        "add Ada basic_speed=5.25", "add Bo", "add Cy speed=100", "rule init_dice 1d1+200", "init Ada,Bo,Cy"
    )
    scores = {seat.who: seat.score for seat in table.session.init.seats}
    assert (scores["ada"], scores["bo"]) == (5.25, 201)
    assert 1 <= scores["cy"] <= 100


def test_a_rollcall_rolls_blank_npcs_and_leaves_silent_pcs_out():
    table = Table(
        "add Ada pc speed=50", "add Bo pc", "add Thug x3", "add Sword descendant", "rule init_dice 1d1"
    )
    reply = table.do("rollcall Ada=r41 t3=-")
    assert table.get("init.order") == ["Ada", "Thug 1", "Thug 2"]
    assert "No score yet for Bo" in reply.text
    table.do("undo")
    assert table.get("init.order") == []


def test_joining_above_the_marker_starts_next_round_and_below_it_this_round(table):
    table.do("next", "add Hi init=30", "add Lo init=1")
    assert turns(table, 4) == ["Cy", "Lo", "Hi", "Ada"]


def test_leaving_and_rejoining_gives_no_second_turn(table):
    table.do("next", "leave Ada init", "init Ada 1")
    assert turns(table, 2) == ["Cy", "Bo"]


def test_a_newcomer_with_a_removed_characters_name_gets_a_turn(table):
    table.do("next", "remove Ada", "add Ada init=1")
    assert turns(table, 2) == ["Cy", "Ada"]


def test_knocking_several_out_never_starts_one_of_their_turns(table):
    assert "Bo's turn" not in table.do("out Ada,Bo").text
    assert table.get("init.turn") == "Cy"


def test_the_marker_comes_back_with_the_first_who_can_take_it(table):
    table.do("out Ada,Bo,Cy")
    assert table.get("init.turn") is None
    table.do("in Bo")
    assert table.get("init.turn") == "Bo"


def test_a_held_turn_lapses_when_their_next_one_starts(table):
    table.do("wait", "next")
    assert "Ada's held turn lapses" in table.do("next").text
    table.do("next")
    assert "not waiting" in table.refused("act Ada")


def test_a_turn_held_into_the_next_round_does_not_cost_that_rounds_turn(table):
    table.do("next", "next", "wait", "act Cy")
    assert (table.get("init.round"), turns(table, 3)) == (2, ["Ada", "Bo", "Cy"])


def test_leaving_one_track_keeps_the_other_and_the_bench_clears_both(table):
    table.do("wit Bo,Cy 5", "leave Bo init", "bench Cy", "bench Cy off")
    assert (table.get("init.order"), table.get("wit.order")) == (["Ada"], ["Bo"])


def test_the_default_track_is_the_first_running_else_the_first_in_use():
    table = Table("add Ada init=1", "add Bo", "wit Bo 1", "next wit", "next")
    assert (table.get("init.round"), table.get("wit.round")) == (0, 2)


@pytest.mark.parametrize(
    ("command", "lasts"),
    [
        ("effect Cy slow 1", 3),
        ("effect Cy slow 2", 6),
        ("effect Cy slow 1 of=Bo", 1),
        ("effect Cy slow 1 of=Bo until=end", 2),
        ("effect Cy slow 1 until=end", 4),
    ],
)
def test_an_effect_ends_on_the_right_turn(table, command, lasts):
    table.do(command)
    turns(table, lasts - 1)
    assert table.get("Cy effects") == ["slow"]
    assert "slow has ended" in table.do("next").text


@pytest.mark.parametrize("departure", ["remove Bo", "out Bo", "leave Bo init", "bench Bo"])
def test_an_effect_counts_down_at_the_place_of_an_anchor_who_is_gone(table, departure):
    table.do("next", "effect Cy slow 1", departure, "next")
    assert (table.get("init.turn"), table.get("Cy effects")) == ("Ada", ["slow"])
    table.do("next")
    assert table.get("Cy effects") == []


def test_an_effect_set_before_the_fight_counts_its_bearers_turns():
    table = Table("add Ada", "add Bo", "effect Bo slow 1", "rollcall Ada=9 Bo=1", "next")
    assert table.get("Bo effects") == ["slow"]
    table.do("next")
    assert table.get("Bo effects") == []


def test_ending_a_track_clears_only_what_is_timed_on_it(table):
    table.do("wit Bo 3", "effect Bo slow 3", "effect Bo shaken 3 on=wit", "effect Bo cursed", "end init")
    assert (table.get("Bo effects"), table.get("init.round"), table.get("wit.order")) == (
        ["shaken", "cursed"],
        0,
        ["Bo"],
    )


def test_ending_a_scene_keeps_wounds_and_says_so(table):
    table.do("set Bo hp=10", "hurt Bo 4", "effect Bo slow 3")
    assert "Bo, HP 6/10" in table.do("end scene").text
    assert (table.get("Bo hp"), table.get("Bo effects"), table.get("init.order"), table.get("scene")) == (
        6,
        [],
        [],
        2,
    )


def random_command(generator, names):
    who, other = generator.choice(names), generator.choice(names)
    return generator.choice(
        [
            *["next"] * 5,
            f"add {who} init={generator.randint(1, 6)}",
            f"init {who} {generator.randint(1, 6)}",
            f"order init {who} {generator.choice(['before', 'after'])}={other}",
            *(f"{verb} {who}" for verb in ("remove", "out", "in", "in", "act", "act", "wait")),
            f"leave {who} init",
            "wait",
        ]
    )


@pytest.mark.parametrize("seed", range(40))
def test_nobody_is_ever_skipped_or_given_a_turn_too_many(seed):
    """The referee here reads only the log and `get`, so it shares no bookkeeping with the track."""
    generator, names = random.Random(seed), ["Ada", "Bo", "Cy", "Di", "Ed", "Flo"]
    table = Table(*(f"add {name} init={generator.randint(1, 6)}" for name in names[:4]))
    taken, waits, cut_ins, in_round, throughout = Counter(), Counter(), Counter(), 0, set()

    def able():
        return {name for name in table.get("init.order") if not table.get(f"{name} out")}

    for _ in range(150):
        command, holder = random_command(generator, names), table.get("init.turn")
        try:
            text = run_line(table.engine, command).text
        except Refusal:
            continue
        verb, _, who = command.partition(" ")
        if verb == "wait":
            taken[who] += bool(who and who != holder)
            waits[who or holder] += 1
        elif verb == "act":
            cut_ins[who] += 1
            assert cut_ins[who] <= waits[who]
        elif verb == "remove":
            del taken[who]
        throughout &= able()
        if table.get("init.round") != in_round:
            assert table.get("init.round") == in_round + 1
            assert all(taken[name] == 1 for name in throughout), (command, taken)
            taken, in_round, throughout = Counter(), in_round + 1, able()
        taken.update(name for name in names if f": {name}'s turn." in text)
        assert max(taken.values(), default=0) <= 1
        assert table.get("init.turn") in (able() if in_round and able() else {None})
    assert in_round > 3


def random_pack_command(generator, names):
    who, other, score = generator.choice(names), generator.choice(names), generator.randint(1, 6)
    return generator.choice(
        [
            *["next"] * 6,
            *[f"next to={who}"] * 3,
            f"init {who},{other} {score} together",
            f"init {who},{other},{generator.choice(names)} {score} together",
            f"init {who} {score} also",
            f"init {who},{other} {score} also together",
            f"leave {who} init also",
            f"rollcall {who}={score} restart",
            f"wait {who} after={other}",
            *[random_command(generator, names)] * 7,
        ]
    )


def turns_begun(line):
    found = re.fullmatch(r"Initiative, round \d+: (\w+)'s turn(?:, with (.*))?\.", line)
    return [found[1], *re.findall(r"[A-Z]\w+", found[2] or "")] if found else []


@pytest.mark.parametrize("seed", [*range(24), 69])
def test_packs_further_turns_chosen_turns_and_restarts_skip_and_repeat_nobody(seed):
    """Whoever could act all round has had each of their turns, with one count, one due and one refill."""
    generator, names = random.Random(seed), ["Ada", "Bo", "Cy", "Di", "Ed"]
    table = Table(*(f"add {name} init={generator.randint(1, 6)}" for name in names))
    table.do("effect * burning damage=1", "stat * Luck 0/9 refill=turn")
    table.do(*(f"effect {name} slow 99 until={generator.choice(['start', 'end'])}" for name in names))
    taken, fell_due, refilled, in_round, fewest, most = (
        Counter(),
        Counter(),
        Counter(),
        0,
        Counter(),
        Counter(),
    )

    def places():
        return Counter(name for name in table.get("init.order") if not table.get(f"{name} out"))

    for _ in range(120):
        command, track = random_pack_command(generator, names), table.session.init
        if command.startswith("remove"):
            continue
        try:
            text = run_line(table.engine, command).text
        except Refusal:
            continue
        verb, who, *_ = [*command.split(), ""]
        now, is_new_round = places(), table.get("init.round") != in_round
        if verb == "wait" and who and who.lower() not in (seat.who for seat in track.sharing(track.holder)):
            # Waiting beforehand takes the turn, for all of a pack.
            newly_done = set(table.session.init.done) - set(track.done)
            taken.update(key.partition("#")[0].title() for key in newly_done)
        fewest &= now
        if is_new_round:
            assert table.get("init.round") == in_round + 1
            assert all(taken[name] >= count for name, count in fewest.items()), (command, taken)
        owing = Counter({name: len(due) for name, due in table.get("* due").items()})
        full = Counter(name for name, luck in table.get("* luck").items() if luck)
        table.do("set * luck=0", *(f"waive {name} burning" for name in owing.elements()))
        begun = Counter(name for line in text.splitlines() for name in turns_begun(line))
        if is_new_round:
            # Someone who waited beforehand has their turn opened as the old round runs out.
            late = Counter(name for name in owing if taken[name] and not fell_due[name])
            assert all((fell_due + late)[name] == (refilled + late)[name] == 1 for name in fewest), command
            owing, full = owing - late, owing - late
            taken, fell_due, refilled = Counter(), Counter(), Counter()
            in_round, fewest, most = in_round + 1, now.copy(), Counter(table.get("init.order"))
        elif command.endswith("restart"):
            taken = Counter()
        taken, fell_due, refilled = taken + begun, fell_due + owing, refilled + full
        most |= Counter(table.get("init.order"))
        assert taken <= most, (command, taken)
        assert max([0, *fell_due.values(), *refilled.values()]) <= 1, command
        assert table.get("init.turn") in (now if in_round and now else {None})
        for member in table.session.cast.values():
            counted = 99 - member.effect("slow").rounds
            assert in_round - 2 <= counted <= in_round, (command, member.name)
    assert in_round > 2


@pytest.mark.parametrize("arrival", ["next\nnext", "act Cy"])
def test_waiting_ahead_of_a_turn_ends_no_effect_early(table, arrival):
    table.do("effect Ada dazed 1 of=Cy", "wait Cy")
    assert table.get("Ada effects") == ["dazed"]
    table.do(arrival)
    assert table.get("Ada effects") == []


def test_an_effect_stands_still_on_the_bench(table):
    table.do("effect Cy dazed 1", "bench Cy", "next\n" * 4)
    assert table.get("Cy effects") == ["dazed"]


def test_a_stat_given_after_the_scores_breaks_the_tie_unless_the_gm_has(table):
    table.do("init Cy 15", "set Cy speed=60")
    assert table.get("init.order") == ["Ada", "Cy", "Bo"]
    table.do("order init Bo before=Cy", "set Cy speed=70")
    assert table.get("init.order") == ["Ada", "Bo", "Cy"]


def test_a_failure_can_be_typed_as_it_is_shown(table):
    table.do("init Ada 81f")
    assert table.get("init.order") == ["Bo", "Cy", "Ada"]


def test_a_knock_out_is_offered_again_on_the_turn_of_someone_who_is_down(table):
    table.do("set Bo hp=3", "hurt Bo 3")
    assert table.do("next").offer.command == "out Bo"
