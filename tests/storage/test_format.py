import tomllib
from typing import Annotated, Literal, get_args, get_origin
from unittest.mock import patch

import pytest
from pydantic import BaseModel

from tests.harness import Table
from tests.storage.support import FORMAT_2, read
from tracker.changes import dump
from tracker.core.coerce import bare
from tracker.core.model import FileText
from tracker.session import Session
from tracker.storage.format import encode, migrate
from tracker.storage.format.encode import session_text
from tracker.storage.handwritten.unknown_keys import is_model
from tracker.storage.load import Unreadable, load, session_from_text

# A save leaves these out, so changing one would change what every existing save means.
DEFAULTS = {
    "Effect.level": 1,
    "Weapon.rof": 1,
    "Weapon.rcl": 1,
    "Moment.scene": 1,
    "Moment.session": 1,
    "Moment.act": 1,
    "Moment.story": 1,
    "Rules.traits_on_match": True,
    "Rules.halve_up": True,
    "Rules.resisting_repeats": True,
    "Rules.larger_loss": 3,
    "Rules.tone": "intrepid",
    "Rules.usual_gain": "1",
    "Rules.small_spend_strains": True,
    "Rules.drama_matches": 3,
    "Rules.init_dice": "1d20",
    "Effect.until": "start",
    "Skill.stat": "soul",
    "Stance.since": 1,
    "Member.experience": "starting",
    "Member.hexagram": "present",
    "Cue.amount": "1",
    "HandicapUse.scene": 1,
    "HandicapUse.session": 1,
    "HandicapUse.act": 1,
    "HandicapUse.story": 1,
    "Psych.level": "significant",
    "Hit.level": "significant",
    "Check.hangs_on": "soul",
    "Waiting.kind": "roll",
    "Board.name": "Main",
}


def stored_fields(kind=Session, seen=None):
    seen = {} if seen is None else seen
    kind = bare(kind)
    if is_model(kind):
        for name, field in kind.model_fields.items():
            seen[kind, name] = field
            stored_fields(field.annotation, seen)
    elif get_origin(kind) in (list, dict):
        stored_fields(get_args(kind)[-1], seen)
    return seen


def written_fields(value):
    if isinstance(value, BaseModel):
        for name in dump(value):
            yield type(value), name
            yield from written_fields(getattr(value, name))
    elif isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from written_fields(item)


def is_readable(annotation):
    if get_origin(annotation) is Annotated:
        return is_readable(get_args(annotation)[0])
    arms = [arm for arm in get_args(annotation) if arm is not type(None)]
    if get_origin(annotation) in (list, dict) or type(None) in get_args(annotation):
        return all(map(is_readable, arms)) and (len(arms) == 1 or get_origin(annotation) is dict)
    return (
        annotation in (str, FileText, int, float, bool)
        or get_origin(annotation) is Literal
        or is_model(annotation)
    )


def test_format_2_still_loads_and_is_written_back_as_it_was():
    assert tomllib.loads(session_text(load(FORMAT_2))) == tomllib.loads(FORMAT_2.read_text("utf-8"))


def test_the_fixture_uses_every_stored_field():
    unused = stored_fields().keys() - set(written_fields(load(FORMAT_2)))
    assert not sorted(f"{model.__name__}.{name}" for model, name in unused), "add these to format-2.toml"


def test_no_default_has_changed():
    fields = stored_fields().items()
    plain = {f"{model.__name__}.{name}": field.default for (model, name), field in fields}
    assert {n: d for n, d in plain.items() if d and isinstance(d, str | int | float)} == DEFAULTS


def test_every_field_is_of_a_kind_that_toml_and_the_loader_can_hold():
    for (model, name), field in stored_fields().items():
        assert is_readable(field.annotation), (model, name)
        if type(None) in get_args(field.annotation):
            assert field.default is None, "TOML has no null, so None must be what is left out"


def test_a_save_of_ours_takes_the_fast_path_and_the_tolerant_one_agrees():
    text = FORMAT_2.read_text("utf-8")
    with patch("tracker.storage.handwritten.reader.DocumentReader", side_effect=AssertionError):
        fast = session_from_text(text, "fast")
    assert session_text(session_from_text(text.replace("format", "Format"), "slow")) == session_text(fast)


def test_a_save_starts_with_its_format_and_leaves_defaults_out():
    assert session_text(Session()) == "format = 2\n"
    assert session_text(read('cast = ["Ada"]')) == 'format = 2\n\n[[cast]]\nid = "ada"\nname = "Ada"\n'


def test_awkward_names_and_the_order_of_tables_survive():
    names = ["Zed", "[cast]", 'a "b" \\ #c', "a.b", "7", "山田 🎲", "Ada"]
    table = Table(*(f'add "{name.replace(chr(34), chr(34) * 2)}"' for name in names))

    def teach(draft):
        draft.character("zed").skills = dict.fromkeys(names, 12)

    table.engine.change(teach, "")
    loaded = session_from_text(session_text(table.session), "friday.toml")
    assert loaded == table.session
    assert [who.name for who in loaded.cast.values()] == list(loaded.cast["zed"].skills) == names


def test_only_what_has_changed_is_encoded_again():
    table = Table("add Thug x20 hp=9")
    session_text(table.session)
    table.do("hurt t7 1")
    with patch.object(encode, "dump", wraps=dump) as dumped:
        assert "hp = 8" in session_text(table.session)
    assert dumped.call_count == 1


def test_an_older_format_goes_through_each_step_in_turn(monkeypatch):
    monkeypatch.setattr(migrate, "FORMAT", 3)
    steps = {1: lambda old: {"party": old["folk"]}, 2: lambda old: {"cast": old["party"]}}
    monkeypatch.setattr(migrate, "STEPS", steps)
    for text in ('format = 1\nfolk = ["Ada"]', 'format = 2\nparty = ["Ada"]', 'format = 3\ncast = ["Ada"]'):
        assert list(session_from_text(text, "old").cast) == ["ada"]
    with pytest.raises(Unreadable, match="reads up to format 3"):
        session_from_text("format = 4", "new")


def test_every_older_format_has_its_step_and_its_fixture():
    assert list(migrate.STEPS) == list(range(1, migrate.FORMAT))
    for number in range(1, migrate.FORMAT + 1):
        assert load(FORMAT_2.with_name(f"format-{number}.toml")).cast
