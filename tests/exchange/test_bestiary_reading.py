"""Reading a monster list into sheets."""

import json

import pytest

from tests.exchange.bestiary_support import (
    KILN_WYRM,
    attack,
    bestiary,
    choice,
    creature,
    damage,
    dc,
    mention,
)
from tracker.core.errors import Refusal
from tracker.games.rule_files.bestiary.reader import read_bestiary
from tracker.games.rule_files.moves import read_move


def stats_of(listed):
    (sheet,) = read_bestiary(bestiary(listed))
    return {
        stat["name"]: stat.get("text", stat.get("value", stat.get("full"))) for stat in sheet.fields["stats"]
    }


def terms_of(listed):
    moves = {name: read_move(text) for name, text in stats_of(listed).items() if isinstance(text, str)}
    return {name: move.terms for name, move in moves.items() if move}


def remarks_on(listed):
    return " ".join(read_bestiary(bestiary(listed))[0].remarks)


def test_numbers_and_the_rest_of_the_block():
    (sheet,) = read_bestiary(bestiary(KILN_WYRM))
    assert (sheet.name, sheet.fields["max_hp"], sheet.remarks) == ("Kiln Wyrm, Old/Grey", 120, [])
    expected = {
        "ac": 17,
        "str": 7,
        "dex": 16,
        "con_save": 7,
        "legendary_uses": 3,
        "immune": "fire; poison",
        "vulnerable": "cold",
        "Cannot be": "charmed",
        "Stubborn uses": 2,
        "Skills": "Perception +4",
        "Challenge": "CR 1/8, 25 XP",
        "Armour": "17 (natural), or 19 (glaze)",
        "Health dice": "2d6+2",
    }
    stats = stats_of(KILN_WYRM)
    assert {name: stats[name] for name in expected} == expected
    assert "dex_save" not in stats


def test_attacks_breaths_and_legendary_actions():
    assert terms_of(KILN_WYRM) == {
        "Jaws": "+8 2d6+5 piercing + 1d4 fire",
        "Cinders (Gusts)": "DC 15 dex_save 6d6 fire, half, recharge 5",
        "Fumes (Gusts)": "DC 14 con_save, recharge 5",
        "Sniff": "costs 1 legendary",
        "Jaws (legendary)": "+8 2d6+5 piercing + 1d4 fire, costs 2 legendary",
        "Stubborn": "costs 1 stubborn uses",
    }
    stats = stats_of(KILN_WYRM)
    assert stats["Gusts"] == "Pick one."
    assert stats["Fumes (Gusts)"].endswith("; All near doze off.")
    assert stats["Stubborn"].endswith("; 2 per day. It may shrug off a curse.")


def test_a_choice_of_damage_gives_a_weapon_for_each():
    grips = choice(
        damage("1d6", "slashing", notes="One handed"), damage("1d8", "slashing", notes="Two handed")
    )
    hoe = attack("Hoe", 0, "3 (1d6) slashing damage, or more.", grips, damage("1", "acid"))
    assert terms_of(creature(actions=[hoe])) == {
        "Hoe": "+0 1d6 slashing + 1 acid",
        "Hoe (two handed)": "+0 1d8 slashing + 1 acid",
    }


@pytest.mark.parametrize(
    "venom", [[], [damage("2d8", "poison")], [damage("2d8", "poison", dc=dc(12, "CON"))]]
)
def test_damage_that_a_save_avoids_is_no_part_of_the_hit(venom):
    hit = (
        "1 piercing damage, and one must make a DC 12 Constitution saving throw, taking 9 (2d8) poison "
        "damage, or half as much damage if hardy."
    )
    barb = attack("Barb", 3, hit, damage("1", "piercing"), *venom)
    assert terms_of(creature(actions=[barb])) == {
        "Barb": "+3 1 piercing",
        "Barb (save)": "DC 12 con_save 2d8 poison, half",
    }


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        (
            "All 9 ft. from the gobbler must make a DC 11 Strength saving throw. On a failure, one takes "
            "7 (2d6) force damage. Otherwise one takes half the force damage.",
            "DC 11 str_save 2d6 force, half",
        ),
        (
            "One must make a DC 9 Wisdom saving throw or take 3 (1d6) cold damage at the start of turns.",
            "DC 9 wis_save",
        ),
        (
            "One must make a DC 9 Wisdom saving throw or freeze. Thawing, it takes 3 (1d6) cold damage.",
            "DC 9 wis_save",
        ),
        ("If struck, the gobbler must succeed on a DC 9 Constitution saving throw or burp.", None),
        ("It casts spells (spell save DC 12, +4 to hit with spell attacks).", None),
    ],
)
def test_a_save_that_only_the_text_gives(text, terms):
    assert terms_of(creature(actions=[{"name": "Trick", "desc": text}])).get("Trick") == terms


