"""Single values and keys as people write them: in quotes, in another letter case, over several lines."""

import re
from collections.abc import Iterator
from typing import Any, get_args, get_origin

from pydantic import BaseModel

from tracker.core import limits
from tracker.core.coerce import bare, choices_of, from_text
from tracker.core.errors import Refusal
from tracker.core.names import fold, suggestion


def plain_key(key: str) -> str:
    """`Max HP`, `max-hp` and `maxHp` are all `max_hp`."""
    return re.sub(r"[ _-]", "", fold(key[: limits.NAME]))


def shown(value: object) -> str:
    if isinstance(value, dict | list):
        return "a table" if isinstance(value, dict) else "a list"
    if isinstance(value, str):
        return f'"{value[:60]}…"' if len(value) > 60 else f'"{value}"'
    return str(value).lower()[:60]


def is_model(kind: Any) -> bool:
    return get_origin(kind) is None and isinstance(kind, type) and issubclass(kind, BaseModel)


def read_scalar(kind: Any, value: Any) -> Any:
    if isinstance(value, str) and len(value) > limits.TEXT:
        raise Refusal(f"This is longer than {limits.TEXT:,} characters. Shorten it.")
    if choices := choices_of(kind):
        for choice in choices:
            if plain_key(str(choice)) == plain_key(str(value)):
                return choice
        names = list(map(str, choices))
        raise Refusal(f"This cannot be {shown(value)}. {suggestion(str(value), names)}")
    if kind is str:
        if isinstance(value, str) or type(value) is int:
            return " ".join(filter(None, map(str.strip, re.split(r"[\t\r\n]", str(value)))))
        raise Refusal(f"This must be text, not {shown(value)}. Write it in double quotes.")
    if isinstance(value, str):
        return from_text(kind, value)
    if kind is bool:
        if value in (0, 1):
            return bool(value)
        raise Refusal(f"This must be true or false, not {shown(value)}.")
    if type(value) is int or (kind is float and type(value) is float):
        return value
    if type(value) is float and value.is_integer():
        return int(value)
    raise Refusal(f"This must be a {'whole ' if kind is int else ''}number, not {shown(value)}.")


def unknown_key(key: str, model: type[BaseModel], root: type[BaseModel]) -> str:
    """Suggests the right spelling; or the right table, if the key is well spelt and misplaced."""
    homes = [home for home, name in _homes(root, "") if plain_key(name) == plain_key(key)]
    advice = suggestion(key, model.model_fields)
    if 0 < len(homes) <= 3:
        move = f"It belongs {' or '.join(homes)}."
        advice = f"{move} {advice}" if advice.startswith("Did") else move
    return f"There is no such key here. {advice}"


def _homes(model: type[BaseModel], path: str, is_entry: bool = False) -> Iterator[tuple[str, str]]:
    home = f"under [[{path}]]" if is_entry else f"under [{path}]" if path else "at the top level"
    for name, field in model.model_fields.items():
        yield home, name
        kind = bare(field.annotation)
        inner = bare(get_args(kind)[-1]) if get_origin(kind) in (list, dict) else kind
        if is_model(inner):
            keyed = get_origin(kind) is dict and "id" not in inner.model_fields
            step = f"{path}.{name}{'.NAME' if keyed else ''}".lstrip(".")
            yield from _homes(inner, step, inner is not kind and not keyed)
