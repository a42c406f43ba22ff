import pytest

from tests.harness import Table


def test_the_maximum_is_max_hp_else_the_first_hp_else_body():
    table = Table(
        "add A body=50", "add B body=50 hp=30", "add C max_hp=40 hp=30", "add D hp=30 max_hp=40", "set B hp=5"
    )
    assert [(table.get(f"{w} hp"), table.get(f"{w} max_hp")) for w in "ABCD"] == [
        (50, 50),
        (5, 30),
        (30, 40),
        (30, 40),
    ]


def test_damage_goes_below_zero_and_offers_the_knockout():
    table = Table("add Thug x2 hp=5")
    reply = table.do("hurt Thug* 7")
    assert (table.get("t2 hp"), reply.offer.command) == (-2, 'out "Thug 1","Thug 2"')


def test_healing_stops_at_the_maximum_and_never_lowers_health():
    table = Table("add A hp=10", "add B max_hp=10 hp=15", "hurt A 3", "heal A,B 9")
    assert (table.get("A hp"), table.get("B hp")) == (10, 15)


def test_one_target_without_health_stops_the_damage_for_all():
    assert Table("add Ada hp=9", "add Bo").refused("hurt Ada,Bo 3") == "Bo has no HP: set Bo hp=…"


def test_dice_for_health_are_rolled_for_each_copy():
    table = Table("add Rat x6 hp=10d100")
    assert len({who.hp for who in table.session.cast.values()}) > 1


def test_references_survive_a_rename():
    table = Table("add Ada init=3", "map Yes 1 No", "place Ada No", "next", "rename Ada Zoë", "add Ada")
    assert (table.get("init.turn"), table.get("zoe state"), table.get("Ada state")) == ("Zoë", "No", None)


def test_a_dot_is_whoever_has_the_turn_on_that_commands_track():
    table = Table("add Ada hp=9 init=3", "add Bo", "wit Bo 3", "next init", "next wit", "hurt . 2", "wit . 7")
    assert (table.get("Ada hp"), table.session.wit.seats[0].score) == (7, 7)


def test_a_skill_is_gurps_or_unknown_armies_by_its_spelling():
    table = Table("add Ada", "skill Ada Charm 12", "skill Ada law 65% stat=mind", "skill Ada LAW 70%")
    assert table.get("Ada skills") == {"Charm": 12}
    assert [(n, s.rating, s.stat) for n, s in table.session.cast["ada"].ua_skills.items()] == [
        ("law", 70, "mind")
    ]
    table.do("skill Ada charm off")
    assert table.get("Ada skills") == {}


def test_a_blank_value_unsets_a_field():
    table = Table("add Ada soul=50 fear=Fire", "set Ada soul= fear=")
    assert (table.get("Ada soul"), table.get("Ada fear"), table.get("Ada strain")) == (None, None, 0)


def test_a_note_is_a_characters_only_when_it_starts_with_their_exact_name():
    table = Table("add Adam", 'note Ada is 6" taller, hp=3', "note adam lies", "note Adam")
    assert (table.get("notes"), table.get("Adam notes")) == (['Ada is 6" taller, hp=3', "Adam"], ["lies"])
    table.do("unnote number=1")
    assert table.get("notes") == ["Adam"]


def test_a_story_ends_its_act_and_scene_but_not_the_game_session():
    table = Table("end story")
    assert [table.get(period) for period in ("scene", "session", "act", "story")] == [2, 1, 2, 2]


def test_the_log_is_searched_and_filtered_and_forgets_what_was_undone():
    table = Table("add Ada hp=9", "add Bo hp=9", "hurt Ada 1", "hurt Bo 2", "hurt Bo 3", "undo")
    assert table.do("log damage who=Bo").value == ["2 damage: Bo 9 → 7 of 9."]


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("hrut Ada 3", 'no command "hrut". Did you mean hurt'),
        ("hurt Adda 3", 'no character "Adda". Did you mean Ada?'),
        ("hurt Thug 3", "could be Thug 1 or Thug 2"),
        ("hurt Ada", "hurt needs AMOUNT"),
        ("hurt Ada -3", "0 or more"),
        ("hurt Ada 3 4", "one word too many"),
        ("add Nina Quinn", "needs quotes"),
        ("add ADA", "already in the cast"),
        ("add Rat x1001", "stops at 1,000"),
        ('add "Nina', "never closed"),
        ("add Nina\x1b[2J", "U+001B"),
        ("add " + "N" * 121, "longer than 120"),
        ("set Ada sool=3", "Did you mean soul"),
        ("set Ada soul=many", "not a whole number"),
        ("set Ada soul=-1", "0 or more"),
        ("set Ada stress=3", "worked out from other fields"),
        ("effect Ada slow 0", "1 round or more"),
        ("effect Ada slow untill=end", "Did you mean until?"),
        ("clear Ada slow", 'no effect or mark on Ada called "slow"'),
        ("rule tone shrill", "banal, intrepid, bold or off"),
        ("rule init_dice banana", "not a number or dice"),
        ("get init.trun", "Did you mean init.turn"),
        ("next", "Nobody is in an order"),
        ("odds hurt Ada 3", "hurt has no odds"),
        ("undo 9", "only 2 steps"),
    ],
)
def test_a_mistake_is_refused_with_its_cause(line, says):
    assert says in Table("add Ada hp=9", "add Thug x2 hp=9").refused(line)