def test_the_text_overrules_the_figures_and_the_reply_says_so():
    club = attack(
        "Club", 4, "4 (1d6 + 1) bludgeoning damage plus 2 (1d4) cold damage.", damage("1d6+1", "bludgeoning")
    )
    howl = {
        "name": "Howl",
        "desc": "Make a DC 13 Wisdom saving throw, taking 7 (2d6) thunder damage, or half as much damage.",
        "dc": dc(13, "WIS", "none"),
        "damage": [damage("2d6", "thunder")],
    }
    listed = creature(actions=[club | {"attack_bonus": 9}, howl])
    assert terms_of(listed) == {
        "Club": "+4 1d6+1 bludgeoning + 1d4 cold",
        "Howl": "DC 13 wis_save 2d6 thunder, half",
    }
    assert "The text of Club and Howl was followed" in remarks_on(listed)


def test_nothing_is_dropped_in_silence():
    odd = {"name": "Odd", "desc": "x" * 5000, "attack_bonus": 2, "damage": [damage("lots", "fire")]}
    listed = creature(actions=[odd], lair_actions=[{"name": "Quake"}])
    remarks = remarks_on(listed)
    assert "The damage of Odd cannot be read" in remarks
    assert "The text of Odd was cut to 4,000" in remarks
    assert "Not read: lair_actions" in remarks


def test_reactions_slots_rests_and_namesakes():
    rest = {"type": "recharge after rest", "rest_types": ["short", "long"]}
    listed = creature(
        reactions=[{"name": "Fork", "desc": "It parries."}],
        special_abilities=[
            {"name": "Spells", "desc": "A few.", "spellcasting": {"slots": {"1": 3, "2": 0}}},
            {"name": "Up, again", "desc": "It rises.", "usage": rest},
        ],
        speed={"fly": "40 ft.", "hover": True},
        forms=[mention("Gobbler, Fed")],
    )
    stats = stats_of(listed)
    assert stats["Fork 2"] == "Reaction. It parries."
    assert (stats["Slots 1"], stats["Up again uses"]) == (3, 1)
    assert stats["Up, again"] == "costs 1 Up again uses; Recharges after a short or long rest. It rises."
    assert (stats["Speed"], stats["Other forms"]) == ("fly 40 ft., hover", "Gobbler, Fed")


def test_quoted_numbers_nulls_and_one_creature_alone():
    (sheet,) = read_bestiary(json.dumps(creature(hit_points="9", reactions=None)))
    assert sheet == read_bestiary(bestiary(creature()))[0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (bestiary()[:300], "damaged on line"),
        ("[]", "list is empty"),
        ('[{"name": "Acid Arrow", "level": 2}]', "no list of creatures"),
        (bestiary(creature(), 7), "Creature 2: it must be an object"),
        (bestiary({"name": "Imp", "hit_points": 3}), "Imp: it has no armor_class, strength"),
        (bestiary(creature(armor_class=13)), "Gobbler: armor_class must be a valid list"),
        (bestiary(creature(hit_points=10**9)), "hit_points must be 1,000,000 or less"),
        (bestiary(creature(" ")), "Creature 1: name"),
        (
            bestiary(creature(actions=[{"name": "A", "attack_bonus": "x"}])),
            "actions 1 attack_bonus must be a whole",
        ),
        (bestiary(creature(actions=[{"name": "A"}] * 101)), "actions has more than 100"),
        (bestiary(*[{}] * 1001), "stops at 1,000 creatures"),
        ("[" * 200_000, "nested too deeply"),
        ("[" + "0," * 1_000_001, "stops at 1,000,000 values"),
    ],
    ids=range(13),
)
def test_a_faulty_list_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_bestiary(text)
