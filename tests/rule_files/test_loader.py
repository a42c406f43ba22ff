"""Reading a rule file: every fault by its line, the limits, and files as people save them."""

import ast
import random
import re
import tomllib

import pytest
import tomli_w

from tracker.core.errors import Refusal
from tracker.games.rule_files.format.formulas import RuleFormula
from tracker.games.rule_files.format.loader import FaultyRules, check_rules, is_rule_file, read_rules
from tracker.games.rule_files.format.model import HostGame, Surroundings
from tracker.games.rule_files.format.wording import DiceChoice, Wording
from tracker.games.rule_files.shipped import SHIPPED, shipped_text

TOP = 'rule_file = 1\nname = "test"\ntitle = "A test"\n'


def only_hp_floor(name, value):
    if name != "hp_floor":
        raise Refusal("There is no such setting.")


AROUND = Surroundings({"gurps": HostGame(["will", "fp"], ["fp"], ["fright"])}, ["alias"], only_hp_floor)


def faults(text):
    with pytest.raises(FaultyRules) as refused:
        check_rules(text, "x.toml", AROUND)
    return refused.value.faults


def action(*lines):
    return "[actions.go]\n" + "\n".join(lines)


def rule(*lines):
    return "[stats]\nnerve = 1\n[[rules]]\n" + "\n".join(lines)


def table(rows, dice="1d6"):
    return f'[tables.t]\ndice = "{dice}"\n[tables.t.rows]\n' + "\n".join(f'"{row}" = "x"' for row in rows)


# In each, the fault is on the last line.
FAULTS = [
    ("[stat]", "Did you mean stats?"),
    ("stats = 3", "must be a table"),
    ('for = "grups"', "Did you mean gurps?"),
    ('NAME = "again"', '"name" is given twice'),
    ("[stats]\nnerve = 1\nedge = 'nerv + 1'", 'no number called "nerv". Did you mean nerve?'),
    ("[stats]\nnerve = 1\nNerve = 2", "given twice"),
    ("[stats]\nnerve = 1.5", 'cannot hold "1.5"'),
    ("[stats]\nnerve = [1]", "must be a number, or a formula"),
    ("[stats]\nnerve = 2020-01-01", "must be a number, or a formula"),
    ("[stats]\nnerve = 'nerve + 1'", "depends on itself"),
    ("[stats]\n'Hit Dice' = 1", "Try hit_dice."),
    ("[stats]\ntotal = 1", "already means something"),
    ("[stats]\nalias = 1", "already means something"),
    ("[stats]\nx = 'total'", "only in an action's outcomes"),
    ("[stats]\nx = 'count(6)'", '"count" is known only'),
    ("[stats]\nx = 'target.hp'", "target = true"),
    ("[stats]\nx = 1\n[conditions.x]", 'already a stat called "x"'),
    ("for = 'gurps'\n[stats]\nwill = 1", 'already has "will"'),
    ("for = 'gurps'\n[stats]\nx = 'wil'", "Did you mean will?"),
    ("[gauges.x]", "size: This is needed"),
    ("[gauges]\nx = 3", "must be a table"),
    ("[gauges.x]\nsize = 0", "1 or more"),
    ("[gauges.x]\nsize = 3\nstart = 4", "from 0 to its size"),
    ("[gauges.x]\nsize = 3\nrefil = 'scene'", "Did you mean refill?"),
    ("[gauges.x]\nsize = 3\nrefill = 'week'", "Choose from turn, round, scene, session, break or day."),
    ("[gauges.x]\nof = 'table'\nsize = 'hp'", "cannot read a character's hp"),
    ("[gauges.x]\nof = 'table'\nsize = 3\nseen = 'owner'", "no owner"),
    ("[conditions.x]\nlevels = 0", "from 1 to 100"),
    ('[conditions.x]\ntext = "\\u001b[2J"', "control character"),
    (action("dice = '2x'"), "not a number or dice"),
    (action("dice = '2d6 cut'"), "no damage type"),
    (action("dice = '2000d6'"), "more than 1,000 dice"),
    (action("dice = '{hp}q6'"), "is not dice"),
    (action("dice = '{name}d6'"), "cannot hold a character's name"),
    (action("dice = ['1d6', '1d8']"), "hide those after them"),
    (action("bonus = 'total'"), "only in an action's outcomes"),
    (action("bonus = 'weapon'"), "names as its attack"),
    (action("advantage = true"), "Give the action dice"),
    (action("target = 'perhaps'"), "neither true nor false"),
    (action("ask = { roll = 1 }"), "already means something"),
    (action("ask = { push = 'much' }"), "not a whole number"),
    (action("cost = { hp = 1 }"), '"hp" is not one'),
    (action("like = 'go'"), "one above it"),
    (action("like = 'goo'"), "Did you mean go?"),
    (action("outcomes = [{ when = 1 }]"), "name: This is needed"),
    (action("outcomes = [{ name = 'a' }, { name = 'b' }]"), "hides those after it"),
    (action("outcomes = [{ name = 'a', damage = 1 }]"), "Only a weapon's attack"),
    (action("outcomes = [{ name = 'a', say = '{target}' }]"), "target = true"),
    (rule("say = 'x'", "on = 'turn_stat'"), "Did you mean turn_start"),
    (rule("say = 'x'", "on = 'check:fright'"), 'for = "gurps"'),
    ("for = 'gurps'\n" + rule("say = 'x'", "on = 'check:frigt'"), "Did you mean fright?"),
    ("for = 'gurps'\n" + rule("on = 'fp'", "add = { will = 1 }"), "cannot change it"),
    (rule("on = 'nerve'", "say = 'x'", "when = 'amount'"), '"amount" is known'),
    (rule("on = 'damage'", "set = { pc = true }"), "cannot change it"),
    (rule("on = 'damage'", "add = { nerv = 1 }"), "Did you mean nerve?"),
    (rule("on = 'damage'", "due = { steady = 10 }"), "Declare it under [actions.steady]"),
    (rule("on = 'damage'", "roll = 'weather'"), 'no table called "weather"'),
    (rule("on = 'damage'", "tell = '{name'"), "no partner"),
    ("[terms]\nx = 1\n[[rules]]\non = 'x'\nset = { x = 2 }", "always worked out"),
    ("rules = [{ on = 'damage' }]", "does nothing"),
    (table(["1-3", "3-6"]), "also for 3."),
    (table(["1+", "5+"]), "also for 5 and up."),
    (table(["1-2", "5-6"]), "No row is for 3 to 4."),
    (table(["2-6"]), "No row is for 1."),
    (table(["1-3", "4"]), 'No row is for 5 to 6, which 1d6 can roll. Add one, or write "4+".'),
    (table(["1-6", "9+"]), "No row is for 7 to 8."),
    (table(["6-1"]), 'Write it "1-6"'),
    (table(["one"]), "a number or a range"),
    (table([]), "needs a row"),
    ("[damage]\ntypes = ['fire', 'Fire']", "given twice"),
    ("[damage]\nattack = 'hit'", 'no action called "hit"'),
    ("[initiative]\nties = ['sped']", 'no number called "sped"'),
    ("[settings]\nflor = true", "no such setting"),
    ("[stats]\nx = nerve + 1", "not valid TOML"),
]


