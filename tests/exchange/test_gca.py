"""Importing GURPS Character Assistant sheets."""

import pytest

from tests.exchange.gca_support import body, gca, hit_table, mode, trait
from tests.exchange.support import gcs, table, write
from tracker.games.gurps.fight.arms import Weapon
from tracker.games.gurps.fight.wounding import armour_at, damage_dice
from tracker.importing.paths import path_choices

RACIAL = {"ref": {"owned": "yes"}}


def imported(**parts):
    """The character, and the reply."""
    write("brakka.gca5", gca(**parts))
    played = table()
    reply = played.do("import brakka.gca5")
    (who,) = played.session.cast.values()
    return who, reply.text


def test_attributes_are_the_scores():
    who, _ = imported()
    assert (who.name, who.st, who.dx, who.iq, who.ht, who.will, who.per) == ("Brakka", 13, 12, 9, 11, 10, 11)
    assert (who.health, who.full_health, who.fp_now, who.basic_speed) == (15, 15, 12, 5.75)
    assert (who.fright_check, who.size_modifier, who.dodge, who.move) == (12, 1, 9, 7)
    assert who.senses == {"Vision": 13, "Taste and Smell": 9}
    assert (who.parry, who.block, who.dr) == (10, None, 0)


def test_a_sheet_with_no_name_takes_the_files_and_never_the_programs():
    assert imported(name="")[0].name == "brakka"


@pytest.mark.parametrize("penalty", [2, -2])
def test_encumbrance_comes_off_dodge_and_move(penalty):
    who, reply = imported(scores={"Encumbrance Penalty": penalty})
    assert (who.encumbrance, who.dodge, who.move) == (2, 7, 4)
    assert "medium encumbrance" in reply


def test_block_needs_a_shield_skill():
    shield = {"equipment": [trait("Buckler", modes=[mode("Bash", 12, "1d", "cr", blockscore=11)])]}
    assert "To block with Buckler, set block=11" in imported(traits=shield)[1]
    assert imported(basicdefense={"blockusing": "Shield", "blockscore": 11})[0].block == 11


def test_skills_and_spells():
    skills = [
        trait("Guns", level=14, nameext="Pistol", tl=5),
        trait("Guns", level=12, nameext="Pistol", tl=8),
        trait("Navigation", level=10, nameext="Land", tl=8),
        trait("Surgery", level=0),
    ]
    missile = {"ref": {"castingcost": "1 to 3/S", "time": "1 to 3 sec."}}
    blast = {"ref": {"castingcost": "2 to 2xMagery"}}
    spells = [
        trait(
            "Ember", level=15, modes=[mode("", 13, "~1d", "burn", rangehalfdam=25, rangemax=50)], **missile
        ),
        trait("Blast", level=14, modes=[mode("", 13, "~1d", "burn ex", rangemax=50)], **blast),
    ]
    who, reply = imported(traits={"skills": skills, "spells": spells})
    assert who.skills == {"Guns/TL5 (Pistol)": 14, "Guns/TL8 (Pistol)": 12, "Navigation (Land)": 10}
    assert "Skipped, with no level: Surgery" in reply
    assert who.spells == {"Ember": 15, "Blast": 14}
    assert who.spell_notes["Ember"] == "cost 1 to 3/S, 1 to 3 sec."
    assert [weapon.damage for weapon in who.weapons.values()] == ["1d burn/point", "1d burn ex/2 points"]


def test_a_level_is_a_number_a_name_or_nothing():
    advantages = [
        trait("Luck", 15, calcs={"cost": "15"}),
        trait("Hard to Kill", 2, calcs={"cost": "2/4"}),
        trait("Fit", 15, 2, calcs={"cost": "5/15", "levelnames": ",Very Fit"}),
        trait("Rapid Healing", 5, calcs={"cost": "5/15", "levelnames": ",Very Rapid Healing"}),
        trait("Wealth", 20, 2, calcs={"cost": "10/20", "levelnames": '[Average], Cosy, "Rich, rather"'}),
        trait("Enhanced Move", 20, 2, calcs={"levelnames": "#list(LevelName Step 0.5)"}),
    ]
    who, _ = imported(traits={"advantages": advantages})
    assert who.advantages == ["Luck", "Hard to Kill", "Very Fit", "Rapid Healing", "Wealth", "Enhanced Move"]
    assert who.trait_levels == {"Hard to Kill": 1, "Enhanced Move": 1}
    assert who.trait_modifiers == {"Wealth": "Rich, rather"}


