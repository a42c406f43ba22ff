"""What the pages say, with no browser."""

import random
import re

import pytest

from tests.harness import Table
from tests.test_secrets import seen
from tests.web.tables import TABLES
from tracker.map_layout.planner import Planner
from tracker.ui.draw.map.drawer import MapDrawer
from tracker.ui.draw.map.shapes import Box, Edge
from tracker.web.map_picture import picture_of
from tracker.web.map_ways import costs_from
from tracker.web.render import render_view

TALK = "add Ada pc\nadd Bo pc\nadd Duke\nmap No 2 Maybe 3 Yes\nplace Ada,Bo No\nplace Duke Maybe"


def html(table):
    return render_view(seen(table), Planner()).decode()


def picture(table):
    return picture_of(seen(table).map, Planner())


def box_text(table, state):
    (box,) = (box for box in picture(table).boxes if box.state.name == state)
    return " ".join("".join(piece.text for piece in row) for row in box.rows)


def who_is_next(table):
    return [seat.name for seat in seen(table).tracks[0].seats if seat.is_next]


def test_a_cost_is_the_cheapest_way_that_players_can_see():
    table = Table(TALK, "link No Yes 9\nstate Island")
    assert costs_from(seen(table).map, 0) == "0 2 5 -"
    before = html(table)
    assert 'data-costs="0 2 5 -"' in before
    table.do("state Bribe hidden\nlink No Bribe 1\nlink Bribe Yes 1\nlink Bribe Island 1")
    assert html(table) == before


def test_a_cost_follows_a_shifted_weight():
    board = seen(Table(TALK)).map
    shifted = board._replace(links=(board.links[0]._replace(shift=-1), board.links[1]))
    assert costs_from(shifted, 2) == "4 3 0"


def test_nobody_is_next_after_the_last_turn_of_the_last_round():
    table = Table(TALK, "engage rounds=2")
    assert "round 1 of 2" in html(table)
    coming = []
    for _ in range(6):
        coming.append(who_is_next(table))
        table.do("move . Yes 3 roll=15 force")
        if len(coming) < 6 and who_is_next(table) == coming[-1]:
            table.do("next social")
    assert coming == [["Bo"], ["Duke"], ["Ada"], ["Bo"], ["Duke"], []]


def test_nobody_is_next_in_an_order_that_is_not_running_while_another_is():
    table = Table(TALK, "init Ada 12")
    assert len(re.findall(r'class="seat [^"]*next', html(table))) == 1
    table.do("engage")
    assert re.findall(r'class="seat [^"]*next[^>]*data-pc="(\w+)"', html(table)) == ["Bo"]


def test_the_outcome_shows_whole_from_the_end_of_play_until_something_else_is_told():
    table = Table(TALK, 'add Spy hidden\nplace Spy Yes\nrestate Maybe course="Asks for time"\nengage')
    assert not seen(table).outcome
    outcome = (("No", "", ("Ada", "Bo")), ("Maybe", "Asks for time", ("Duke",)))
    table.do("pass Ada,Bo,Duke,Spy")
    assert seen(table).outcome == outcome and "Play has ended" in html(table)
    table.do("conclude\nnote Duke is cross")
    assert seen(table, log_lines=1).outcome == outcome
    table.do("announce Morning comes.")
    assert not seen(table).outcome


def test_a_crowded_state_names_its_npcs_and_counts_its_copies():
    party = "\n".join(f"add {name} pc" for name in ("Cy", "Di", "Ed"))
    table = Table(TALK, party, 'add Guard x6\nplace party,Guard*,Duke Yes\nplace "Guard 4" No')
    assert box_text(table, "Yes") == "Yes Duke, Ada, Bo, Cy, Di, Ed, Guard 1–3, 5–6"


def test_a_crowded_state_names_each_of_two_who_go_by_one_name():
    crowd = "add Cy\nadd Di\nplace party,Duke,Cy,Di Yes"
    table = Table(TALK, crowd, "set Cy alias=Duke")
    assert box_text(table, "Yes") == "Yes Duke, Duke, Di, Ada, Bo"


def test_a_box_tells_like_names_apart_and_shows_the_course_of_action():
    table = Table(TALK, 'add "Councillor Aldous Ashworth"\nadd "Councillor Aldous Blackwood"')
    table.do('place Councillor* Yes\nrestate Yes course="Opens the gate and lends them horses"')
    text = box_text(table, "Yes")
    assert text == "Yes Opens the gate and lends them horses C. Ashworth Councillor B."


