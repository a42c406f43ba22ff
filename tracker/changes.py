"""What changed between two sessions, leaf by leaf, and applying that in either direction."""

from collections.abc import Iterable, Iterator
from copy import deepcopy
from typing import Any

from pydantic import BaseModel, ValidationError

from tracker.core.history import Change
from tracker.core.stored.waiting import Waiting
from tracker.ruleset import problems, ruleset_of
from tracker.session import Session

COLLECTIONS = ("cast", "waiting", "prepared")
"""The session's tables of things by id. Each thing keeps its identity for as long as it is unchanged."""
LeafPath = tuple[str, ...]
_NAMING_KEYS = ("id", "who", "name", "a", "b", "target")
"""The fields that tell one item of a list from another."""


class Misfit(Exception):
    """The changes were not made to this session."""


def parts_of(session: Session) -> list[str]:
    """The names of the session's top-level parts, apart from its collections."""
    return [name for name in vars(session) if name not in ("revision", *COLLECTIONS)]


def model_of(session: Session, collection: str) -> type[BaseModel]:
    """The model of the things in that collection."""
    if collection == "waiting":
        return Waiting
    ruleset = ruleset_of(session)
    return ruleset.member if collection == "cast" else ruleset.scene


def dump(part: BaseModel | None) -> Any:
    """A part as plain data, without its defaults."""
    return None if part is None else part.model_dump(exclude_defaults=True, warnings=False)


def changes_between(before: Session, after: Session) -> list[Change]:
    """Every leaf that differs between two sessions."""
    found: list[Change] = []
    for name in parts_of(before):
        old = getattr(before, name)
        new = getattr(after, name)
        if old is not new:
            found += diff((name,), dump(old), dump(new))
    for name in COLLECTIONS:
        old = getattr(before, name)
        new = getattr(after, name)
        for key in old | new:
            if old.get(key) is not new.get(key):
                found += diff((name, key), dump(old.get(key)), dump(new.get(key)))
        if list(old) != list(new):
            found.append(Change((name,), list(old), list(new)))
    return found


def validated(before: Session, edited: Session) -> tuple[Session, list[Change]]:
    """The session that an edited draft stands for, and its changes.

    Each part that changed is validated from its dump. One that did not keeps its identity.
    """
    changes: list[Change] = []

    def settle(path: LeafPath, old: Any, new: Any, model: type[BaseModel]) -> Any:
        """Note the changes to one part, and return what is to stand in its place."""
        if new is old:
            return old
        old_data = dump(old)
        new_data = dump(new)
        if old_data == new_data:
            return old
        valid = None if new is None else model.model_validate(new_data)
        changes.extend(diff(path, old_data, new_data))
        return valid

    parts = {}
    for name in parts_of(before):
        old = getattr(before, name)
        parts[name] = settle((name,), old, getattr(edited, name), type(old))
    for name in COLLECTIONS:
        old = getattr(before, name)
        new = getattr(edited, name)
        if new is old:
            continue
        model = model_of(before, name)
        parts[name] = dict(new)
        for key, item in new.items():
            if item is not old.get(key):
                parts[name][key] = settle((name, key), old.get(key), item, model)
        if list(new) != list(old):
            for removed in old.keys() - new.keys():
                settle((name, removed), old[removed], None, model)
            changes.append(Change((name,), list(old), list(new)))
    return before.model_copy(update=parts), changes


def diff(path: LeafPath, old: Any, new: Any) -> Iterator[Change]:
    """The leaves that differ between two dumps. A list is one leaf, unless it still has the same items."""
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            yield from diff((*path, key), old.get(key), new.get(key))
    elif steps := _steps_into_both(old, new):
        for step, old_item, new_item in zip(steps, old, new, strict=True):
            yield from diff((*path, step), old_item, new_item)
    else:
        yield Change(path, old, new)


def _steps_into_both(old: Any, new: Any) -> list[str]:
    """The steps into two lists of the same items in the same order. Empty for anything else."""
    if not isinstance(old, list) or not isinstance(new, list):
        return []
    steps = steps_into(old)
    return steps if steps == steps_into(new) else []


