import json
import random
from contextlib import suppress

import pytest

from tests.exchange.support import gcs, sheets, table, write
from tracker.core.errors import Refusal
from tracker.games.gurps.fight.wounding import HUMANOID

VERSIONS = [2, 3, 4, 5]


def weapon(version, usage, level, damage, ranged=False, calc=None, **fields):
    kind = {"id": "W1" if ranged else "w1"}
    if version < 5:
        kind = {"type": "ranged_weapon" if ranged else "melee_weapon"}
    return kind | fields | {"usage": usage, "calc": {"level": level, "damage": damage} | (calc or {})}


def gear(name, weight="0 lb", *weapons, **fields):
    row = {"description": name, "quantity": 1, "equipped": True, "calc": {"extended_weight": weight}}
    return row | {"weapons": list(weapons)} | fields


def location(part, rolls, dr, penalty=0, name=None):
    row = {"id": part, "table_name": name or part.title(), "hit_penalty": penalty}
    return row | {"calc": {"roll_range": rolls, "dr": dr}}


def humanoid(**armour):
    return [
        location(row.part, f"{row.low}-{row.high}" if row.low else "-", armour.get(row.part, {}), row.penalty)
        for row in reversed(HUMANOID)
    ]


def fighter(version=5, hp=12, fp=11, locations=None, **changes):
    values = {"st": 10, "ht": 10, "per": 11, "basic_speed": 6.25, "basic_move": 7, "fright_check": 14}
    values |= {"vision": 13, "hearing": 11, "taste_smell": 9}
    armour = {"torso": {"all": 4, "crushing": -2}, "arm": {"all": 1, "piercing and cutting": 2}}
    body = {"roll": "3d", "locations": locations or humanoid(skull={"all": 2}, **armour)}
    reaction = {"type": "reaction_bonus", "amount": 1, "situation": "from @Who@", "per_level": True}
    looks = [
        {"name": name, "features": [{"type": "reaction_bonus", "amount": amount, "situation": "from all"}]}
        for name, amount in (("Ugly", -2), ("Hideous", -4))
    ]
    looks[1]["disabled"] = True
    traits = [
        {"name": "Hard to Kill", "levels": "2" if version == 2 else 2, "calc": {"points": 4}},
        {
            "name": "Fame",
            "levels": 3,
            "features": [reaction],
            "replacements": {"Who": "sailors"},
            "calc": {"points": 5},
        },
        {"name": "Looks", "modifiers": looks, "calc": {"points": -8}},
        {
            "name": "Greed",
            "cr": 9,
            "local_notes" if version == 5 else "notes": "Gold;\nnot gems",
            "calc": {"points": -22},
        },
        {
            "name": "Injury Tolerance",
            "modifiers": [{"name": "Diffuse", "disabled": True}, {"name": "Unliving"}],
            "calc": {"points": 20},
        },
        {"name": "Claws", "disabled": True, "weapons": [weapon(version, "Slash", 19, "1d cut")]},
        {"name": "Glare", "weapons": [weapon(version, "Look", 0, "Blinds", ranged=True)]},
    ]
    axe = weapon(version, "Swung", 13, "2d+1(2) cut", reach="1", parry="0U", calc={"parry": "10U"})
    thrown = weapon(
        version, "Thrown", 11, "1d+2 cut", True, {"range": "10/15"}, range="x1/x1.5", accuracy="2"
    )
    bash = weapon(version, "Bash", 12, "1d cr", calc={"parry": "No", "block": "9"})
    unused = weapon(version, "Swung", 18, "3d cut", calc={"parry": "15"})
    document = {
        "attributes": [
            *({"attr_id": key, "calc": {"value": value}} for key, value in values.items()),
            {"attr_id": "hp", "calc": {"value": 12, "current": hp}},
            {"attr_id": "fp", "calc": {"value": 11, "current": fp}},
        ],
        "settings": {"hit_locations" if version == 2 else "body_type": body},
        "calc": {"basic_lift": "20 lb", "dodge_bonus": 1, "dodge": [10, 9, 8, 7, 6], "move": [7, 5, 4, 2, 1]},
        "advantages" if version < 4 else "traits": traits,
        "equipment": [
            gear("Axe", "4 lb", axe, thrown, unused | {"hide": True}),
            gear("Pack", "6 lb", children=[gear("Shield", "5 lb", bash)]),
            gear("Stowed", "0 lb", unused, equipped=False),
            gear("Sold", "0 lb", unused, quantity=0),
        ],
        "other_equipment": [gear("At home", "90 lb", unused)],
        "spells": [
            {"name": "Light", "casting_cost": "1", "casting_time": "1 sec", "calc": {"level": 14}},
            {"name": "Unlearnt"},
            {"id": "P1", "name": "None yet"} | ({} if version == 5 else {"type": "spell_container"}),
        ],
    }
    return gcs(version, **document | changes)


