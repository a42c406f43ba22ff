"""What changed between two sessions, leaf by leaf, and applying that in either direction."""

from collections.abc import Iterable, Iterator
from copy import deepcopy
from typing import Any

from pydantic import BaseModel, ValidationError

from tracker.core.history import Change
from tracker.ruleset import problems, ruleset_of
from tracker.session import Session

CAST_ORDER = ("cast",)
Path = tuple[str, ...]


class Misfit(Exception):
    """The changes were not made to this session."""


def parts_of(session: Session) -> list[str]:
    return [name for name in vars(session) if name not in ("revision", "cast")]


def dump(part: BaseModel | None) -> Any:
    return None if part is None else part.model_dump(exclude_defaults=True, warnings=False)


def changes_between(before: Session, after: Session) -> list[Change]:
    found: list[Change] = []
    for name in parts_of(before):
        old, new = getattr(before, name), getattr(after, name)
        if old is not new:
            found += diff((name,), dump(old), dump(new))
    for who in before.cast | after.cast:
        old, new = before.cast.get(who), after.cast.get(who)
        if old is not new:
            found += diff(("cast", who), dump(old), dump(new))
    if list(before.cast) != list(after.cast):
        found.append(Change(CAST_ORDER, list(before.cast), list(after.cast)))
    return found


def diff(path: Path, old: Any, new: Any) -> Iterator[Change]:
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            yield from diff((*path, key), old.get(key), new.get(key))
    elif (
        isinstance(old, list)
        and isinstance(new, list)
        and (steps := steps_into(old))
        and steps == steps_into(new)
    ):
        for step, old_item, new_item in zip(steps, old, new, strict=True):
            yield from diff((*path, step), old_item, new_item)
    else:
        yield Change(path, old, new)


def steps_into(items: list[Any]) -> list[str]:
    """A step into a list names the item as well as its place, so that it cannot land on another."""
    if not all(isinstance(item, dict) for item in items):
        return []
    return [
        f"{index} " + " ".join(item[key] for key in ("id", "who", "name", "a", "b", "target") if key in item)
        for index, item in enumerate(items)
    ]


def applied(session: Session, changes: Iterable[Change], backwards: bool = False) -> Session:
    """A new session that shares every untouched part. Raises `Misfit` unless every leaf is as expected."""
    parts: dict[str, Any] = {}
    members: dict[str, Any] = {}
    order = list(session.cast)
    try:
        for path, before, after in changes:
            expected, wanted = (after, before) if backwards else (before, after)
            if path == CAST_ORDER:
                order = _reordered(order, expected, wanted)
            elif path[0] == "cast":
                if path[1] not in members:
                    members[path[1]] = dump(session.cast.get(path[1]))
                _replace(members, path[1:], expected, wanted)
            else:
                if path[0] not in parts:
                    parts[path[0]] = dump(getattr(session, path[0]))
                _replace(parts, path, expected, wanted)
        member = ruleset_of(session).member
        cast = {w: member.model_validate(members[w]) if w in members else session.cast[w] for w in order}
        update = {name: type(getattr(session, name)).model_validate(part) for name, part in parts.items()}
    except (ValidationError, LookupError, TypeError, AttributeError, ValueError) as error:
        raise Misfit from error
    result = session.model_copy(update={**update, "cast": cast})
    if next(problems(result), None):
        raise Misfit
    return result


def _reordered(order: list[str], expected: list[str], wanted: list[str]) -> list[str]:
    """Keeps anyone who was added by hand since, and does not look for anyone removed so."""
    kept = [who for who in wanted if who in order or who not in expected]
    return kept + [who for who in order if who not in expected and who not in wanted]


def _replace(holder: Any, path: Path, expected: Any, wanted: Any) -> None:
    for step in path[:-1]:
        holder = holder[steps_into(holder).index(step)] if isinstance(holder, list) else holder[step]
    if holder.get(path[-1]) != expected:
        raise Misfit
    if wanted is None:
        holder.pop(path[-1], None)
    else:
        holder[path[-1]] = deepcopy(wanted)
