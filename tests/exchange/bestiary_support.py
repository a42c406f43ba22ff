"""Invented creatures, laid out as 5e-database's monster list is."""

import json


def mention(name):
    return {"index": name.lower(), "name": name, "url": "/api/none"}


def damage(dice, kind, **more):
    return {"damage_dice": dice, "damage_type": mention(kind.title()), **more}


def dc(value, ability, success="none"):
    return {"dc_type": mention(ability), "dc_value": value, "success_type": success}


def choice(*options):
    return {"choose": 1, "from": {"option_set_type": "options_array", "options": list(options)}}


def attack(name, bonus, hit, *damages, **more):
    desc = f"Melee Weapon Attack: {bonus:+} to hit, reach 5 ft., one target. Hit: {hit}"
    return {"name": name, "desc": desc, "attack_bonus": bonus, "damage": list(damages), **more}


def creature(name="Gobbler", **changes):
    return {
        "index": name.lower(),
        "name": name,
        "size": "Small",
        "type": "fey",
        "alignment": "hungry",
        "armor_class": [{"type": "dex", "value": 13}],
        "hit_points": 9,
        "hit_dice": "2d6",
        "hit_points_roll": "2d6+2",
        "speed": {"walk": "25 ft."},
        "strength": 7,
        "dexterity": 16,
        "constitution": 12,
        "intelligence": 6,
        "wisdom": 9,
        "charisma": 5,
        "proficiencies": [],
        "damage_resistances": [],
        "senses": {"passive_perception": 9},
        "challenge_rating": 0.125,
        "xp": 25,
        "actions": [attack("Fork", 5, "5 (1d4 + 3) piercing damage.", damage("1d4+3", "piercing"))],
        "url": "/api/none",
    } | changes


RECHARGE = {"type": "recharge on roll", "dice": "1d6", "min_value": 5}
KILN_WYRM = creature(
    "Kiln Wyrm, Old/Grey",
    hit_points=120,
    armor_class=[{"type": "natural", "value": 17}, {"type": "spell", "value": 19, "spell": mention("Glaze")}],
    proficiencies=[
        {"value": 7, "proficiency": mention("Saving Throw: CON")},
        {"value": 4, "proficiency": mention("Skill: Perception")},
    ],
    damage_resistances=["bludgeoning, piercing, and slashing from wooden weapons"],
    damage_immunities=["fire", "poison"],
    damage_vulnerabilities=["cold"],
    condition_immunities=[mention("Charmed")],
    special_abilities=[
        {"name": "Stubborn", "desc": "It may shrug\noff a curse.", "usage": {"type": "per day", "times": 2}}
    ],
    actions=[
        attack(
            "Jaws",
            8,
            "12 (2d6 + 5) piercing damage plus 2 (1d4) fire damage.",
            damage("2d6+5", "piercing"),
            damage("1d4", "fire"),
        ),
        {
            "name": "Gusts",
            "desc": "Pick one.\nCinders. All near must make a DC 15 Dexterity saving throw, taking "
            "21 (6d6) fire damage, or half as much damage if they duck.\nFumes. All near doze off.",
            "usage": RECHARGE,
            "options": choice(
                {"name": "Cinders", "dc": dc(15, "DEX", "half"), "damage": [damage("6d6", "fire")]},
                {"name": "Fumes", "dc": dc(14, "CON")},
            ),
        },
    ],
    legendary_actions=[
        {"name": "Sniff", "desc": "It sniffs.", "attack_bonus": 0},
        {"name": "Jaws (Costs 2 Actions)", "desc": "The wyrm makes one jaws attack."},
    ],
)


def bestiary(*creatures):
    return json.dumps(creatures or [creature(), KILN_WYRM], indent=1, ensure_ascii=False)