def imported(text):
    write("sora.gcs", text)
    played = table()
    return played, played.do("import sora.gcs").text


@pytest.mark.parametrize("version", VERSIONS)
def test_every_version_gives_what_a_fight_needs(version):
    played, reply = imported(fighter(version))
    assert "4 weapons, 1 spell, unliving. Skipped, with no level: Surgery and Unlearnt." in reply
    who = played.session.cast["sora"]
    assert (who.max_fp, who.fp, who.dodge, who.move, who.parry, who.block) == (11, None, 10, 7, 10, 9)
    assert (who.fright_check, who.senses) == (14, {"Vision": 13, "Taste and Smell": 9})
    assert {name: tuple(one.model_dump().values())[:4] for name, one in who.weapons.items()} == {
        "Axe (Swung)": (13, "2d+1(2) cut", False, "reach 1"),
        "Axe (Thrown)": (11, "1d+2 cut", True, "range 10/15"),
        "Shield": (12, "1d cr", False, "block 9"),
        "Glare": (None, "Blinds", True, ""),
    }
    assert (who.advantages, who.disadvantages) == (
        ["Hard to Kill", "Fame", "Injury Tolerance"],
        ["Looks", "Greed"],
    )
    assert (who.trait_levels, who.self_control) == ({"Hard to Kill": 2, "Fame": 3}, {"Greed": 9})
    assert who.trait_notes == {"Greed": "Gold; not gems"}
    assert who.reactions == ["+3 from sailors (Fame)", "-2 from all (Looks)"]
    assert (who.spells, who.spell_notes) == ({"Light": 14}, {"Light": "cost 1, 1 sec"})
    assert (who.hit_table, who.tolerance, who.standing) == ([], "unliving", 0)
    places = [
        "dr",
        "dr.torso.cr",
        "dr.torso.cut",
        "dr.skull",
        "dr.face",
        "dr.arm",
        "dr.arm.pi+",
        "dr.arm.cut",
    ]
    assert [played.get(f"Sora {place}") for place in places] == [4, 2, 4, 2, 0, 1, 3, 3]


@pytest.mark.parametrize(
    ("load", "dodge", "move"),
    [("20 lb", 10, 7), ("20.25 lb", 9, 5), ("30 kg", 8, 4), ("120 lb", 7, 2), ("1,200 lb", 6, 1)],
)
@pytest.mark.parametrize("halved", [{}, {"hp": 3}, {"fp": 2}])
def test_dodge_and_move_allow_for_the_load_but_not_for_wounds(load, dodge, move, halved):
    changes = {"equipment": [gear("Sack", load, equipped=False)]} | halved
    if halved:
        lift = "5 lb" if "fp" in halved else "20 lb"
        changes["calc"] = {
            "basic_lift": lift,
            "dodge_bonus": 1,
            "dodge": [5, 4, 3, 2, 1],
            "move": [4, 3, 2, 1, 1],
        }
    played, reply = imported(fighter(**changes))
    assert (played.get("Sora dodge"), played.get("Sora move")) == (dodge, move)
    assert played.get("Sora fp") == halved.get("fp", 11)
    assert ("encumbrance" in reply) == (dodge < 10)


def test_an_early_sheet_with_few_computed_values_is_worked_out():
    quick = {"name": "Quick", "features": [{"type": "attribute_bonus", "attribute": "dodge", "amount": 2}]}
    rocks = {"description": "Rock", "quantity": 3, "weight": "10 lb"}
    body = [location("skull", "-", 3)]
    played, _ = imported(fighter(2, calc=None, advantages=[quick], equipment=[rocks], locations=body))
    assert [played.get(f"Sora {field}") for field in ("dodge", "move", "dr", "dr.skull")] == [10, 5, 3, 3]


