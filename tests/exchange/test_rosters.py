import csv
import io
import random
from contextlib import suppress
from pathlib import Path

import pytest

from tests.exchange.support import sheets, stats, table, write
from tracker.core.errors import Refusal

ROWS = [
    ["Name", "PC", "HP", "Will", "Basic Speed", "Skills", "Notes"],
    ["Zoë Müller", "yes", "12", "14", "5.25", "Diplomacy=14; Fast-Talk=12", 'Owes money, says "soon"'],
    ["O'Brien", "no", "1200", "", "6", "", ""],
]
CAST = [
    {
        "name": "Zoë Müller",
        "pc": True,
        "hp": 12,
        "max_hp": 12,
        "will": 14,
        "basic_speed": 5.25,
        "skills": {"Diplomacy": 14, "Fast-Talk": 12},
        "notes": ['Owes money, says "soon"'],
    },
    {"name": "O'Brien", "hp": 1200, "max_hp": 1200, "basic_speed": 6.0},
]


def saved(rows=ROWS, swap=None, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows([(swap or {}).get(cell, cell) for cell in row] for row in rows)
    return out.getvalue()


WAYS = {
    "clean": saved(lineterminator="\n"),
    "windows": saved().encode("cp1252"),
    "utf-8 with a mark": saved().encode("utf-8-sig"),
    "unicode text": saved(delimiter="\t").encode("utf-16"),
    "old mac line ends": saved(lineterminator="\r"),
    "doubled line ends": saved(lineterminator="\r\r\n"),
    "all quoted": saved(quoting=csv.QUOTE_ALL),
    "german": saved(swap={"5.25": "5,25", "6": "6,00", "yes": "WAHR", "no": "FALSCH"}, delimiter=";"),
    "decimal commas in quotes": saved(swap={"5.25": "5,250", "12": "12,0", "1200": "1\xa0200"}),
    "a sep line": "sep=;\r\n" + saved(delimiter=";"),
    "scientific": saved(swap={"5.25": "5.25E+00", "1200": "1.2E+03"}),
    "capitals": saved([[cell.upper() for cell in ROWS[0]], *ROWS[1:]], swap={"yes": "TRUE"}),
    "other headings": saved(
        [["Character", "PC?", "Hit points", "will", "Speed", "skills", "Comment"], *ROWS[1:]]
    ),
    "a title": saved([["Our party, 2nd year"], ["Name", "The Friday table"], [], *ROWS]),
    "empty rows": saved([[""] * 7, ROWS[0], [], ROWS[1], [""] * 7, ROWS[2], [" "]]),
    "empty columns": saved([["", *row, "", ""] for row in ROWS]),
    "reversed columns": saved([row[::-1] for row in ROWS]),
    "short rows": saved([*ROWS[:2], ROWS[2][:5]]),
    "padding": saved([[f" {cell}\xa0" for cell in row] for row in ROWS]),
    "dashes for blanks": saved([*ROWS[:2], ["O'Brien", "-", "1200", "–", "6"]]),
    "a repeated header": saved([*ROWS[:2], ROWS[0], ROWS[2]]),
    "a total": saved([*ROWS, ["Total", "", "1212"]]),
    "a code fence": f"```csv\n{saved()}```\n",
    "a skill a line": saved(swap={ROWS[1][5]: "Diplomacy-14\nFast-Talk 12"}),
}


@pytest.mark.parametrize("way", WAYS)
def test_a_roster_saved_any_way_gives_the_same_cast(way):
    write("party.csv", WAYS[way])
    assert sheets(table("import party.csv")) == CAST


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Title\n\nName,Will\nAda,9\nBo,high\n", 'Row 5, column B (Will): "high" is not a whole number'),
        ("Name,Will\nAda,9.5\n", "Row 2, column B (Will)"),
        ("Name;HP\nAda;1.200\n", '"1.200" could be 1200 or about 1'),
        ("Name,HP\nAda,07-Dec\n", "Row 2, column B (HP)"),
        ("Name,Soul\nAda,-4\n", "column B (Soul): soul must be 0 or more"),
        ("Name,Soul,Strain\nAda,#REF!,3\n", "column B (Soul)"),
        ("Name,PC\nAda,maybe\n", "Row 2, column B (PC)"),
        ("Name,HP\n,12\n", "Row 2, column A (Name): The name is blank"),
        ("Name,Basic Speed\nAda,5,25\n", "Row 2 has more cells than there are headings"),
        ('Name,Notes\nAda,"open\nBo,shut\n', "Row 2 opens a quote and never closes it"),
        ("Name,HP,Hit points\nAda,1,2\n", "Columns B (HP) and C (Hit points) both give hp"),
        ("Name,Count\nAda,5000\n", "Row 2, column B (Count)"),
        ("Ada,12\nBo,14\n", "No column is headed Name"),
        ("PC,HT,HP,Skills\nyes,10,9,Bow; Axe\nyes,11,12,\n", "No column is headed Name"),
        ("Name,HP\n", "nobody below them"),
        ("", "is empty"),
        (b"PK\x03\x04\x14\0", "Save the sheet as CSV"),
        ("Name\nGrün\n".encode("cp850"), "Save it as UTF-8"),
        ("Name\n" + "x" * 200_000, "far too long"),
        ("Name\n" + "".join(f"N{n}x\n" for n in range(1001)), "A cast stops at 1,000"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_fault_is_refused_by_its_place_and_cause(content, cause):
    write("party.csv", content)
    assert cause in table().refused("import party.csv")


def test_every_bad_row_is_named_at_once():
    write("party.csv", "Name,Will\nAda,x\nBo,9\nCy,y\n")
    message = table().refused("import party.csv")
    assert "Row 2" in message and "Row 4" in message and "Row 3" not in message


def test_columns_that_give_no_field_are_listed_as_stats_and_never_guessed_from_a_prefix():
    write("party.csv", "Name,Player,No,,Stress\nAda,Sam,1,stray,4\n")
    played = table()
    assert played.do("import party.csv").text.split("\n")[1:] == [
        "Kept as stats: Player, No and Stress.",
        "Left out column D in row 2: It has no heading. Give it one.",
        "Those with a player's name are PCs.",
    ]
    assert sheets(played) == [{"name": "Ada", "pc": True} | stats(Player="Sam", No=1, Stress=4)]


@pytest.mark.parametrize(
    ("content", "fields"),
    [
        ("Name,HP\nAda,41/50", {"hp": 41, "max_hp": 50}),
        ("Name,Health\nAda,9", {"hp": 9, "max_hp": 9}),
        ("Name,Strength,Health\nAda,11,9", {"st": 11, "ht": 9}),
        ("Name,Mind,Speed\nAda,50%,45", {"mind": 50, "speed": 45}),
        ("Name,NPC\nAda,no", {"pc": True}),
        ("Name,NPC\nAda,x", {}),
        ("Name,Type\nAda,PC", {"pc": True}),
        ("Name,Skills\nAda,Charm 55%", {"ua_skills": {"Charm": {"rating": 55}}}),
        ("Name,Skill: Law,skill.Acting\nAda,12,9", {"skills": {"Law": 12, "Acting": 9}}),
        ("Name,Violence hardened\nAda,2.0", {"meters": {"violence": {"hardened": 2}}}),
        ("Name,Notes,Remarks\nAda,one,two", {"notes": ["one", "two"]}),
        ("Name,die.Awe.stress,Dice\nAda,3,Awe=2d6", {"dice": [{"name": "Awe", "dice": "2d6", "stress": 3}]}),
    ],
)
def test_headings_mean_what_a_gm_means_by_them(content, fields):
    write("party.csv", content)
    assert sheets(table("import party.csv")) == [{"name": "Ada", **fields}]


def test_a_count_makes_copies_with_their_own_dice_rolled():
    write("foes.csv", "Name,Qty,HP\nThug,3,10d100\nBoss,1,9\n")
    played = table("import foes.csv")
    assert played.get("cast") == ["Thug 1", "Thug 2", "Thug 3", "Boss"]
    assert len({played.get(f"t{number} hp") for number in (1, 2, 3)}) == 3
    played.do("import foes.csv update")
    assert len(played.get("cast")) == 4


def test_numbered_rows_are_copies_that_players_count_as_they_meet_them():
    write("foes.csv", "Name,Hidden\nThug 1,yes\nThug 2,\nAgent 47,\n")
    played = table("import foes.csv")
    assert [who.public_name for who in played.session.cast.values() if not who.hidden] == [
        "Thug 1",
        "Agent 47",
    ]
    played.do("import foes.csv only=Thug*")
    assert played.get("cast")[3:] == ["Thug 3", "Thug 4"]


def test_update_changes_only_the_filled_cells_and_no_state_in_play():
    write("party.csv", "Name,HP,Will,IQ,Soul,Strain\nada,15,14,,20,0\n")
    played = table("add Ada hp=12 will=9 iq=11 soul=60 strain=30", "hurt Ada 5", "import party.csv update")
    assert sheets(played) == [
        {"name": "Ada", "hp": 10, "max_hp": 15, "will": 14, "iq": 11, "soul": 20, "strain": 20}
    ]


def test_a_mangled_roster_is_taken_or_refused():
    rng, taken = random.Random(2), 0
    marks = [
        *'",;\t\n\r=\0\x1b9-./',
        "9" * 30,
        "d6",
        "Name",
        "dice",
        "die.x.stress",
        "skill.",
        "stance",
        "Qty",
    ]
    for _ in range(300):
        pieces = list(saved())
        for _ in range(rng.randint(1, 3)):
            pieces[rng.randrange(len(pieces))] = rng.choice(marks)
        write("party.csv", "".join(pieces))
        with suppress(Refusal):
            taken += bool(table("import party.csv").session.cast)
    assert 50 < taken < 300


def test_the_manuals_roster_imports_in_full():
    manual = (Path(__file__).parents[2] / "docs" / "preparing.md").read_text("utf-8")
    write("party.csv", manual.split("```csv party.csv\n")[1].split("```")[0])
    assert table().do("import party.csv").text == "Imported Mara, Thug 1, Thug 2 and Thug 3 from party.csv."


def test_with_no_pc_column_those_with_a_players_name_are_pcs():
    write("party.csv", "Name,Player,HP\nAda,Sam,9\nGuide,GM,5\nMule,,4\nSpy,NPC,4\n")
    played = table()
    assert "are PCs" in played.do("import party.csv").text
    assert [who.name for who in played.session.cast.values() if who.pc] == ["Ada"]

    write("cast.csv", "Name,Player,PC\nBo,Sam,no\n")
    played.do("import cast.csv")
    assert not played.session.cast["bo"].pc


@pytest.mark.parametrize("lines", [("games 5e", "import party.csv"), ("import party.csv", "games 5e")])
def test_dice_where_a_rule_file_has_numbers_give_the_count_and_the_size(lines):
    write("party.csv", "Name,PC,Level,Hit Dice,Hit Die\nAda,x,5,5d10,\nBo,x,4,,d6\nCy,x,3,d12,\n")
    played = table(*lines)
    found = [(played.get(f"{name} hit_dice"), played.get(f"{name} hit_die")) for name in ("Ada", "Bo", "Cy")]
    assert found == [(5, 10), (4, 6), (3, 12)]


def test_words_where_a_rule_file_needs_a_number_are_named_on_arrival():
    write("party.csv", "Name,PC,Hit Dice\nAda,x,3d10+2d6\n")
    assert "set Ada hit_dice=" in table("games 5e").do("import party.csv").text