def test_self_control_is_told_from_a_frequency():
    resist = {"name": "You resist on a roll of 9 or less", "group": "Self-Control", "shortname": "9 or less"}
    often = {"name": "Frequency: roll of 12 or less", "shortname": "12 or less"}
    disadvantages = [
        trait("Greed", -22, modifiers=[resist]),
        trait("Bully", -10, modifiers=[{"name": "12 or less"}]),
        trait("Enemy", -20, nameext="Watch", modifiers=[often], ref={"usernotes": "Since the fire"}),
        trait("Duty", -5, modifiers=[{"name": "9 or less", "group": "Duty"}]),
    ]
    who, _ = imported(traits={"disadvantages": disadvantages, "quirks": [trait("Hums", -1)]})
    assert who.disadvantages == ["Greed", "Bully", "Enemy (Watch)", "Duty", "Hums"]
    assert who.self_control == {"Greed": 9, "Bully": 12}
    assert who.trait_modifiers == {"Enemy (Watch)": "12 or less", "Duty": "9 or less"}
    assert who.trait_notes == {"Enemy (Watch)": "Since the fire"}


def test_racial_traits_count_under_their_own_names():
    twice = {"name": "Wounding Multiplier: x2", "shortname": "x2"}
    traits = {
        "templates": [trait("Bog Wight", 40, nameext="Marsh")],
        "advantages": [
            trait("Bog Wight Injury Tolerance", 20, nameext="Unliving", **RACIAL),
            trait("Bog Wight Hard to Kill", 4, 2, **RACIAL),
            trait("Hard to Kill", 2, calcs={"cost": "2/4"}),
            trait("Bog Wight Lore", 5),
        ],
        "disadvantages": [
            trait("Racial Vulnerability", -30, nameext="Crushing", modifiers=[twice], **RACIAL)
        ],
        "features": [trait("No Brain"), trait("Smells of peat")],
    }
    who, _ = imported(traits=traits)
    assert who.advantages == ["Injury Tolerance (Unliving)", "Hard to Kill", "Bog Wight Lore"]
    assert (who.tolerance, who.trait_level("Hard to Kill"), who.other_traits) == ("unliving", 3, ["No Brain"])
    assert [(one.times, one.types) for one in who.physique.vulnerabilities] == [(2, ("cr",))]


def test_reactions():
    reaction = trait(
        "Reaction",
        bonuslist="+2 from 'Charisma 2', 0 from 'Nothing'",
        conditionallist="-1 from 'Miser's Ways (Bad, +0%)' when paid, or asked, +1 from 'Fame'",
    )
    looks = [trait(name, score=-2, bonuslist="-2 from 'Appearance'") for name in ("Appealing", "Unappealing")]
    who, _ = imported(traits={"attributes": [reaction, *looks]})
    assert who.reactions == [
        "+2 from others (Charisma 2)",
        "-1 when paid, or asked (Miser's Ways)",
        "+1 from others at times (Fame)",
        "-2 from others (Appearance)",
    ]


def test_a_guns_figures():
    figures = {"acc": "4+1", "rof": 10, "rcl": 2, "shots": "30+1(3)", "bulk": -4, "parryscore": 12}
    gun = mode("", 14, "4d+2", "pi", armordivisor=2, rangehalfdam=400, rangemax=3000, **figures)
    who, _ = imported(traits={"equipment": [trait("Carbine", count=1, modes=[gun])]})
    assert who.weapons["Carbine"].model_copy(update={"details": ""}) == Weapon(
        level=14, damage="4d+2(2) pi", ranged=True, acc=4, rof=10, rcl=2, shots=31, bulk=-4, half=400
    )


def test_modes_that_are_nameless_repeated_or_no_attack():
    stab = mode("", 12, "1d", "imp", parryscore="No")
    traits = {
        "equipment": [
            trait("Spear", modes=[stab, stab, mode("", 12, "1d+1", "imp")]),
            trait("Knife", modes=[mode("Cut", 11, "1d", "cut"), mode("Thrown", 9, "1d", "imp", rangemax=9)]),
            trait("Sold axe", count=0, modes=[stab]),
            trait("Mail", modes=[{"name": ""}]),
        ],
        "advantages": [
            trait("Fog", 5, modes=[mode("", 0, "0d")]),
            trait("Stare", 10, modes=[mode("", 13, "0d", "aff", rangemax=100)]),
            trait("Burst", 10, modes=[mode("", 13, "~2d", "cr dkb ex/2", armordivisor=1)]),
        ],
        "attributes": [trait("Punch", modes=[mode("Punch", 13, "1d-1", "cr")])],
        "skills": [trait("Brawling", 2, 13, modes=[mode("Punch", 13, "1d-1", "cr", reach="C")])],
    }
    who, reply = imported(traits=traits)
    assert {name: weapon.damage for name, weapon in who.weapons.items()} == {
        "Spear": "1d imp",
        "Spear 2": "1d+1 imp",
        "Knife (Cut)": "1d cut",
        "Knife (Thrown)": "1d imp",
        "Stare": "aff",
        "Burst": "2d cr dkb ex",
        "Punch": "1d-1 cr",
    }
    assert damage_dice(who.weapons["Burst"].damage) == "2d cr"
    assert who.weapons["Spear"].parry_mark == "No"
    assert who.weapons["Knife (Thrown)"].thrown
    assert who.weapons["Punch"].details == "reach C"
    assert "Not taken as weapons, with no damage: Fog" in reply