def test_another_body_keeps_its_own_table_and_says_what_it_cannot_hold():
    body = [
        location("shell", "3-12", {"all": 6, "fire": 4}),
        location("wing", "13-15", {"all": 3}, -2, "Left Wing"),
        location("wing", "16-18", {"all": 1}, -2, "Right Wing"),
    ]
    played, reply = imported(fighter(locations=body))
    assert "the lower was taken: wing" in reply and "DR against fire was left out" in reply
    assert (
        played.get("Sora hit_table")
        == "Shell=shell 0 3-12; Left Wing=wing -2 13-15; Right Wing=wing -2 16-18"
    )
    assert played.do("hurt Sora 8 cr").value == 2
    assert "left wing" in played.do("hurt Sora 3 cr at=14").text


def test_weapons_of_one_name_are_told_apart_and_twins_are_one():
    knives = [gear("Knife", "1 lb", weapon(5, "", level, "1d imp")) for level in (12, 12, 10)]
    played, _ = imported(fighter(equipment=knives, traits=[]))
    assert {name: one["level"] for name, one in played.get("Sora weapons").items()} == {
        "Knife": 12,
        "Knife 2": 10,
    }


def test_a_tech_level_and_an_optional_specialty_tell_skills_apart():
    skills = [
        {"name": "Guns", "specialization": "Rifle", "tech_level": "5", "calc": {"level": 12}},
        {"name": "Guns", "specialization": "Rifle", "tech_level": "8", "calc": {"level": 10}},
        {"name": "Physics", "optional_specialization": "Optics", "tech_level": "8", "calc": {"level": 13}},
    ]
    played, _ = imported(gcs(skills=skills))
    assert played.get("Sora skills") == {
        "Guns/TL5 (Rifle)": 12,
        "Guns/TL8 (Rifle)": 10,
        "Physics (Optics)": 13,
    }


def test_a_quirk_as_long_as_a_sentence_keeps_its_note():
    played, _ = imported(
        gcs(traits=[{"name": "Hums " * 40, "local_notes": "Off key", "calc": {"points": -1}}])
    )
    assert list(played.get("Sora trait_notes").values()) == ["Off key"]


def test_a_fighter_with_any_value_swapped_is_taken_or_refused():
    rng, taken = random.Random(2), 0
    odd = [None, True, -1, 1e999, 10**400, "", "x" * 200, "\x1b[2J", "\ud800", [], [3], {}, {"calc": 1}]
    for _ in range(300):
        holder = document = json.loads(fighter(rng.choice([2, 5]), hp=rng.choice([1, 12])))
        key = rng.choice(["attributes", "settings", "calc", "equipment", "spells", "version"])
        key = next(name for name in ("traits", "advantages") if name in document) if key == "version" else key
        while holder[key] and isinstance(holder[key], dict | list) and rng.random() < 0.9:
            holder = holder[key]
            key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        holder[key] = rng.choice(odd)
        write("odd.gcs", json.dumps(document))
        with suppress(Refusal):
            taken += len(table("import odd.gcs").session.cast)
    assert 100 < taken < 300


def trait(name, points, *modifiers, **fields):
    rows = [{"name": one} if isinstance(one, str) else one for one in modifiers]
    return {"name": name, "modifiers": rows, "calc": {"points": points}} | fields


@pytest.mark.parametrize(
    ("traits", "blow", "injury"),
    [
        ([trait("Homogenous", 40)], "10 imp", 5),
        ([trait("Unliving", 0)], "9 pi", 3),
        (
            [trait("Injury Tolerance", 5, "No Vitals", {"name": "Diffuse", "disabled": True})],
            "3 imp at=vitals",
            6,
        ),
        ([trait("Injury Tolerance", 75, {"name": "Damage Reduction", "levels": 3})], "9 cr", 3),
        ([trait("Injury Tolerance (Damage Reduction)", 50, levels=2)] * 2, "8 cr", 4),
        (
            [trait("Vulnerability", -30, "@Attack@", "Wounding x3", replacements={"Attack": "Crushing"})],
            "2 cr",
            6,
        ),
        ([trait("Vulnerability", 0, "Crushing", "Wounding x2")], "2 cr", 4),
        (
            [
                trait("Vulnerability", -9, "Silver", "Wounding x4"),
                trait("Vulnerability", -9, "Burning", "x2"),
            ],
            "2 burn",
            4,
        ),
    ],
)
def test_a_trait_counts_with_its_enabled_modifiers_whatever_it_costs(traits, blow, injury):
    played, _ = imported(fighter(traits=traits))
    assert played.do(f"hurt Sora {blow} dr=0").value == injury


