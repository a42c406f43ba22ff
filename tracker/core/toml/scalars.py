"""Single values and keys as people write them: in quotes, in another letter case, over several lines."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, get_args, get_origin

from pydantic import BaseModel

from tracker.core import limits
from tracker.core.coerce import bare, choices_of, from_text
from tracker.core.errors import Refusal
from tracker.core.names import fold, suggestion

LONGEST_SHOWN = 60
MOST_HOMES_SUGGESTED = 3
_BETWEEN_WORDS = re.compile(r"[ _-]")
_BREAK = re.compile(r"[\t\r\n]")


def plain_key(key: str) -> str:
    """A key without case or separators, so that `Max HP`, `max-hp` and `maxHp` all match `max_hp`."""
    return _BETWEEN_WORDS.sub("", fold(key[: limits.NAME]))


def shown(value: object) -> str:
    """A value as a message quotes it."""
    if isinstance(value, dict):
        return "a table"
    if isinstance(value, list):
        return "a list"
    if not isinstance(value, str):
        return str(value).lower()[:LONGEST_SHOWN]
    if len(value) > LONGEST_SHOWN:
        return f'"{value[:LONGEST_SHOWN]}…"'
    return f'"{value}"'


def is_model(kind: Any) -> bool:
    """Whether an annotation is a model, which is written as a table."""
    return get_origin(kind) is None and isinstance(kind, type) and issubclass(kind, BaseModel)


def read_scalar(kind: Any, value: Any) -> Any:
    """`value` as that kind of choice, text, truth or number. Refuses what cannot be one."""
    if isinstance(value, str) and len(value) > limits.TEXT:
        raise Refusal(f"This is longer than {limits.TEXT:,} characters. Shorten it.")
    if choices := choices_of(kind):
        return _read_choice(choices, value)
    if kind is str:
        return _read_line(value)
    if isinstance(value, str):
        return from_text(kind, value)
    if kind is bool:
        if value in (0, 1):
            return bool(value)
        raise Refusal(f"This must be true or false, not {shown(value)}.")
    return _read_number(kind, value)


def _read_choice(choices: Sequence[Any], value: Any) -> Any:
    for choice in choices:
        if plain_key(str(choice)) == plain_key(str(value)):
            return choice
    names = [str(choice) for choice in choices]
    raise Refusal(f"This cannot be {shown(value)}. {suggestion(str(value), names)}")


def _read_line(value: Any) -> str:
    if not isinstance(value, str) and type(value) is not int:
        raise Refusal(f"This must be text, not {shown(value)}. Write it in double quotes.")
    pieces = [piece.strip() for piece in _BREAK.split(str(value))]
    return " ".join(piece for piece in pieces if piece)


def _read_number(kind: Any, value: Any) -> int | float:
    if type(value) is int:
        return value
    if type(value) is float:
        if kind is float:
            return value
        if value.is_integer():
            return int(value)
    wanted = "a whole number" if kind is int else "a number"
    raise Refusal(f"This must be {wanted}, not {shown(value)}.")


def unknown_key(key: str, model: type[BaseModel], root: type[BaseModel]) -> str:
    """Suggests the right spelling; or the right table, if the key is well spelt and misplaced."""
    homes = [home for home, name in _homes(root, "") if plain_key(name) == plain_key(key)]
    advice = suggestion(key, model.model_fields)
    if 0 < len(homes) <= MOST_HOMES_SUGGESTED:
        move = f"It belongs {' or '.join(homes)}."
        advice = f"{move} {advice}" if advice.startswith("Did") else move
    return f"There is no such key here. {advice}"


def _homes(model: type[BaseModel], path: str, is_entry: bool = False) -> Iterator[tuple[str, str]]:
    """Each key that may be written at `path` or below it: where it belongs, in words, and its name."""
    if is_entry:
        home = f"under [[{path}]]"
    elif path:
        home = f"under [{path}]"
    else:
        home = "at the top level"

    for name, field in model.model_fields.items():
        yield home, name
        kind = bare(field.annotation)
        holds_several = get_origin(kind) in (list, dict)
        inner = bare(get_args(kind)[-1]) if holds_several else kind
        if not is_model(inner):
            continue
        inner_path = f"{path}.{name}" if path else name
        if get_origin(kind) is dict and "id" not in inner.model_fields:
            yield from _homes(inner, f"{inner_path}.NAME")
        else:
            yield from _homes(inner, inner_path, is_entry=holds_several)
