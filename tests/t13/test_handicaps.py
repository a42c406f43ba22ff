"""Writing, triggering, sharing out and resolving Handicaps."""

import pytest

from tests.harness import Table
from tracker.games.t13.status import count_note, effects_of, last_used, trigger_counts

BOONS = {1: 21, 2: 26, 3: 38}
"""By tier, against Awe 42: x21/6/2, x26/7/2 and x38/9/3."""
TWICE = "Rolls or draws twice, keeping the lowest"


def kev(tier, kind, character="mercari"):
    return Table(
        f'add Kev type="{character}" facets=Awe=42', f"handicap Kev Woe {BOONS[tier]} facet=Awe type={kind}"
    )


def first(table):
    who = table.session.cast["kev"]
    return who, who.handicaps[0]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Arachnophobia 13", "Arachnophobia"),
        ("Arachnophobia x13/4/1 (II)", "Arachnophobia"),
        ('"Arachnophobia x13/4/1 (II)"', "Arachnophobia"),
        ('Arachnophobia "×13 / 4 / 1 (ii)"', "Arachnophobia"),
        ("“Arachnophobia” x13/4/1", "Arachnophobia"),
        ("Fear of spiders x13", "Fear of spiders"),
        ('"Agent 47" 13', "Agent 47"),
        ('"Agent 47 x13"', "Agent 47"),
        ("Hex 13", "Hex"),
    ],
)
def test_the_notation_can_be_typed_or_pasted(typed, name):
    table = Table("add Kev")
    reply = table.do(f"handicap Kev {typed} facet=awe type=psych")
    assert reply.text == f"Kev: {name} x13/4/1 (II), psychological Flaw of Awe."


@pytest.mark.parametrize(
    ("boon", "note"), [("x13/5/1", "differs"), ("x13/4/1 (III)", "differs"), ("41", "above 40")]
)
def test_an_odd_boon_is_taken_with_a_note(boon, note):
    assert note in Table("add Kev").do(f"handicap Kev Odd {boon} facet=Awe type=social").text


def test_a_fraction_is_shown_as_one_and_counts_as_one():
    table = Table("add Kev type=grunt", "handicap Kev Tic x1/½/¼ (I) facet=Awe type=harmful")
    assert (table.get("Kev handicap.Tic.bane"), table.get("Kev handicap.Tic.ruins")) == (0.5, 0.25)
    assert "Takes 1 Ordeal card." in table.do("trigger Kev Tic").text
    assert table.get("Kev chi") == 1


@pytest.mark.parametrize(
    ("kind", "tier", "effect"),
    [
        ("harmful", 1, "Takes 2 Ordeal cards"),
        ("harmful", 2, "Takes 2 unsoakable Wound cards"),
        ("harmful", 3, "Takes 9 unsoakable Wounds, each 3 levels worse"),
        ("heroic", 1, "Fills 2 Proficiency slots"),
        ("heroic", 2, "Fills 2 Proficiency slots; −2 Proficiency dice"),
        ("heroic", 3, "Fills 3 Proficiency slots; −3 Proficiency dice; cannot draw Ordeal cards"),
        ("mystical", 1, "Umbral of 6 on all actions"),
        ("mystical", 2, "Umbral of 26 on all actions"),
        ("mystical", 3, "Umbral of 9 on all actions; actions against them get a Nimbed of 38"),
        ("narrative", 1, "Crosses or uncrosses the Wyrd Tarot card"),
        ("narrative", 2, "Draws no Wyrd Tarot or Yarn cards"),
        ("narrative", 3, "Neither draws nor plays Wyrd Tarot or Yarn cards"),
        ("psychological", 1, "1-card (Fear) test"),
        ("psychological", 2, "2-card (Terror) test"),
        ("psychological", 3, "3-card (Horror) test"),
        ("social", 1, TWICE),
        ("social", 2, f"{TWICE}; opponents draw 2 extra Wyrd Tarot or Yarn cards"),
        ("social", 3, f"{TWICE}; opponents draw 3 extra Wyrd Tarot or Yarn cards; Infectious"),
    ],
)
def test_each_type_and_tier_has_its_effects(kind, tier, effect):
    shared = {
        1: ["Uses an action; +21 difficulty, or discard 6 Pips"],
        2: ["Uses an action; +26 difficulty, or discard 7 Pips", "+7 RT on all actions"],
        3: ["Uses an action; +38 difficulty, or discard 9 Pips", "3 GRT at once"],
    }[tier]
    table = kev(tier, kind)
    assert effects_of(*first(table)) == [effect, *shared]
    text = table.do("trigger Kev Woe").text
    assert all(line in text for line in [effect, *shared])
    assert first(table)[0].flags() == {1: [], 2: ["+7 RT"], 3: ["GRT 3"]}[tier]


