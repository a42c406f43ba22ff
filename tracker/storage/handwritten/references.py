"""Letting a hand-written save refer to characters and states by name."""

import re
from collections.abc import Container, Iterator
from functools import cache
from typing import Any, get_args

from pydantic import BaseModel

from tracker.changes import COLLECTIONS
from tracker.core.names import fold
from tracker.ruleset import ruleset_of
from tracker.session import Session
from tracker.storage.syntax import Steps

Pool = dict[str, str]
"""Ids, each under itself and under its folded name."""
_MADE_BY_US = re.compile(r"[^\W_]+(-[^\W_]+)*-?(_\d+)?")


def resolve_names(session: Session, dangling: Container[Steps]) -> bool:
    """Turn names into ids in a session that is not yet published, and say whether any changed.

    What looks like an id is left alone unless it is `dangling`: it may rightly name someone who has
    gone, and must not be handed to a newcomer of the same name.
    """
    cast = _pool(list(session.cast.values()))
    on_table = _pool(ruleset_of(session).maps.on_table(session).states)
    changed = False

    def resolved(reference: str, path: Steps, pools: list[Pool]) -> str:
        nonlocal changed
        if path not in dangling and reference == reference.lower() and _MADE_BY_US.fullmatch(reference):
            return reference
        for pool in [cast] if path[-1] == "who" else pools:
            if found := pool.get(reference) or pool.get(fold(reference)):
                changed |= found != reference
                return found
        return reference

    def visit(model: BaseModel, path: Steps, pools: list[Pool]) -> None:
        if holds := [name for name in _pooled(type(model)) if name not in COLLECTIONS]:
            pools = [_pool([item for name in holds for item in getattr(model, name)])]
        for name, is_reference in _leads(type(model)):
            if name == "prepared" or not (value := getattr(model, name)):  # Each is read as a session.
                continue
            here = (*path, name)
            if not is_reference:
                for step, item in _items(value):
                    visit(item, (*here, *step), pools)
            elif isinstance(value, str):
                setattr(model, name, resolved(value, here, pools))
            elif isinstance(value, list):
                value[:] = [resolved(item, (*here, index), pools) for index, item in enumerate(value)]
            else:
                setattr(model, name, {resolved(key, (*here, key), pools): value[key] for key in value})

    visit(session, (), [cast, on_table])
    return changed


def _pool(items: list[Any]) -> Pool:
    by_name = {fold(item.id): item.id for item in items} | {fold(item.name): item.id for item in items}
    return by_name | {item.id: item.id for item in items}


def _items(value: Any) -> Iterator[tuple[Steps, Any]]:
    if isinstance(value, BaseModel):
        yield (), value
    else:
        for step, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield (step,), item


def _parts(annotation: Any) -> Iterator[Any]:
    yield annotation
    for argument in get_args(annotation):
        if not isinstance(argument, str) or hasattr(annotation, "__metadata__"):
            yield from _parts(argument)


@cache
def _holdings(model: type[BaseModel]) -> dict[str, tuple[type[BaseModel] | None, bool]]:
    """For each field, the model that it holds, if any, and whether it is marked as holding ids."""
    holdings = {}
    for name, field in model.model_fields.items():
        parts = [*_parts(field.annotation), *field.metadata]
        inner = next((part for part in parts if hasattr(part, "model_fields")), None)
        holdings[name] = inner, name != "id" and any(isinstance(p, str) and p == "id" for p in parts)
    return holdings


@cache
def _leads(model: type[BaseModel]) -> list[tuple[str, bool]]:
    """The fields that are references (True), or have some further in (False)."""
    return [
        (name, inner is None)
        for name, (inner, marked) in _holdings(model).items()
        if (_leads(inner) if inner else marked)
    ]


@cache
def _pooled(model: type[BaseModel]) -> list[str]:
    """The fields whose items have ids of their own."""
    return [name for name, (inner, _) in _holdings(model).items() if inner and "id" in inner.model_fields]