@pytest.mark.parametrize("parry", [{"parryscore": "11F"}, {"parryscore": 11, "parry": "0F"}])
def test_the_parry_has_its_weapons_letter(parry):
    rapier = trait("Rapier", modes=[mode("", 15, "1d+1", "imp", skillusedkey="k7", **parry)])
    who, _ = imported(traits={"equipment": [rapier]}, basicdefense={"parryidkey": 7, "parryscore": 11})
    assert (who.parry, who.parry_mark) == (11, "F")
    assert (who.weapons["Rapier"].parry, who.weapons["Rapier"].parry_mark) == (11, "F")


def test_dr_is_the_higher_of_the_body_and_the_current_loadout():
    bare = body(All=0, Skin=1, Head=9, Skull=6, Torso=1, Arms=9, Left_Arm=1, Right_Arm=1, Legs=3, Eyes=0)
    worn = body(Skull="3*", Torso="12/5[note]*", Left_Arm=4, Right_Arm="1+2", Feet="thick")
    loadouts = [{"name": "Siege", "body": body(Torso=50)}, {"name": "Town", "body": worn}]
    who, reply = imported(body=bare, currentloadout="Town", loadouts={"loadout": loadouts})
    parts = ("torso", "skull", "arm", "leg", "eye", "neck", "foot")
    assert [armour_at(who, part, "cut") for part in parts] == [12, 6, 3, 3, 0, 1, 0]
    assert (armour_at(who, "torso", "cr"), who.flexible) == (5, True)
    assert "the higher was taken: skull, torso and arm" in reply
    assert "the lower was taken: arm" in reply
    assert 'Feet "thick"' in reply


def test_a_hit_table_of_its_own():
    lines = [("-", "Eye", -9), ("3-8", "Foreleg", -2), ("9", "Left Wing", -2), ("10-17", "Torso", 0)]
    who, reply = imported(
        hitlocationtable=hit_table(*lines, ("18", "Horn", -6)), body=body(Torso=2, Wings=1, Left_Foreleg=3)
    )
    assert [(row.part, row.penalty, row.low, row.high) for row in who.hit_table] == [
        ("eye", -9, 0, 0),
        ("leg", -2, 3, 8),
        ("wing", -2, 9, 9),
        ("torso", 0, 10, 17),
        ("horn", -6, 18, 18),
    ]
    assert (who.dr, armour_at(who, "wing"), armour_at(who, "leg")) == (2, 1, 3)
    assert "wounded as a torso is: horn" in reply


def test_an_update_keeps_the_wound():
    write("brakka.gca5", gca())
    played = table("import brakka.gca5", "hurt Brakka 4")
    write("brakka.gca5", gca(scores={"Hit Points": 18}, traits={"skills": [trait("Brawling", 4, 14)]}))
    assert "Brawling 13 → 14" in played.do("import update").text
    assert played.get("Brakka hp") == 14


def test_a_folder_the_picker_and_any_other_name():
    write("party/brakka.GCA5", gca())
    write("party/sora.gcs", gcs())
    write("odd.xml", gca(name="Łucja").lstrip("\ufeff").replace("\n", "\r\n"), "utf-16")
    assert table("import party odd.xml").get("cast") == ["Brakka", "Sora", "Łucja"]
    assert [choice.value for choice in path_choices("party/b")] == ["party/brakka.GCA5"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("Ver=4\n[Character]", "not XML"),
        (gca()[:900], "damaged on line"),
        (gca().replace("<gca5 ", '<!DOCTYPE gca5 [<!ENTITY a "b">]><gca5 '), "DOCTYPE"),
        ('<gca5 xmlns="gca5"><library/></gca5>', "not a GCA character"),
        ('<?xml version="1.0"?><root><character/></root>', "not a GCA character"),
        ("<gca5><character/><character/></gca5>", "2 characters"),
        ("<gca5><character><name>Ada</name></character></gca5>", "no score for ST, DX, IQ or HT"),
        (gca(scores={"DX": "nan"}), 'DX is "nan", which is no usable number. Save it again in GCA'),
        (gca(name="N" * 200), "Change it in GCA"),
        ("<gca5>" + "<a/>" * 1_000_001, "stops at 1,000,000 tags"),
    ],
    ids=range(11),
)
def test_a_faulty_sheet_is_refused_and_nothing_is_imported(text, cause):
    write("good.gca5", gca())
    write("bad.gca5", text)
    played = table()
    message = played.refused("import good.gca5 bad.gca5")
    assert message.startswith("bad.gca5: ") and cause in message
    assert played.get("cast") == []


def test_a_file_that_is_too_large_is_refused():
    with write("huge.gca5", gca()).open("r+b") as file:
        file.truncate(33 * 2**20)
    assert "larger than the limit of 32 MB" in table().refused("import huge.gca5")
