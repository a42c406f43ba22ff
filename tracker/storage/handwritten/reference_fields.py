"""Finding every reference in a session, by the "id" mark on the annotations of its models."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, NamedTuple, get_args

from pydantic import BaseModel

from tracker.changes import COLLECTIONS
from tracker.core.names import fold, new_id
from tracker.core.toml.syntax import Steps
from tracker.ruleset import ruleset_of
from tracker.session import Session

IdPool = dict[str, str]
"""Ids, each under itself and under the other ways in which a person may write it."""
Rewrite = Callable[[str, Steps, list[IdPool]], str]
"""Given a reference, its place and the ids that it may mean, gives the reference to put there."""


class _Holding(NamedTuple):
    """What one field of a model holds."""

    name: str
    inner: type[BaseModel] | None
    is_marked: bool
    """It is marked as holding ids."""


def id_pool(items: list[Any]) -> IdPool:
    """The ids of characters or states. Where two spellings collide, an id wins, and then a name."""
    # An id that has been edited by hand was most likely made from the name.
    pool = {new_id(item.name, ()): item.id for item in items}
    pool |= {fold(item.id): item.id for item in items}
    pool |= {fold(item.name): item.id for item in items}
    pool |= {item.id: item.id for item in items}
    return pool


def rewrite_references(session: Session, rewrite: Rewrite) -> None:
    """Replace each reference, in a session that is not yet published."""
    cast = id_pool(list(session.cast.values()))
    states_on_table = id_pool(ruleset_of(session).maps.on_table(session).states)
    _visit(session, (), [cast, states_on_table], rewrite)


def _visit(model: BaseModel, path: Steps, pools: list[IdPool], rewrite: Rewrite) -> None:
    # The references inside a map are to its own states.
    if own_fields := _fields_with_own_ids(type(model)):
        own_items: list[Any] = []
        for name in own_fields:
            own_items += getattr(model, name)
        pools = [id_pool(own_items)]

    for name, inner, _ in _fields_with_references(type(model)):
        value = getattr(model, name)
        if not value or name == "prepared":  # Each prepared scene is read as a session of its own.
            continue
        here = (*path, name)
        if inner:
            for place, item in _models_in(value, here):
                _visit(item, place, pools, rewrite)
        elif isinstance(value, str):
            setattr(model, name, rewrite(value, here, pools))
        elif isinstance(value, list):
            value[:] = [rewrite(item, (*here, index), pools) for index, item in enumerate(value)]
        else:
            setattr(model, name, {rewrite(key, (*here, key), pools): value[key] for key in value})


def _models_in(value: Any, path: Steps) -> Iterator[tuple[Steps, Any]]:
    if isinstance(value, BaseModel):
        yield path, value
    elif isinstance(value, dict):
        for key, item in value.items():
            yield (*path, key), item
    else:
        for index, item in enumerate(value):
            yield (*path, index), item


@cache
def _fields_with_references(model: type[BaseModel]) -> list[_Holding]:
    """The fields that are references, or have some further in."""
    fields = []
    for holding in _holdings(model):
        if holding.inner:
            if _fields_with_references(holding.inner):
                fields.append(holding)
        elif holding.is_marked:
            fields.append(holding)
    return fields


@cache
def _fields_with_own_ids(model: type[BaseModel]) -> list[str]:
    """The fields whose items have ids, apart from the session's own collections."""
    return [
        name
        for name, inner, _ in _holdings(model)
        if inner and "id" in inner.model_fields and name not in COLLECTIONS
    ]


@cache
def _holdings(model: type[BaseModel]) -> list[_Holding]:
    holdings = []
    for name, field in model.model_fields.items():
        parts = [*_parts(field.annotation), *field.metadata]
        inner = next(filter(is_model, parts), None)
        has_mark = any(isinstance(part, str) and part == "id" for part in parts)
        holdings.append(_Holding(name, inner, is_marked=has_mark and name != "id"))
    return holdings


def is_model(kind: Any) -> bool:
    """Whether an annotation is a model, which is written as a table."""
    return isinstance(kind, type) and issubclass(kind, BaseModel)


def _parts(annotation: Any) -> Iterator[Any]:
    """An annotation and all that is inside it, apart from the texts of a `Literal`."""
    yield annotation
    is_annotated = hasattr(annotation, "__metadata__")
    for argument in get_args(annotation):
        if is_annotated or not isinstance(argument, str):
            yield from _parts(argument)