@pytest.mark.parametrize(("body", "cause"), FAULTS, ids=[cause for _, cause in FAULTS])
def test_a_fault_is_reported_once_by_its_line_and_cause(body, cause):
    text = (TOP + body).rstrip()
    (fault,) = faults(text)
    assert fault.startswith(f"x.toml, line {len(text.splitlines())}: ") and cause in fault


def test_every_fault_is_reported_in_the_order_of_the_file():
    body = (
        "[actions.go]\ndice = 'x'\n[actions.run]\nlike = 'go'\n[stats]\na = 'b'\nb = 'c'\nc = 'a'\nd = 'zzz'"
    )
    found = faults(TOP + body)
    assert [re.search(r"line (\d+)", fault)[1] for fault in found] == ["5", "9", "12"]
    assert "a, b and c depend on each other" in found[1]


def test_what_is_required():
    assert [fault.split(": ")[1] for fault in faults("")] == ["rule_file", "name", "title"]
    assert "newer Table Tracker" in faults("rule_file = 2\nnovelty = 1")[0]
    assert "one word" in faults(TOP.replace('"test"', '"a,b"'))[0]
    assert "already means something" in faults(TOP.replace('"test"', '"GURPS"'))[0]


def chain(length):
    nested = "max(1, " * 19 + "s{}" + ")" * 19
    return "[stats]\ns0 = 1\n" + "".join(f"s{n + 1} = '{nested.format(n)}'\n" for n in range(length))


