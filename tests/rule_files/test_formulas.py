"""What a formula, and text with gaps, may hold and what they come to."""

import random

import pytest

from tracker.core.errors import Refusal
from tracker.games.rule_files.format.formulas import parse_formula
from tracker.games.rule_files.format.wording import parse_wording

NUMBERS = {"nerve": 3, "zero": 0, "def": 7, "target.ac": 15, "target.class": 2, "stärke": 4}
FACES = [6, 6, 1]


def value(text):
    return parse_formula(text, "stats > edge").value(NUMBERS.__getitem__, FACES.count)


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("1 + 2 * nerve", 7),
        ("(nerve - 10) // 2", -4),
        ("-nerve + +1", -2),
        ("1 < nerve <= 3", 1),
        ("nerve != 3", 0),
        ("not zero and nerve > 2", 1),
        ("zero or 10", 10),
        ("1 if zero else 2 if nerve else 3", 2),
        ("min(nerve, 2) + max(1, 2, nerve) + abs(-5)", 10),
        ("count(6) + count(nerve - 2)", 3),
        ("target.ac - def - target.class", 6),
        ("MAX(Nerve, Target.AC) IF True AND NOT FALSE ELSE 0", 15),
        ("2 × STÄRKE − 1 ≥ 007", 1),
        ("nerve +\n  1", 4),
        ("1000000 * 1000000 * nerve", 1_000_000),
        ("-1000000 * 1000000", -1_000_000),
        ("0 if zero == 0 else 1 // zero", 0),
    ],
)
def test_what_a_formula_comes_to(text, result):
    assert value(text) == result and type(value(text)) is int


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("9**9", "Multiply instead"),
        ("1000001", "stop at 1,000,000"),
        ("nerve / 2", "Write //"),
        ("nerve = 2", "Write =="),
        ("nerve % 2", "remainder"),
        ("1.5", 'cannot hold "1.5"'),
        ("1e9", "cannot hold"),
        ("0xff", "cannot hold"),
        ("1 << 99", "not a formula"),
        ("2d6 + 1", "cannot roll 2d6"),
        ("'a' * 1000", "cannot hold"),
        ("[1] * 1000", "cannot hold"),
        ("(1, 2) * 1000", "not a formula"),
        ("()", "not a formula"),
        ("max(*nerve, 1)", "not a formula"),
        ("max(1, 2)(3)", "not a formula"),
        ("target.max(1, 2)", "not a formula"),
        ("nerve.real", "cannot hold"),
        ("target.__class__", "cannot hold"),
        ("__import__(nerve)", "cannot hold"),
        ("open(nerve)", 'no function "open"'),
        ("mx(1, 2)", "Did you mean max"),
        ("max(1)", "two or more"),
        ("count(5, 6)", "one number"),
        ("abs", "needs brackets"),
        ("lambda: 1", "cannot hold"),
        ("nerve for nerve in zero", "not a formula"),
        ("(nerve + 1", "do not pair up"),
        ("1 if nerve", "A choice is written like"),
        ("2 nerve", "Put an operator"),
        ("1 // 0", "divides by zero"),
        ("-" * 30 + "1", "20 operations deep"),
        ("1" + " " * 200, "200 characters"),
    ],
)
def test_what_a_formula_cannot_hold(text, cause):
    with pytest.raises(Refusal) as refused:
        parse_formula(text)
    assert cause in str(refused.value)


def test_it_says_what_it_reads():
    formula = parse_formula("max(Nerve, target.ac) if count(6) else 1")
    assert (formula.names, formula.counts, formula.constant) == ({"nerve", "target.ac"}, True, None)
    assert parse_formula("2 * 3").constant == 6


def test_dividing_by_zero_is_refused_by_name():
    with pytest.raises(Refusal, match=r'"nerve // zero" \(stats > edge\) divides by zero'):
        value("nerve // zero")


def test_reading_a_name_may_work_out_another_formula():
    def read(name):
        return value("nerve + count(6)") if name == "edge" else 100

    assert parse_formula("edge + nerve + count(6)").value(read, lambda face: 1000) == 1105


def test_text_is_filled_once():
    wording = parse_wording("{Name} hits {target} for {nerve - 5}, {{so}} 100%s")
    filled = wording.fill(NUMBERS.__getitem__, name="{nerve}", target="{0.__class__}")
    assert filled == "{nerve} hits {0.__class__} for −2, {so} 100%s"


@pytest.mark.parametrize("text", ["{name", "name}", "{}", "{name!r}", "{nerve:>99999999}", "{name.upper}"])
def test_a_gap_holds_a_name_or_a_formula_and_nothing_else(text):
    with pytest.raises(Refusal):
        parse_wording(text)


def sound_formula(dice, depth):
    """A formula, with what it comes to by plain arithmetic."""
    if depth == 0:
        name = dice.choice([*NUMBERS, "5", "12"])
        return name, NUMBERS[name] if name in NUMBERS else int(name)
    (a, x), (b, y), (c, z) = (sound_formula(dice, dice.randrange(depth)) for _ in range(3))
    return dice.choice(
        [
            (f"({a} + {b})", x + y),
            (f"({a} - {b})", x - y),
            (f"({a} * {b})", x * y),
            (f"({a} // max(1, {b}))", x // max(1, y)),
            (f"({a} < {b})", int(x < y)),
            (f"({a} and {b})", x and y),
            (f"(not {a})", int(not x)),
            (f"({a} if {b} else {c})", x if y else z),
        ]
    )


def test_random_formulas_agree_with_plain_arithmetic():
    dice = random.Random(1)
    for _ in range(500):
        text, result = sound_formula(dice, 3)
        if len(text) <= 200:
            assert value(text) == max(-1_000_000, min(result, 1_000_000)), text


def test_any_jumble_gives_a_refusal_or_a_whole_number():
    words = [
        "nerve",
        "zero",
        "target.ac",
        "0",
        "1",
        "999999",
        "+",
        "-",
        "*",
        "//",
        "<",
        "==",
        "(",
        "(",
        ")",
        ")",
        ",",
        "and",
        "or",
        "not",
        "if",
        "else",
        "min",
        "abs",
        "count",
    ]
    strays = [*"'\"[]{}.:;\\#@~\0\n²٣_é", "**", "\ud800", "None", "await", "target."]
    dice = random.Random(1)
    results = 0
    for _ in range(10_000):
        pieces = dice.choices(words, k=dice.randint(1, 6)) + dice.choices(strays, k=dice.random() < 0.2)
        dice.shuffle(pieces)
        try:
            formula = parse_formula(dice.choice([" ", " ", ""]).join(pieces))
            result = formula.value(lambda name: NUMBERS.get(name, 1), FACES.count)
        except Refusal:
            continue
        assert type(result) is int and abs(result) <= 1_000_000
        results += 1
    assert results > 500
