"""Reading a hand-written document, guided by the models' annotations.

Whatever is wrong is reported and left out, so that one pass finds every problem.
"""

from collections.abc import Iterator
from functools import cache
from typing import Any, get_args, get_origin

from pydantic import BaseModel, ValidationError
from pydantic.fields import FieldInfo
from pydantic_core import ErrorDetails

from tracker.core import limits
from tracker.core.coerce import bare, explain, split_items
from tracker.core.errors import Refusal
from tracker.core.model import FileText, NoteText
from tracker.core.names import fold, new_id
from tracker.core.notes import tidy_note
from tracker.core.toml.findings import Findings, Location, TooManyProblems
from tracker.core.toml.scalars import plain_key, read_scalar, shown
from tracker.core.toml.syntax import MOST_TABLES, TOO_MANY_TABLES
from tracker.session import Session
from tracker.storage.format.migrate import Document
from tracker.storage.handwritten.reference_fields import is_model
from tracker.storage.handwritten.unknown_keys import unknown_key


class DocumentReader:
    """Builds a session from a document, and keeps track of where each value was written.

    Each method returns None for a value that it has had to leave out.
    """

    def __init__(self, findings: Findings, model: type[Session]) -> None:
        self.top = Location()
        self.lost_names: set[str] = set()
        """The folded names in whatever was left out: a reference to one is no further problem."""
        self.lost_spots: set[Location] = set()
        self.lost_much = False
        """So much was left out that checking references would only mislead."""
        self._findings = findings
        self._session = model
        self._tables = 0

    def session(self, document: Document) -> Session | None:
        """The session in the document, without whatever is wrong in it."""
        session: Session | None = self._model(self._session, document, self.top)
        return session

    def _value(self, annotation: Any, value: Any, spot: Location, taken: set[str] | None = None) -> Any:
        """A value of any kind. For an item of a list, `taken` holds the ids used in that list."""
        kind = bare(annotation)
        try:
            if is_model(kind):
                return self._model(kind, _as_table(kind, value), spot, taken)
            if get_origin(kind) is list:
                item = get_args(kind)[0]
                return self._list(item if item == NoteText else bare(item), value, spot)
            if get_origin(kind) is dict:
                key_kind, item_kind = get_args(kind)
                return self._dict(bare(key_kind), bare(item_kind), value, spot)
            if kind is FileText:
                return value
            scalar = read_scalar(kind, value)
            if annotation == NoteText and isinstance(value, str):
                return tidy_note(value)  # Unlike other text, a note keeps its lines.
            return scalar
        except Refusal as refusal:
            self._findings.add(spot, str(refusal))
            return None

    def _model(
        self, model: type[BaseModel], table: Document, spot: Location, taken: set[str] | None = None
    ) -> Any:
        values: Document = {}
        for key, value in table.items():
            name = _spellings(model).get(plain_key(key))
            here = spot.key(key)
            if name is None:
                self._findings.add(here, unknown_key(key, model, self._session))
                if model is self._session and isinstance(value, dict | list):
                    self.lost_much = True
            elif name in spot.inside:
                self._findings.add(here, f"This is {name} a second time. Remove one.")
            elif not _is_blank(model.model_fields[name], value):
                spot.inside[name] = here
                read = self._field(model.model_fields[name], value, here)
                if read is None:
                    self.lost_spots.add(here)
                else:
                    values[name] = read

        if taken is not None and _has_id(model):
            _complete_identity(values, spot, taken)
        built = self._validated(model, values, spot)
        if built is None:
            texts = [fold(text[: limits.NAME]) for text in table.values() if isinstance(text, str)]
            self.lost_names.update(texts, (new_id(text, ()) for text in texts))
        return built

    def _field(self, field: FieldInfo, value: Any, spot: Location) -> Any:
        most = _max_length(field)
        if most and isinstance(value, list | dict) and len(value) > most:
            self._findings.add(spot, f"This has {len(value):,} entries, and stops at {most:,}. Remove some.")
            self.lost_much = True
            return None
        return self._value(field.annotation, value, spot)

    def _validated(self, model: type[BaseModel], values: Document, spot: Location) -> BaseModel | None:
        """Leaves out the fields that fail, until the rest pass or the whole is beyond saving."""
        values = dict(values)
        while True:
            try:
                return model.model_validate(values)
            except ValidationError as invalid:
                errors = invalid.errors(include_url=False, include_input=False)

            failed = {str(error["loc"][0]) for error in errors if error["loc"]} & values.keys()
            for error in errors:
                if not (failed and error["type"] == "missing"):  # It will come up again in the last round.
                    self._report(error, spot)
            if not failed:
                return None
            for name in failed:
                self.lost_spots.add(spot.find((name,)))
                del values[name]

    def _report(self, error: ErrorDetails, spot: Location) -> None:
        """Word one of pydantic's errors, unless it only follows from a problem that is reported already."""
        here = spot.find(tuple(step for step in error["loc"] if step != "[key]"))
        # An id that was made from the name is at fault only if the name is.
        is_made_up = error["loc"] == ("id",) and "id" not in spot.inside
        may_have_lost_items = error["type"] == "too_short" and self._findings
        if here in self.lost_spots or is_made_up or may_have_lost_items:
            return
        if error["type"] == "missing":
            name = str(error["loc"][0])
            self._findings.add(spot, f"This needs its {name}. Add {name} = …")
        elif error["type"] == "value_error":
            self._findings.add(here, f"{error['ctx']['error']}.")
        else:
            self._findings.add(here, f"This {explain(error)}.")

    def _list(self, kind: Any, value: Any, spot: Location) -> list[Any]:
        # Lone values can stand for tables, so the count made before parsing may have been too low.
        if is_model(kind) and isinstance(value, list):
            self._tables += len(value)
        if self._tables > MOST_TABLES:
            self._findings.add(spot, TOO_MANY_TABLES)
            raise TooManyProblems

        entries = list(_entries(kind, value, spot))
        given_ids = [_written(item, "id") for item, _ in entries]
        taken = {str(given).strip() for given in given_ids if given is not None}
        items: list[Any] = []
        for item, here in entries:
            read = self._value(kind, item, here, taken)
            if read is not None:
                spot.inside[len(items)] = here
                items.append(read)
        return items

    def _dict(self, key_kind: Any, kind: Any, value: Any, spot: Location) -> dict[Any, Any]:
        found = []
        if is_model(kind) and _has_id(kind):  # These are written as a list, and kept by id.
            for index, item in enumerate(self._list(kind, value, spot)):
                found.append((item.id, item, spot.inside.pop(index)))
        elif isinstance(value, dict):
            for written_key, written_item in value.items():
                here = spot.key(written_key)
                key = self._value(key_kind, written_key, here)
                item = self._value(kind, written_item, here)
                found.append((key, item, here))
        else:
            raise Refusal(f"This must be a table, not {shown(value)}. Write it like {{ name = value }}.")

        table = {}
        for key, item, here in found:
            if key in table:
                self._findings.add(here, f'"{key}" is used twice. Change or remove one.')
            elif key is not None and item is not None:
                table[key] = item
                spot.inside[key] = here
        return table