def many_copies():
    outcomes = ", ".join(["{ name = 'a', when = 'hp > 1', say = 'x' }"] * 20)
    return f"[actions.a]\noutcomes = [{outcomes}]\n" + "".join(
        f"[actions.a{n}]\nlike = 'a'\n" for n in range(99)
    )


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("#" * 100_000, "stops at 100,000 characters"),
        ("[stats]\n" + "".join(f"s{n} = 1\n" for n in range(101)), "stops at 100"),
        (chain(11), "At most 10 formulas"),
        (many_copies(), "stops at 2,000 formulas"),
        ("x = " + "[" * 5000, "nest at most"),
        ("x = " + "9" * 5000, "stops at 1,000 characters"),
        ("[stats]\n" + "x" * 33 + " = 1", "stops at 32"),
        (table(range(1, 202), "1d200"), "stops at 200"),
        ("".join(f"[actions.a{n}]\nx = 1\ny = 1\n" for n in range(100)), "There are more problems"),
    ],
    ids=lambda value: value[:24],
)
def test_the_limits(body, cause):
    assert any(cause in fault for fault in faults(TOP + body))


@pytest.mark.parametrize("fault", ["x = " + "[" * 40, "x." * 40 + "x = 1", "x = " + "9" * 1001])
def test_what_is_too_deep_or_too_long_to_parse_is_reported_by_its_line(fault):
    (found,) = faults(TOP + 'credit = """[[\n\n"""\n' + fault + "\ny = 1\n")
    assert ", line 7: " in found


@pytest.mark.parametrize(
    ("slip", "fix"),
    [
        ("credit = “Ours”", "curly quotes"),
        ("```", "Take out the lines of ```"),
        ('credit = "“Ours”" too', "Mend it here"),
    ],
)
def test_a_slip_that_an_editor_or_a_copy_made_is_named(slip, fix):
    (found,) = faults(TOP + slip)
    assert "line 4" in found and fix in found


def test_a_permanent_gauge_has_no_refill():
    (found,) = faults(TOP + '[gauges.scars]\nsize = 3\npermanent = true\nrefill = "scene"')
    assert "line 7" in found and "never refilled" in found


def test_the_deepest_file_that_is_allowed_can_be_worked_out():
    stats = read_rules(TOP + chain(10)).stats

    def read(name):
        return stats[name].formula.value(read)

    assert read("s10") == 1


def test_the_rows_of_a_table():
    rows = '{ "96-00" = "top", "-3 – 4" = "low", 5-95 = "middle", "-4-" = "bottom" }'
    results = read_rules(TOP + f'[tables.t]\ndice = "d%"\nrows = {rows}').tables["t"]
    texts = [results.text_for(total) for total in (-50, -4, -3, 4, 5, 95, 96, 100, 140)]
    assert texts == ["bottom", "bottom", "low", "low", "middle", "middle", "top", "top", "top"]


def test_a_table_may_skip_what_its_dice_skip():
    assert read_rules(TOP + table([f"{ten}1-{ten}6" for ten in range(1, 7)], "1d6x10+1d6")).tables


def test_an_action_takes_what_it_leaves_out_from_the_one_that_it_is_like():
    body = action(
        "title = 'Go on'", "dice = '2d6'", "bonus = 1", "[actions.run_off]", "like = 'go'", "bonus = 2"
    )
    run = read_rules(TOP + body).actions["run_off"]
    assert (run.title, str(run.dice.chosen(int)), run.bonus.constant) == ("Run off", "2d6", 2)


@pytest.mark.parametrize("dice", ["{hp}d6kh3", "{hp}d{hp}dl{hp}", "1d20+{hp}", "d%/{hp}", "{1 + 1}D6"])
def test_dice_may_have_a_gap_for_any_number(dice):
    assert read_rules(TOP + action(f"dice = '{dice}'")).actions["go"].dice


def test_choices_of_which_none_holds_are_refused_by_name():
    body = action("dice = [{ when = 'hp', dice = '{hp}d6' }]", "outcomes = [{ name = 'a', when = 'hp' }]")
    go = read_rules(TOP + body).actions["go"]
    with pytest.raises(Refusal, match="None of the outcomes of go"):
        go.outcome(lambda name: 0)
    with pytest.raises(Refusal, match=r"None of the choices of dice holds \(actions > go"):
        go.dice.chosen(lambda name: 0)
    with pytest.raises(Refusal, match=r"actions > go.*comes to 5000d6.*more than 1,000 dice"):
        go.dice.chosen(lambda name: 5000)


@pytest.mark.parametrize(
    ("lines", "of_table"),
    [
        ("on = 'alarm'\nset = { alarm = 'excess' }", True),
        ("on = 'round_start'\nsay = 'Alarm {alarm}'", True),
        ("on = 'round_start'\nsay = '{name}'", False),
        ("on = 'round_start'\nwhen = 'pc'\nadd = { alarm = 1 }", False),
        ("on = 'turn_start'\nadd = { alarm = 1 }", False),
        ("on = 'alarm'\nhurt = 1", False),
    ],
)
def test_a_rule_that_touches_no_character_is_the_tables(lines, of_table):
    text = TOP + "[gauges.alarm]\nof = 'table'\nsize = 4\n[[rules]]\n" + lines
    assert read_rules(text).rules[0].of_table is of_table


