"""In random play, an entry leaves the list only when a step answers or drops it."""

import random

import pytest

from tests.harness import Table
from tracker.cast.waiting import all_waiting, answers_to, waive_command
from tracker.core.errors import Refusal
from tracker.engine import Engine
from tracker.public.view import public_view
from tracker.storage.save import SaveFile, create

NAMES = ("Ada", "Bo", "Cy", "Dee")
OPENING = (
    *(
        f"add {name} hp=14 ht=13 dx=12 iq=14 spells=Light=14 soul=60 init={place}"
        for place, name in enumerate(NAMES)
    ),
    *(f"weapon {name} Axe 14 2d cut" for name in NAMES),
    "next",
)


def random_line(rng, session):
    who, other = rng.sample(NAMES, 2)
    lines = [
        *["next"] * 4,
        *[f"check {who} Axe target={other}"] * 7,
        f"check {who} Axe",
        f"check {who} dodge",
        f"hurt {who} {rng.randint(1, 9)}",
        f"heal {who} 20",
        f"in {who}",
        rng.choice([f"rest {rng.randint(1, 3)}", f"treat {who} {other} 1d", f"cast {who} Light cost=3"]),
        f"effect {who} burning damage=1d2",
        f"clear {who} burning",
        f"psych {who} {other} 70 force",
        rng.choice([f"out {who}", f"bench {who}", "end scene", "end init", f"remove {who}", "next"]),
        rng.choice([f"bench {who} off", f"init {who} 5"]),
    ]
    if entries := all_waiting(session):
        entry = rng.choice(entries)
        lines += [answers_to(session, entry).command(session, entry)] * 3 + [waive_command(session, entry)]
    return rng.choice(lines)


def may_go(entry, record, session):
    """Whether that step answered the entry, or is one of those that drop it."""
    verb = record.command.split()[0]
    if any(link.step == entry.step and link.kind == entry.link().kind for link in record.links):
        return True
    if entry.kind == "blow":
        withdrawn = verb in ("bench", "remove") and {entry.who, entry.source} & set(record.who)
        return withdrawn or record.command == "end scene"
    who = session.cast.get(entry.who)
    if who is None or who.effect("dead"):
        return True
    return (who.out and not entry.even_if_out) or (verb == "clear" and entry.effect)


def play(table, line):
    before = table.session
    table.do(line)
    if table.session is before:
        return
    record = next(iter(table.engine.history))
    for key, entry in before.waiting.items():
        assert key in table.session.waiting or may_go(entry, record, table.session), (line, entry)
    for key in table.session.waiting.keys() - before.waiting.keys():
        assert table.session.waiting[key].step == record.id

    after = table.session
    table.do("undo")
    assert all_waiting(table.session) == all_waiting(before)
    table.do("redo")
    assert all_waiting(table.session) == all_waiting(after)


def correct_an_idle_step(table, rng):
    """Play on from a step that touches nothing that waits, and then correct that step."""
    table.do(f"title Before {table.session.revision}")
    start = len(list(table.engine.history.undoable()))
    for _ in range(6):
        try:
            play(table, random_line(rng, table.session))
        except Refusal:
            continue
    waiting = all_waiting(table.session)
    steps = len(list(table.engine.history.undoable())) - start + 1
    table.do(f"correct {steps} title After")
    assert all_waiting(table.session) == waiting


@pytest.mark.parametrize("seed", range(6))
def test_nothing_waiting_vanishes_or_reaches_a_player(seed, tmp_path):
    rng = random.Random(seed)
    path = tmp_path / "evening.toml"
    create(path)
    table = Table(*OPENING, engine=Engine(SaveFile.open(path, "a test"), seed))
    most = 0
    for _ in range(8):
        correct_an_idle_step(table, rng)
        correct_an_idle_step(table, rng)
        waiting = all_waiting(table.session)
        most = max(most, len(waiting))

        assert table.engine.save.close() == ""
        table = Table(engine=Engine(SaveFile.open(path, "a test"), rng.random()))
        assert all_waiting(table.session) == waiting

        with_none = table.session.model_copy(update={"waiting": {}})
        assert public_view(table.session, table.engine.history) == public_view(
            with_none, table.engine.history
        )
    table.engine.save.close()
    assert most > 1
