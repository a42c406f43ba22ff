"""Whatever is in the file, the loader gives a session that saves again, or says what is wrong."""

import os
import tomllib
from copy import deepcopy
from datetime import date
from random import Random

import pytest
import tomli_w

from tests.storage.support import FORMAT_1, HAND_WRITTEN
from tracker.core.toml.lines import find_lines
from tracker.storage.format.encode import session_text
from tracker.storage.load import Unreadable, load, session_from_bytes, session_from_text

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "300"))
TEXTS = [FORMAT_1.read_text("utf-8"), HAND_WRITTEN]
DOCUMENTS = [tomllib.loads(text) for text in TEXTS]
ODD_VALUES = [
    *(0, -1, 10**30, 1.5, 1e300, float("nan"), float("inf"), True, date(2026, 1, 2)),
    *("", " ", "x", "12", "mara", "Refused", "\0", "\0skipped x", "\x1b[2J", "a\nb", "́", "9" * 200, "0d0"),
    *([], [[]], [1, "a"], [{}], {}, {"": {}}, {"name": []}, {"id": {}}, {"a": {"id": 1}}),
]
ODD_BYTES = [*(bytes([mark]) for mark in b"[]{}\"'=,.#\\\n\r\0\xff "), b'"""', b"[[", "“".encode(), b""]


def places(value, path=()):
    if isinstance(value, dict | list):
        for step in value if isinstance(value, dict) else range(len(value)):
            yield value, step, (*path, step)
            yield from places(value[step], (*path, step))


def check(data):
    try:
        session = session_from_bytes(data, "fuzz.toml")
    except Unreadable as refusal:
        assert refusal.problems
        assert all(problem.startswith("fuzz.toml") and "\x1b" not in problem for problem in refusal.problems)
    else:
        assert session_from_text(session_text(session), "again") == session


def test_odd_values_in_any_place():
    random = Random(1)
    for _ in range(ROUNDS):
        document = deepcopy(random.choice(DOCUMENTS))
        for holder, step, _ in random.sample(list(places(document)), random.randint(1, 3)):
            holder[step] = deepcopy(random.choice(ODD_VALUES))
        holder, step, _ = random.choice(list(places(document)))
        if random.random() < 0.3:
            del holder[step]
        check(tomli_w.dumps(document).encode())


def test_slips_of_the_hand_in_any_place():
    random = Random(2)
    for _ in range(ROUNDS):
        data = bytearray(random.choice(TEXTS).encode(random.choice(["utf-8"] * 5 + ["utf-16", "cp1252"])))
        for _ in range(random.randint(1, 4)):
            start = random.randrange(len(data))
            data[start : start + random.choice([0, 1, 1, 20])] = random.choice(ODD_BYTES)
        check(bytes(data[: random.choice([None, None, random.randrange(len(data))])]))


def respelt(value, random, keys_are_ours=True):
    if isinstance(value, list):
        return [respelt(item, random) for item in value]
    if not isinstance(value, dict):
        return random.choice([value, str(value)])
    case = random.choice([str.upper, str.title, str]) if keys_are_ours else str
    named_by_the_gm = ("skills", "ua_skills", "influence", "senses", "dr_at", "trait_levels", "self_control")
    named_by_the_gm += ("trait_notes", "spells", "spell_notes", "weapons", "health_dice", "initiative_dice")
    named_by_the_gm += ("trait_modifiers",)
    return {case(key): respelt(item, random, key not in named_by_the_gm) for key, item in value.items()}


@pytest.mark.parametrize("seed", range(5))
def test_any_letter_case_and_any_quoting_mean_the_same(seed):
    text = tomli_w.dumps(respelt(DOCUMENTS[0], Random(seed)))
    assert session_from_text(text, "respelt") == load(FORMAT_1)


def test_every_value_is_found_on_its_line():
    for text, document in zip(TEXTS, DOCUMENTS, strict=True):
        leaves = {path: at[step] for at, step, path in places(document) if type(at[step]) in (str, int)}
        lines = find_lines(text, leaves)
        for path, value in leaves.items():
            line = text.split("\n")[lines[path] - 1]
            assert str(value) in line and (isinstance(path[-1], int) or path[-1] in line)