def test_a_house_rule_says_what_it_borrows():
    text = TOP + "for = 'GURPS'\n" + rule("on = 'Check: Fright'", "add = { fp = '-will - nerve - margin' }")
    for rules in (read_rules(text), check_rules(text, "x.toml", AROUND)):
        assert (rules.for_game, rules.borrowed, rules.rules[0].on) == (
            "gurps",
            {"fp", "will"},
            "check:fright",
        )


def test_a_games_name_keeps_its_hyphens():
    assert read_rules(TOP + "for = 'Our-Game_2'").for_game == "our-game_2"


def test_a_rule_file_is_told_from_a_save():
    assert is_rule_file("\ufeff# Ours\r\nRule_File = 1\r\nbroken [")
    assert is_rule_file('name = "x"\nrule_file = 1\nbroken [')
    assert is_rule_file('name = "x"\n[stats]')
    assert not is_rule_file(f"format = 2\n[[rule_files.kept]]\ntext = '''\n{TOP}'''")
    assert not is_rule_file("format = 2\n[rules]\nbroken [")


def meaning(part):
    """All that a model says, without how it was spelt or where."""
    if isinstance(part, RuleFormula):
        return ast.dump(part.tree)
    if isinstance(part, Wording):
        return meaning(part.pieces)
    if isinstance(part, DiceChoice):
        return meaning(part[:2])
    if isinstance(part, dict):
        return {name: meaning(inner) for name, inner in part.items()}
    if isinstance(part, tuple):
        return [meaning(inner) for inner in (part[:-1] if hasattr(part, "place") else part)]
    return part.lower() if isinstance(part, str) else part


def respelt(value, key, scalar):
    if isinstance(value, dict):
        return {key(name): respelt(inner, key, scalar) for name, inner in value.items()}
    if isinstance(value, list):
        return [respelt(inner, key, scalar) for inner in value]
    return scalar(value)


@pytest.mark.parametrize("name", SHIPPED)
def test_a_file_as_people_save_it_reads_like_a_clean_one(name):
    clean = shipped_text(name)
    document = tomllib.loads(clean)
    for text in (
        "\ufeff" + clean.replace("\n", "\r\n"),
        clean.replace("\n", "\r"),
        tomli_w.dumps(respelt(document, str.upper, lambda value: str(value).upper())),
        tomli_w.dumps(respelt(document, str.title, lambda value: f" {value} ")),
    ):
        assert meaning(check_rules(text, "x.toml", AROUND)) == meaning(read_rules(clean))


def test_a_file_with_any_values_in_any_places_is_read_or_refused():
    strays = [
        0,
        -1,
        10**9,
        1.5,
        float("nan"),
        True,
        "",
        " ",
        "hp",
        "1d6",
        "{",
        "{hp}",
        "x" * 600,
        "\0",
        "1//0",
    ]
    strays += [[], {}, [[]], [1, "a"], {"a": {}}, [{}], {"": 1}, {"target": {"hp": 1}}, "check:", "attack"]
    documents = [tomllib.loads(shipped_text(name)) for name in ("blades", "fate")]
    documents.append(tomllib.loads(TOP + "for = 'gurps'\n" + table(["1-3", "4+"])))
    fifth = tomllib.loads(shipped_text("5e"))
    documents.append(tomllib.loads(TOP) | {key: fifth[key] for key in ("damage", "initiative", "settings")})
    dice = random.Random(1)

    def spoilt(value):
        if not value or not isinstance(value, dict | list) or dice.random() < 0.15:
            return dice.choice(strays)
        copy = value.copy()
        place = dice.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
        copy[place] = spoilt(copy[place])
        return copy

    sound = 0
    for _ in range(500):
        document = spoilt(dice.choice(documents))
        text = tomli_w.dumps(document) if isinstance(document, dict) else str(document)
        if dice.random() < 0.2:
            cut = dice.randrange(len(text) + 1)
            text = text[:cut] + dice.choice("\"'[]{}=.\n\\") + text[cut + 1 :]
        is_rule_file(text)
        try:
            sound += bool(check_rules(text, "x.toml", dice.choice([AROUND, None])))
        except FaultyRules as refusal:
            assert refusal.faults and all(fault.isprintable() for fault in refusal.faults)
    assert 10 < sound < 400