def test_modifiers_are_kept_beside_the_lists_of_traits():
    traits = [trait("Vulnerability", -30, "Silver", "Wounding x2"), trait("Fit", 0), trait("Fur", 0, "Red")]
    played, _ = imported(fighter(traits=traits))
    assert (played.get("Sora disadvantages"), played.get("Sora other_traits")) == (["Vulnerability"], ["Fit"])
    assert played.get("Sora trait_modifiers") == {"Vulnerability": "Silver, Wounding x2"}


def test_size_load_and_the_kind_of_parry_are_taken():
    bonus = {"type": "attribute_bonus", "attribute": "sm", "amount": 1, "per_level": True}
    document = json.loads(fighter(hp=3, traits=[trait("Large", 0, levels=2, features=[bonus])]))
    document["profile"]["SM"] = 1
    document["equipment"].append(gear("Sack", "45 lb"))
    played, _ = imported(json.dumps(document))
    fields = ("size_modifier", "encumbrance", "dodge", "parry_mark")
    assert [played.get(f"Sora {field}") for field in fields] == [3, 2, 8, "U"]
    assert "= 3, rolled" in played.do("check Sora dodge roll=9").text


def test_a_part_with_no_rules_is_named():
    _, reply = imported(fighter(locations=[location("shell", "3-12", {}), location("wing", "13-18", {})]))
    assert "as a torso is: shell." in reply


def test_a_roster_takes_traits_and_numbers_as_sheets_print_them_and_gives_them_back():
    rows = 'Ada,12,20,11U,4/2,7/12,+1,"Fit, Vulnerability (Crushing, x2)"\nBo,11,9,No,3,10,,'
    write("foes.csv", f"Name,DX,HP,Parry,DR,FP,SM,Disads\n{rows}")
    played = table()
    assert "DR 4/2 is 2 against crushing" in played.do("import foes.csv").text
    played.do("export out.csv")
    typed = table(
        "add Ada dx=12 hp=20 parry=11U dr=4/2 fp=7/12 size_modifier=1",
        'set Ada disadvantages="Fit; Vulnerability (Crushing, x2)"',
        "add Bo dx=11 hp=9 parry=No dr=3 max_fp=10",
    )
    assert sheets(played) == sheets(typed) == sheets(table("import out.csv"))
    assert played.do("hurt Ada 5 cr").value == 6


def layer(name, note="", place="torso", version=5, **fields):
    if version == 5:
        return gear(name, local_notes=note, features=[{"type": "dr_bonus", "locations": [place]}], **fields)
    return gear(name, notes=note, features=[{"type": "dr_bonus", "location": place}], **fields)


def hide(*modifiers):
    bonus = {"type": "dr_bonus", "locations": ["all"], "amount": 1}
    return {"name": "Damage Resistance", "features": [bonus], "modifiers": list(modifiers)}


MAIL = layer("Mail", "Flexible, concealable")


@pytest.mark.parametrize("version", VERSIONS)
def test_armour_whose_note_says_flexible_lets_blunt_trauma_through(version):
    mail = layer("Mail", "Holdout: -3; Flexible", version=version)
    played, _ = imported(fighter(version, locations=humanoid(torso={"all": 12}), equipment=[mail]))
    assert played.do("hurt Sora 10 cr").value == 2


@pytest.mark.parametrize(
    ("equipment", "traits", "is_flexible"),
    [
        ([MAIL, layer("Helm", place="skull")], [], True),
        ([MAIL, layer("Plate", equipped=False)], [], True),
        ([MAIL], [hide({"name": "Tough Skin"})], True),
        ([MAIL], [hide({"name": "Tough Skin", "disabled": True})], False),
        ([MAIL, layer("Plate")], [], False),
        ([MAIL | {"equipped": False}], [], False),
        ([layer("Shoes", "Flexible", place="foot")], [], False),
        ([layer("Plate", "Not flexible; inflexible")], [], False),
    ],
)
def test_armour_is_flexible_only_if_every_layer_on_the_torso_is(equipment, traits, is_flexible):
    played, _ = imported(fighter(equipment=equipment, traits=traits))
    assert played.get("Sora flexible") is is_flexible


def test_an_update_keeps_flexible_where_the_gm_has_set_it():
    played, _ = imported(fighter(equipment=[layer("Leather")]))
    played.do("set Sora flexible=true", "import update")
    assert played.get("Sora flexible") is True
