"""Defence stances, the Wit order, and reworking a roll."""

import pytest

from tracker.games.unknown_armies.willpower import hits


def covered(table, attacker="Alex", target="Carly"):
    table.do(f"psych {attacker} {target} 60 roll=32 vs=00")
    price = table.get("pending.cost")
    table.do("undo")
    return {3: True, 5: False}[price]


@pytest.mark.parametrize(
    ("order", "expected"),
    [
        ("wit Alex 31\nwit Carly 30", False),
        ("wit Alex 30\nwit Carly 30", True),
        ("wit Alex roll=90\nwit Carly 1", True),
        ("wit Alex 1\nwit Carly roll=90", False),
        ("wit Alex roll=91\nwit Carly roll=90", False),
        ("wit Alex 99", True),
        ("set Alex wit=31\nwit Carly 99", False),
        ("set Alex wit=30", True),
    ],
)
def test_a_new_defence_covers_nobody_who_ranks_higher_on_wit(table, order, expected):
    table.do(order, "defend Carly 50")
    assert covered(table) is expected


def test_a_defence_declared_before_wit_starts_covers_everyone_from_round_two(table):
    table.do("wit Alex 40", "wit Carly 10", "defend Carly 50", "next wit", "next wit")
    assert not covered(table)
    assert table.do("next wit").text.splitlines() == [
        "Wit, round 2: Alex's turn.",
        "Still defending, and doing nothing else: Carly.",
    ]
    table.do("defend Carly 45")
    assert covered(table)
    table.do("defend Carly off", "defend Carly 45")
    assert not covered(table)


def test_a_defence_belongs_to_round_one_of_a_restarted_wit_track(table):
    seats = "wit Alex 40\nwit Carly 10"
    table.do(seats, *["next wit"] * 5, "defend Carly 50", "end wit", seats, *["next wit"] * 3)
    assert covered(table)


def test_comparing_wit_asks_for_a_missing_skill(table):
    table.do("add Eve soul=50", "defend Eve 50")
    assert table.refused("psych Alex Eve 60") == "Eve has no Wit skill: set Eve wit=…"


@pytest.mark.parametrize(
    "line", ["defend Carly off", "psych Carly Dee 1 roll=99", "end scene", "bench Carly"]
)
def test_a_defence_lasts_until_dropped_or_the_character_attacks_or_leaves(table, line):
    table.do("defend Carly 50")
    assert table.session.cast["carly"].flags() == ["defends"]
    table.do(line)
    assert "defends" not in table.session.cast["carly"].flags()


@pytest.mark.parametrize(("level", "price"), [("significant", None), ("major", 3)])
def test_even_a_weak_defence_stops_the_attack_at_the_attacks_level(table, level, price):
    table.do("defend Carly 50", f"psych Alex Carly 60 roll=32 vs=59 check={level}")
    assert table.get("pending.cost") == price


@pytest.mark.parametrize(("roll", "price"), [("01", 5), ("40", 5), ("99", 3)])
@pytest.mark.parametrize("lines", ["against vs={}", "against later\namend vs={}", "vs={}\namend against"])
def test_no_defence_stops_a_crit_and_only_a_failed_one_halves_its_price(table, lines, roll, price):
    table.do("defend Carly 50", f"psych Alex Carly 60 roll=01 {lines.format(roll)}")
    assert table.get("pending.cost") == price
    assert not hits.awaits_defence(table.session.psych.hits[0])


@pytest.mark.parametrize("rolls", ["20", "99,20"])
def test_a_defender_who_is_too_slow_does_not_pass_their_roll_on(table, rolls):
    table.do("set Dee wit=1", "defend Carly,Dee 50", f"psych Alex Dee,Carly 60 roll=32 vs={rolls}")
    assert [hit.target for hit in hits.waiting(table.session)] == ["dee"]


def test_a_defence_that_was_kept_up_still_covers_everyone_after_wit_ends(table):
    table.do("wit Alex 31", "wit Carly 30", "set Carly wit=1", "defend Carly 50", "next wit\n" * 3, "end wit")
    assert covered(table)


def test_a_miss_asks_for_none_of_the_defenders_stats(table):
    table.do("add Eve wit=99", "defend Eve 50")
    assert "A miss" in table.do("psych Alex Eve 40 roll=99").text


def test_someone_who_is_out_attacks_only_by_force(table):
    table.do("out Alex")
    assert "Alex is out" in table.refused("psych Alex Carly 60 roll=32")
    table.do("psych Alex Carly 60 roll=32 force")
    assert table.get("pending.cost") == 5


def test_a_defence_takes_a_cap_a_shift_and_the_obsession_flip(table):
    table.do("checks major", "skill Carly Law 70% stat=mind")
    assert "cap=" in table.refused("defend Carly Law")
    reply = table.do("defend Carly Law cap=40 shift=-10 flip", "psych Alex Carly 60 roll=32 vs=92")
    assert "Defence Law 40% (cap 40) −10, rolled 92 flipped to 29: holds" in reply.text
    assert "gone from the sheet" in table.do("skill Carly Law off", "psych Alex Carly 60 roll=32").text