def steps_into(items: list[Any]) -> list[str]:
    """How a path names each item of a list: by its place and its name, so that it cannot land on another."""
    if not all(isinstance(item, dict) for item in items):
        return []
    steps = []
    for index, item in enumerate(items):
        name = " ".join(item[key] for key in _NAMING_KEYS if key in item)
        steps.append(f"{index} {name}")
    return steps


def applied(
    session: Session, changes: Iterable[Change], backwards: bool = False, overwrite: bool = False
) -> Session:
    """A new session with those changes made, which shares every untouched part.

    Raises `Misfit` if a leaf is not as expected, unless told to `overwrite` it.
    """
    patch = _Patch(session, overwrite)
    try:
        for path, before, after in changes:
            if backwards:
                patch.change(path, expected=after, wanted=before)
            else:
                patch.change(path, expected=before, wanted=after)
        result = patch.result()
    except (ValidationError, LookupError, TypeError, AttributeError, ValueError) as error:
        raise Misfit from error
    if next(problems(result), None):
        raise Misfit
    return result


class _Patch:
    """The dumps of those parts of a session that some changes touch, while the changes are made."""

    def __init__(self, session: Session, overwrite: bool) -> None:
        self._session = session
        self._overwrite = overwrite
        self._parts: dict[str, Any] = {}
        self._orders = {name: list(getattr(session, name)) for name in COLLECTIONS}
        self._holders: dict[tuple[str, str], dict[str, Any]] = {}
        """By collection and id. Each thing has a holder, so that one that is removed is not read again."""

    def change(self, path: LeafPath, expected: Any, wanted: Any) -> None:
        """Make one change, to a part, to a collection's order, or to one thing in a collection."""
        name = path[0]
        part = getattr(self._session, name)
        if name not in COLLECTIONS:
            if name not in self._parts:
                self._parts[name] = dump(part)
            _replace(self._parts, path, expected, wanted, self._overwrite)
        elif len(path) == 1:
            self._orders[name] = _reordered(self._orders[name], expected, wanted)
        else:
            key = path[1]
            if (name, key) not in self._holders:
                self._holders[name, key] = {key: dump(part.get(key))}
            _replace(self._holders[name, key], path[1:], expected, wanted, self._overwrite)

    def result(self) -> Session:
        """The session with the changed parts, each validated."""
        update = {}
        for name, data in self._parts.items():
            model = type(getattr(self._session, name))
            update[name] = model.model_validate(data)
        for name in COLLECTIONS:
            update[name] = self._collection(name)
        return self._session.model_copy(update=update)

    def _collection(self, name: str) -> dict[str, BaseModel]:
        model = model_of(self._session, name)
        untouched = getattr(self._session, name)
        things = {}
        for key in self._orders[name]:
            holder = self._holders.get((name, key))
            things[key] = untouched[key] if holder is None else model.model_validate(holder[key])
        return things


def _reordered(order: list[str], expected: list[str], wanted: list[str]) -> list[str]:
    """The wanted order of ids, with any that were added by hand since, and without any removed so."""
    kept = [who for who in wanted if who in order or who not in expected]
    return kept + [who for who in order if who not in expected and who not in wanted]


def _replace(holder: Any, path: LeafPath, expected: Any, wanted: Any, overwrite: bool) -> None:
    """Put `wanted` at that path in a dump. None takes the leaf away."""
    step, *further = path
    if further:
        key = steps_into(holder).index(step) if isinstance(holder, list) else step
        is_a_scenes_list = key == "waiting" and isinstance(holder, dict) and "id" in holder
        if is_a_scenes_list:  # An old record reaches into it even while it is empty, and so left out.
            holder.setdefault(key, {})
        _replace(holder[key], tuple(further), expected, wanted, overwrite)
        if is_a_scenes_list and not holder[key]:
            del holder[key]
        return

    leaf = step
    if holder.get(leaf) != expected and not overwrite:
        raise Misfit
    if wanted is None:
        holder.pop(leaf, None)
    else:
        holder[leaf] = deepcopy(wanted)