@cache
def _spellings(model: type[BaseModel]) -> dict[str, str]:
    """The model's field names, each under its `plain_key`."""
    return {plain_key(name): name for name in model.model_fields}


def _max_length(field: FieldInfo) -> int | None:
    for rule in field.metadata:
        if hasattr(rule, "max_length"):
            most: int | None = rule.max_length
            return most
    return None


def _has_id(model: type[BaseModel]) -> bool:
    return {"id", "name"} <= model.model_fields.keys()


def _is_blank(field: FieldInfo, value: Any) -> bool:
    """TOML has no null, so people write an empty string for a value that is unset."""
    return isinstance(value, str) and not value.strip() and not field.is_required()


def _written(item: Any, name: str) -> Any:
    """What a table has under that key, in any letter case; None if it has nothing, or is no table."""
    if not isinstance(item, dict):
        return None
    return next((value for key, value in item.items() if key.lower() == name), None)


def _complete_identity(values: Document, spot: Location, taken: set[str]) -> None:
    """Make a missing id from the name, or a missing name from the id."""
    if "id" not in values and "name" in values:
        values["id"] = new_id(values["name"], taken)
        taken.add(values["id"])
    elif "id" in values and "name" not in spot.inside:
        values["name"] = values["id"]


def _as_table(model: type[BaseModel], value: Any) -> Document:
    """A lone value stands for the one field that is needed, as in `effects = ["stunned"]`."""
    if isinstance(value, dict):
        return value
    needed = [name for name, field in model.model_fields.items() if field.is_required() and name != "id"]
    if len(needed) == 1 and not isinstance(value, list):
        return {needed[0]: value}
    suggested = needed or list(model.model_fields)[:1]
    example = ", ".join(f"{name} = …" for name in suggested)
    raise Refusal(f"This must be a table, not {shown(value)}. Write it like {{ {example} }}.")


def _entries(kind: Any, value: Any, spot: Location) -> Iterator[tuple[Any, Location]]:
    """A list's items, also when they are written as `[cast.mara]` tables or as one value alone."""
    if isinstance(value, list):
        for index, item in enumerate(value):
            name = _written(item, "name") or _written(item, "who")
            title = shown(name) if isinstance(name, str) else f"no. {index + 1}"
            yield item, spot.entry(index, title)
    elif isinstance(value, dict) and is_model(kind) and _is_keyed(kind, value):
        field = "id" if _has_id(kind) else "name"
        for key, item in value.items():
            if _written(item, field) is None:
                item = {field: key} | item
            yield item, spot.entry(key, shown(key))
    elif isinstance(value, str) and bare(kind) is not str and not is_model(kind):
        for item in split_items(value[: limits.LINE]):
            yield item, spot.entry(None, shown(item))
    else:
        yield value, spot.entry(None, "no. 1")


def _is_keyed(model: type[BaseModel], table: Document) -> bool:
    """Whether `table` holds several items under their names, rather than being one item."""
    all_tables = all(isinstance(item, dict) for item in table.values())
    has_own_keys = any(plain_key(key) in _spellings(model) for key in table)
    return all_tables and "name" in model.model_fields and (_has_id(model) or not has_own_keys)