@pytest.mark.parametrize(
    ("characters", "chi", "yarn", "twists"),
    [
        ("grunt,goblin,lesser demon", (2, 2), None, 1),
        ("mercari,demon,lesser dæmon", (6, 7), None, 3),
        ("solo,demonlord,dæmon,increated,dæmon prince", (21, 26), (6, 7), 9),
    ],
)
def test_each_character_type_is_paid_its_gain(characters, chi, yarn, twists):
    for character in characters.split(","):
        for tier in (1, 2, 3):
            table = kev(tier, "heroic", character)
            table.do("trigger Kev Woe")
            purse = [table.get(f"Kev {coin}") for coin in ("chi", "yarn", "twists")]
            assert purse == ([0, 0, twists] if tier == 3 else [chi[tier - 1], 0, 0])
            if yarn and tier < 3:
                table.do("undo", "trigger Kev Woe yarn")
                assert (table.get("Kev chi"), table.get("Kev yarn")) == (0, yarn[tier - 1])
            else:
                assert "takes Yarn" in table.refused("trigger Kev Woe yarn")


def test_a_descendants_handicap_has_any_type_and_pays_nothing():
    table = Table("add Kev descendant type=solo", 'handicap Kev Rust 13 facet=Miasma type="Wears out"')
    table.do("trigger Kev Rust")
    assert effects_of(*first(table))[0].startswith("Uses an action")
    assert (table.get("Kev chi"), table.get("Kev handicap.Rust.triggers")) == (0, 1)
    assert (count_note(first(table)[0]), table.get("owed.story")) == ("", [])


@pytest.mark.parametrize(
    ("kind", "tier", "cards", "line"),
    [
        ("harmful", 2, "4,Q", "Against Kev: 4 Distract, Q Mortal."),
        ("harmful", 3, "2,5,8,10,2,2,2,K,A", "2 Crippling, 5 Mortal, 8 Carnage, 10 Carnage+, 2"),
        ("psychological", 1, "9,K", "Against Kev: 9 Maiming."),
        ("psychological", 3, "9,K,Joker", "9 Maiming, K Mortal, Joker Carnage+."),
        ("social", 3, "J", "J Crippling. It does not spread."),
        ("social", 3, "Q", "Q Mortal. It threatens to spread."),
        ("narrative", 1, "nonsense", "Crosses"),
    ],
)
def test_typed_cards_are_named_as_wounds(kind, tier, cards, line):
    assert line in kev(tier, kind).do(f"trigger Kev Woe cards={cards}").text


def test_cards_that_are_not_typed_are_drawn():
    table = kev(3, "harmful")
    assert table.do("trigger Kev Woe").text.splitlines()[-1].count(",") == 8
    assert "takes 9 cards" in table.refused("trigger Kev Woe cards=2,3")


def test_only_unresolved_social_woes_stack_their_infections():
    table = kev(3, "social")
    for name, boon, kind in [
        ("A", 30, "social"),
        ("B", 30, "social"),
        ("C", 12, "social"),
        ("D", 30, "heroic"),
    ]:
        table.do(f"handicap Kev {name} {boon} facet=Jeer type={kind}")
    table.do("resolve Kev B core")
    assert "2 Distract, K Mortal. It threatens" in table.do("trigger Kev Woe cards=2,K,3,4").text


def test_a_psychological_handicap_may_test_other_people():
    reply = kev(1, "psychological").do("add Thug x2", "trigger Kev Woe targets=Thug* cards=5")
    assert "Against Thug 1 and Thug 2: 5 Flesh." in reply.text


def test_a_stress_gnarl_adds_its_bane_points():
    table = kev(2, "heroic")
    table.do("die Kev Bow 2d6", "rehandicap Kev Woe gnarl=yes", "trigger Kev Woe")
    assert table.get("Kev stress") == 7


@pytest.mark.parametrize("ending", ["clear Kev Woe", "end scene", "end act", "resolve Kev Woe core"])
def test_the_mark_and_its_rt_last_until_cleared(ending):
    table = kev(2, "heroic")
    table.do("trigger Kev Woe")
    assert (table.get("Kev handicap.Woe.triggered"), table.get("Kev rt")) == (True, 7)
    table.do(ending)
    assert (table.get("Kev handicap.Woe.triggered"), table.get("Kev rt")) == (False, 0)


def test_grt_drops_as_their_own_init_turn_ends_or_by_one_key_and_never_blocks():
    table = kev(3, "heroic")
    table.do("add Lia", "init Kev 9", "init Lia 5", "wit Kev 9", "trigger Kev Woe", "next wit", "next wit")
    table.do("next init")
    assert (table.get("init.turn"), table.get("Kev grt")) == ("Kev", 3)
    table.do("next init", "next init")
    assert table.get("Kev grt") == 2
    table.do("grt Kev")
    assert table.get("Kev grt") == 1
    table.do("grt Kev 5")
    assert table.get("Kev grt") == 0


