"""Attacks, the queue of hits, and the answers to them."""

import pytest

from tracker.commands.spec import spec_of
from tracker.core.commands.arguments import Scope
from tracker.games.unknown_armies.willpower import hits
from tracker.games.unknown_armies.willpower.answers import Amend, Resist
from tracker.games.unknown_armies.willpower.attack import Attack


@pytest.mark.parametrize(
    ("attack", "strain"),
    [
        ("roll=32", 5),
        ("roll=32 traits=obsession", 8),
        ("roll=32 traits=obsession,noble", 11),
        ("roll=33", 33),
        ("roll=44 against", 2),
    ],
)
def test_alex_and_carly_give_the_authors_numbers(table, attack, strain):
    table.do(f"psych Alex Carly 60 {attack}")
    assert table.get("Carly strain") == 0
    table.do("resist")
    assert table.get("Carly strain") == strain


def test_a_hit_shows_its_arithmetic_and_counts_each_trait_once(table):
    reply = table.do("skill Alex Charm 55%", "psych Alex Carly ch roll=32 traits=obs,obsession")
    assert reply.text == "Alex → Carly: Charm 55%, rolled 32. Resisting costs 3+2, +3 Obsession = 8."


def test_a_mind_skill_needs_a_social_cap_which_comes_before_the_shift(table):
    table.do("checks major", "skill Alex Law 65% stat=mind", "skill Alex Charm 30%")
    assert "cap=" in table.refused("psych Alex Carly Law")
    assert "social" in table.refused("psych Alex Carly Law cap=Law")
    assert table.do("odds psych Alex Carly Law cap=Charm shift=10").value == pytest.approx(0.4)
    assert table.do("odds psych Alex Carly Law cap=90").value == pytest.approx(0.65)
    assert "Forced" in table.do("psych Alex Carly Law roll=64 force").text
    assert table.get("pending.cost") == 10


def test_a_body_skill_is_used_as_it_is_and_hangs_on_body(table):
    table.do("skill Alex Abs 20% stat=body")
    assert table.do("odds psych Alex Carly Abs cap=5").value == pytest.approx(0.3)


def test_a_speed_skill_must_be_forced(table):
    table.do("skill Alex Dodge 50% stat=speed")
    assert "SPEED skill" in table.refused("psych Alex Carly Dodge roll=32")
    table.do("psych Alex Carly Dodge roll=32 force")
    assert table.get("pending.cost") == 5


@pytest.mark.parametrize(("roll", "shown"), [(82, "82 flipped to 28"), (28, "28."), (10, "10 flipped to 01")])
def test_the_obsession_skill_flips_only_when_that_is_better(table, roll, shown):
    assert f"rolled {shown}" in table.do(f"psych Alex Carly 40 roll={roll} flip").text
    assert table.get("Alex strain") == 0


def test_a_missing_stat_is_asked_for_only_when_it_could_decide(table):
    table.do(
        "add Eve",
        "psych Eve Carly 40 roll=32",
        "psych Eve Carly 40 check=major",
        "psych Eve Carly 40 check=minor",
    )
    assert table.refused("psych Eve Carly 40") == "Eve has no SOUL: set Eve soul=…"
    assert "no SOUL" in table.refused("psych Eve Carly 40 roll=41")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("psych Alex Alex 50", "other than Alex"),
        ("psych Alex Carly Charm", "skill Alex NAME 55%"),
        ("psych Alex Carly 50 traits=greed", "no trait"),
        ("psych Alex Carly 50 roll=0", "cannot roll"),
        ("psych Alex Carly 99999999999", "Numbers stop"),
        ("burn Carly resist", "No hit is waiting"),
        *((verb, "No hit is waiting") for verb in ("resist", "yield", "amend", "dismiss")),
    ],
)
def test_force_does_not_overrule_a_mistake(table, line, cause):
    assert cause in table.refused(line)
    assert cause in table.refused(f"{line} force")


def test_answers_go_to_the_oldest_hit_and_amend_changes_it_alone(table):
    table.do("psych Alex Dee,Carly 60 roll=32 traits=fear", "amend traits=rage,noble", "resist", "resist")
    assert (table.get("Dee strain"), table.get("Carly strain")) == (11, 8)


@pytest.mark.parametrize(
    ("first", "amendment", "price"),
    [
        ("traits=fear", "traits=none", 5),
        ("traits=fear", "traits=", 5),
        ("traits=fear", "against", 1),
        ("traits=fear against", "natural", 8),
        ("against", "against=no", 5),
        ("against", "traits=fear", 1),
    ],
)
def test_an_amendment_reprices_the_hit(table, first, amendment, price):
    table.do(f"psych Alex Carly 60 roll=32 {first}", f"amend {amendment}")
    assert table.get("pending.cost") == price
    assert "not both" in table.refused("amend against natural")


