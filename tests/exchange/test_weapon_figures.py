import pytest

from tests.exchange.support import table, write
from tests.exchange.test_gcs_fight import fighter, gear, weapon
from tests.screen import Screen
from tracker.games.gurps.fight.weapon_figures import printed_figures, spell_figures

RIFLE = "acc=3 rof=10 rcl=2 shots=12 bulk=-5 half=500"
BLANK = dict.fromkeys(("acc", "rof", "rcl", "shots", "bulk", "ranges", "usage"), "")
ARMED = f"""
add Ada hp=12 ht=12
weapon Ada Rifle 12 5d pi {RIFLE}
weapon Ada Rapier 14 1d imp parry=11F
weapon Ada Knife 11 1d-1 imp thrown
"""


def figures(played, who="ada"):
    weapons = played.session.cast[who].weapons
    return {name: (one.ranged, spell_figures(one)) for name, one in weapons.items()}


def test_a_weapon_takes_its_figures_and_keeps_those_that_are_not_typed_again():
    played = table(ARMED, "weapon Ada Rifle 13 acc=4")
    assert figures(played) == {
        "Rifle": (True, RIFLE.replace("acc=3", "acc=4")),
        "Rapier": (False, "parry=11F"),
        "Knife": (True, "thrown=yes"),
    }


@pytest.mark.parametrize(
    ("typed", "fix"),
    [("bulk=3", "bulk=-3"), ("rcl=0", "less than 1"), ("parry=x", "11F"), ("acc=x", "number")],
)
def test_a_figure_that_cannot_be_is_refused(typed, fix):
    assert fix in table(ARMED).refused(f"weapon Ada Rifle 12 {typed}")


@pytest.mark.parametrize(
    ("printed", "stored"),
    [
        ({"acc": "5+2"}, {"acc": 5}),
        ({"rof": "3x9"}, {"rof": 3}),
        ({"rof": "3/10!"}, {"rof": 10}),
        ({"rof": "Jet", "rcl": "-"}, {"rof": 1, "rcl": 1}),
        ({"shots": "9+1(3)"}, {"shots": 10, "thrown": False}),
        ({"shots": "1(2)"}, {"shots": 0}),
        ({"shots": "T(1)"}, {"shots": 0, "thrown": True}),
        ({"bulk": "-4*"}, {"bulk": -4}),
        ({"ranges": "1,200/3,300"}, {"half": 1200}),
        ({"ranges": "100"}, {"half": 0}),
        ({"ranges": "x10/x15"}, {"half": 0}),
    ],
)
def test_printed_figures(printed, stored):
    assert stored.items() <= printed_figures(**BLANK | printed).items()


def test_a_sheet_gives_the_figures_and_an_update_changes_them():
    def sheet(accuracy):
        printed = {"accuracy": accuracy, "rate_of_fire": "3", "recoil": "2", "shots": "9+1(3)", "bulk": "-2"}
        pistol = weapon(5, "", 12, "2d pi", ranged=True, calc={"range": "120/1,300"}, **printed)
        sword = weapon(5, "", 12, "1d imp", calc={"parry": "9F"})
        write(
            "a.gcs",
            fighter(
                equipment=[
                    gear("Pistol", "1 lb", pistol),
                    gear("Rapier", "1 lb", sword),
                    gear("Boot", "1 lb", weapon(5, "", 9, "1d cr")),
                ]
            ),
        )

    sheet("2")
    played = table("import a.gcs")
    assert figures(played, "sora")["Pistol"] == (True, "acc=2 rof=3 rcl=2 shots=10 bulk=-2 half=120")
    assert figures(played, "sora")["Rapier"] == (False, "parry=9F")
    assert figures(played, "sora")["Boot"] == (False, "parry=No")
    sheet("4")
    played.do("import a.gcs update")
    assert played.session.cast["sora"].weapons["Pistol"].acc == 4


def test_a_spreadsheet_carries_the_figures():
    played = table(ARMED, "export cast.csv")
    assert figures(table("import cast.csv")) == figures(played)


def test_the_editor_shows_the_figures_with_the_details():
    screen = Screen("add Ada hp=12 ht=12", 'set Ada weapons="Bow=12 1d imp acc=2 [range 60]"')
    screen.press("E/weapons<enter>")
    assert "acc=2 range 60" in screen.text
