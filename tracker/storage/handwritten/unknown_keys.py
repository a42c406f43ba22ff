"""Advice on a key that a save's table does not have."""

from collections.abc import Iterator
from typing import get_args, get_origin

from pydantic import BaseModel

from tracker.core.coerce import bare
from tracker.core.names import suggestion
from tracker.core.toml.scalars import plain_key
from tracker.storage.handwritten.reference_fields import is_model

MOST_HOMES_SUGGESTED = 3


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