def test_resisting_a_crit_takes_force_and_a_cost(table):
    table.do("psych Alex Carly 60 roll=01")
    assert table.get("pending.cost") is None
    assert "force" in table.refused("resist cost=9")
    assert "cost=" in table.refused("resist force")
    table.do("resist cost=9 force")
    assert table.get("Carly strain") == 9


def test_resisting_asks_for_a_missing_soul(table):
    table.do("add Eve", "psych Alex Eve 60 roll=32")
    assert table.refused("resist") == "Eve has no SOUL: set Eve soul=…"


def test_a_burn_answers_that_characters_oldest_hit(table):
    table.do("psych Alex Dee,Carly 60 roll=01", "burn Carly resist")
    assert [hit.target for hit in hits.waiting(table.session)] == ["dee"]
    assert "waiting on Carly" in table.refused("burn Carly resist")
    assert "above 55" in table.refused("burn Dee resist")
    table.do("burn Dee resist force")
    assert (table.get("Carly soul"), table.get("Dee soul")) == (59, 49)


def test_the_screen_is_told_why_an_answer_is_forbidden(table):
    assert "No hit" in Resist.unavailable(table.session)
    table.do("psych Alex Dee 60 roll=01", "psych Alex Carly 60 roll=32")
    crit, plain = (hits.obstacles(table.session, hit) for hit in hits.waiting(table.session))
    assert "crit" in crit["resist"]
    assert "Dee has 50" in crit["burn"]
    assert plain == {"resist": "", "burn": ""}
    assert Resist.unavailable(table.session) == ""


@pytest.mark.parametrize("departure", ["remove Alex", "bench Alex", "remove Carly", "bench Carly"])
def test_a_hit_goes_when_either_party_does(table, departure):
    reply = table.do("add Eve soul=50", "psych Alex Carly 60 roll=32", "psych Dee Eve 60 roll=41", departure)
    assert "No longer waiting: Alex → Carly." in reply.text.splitlines()[1:]
    assert [hit.target for hit in table.session.psych.hits] == ["eve"]


def test_the_players_cannot_tell_a_resistance_from_a_burn_nor_see_any_number(table):
    def seen(*lines):
        table.do(*lines)
        return [line.text for line in next(table.engine.history.live()).public]

    attack = "psych Alex Carly 60 roll=55 traits=rage"
    assert seen("psych Alex Carly 60 roll=99") == seen(attack) == ["Alex tries to sway Carly."]
    assert seen("burn Carly resist") == seen(attack, "resist") == ["Carly holds firm against Alex."]
    assert seen(attack, "yield") == ["Carly yields to Alex."]
    for secret in ("push Carly double", "passion Carly rage", "madness Carly self 1", "burn Carly erase"):
        assert seen(secret) == []
    assert seen("hide Dee", "psych Alex Dee,Carly 60") == ["Alex tries to sway Carly."]


def offered(command, argument, scope):
    [param] = [param for param in spec_of(command).params if param.attribute == argument]
    choices = param.arg.choices(scope)
    return [(choice.value, choice.detail) for choice in choices]


def test_the_form_offers_the_attackers_skills_and_the_targets_own_traits(table):
    table.do("skill Alex Law 65% stat=mind", "skill Alex Charm 30%", "defend Carly 50")
    scope = Scope(table.session, {"who": "Alex", "target": "Carly"})
    assert offered(Attack, "skill", scope) == [("Charm", "30% SOUL"), ("Law", "65% MIND, needs a cap")]
    assert offered(Attack, "cap", scope) == [("Charm", "30% SOUL")]
    own = [("obsession", "Sentient toy cars"), ("rage", "Fat cats"), ("noble", "The children")]
    assert offered(Attack, "traits", scope) == own
    assert "Carly defends with 50%: Wit 30 to Alex's 20." in Attack.preview(scope)
    table.do("psych Alex Carly 60 roll=32 later")
    assert offered(Amend, "traits", Scope(table.session))[:3] == own


def test_no_hit_waits_on_the_dead(table):
    table.do("psych Alex Carly,Dee 60 roll=32")
    assert "No longer waiting: Alex → Carly." in table.do("out Carly dead").text
    assert [hit.target for hit in hits.waiting(table.session)] == ["dee"]

    table.do("resist")
    assert "Carly is dead" in table.refused("psych Alex Carly 60 roll=32")
    assert "Passed over Carly" in table.do("psych Alex * 60 roll=32").text
    assert [hit.target for hit in hits.waiting(table.session)] == ["dee"]