def test_a_line_hops_over_each_that_it_crosses():
    assert not any("a" in line.path for line in picture(Table(TALK)).lines)
    links = [f"link {a} {b} 1" for a in ("Aa", "Bb", "Cc") for b in ("Xx", "Yy", "Zz")]
    states = [f"state {name}" for name in ("Aa", "Bb", "Cc", "Xx", "Yy", "Zz")]
    assert any("a" in line.path for line in picture(Table(*states, *links)).lines)


def ranks(values):
    return [sorted(set(values)).index(value) for value in values]


@pytest.mark.parametrize("seed", range(8))
def test_the_map_keeps_the_rows_and_columns_of_the_gms(seed):
    rng = random.Random(seed)
    names = [f"S{index}{'x' * rng.randint(0, 20)}" for index in range(rng.randint(4, 10))]
    pairs = [(rng.choice(names[:index]), name) for index, name in enumerate(names) if index]
    table = Table(*(f"state {name}" for name in names), *(f"link {a} {b} 2" for a, b in pairs))
    table.do(f'add "Jarl Valthjofr" pc\nplace Jarl {names[0]}\nrestate {names[1]} course="Leaves at once"')
    drawing = MapDrawer().draw(
        [Box(name, name) for name in names], [Edge(*pair, "2") for pair in pairs], (200, 50)
    )
    gms = [drawing.rects[name] for name in names]
    ours = [box.rect for box in picture(table).boxes]
    assert ranks([rect.y for rect in ours]) == ranks([rect.y for rect in gms])
    assert ranks([rect.right for rect in ours]) == ranks([rect.right for rect in gms])


def test_the_map_keeps_boxes_where_the_gm_dragged_them():
    table = Table(TALK, "arrange Yes 0 0\narrange Maybe 30 0\narrange No 30 12")
    no, maybe, yes = (box.rect for box in picture(table).boxes)
    assert yes.right < maybe.x == no.x and yes.y == maybe.y < no.y


@pytest.mark.parametrize(
    ("lines", "facts"),
    [
        ("set Ada hp=12\nhurt Ada 5\nreveal Ada hp", ["Health 7/12"]),
        ("set Ada hp=12\nhurt Ada 5\nreveal Ada hp\nhide Ada max_hp", ["Health 7"]),
        ("set Ada body=50\nhurt Ada 5\nreveal Ada hp\nhide Ada body", ["Health 45"]),
        ("set Ada soul=50 strain=7\nreveal Ada strain\nhide Ada soul", ["Strain 7"]),
        ("set Ada ht=11 fp=7\nreveal Ada fp\nhide Ada ht", ["FP 7"]),
        ("stat Ada Luck 2/3\nreveal Ada Luck\nhide Ada stat.Luck.max", ["Luck 2"]),
        (
            "die Ada Awe 2d6\nstress Ada 3\nreveal Ada dice die.Awe.stress",
            ["Dice Awe 2d6", "Awe Stress 3/12"],
        ),
        ("stat Ada Int 14\nstat Ada Luck 2/3\nreveal Ada Int Luck", ["Int 14", "Luck 2/3"]),
        ("stat Ada Int 14\nreveal Ada Int revealed", ["Int 14", "Shown to players Int, Shown to players"]),
        (
            "set Ada skills=Stealth=12 soul=60 strain=9\nreveal Ada skills out",
            ["Skills Stealth 12", "Out no"],
        ),
    ],
)
def test_a_revealed_value_has_its_label_and_its_maximum(lines, facts):
    assert list(seen(Table("add Ada pc", lines)).characters[0].facts) == facts


def test_no_field_is_revealed_in_the_spelling_that_set_takes():
    table = Table(
        TABLES["drama"], 'set Ada facets="Awe=14" cues="Music=relief 1d4" ua_skills="Dodge=30 speed"'
    )
    table.do("stress Ada 1\nreveal Ada facets cues ua_skills handicaps last_gain")
    facts = seen(table).characters[0].facts
    assert len(facts) == 7 and "=" not in str(facts)


def test_users_text_stays_text_in_every_part():
    table = Table(TALK.replace("Ada", "<i>A").replace("No", "<i>N"), "restate Maybe course=<i>c\nengage")
    for line in ("effect party <i>e", "conclude"):
        table.do(line)
        assert "<i>" not in html(table) and 'data-state="&lt;i&gt;N"' in html(table)