def test_nobody_defends_in_a_breakdown_unless_forced_nor_while_out(table):
    table.do("defend Carly 50", "set Carly strain=60")
    assert "cannot defend: in a breakdown" in table.do("psych Alex Carly 60 roll=32 vs=10").text
    assert "breakdown" in table.refused("defend Carly 50")
    assert "stopped" in table.do("defend Carly 50 force", "psych Alex Carly 60 roll=32 vs=10").text
    assert "cannot defend: out" in table.do("out Carly", "psych Alex Carly 60 roll=32 vs=10").text


def test_each_defender_takes_the_next_typed_roll(table):
    table.do("add Eve", "defend Carly,Dee 50", "psych Alex Eve,Carly,Dee 60 roll=32 vs=10,00")
    assert [hit.target for hit in hits.waiting(table.session)] == ["eve", "dee"]


def test_a_defence_left_for_later_is_asked_for_only_after_a_hit(table):
    assert table.do("defend Carly 50", "psych Alex Carly 60 roll=99 later").offer is None
    assert table.do("psych Alex Carly 60 roll=32 later").offer.command == "amend "
    table.do("amend traits=rage")
    assert hits.awaits_defence(hits.waiting(table.session)[0])
    table.do("amend vs=90")
    assert table.get("pending.cost") == 4
    table.do("amend vs=10")
    assert hits.waiting(table.session) == []


@pytest.mark.parametrize("line", ["amend", "amend defend"])
def test_amend_can_have_the_defence_rolled(table, line):
    table.do("defend Carly 50", "psych Alex Carly 60 roll=32 later", line)
    assert table.session.psych.hits[0].defence.roll is not None


@pytest.mark.parametrize("answer", ["resist", "yield", "burn Carly resist"])
def test_an_answer_costs_nothing_if_the_defence_that_it_rolls_holds(table, answer):
    reply = table.do("defend Carly 99", "psych Alex Carly,Dee 60 roll=32 later", answer)
    assert "stopped" in reply.text
    assert (table.get("Carly strain"), table.get("Carly soul")) == (0, 60)
    assert [hit.target for hit in hits.waiting(table.session)] == ["dee"]


def test_resisting_pays_half_if_the_defence_that_it_rolls_fails(table):
    table.do("defend Carly 0", "psych Alex Carly 60 roll=32 check=major later", "resist")
    assert table.get("Carly strain") == 3


def test_a_defence_that_did_not_cover_the_hit_can_be_forced_in(table):
    assert "no defence" in table.do("psych Alex Carly 60 roll=32", "defend Carly 50", "amend vs=90").text
    assert table.get("pending.cost") == 5
    table.do("amend vs=90 force")
    assert table.get("pending.cost") == 3


def test_a_miss_that_a_flip_would_land_offers_the_push(table):
    offer = table.do("psych Alex Carly,Dee 40 roll=82").offer
    table.do(offer.command)
    assert [hit.check.roll for hit in hits.waiting(table.session)] == [28, 28]


def test_a_reworked_reroll_can_turn_a_hit_into_a_miss(table):
    table.do("psych Alex Carly 60 roll=32", "push Alex reroll rework roll=4 new=00")
    assert (table.get("pending.cost"), table.get("Alex strain")) == (None, 4)


def test_only_the_latest_roll_is_reworked_and_older_misses_are_forgotten(table):
    table.do("psych Alex Dee 40 roll=82", "psych Alex Dee 40 roll=32", "psych Alex Carly 40 roll=91")
    table.do("push Alex flip rework")
    assert [hit.check.roll for hit in table.session.psych.hits] == [32, 19]


@pytest.mark.parametrize("answer", ["resist", "yield", "dismiss", "burn Carly resist"])
def test_a_roll_stands_once_any_of_its_hits_is_answered(table, answer):
    table.do("psych Alex Carly,Dee 60 roll=32", answer)
    assert "can still be reworked" in table.refused("push Alex flip rework force")


def test_a_defender_reworks_their_own_roll(table):
    table.do("defend Carly 50", "psych Alex Carly 60 roll=32 vs=91")
    assert "91 flipped to 19: holds" in table.do("push Carly flip rework").text
    assert table.get("pending.cost") is None


def test_a_miss_reworked_into_a_hit_meets_a_fresh_defence(table):
    table.do("defend Carly 50", "psych Alex Carly 40 roll=82 vs=05", "push Alex flip rework later")
    assert hits.awaits_defence(table.session.psych.hits[0])
    table.do("undo", "push Alex flip rework vs=91")
    assert table.get("pending.cost") == 5
    table.do("push Carly flip rework")
    assert table.get("pending.cost") is None


def test_a_defence_roll_stands_when_the_attack_is_rolled_again(table):
    table.do("defend Carly 50", "psych Alex Carly 60 roll=32 vs=10", "push Alex reroll rework new=41")
    assert hits.waiting(table.session) == []
    table.do("push Alex reroll rework new=01")
    assert len(hits.waiting(table.session)) == 1


def test_rework_takes_one_characters_flip_or_reroll(table):
    table.do("psych Alex Carly 60 roll=32")
    assert "Only a flip" in table.refused("push Alex double rework")
    assert "one character" in table.refused("push Alex,Dee flip rework")