def test_triggers_are_counted_by_scene_session_act_and_story():
    table = kev(2, "heroic")

    def standing():
        who, handicap = first(table)
        now = table.session.chronicle.now
        return list(trigger_counts(who, now).values()), last_used(handicap, now)

    assert standing() == ([0, 0, 0, 0], "never used")
    table.do("trigger Kev Woe", "trigger Kev Woe")
    assert standing() == ([2, 2, 2, 2], "used this scene")
    table.do("end scene")
    assert standing() == ([0, 2, 2, 2], "last in scene 1")
    table.do("end act")
    assert standing() == ([0, 2, 0, 2], "last in Act 1")
    table.do("end session")
    assert standing() == ([0, 0, 0, 2], "last in Act 1")
    table.do("end story")
    assert standing() == ([0, 0, 0, 0], "last in Story 1")


def test_an_act_wants_a_nuisance_or_flaw_and_a_story_a_flaw_or_woe():
    table = Table("add Ada", "add Bo", "add Cy", "add Di", "set * type=grunt")
    for name, boon in [("Nuisance", 5), ("Flaw", 15), ("Woe", 30)]:
        table.do(f"handicap * {name} {boon} facet=Awe type=heroic")
    table.do("add Extra", "bench Di", "trigger Ada Nuisance", "trigger Bo Flaw", "trigger Cy Woe")
    reply = table.do("owed")
    assert reply.value == {"act": ["Cy"], "story": ["Ada"]}
    assert (
        "Ada: 1 this scene, 1 this session, 1 this Act, 1 this Story. Never used: Flaw and Woe." in reply.text
    )
    assert "No Nuisance or Flaw in that Act: Cy." in table.do("end act").text
    assert table.do("owed").value == {"act": ["Ada", "Bo", "Cy"], "story": ["Ada"]}
    assert "No Flaw or Woe in that Story: Ada." in table.do("end story").text


def test_someone_with_no_handicap_of_the_right_tier_is_paid_up_by_any():
    table = kev(3, "heroic")
    assert table.get("owed.act") == ["Kev"]
    table.do("trigger Kev Woe")
    assert table.get("owed.act") == []


def test_the_roleplay_award_pays_and_counts_with_no_effects():
    table = kev(3, "harmful")
    table.do("rehandicap Kev Woe gnarl=yes", "credit Kev Woe")
    fields = ("twists", "handicap.Woe.triggers", "grt", "stress", "handicap.Woe.triggered")
    assert [table.get(f"Kev {field}") for field in fields] == [3, 1, 0, 0, False]
    assert table.do("end session").offer is None


def test_the_award_offered_at_a_sessions_end_counts_for_that_session():
    table = kev(2, "heroic")
    table.do(table.do("end session").offer.command)
    counts = trigger_counts(first(table)[0], table.session.chronicle.now)
    assert (table.get("Kev chi"), counts) == (7, {"scene": 0, "session": 0, "act": 1, "story": 1})
    assert "already counted in game session 1" in table.refused("credit Kev Woe last")


def test_editing_changes_only_what_is_given_and_keeps_the_history():
    table = kev(2, "heroic")
    table.do("trigger Kev Woe", 'rehandicap Kev Woe name=Oath boon=x9 trigger="a promise"')
    table.do("rehandicap Kev Oath facet=Virtue type=soc")
    handicap = first(table)[1]
    assert (handicap.name, handicap.boon, handicap.facet, handicap.type) == ("Oath", 9, "Virtue", "social")
    assert (handicap.trigger, handicap.triggers) == ("a promise", 1)
    table.do("rehandicap Kev Oath trigger=")
    assert first(table)[1].trigger == ""
    table.do("unhandicap Kev Oath")
    assert table.get("Kev handicaps") == []


def test_kevins_arachnophobia_becomes_an_idol_at_the_same_boon():
    table = Table(
        "add Kevin type=grunt chi=5", "handicap Kevin Arachnophobia 13 facet=Awe type=psychological"
    )
    assert count_note(table.session.cast["kevin"]) == ""
    assert "the Idol Personality x13" in table.do("resolve Kevin Arach personality chi=2").text
    assert (table.get("Kevin chi"), table.get("owed.act")) == (3, [])
    assert count_note(table.session.cast["kevin"]) == "0 Handicaps; 1 expected (starting Grunt)"


def test_a_gnarl_with_no_die_triggers_only_by_force():
    party = Table("add Ada type=grunt", "handicap Ada Limp 9 facet=Nature type=heroic gnarl")
    assert "no die" in party.refused("trigger Ada Limp")
    party.do("trigger Ada Limp force")
    assert party.get("Ada handicap.Limp.triggers") == 1


@pytest.mark.parametrize(("typed", "name"), [("c", "Master"), ("familiar", "Familiar")])
def test_a_handicap_resolves_by_kind_or_by_name(typed, name):
    party = Table("add Ada", "handicap Ada Limp 9 facet=Nature type=heroic", f"resolve Ada Limp {typed}")
    assert party.get("Ada handicap.Limp.resolved") == name
