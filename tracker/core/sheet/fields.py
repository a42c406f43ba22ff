"""A character's fields, each described once for `get`, `set`, `add`, the sheet and spreadsheets."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any, Literal, NamedTuple, get_origin

from pydantic import BaseModel

from tracker.core.coerce import bare, choices_of, from_text, split_items, to_text
from tracker.core.commands.draft import Draft
from tracker.core.sheet.gauges import Gauge


class Slot(NamedTuple):
    """One field of one character."""

    session: Any
    who: Any
    key: str = ""
    """What stood for the `*` in a name such as `die.*.stress`."""


Write = Callable[[Draft[Any, Any], Slot, str], None]
Kind = Literal["number", "text", "switch", "list", "gauge"]
Lifetime = Literal["sheet", "earned", "play", "session"]
"""On the sheet: copies and the library take it, and an update replaces it. Earned: taken, but never updated.
In play: it goes only with the character themselves, into another session. Of the session: not even there."""
_KINDS: dict[object, Kind] = {int: "number", float: "number", bool: "switch", list: "list", dict: "list"}


class ListColumn(NamedTuple):
    """One part of each item of a list."""

    title: str
    hint: str = ""
    kind: Kind = "text"
    choices: tuple[str, ...] = ()
    width: int = 0
    """In cells, if its kind and its choices do not tell."""
    needed: bool = True
    field: str = ""
    """The field with a `*` that is this same part, if there is one."""


def _split_pair(item: str) -> Sequence[str]:
    name, _, value = item.rpartition("=")
    return name, value


class Listing(NamedTuple):
    """How the editor shows a list: a row for each item, named by its first column."""

    columns: tuple[ListColumn, ...]
    split: Callable[[str], Sequence[str]] = _split_pair
    """From one item of the field's text to its columns. A tick is "yes" or blank."""
    join: Callable[[Sequence[str]], str] = "=".join
    renames: str = ""
    """The field with a `*` that renames an item, if an item holds more than its columns show."""
    feeds: str = ""
    """Another list, to which a new row here adds the row that `brings` gives, if it gives one."""
    brings: Callable[[Any, Sequence[str]], Sequence[str]] = lambda who, row: ()


def levels(name: str, level: str = "Level") -> Listing:
    """The listing of items like `Stealth=12`."""
    return Listing((ListColumn(name), ListColumn(level, kind="number")))


class Keys(NamedTuple):
    """What may stand for the `*` in a field's name."""

    of: Callable[[Any], Iterable[str]]
    """Those that a character has."""
    open: bool = False
    """A new word is as good, so only an exact match picks a known one."""
    label: str = ""
    """What they are, such as Location."""


class InEditor(NamedTuple):
    """How the editor shows a field."""

    rare: bool = False
    """It is shown only to a search."""
    listing: Listing | None = None
    """For a list whose items have several parts."""


class InRosters(NamedTuple):
    """Whether a field is a column of a roster, and under what headings."""

    included: bool = True
    headings: tuple[str, ...] = ()
    """What else its column may be called."""


_ALWAYS_SHOWN = InEditor()
RARE = InEditor(rare=True)
_UNDER_ITS_NAME = InRosters()
NOT_IN_ROSTERS = InRosters(included=False)


@dataclass(frozen=True)
class Field:
    """One named value of a sheet: how it is read, written and shown."""

    name: str
    hint: str
    read: Callable[[Slot], Any]
    write: Write | None = None
    """Takes the value as typed; blank text unsets it. None for a value that is derived."""
    _: KW_ONLY
    spell: Callable[[Slot], str] | None = None
    """Gives the text that `write` would take, where the value alone does not."""
    label: str = ""
    section: str = ""
    kind: Kind = "text"
    choices: tuple[str, ...] = ()
    lifetime: Lifetime = "sheet"
    stores: str = ""
    """The attribute that holds it; `dice.stress` for one within each item of a list."""
    since: int = 1
    """The release that brought it. An abbreviation goes on meaning the field that it first meant."""
    keys: Keys | None = None
    """For a name with a `*`."""
    gauge: Gauge | None = None
    seen: Literal["gm", "owner", "all"] = "gm"
    """Who sees a rule file's number without its being revealed."""
    sources: frozenset[str] = frozenset()
    """The numbers that a rule file works it out from, which it could give away."""
    editor: InEditor = _ALWAYS_SHOWN
    rosters: InRosters = _UNDER_ITS_NAME

    @property
    def any_key(self) -> bool:
        """Whether a new word may stand for its `*`."""
        return self.keys is not None and self.keys.open

    @property
    def title(self) -> str:
        """Its label, or else its name in words."""
        return self.label or self.name.rpartition("*.")[2].replace("_", " ").capitalize()

    def text(self, slot: Slot) -> str:
        """The value as `write` would take it."""
        return self.spell(slot) if self.spell else to_text(self.read(slot))

    def shown(self, slot: Slot) -> str:
        """The value for reading, where a semicolon in an item is not doubled."""
        text = self.text(slot)
        return "; ".join(split_items(text)) if self.kind == "list" else text


def assign(holder: BaseModel, name: str, text: str) -> None:
    """Set a stored attribute from typed text. The engine checks its bounds before publishing."""
    info = type(holder).model_fields[name]
    if not text.strip() and not info.is_required():
        setattr(holder, name, info.get_default(call_default_factory=True))
        return
    if bare(info.annotation) is int:
        text = text.removesuffix("%")
    setattr(holder, name, from_text(info.annotation, text))


def stored(
    model: type[BaseModel],
    name: str,
    hint: str,
    read: str = "",
    then: Callable[[Draft[Any, Any], Any], None] | None = None,
    **described: Any,
) -> Field:
    """The field for a plain attribute of the model.

    `read` names a property that supplies its default, and `then` follows a write. The rest is as for `Field`.
    """

    def read_value(slot: Slot) -> Any:
        return getattr(slot.who, read or name)

    def write_value(draft: Draft[Any, Any], slot: Slot, text: str) -> None:
        assign(slot.who, name, text)
        if then:
            then(draft, slot.who)

    annotation = bare(model.model_fields[name].annotation)
    described.setdefault("kind", _KINDS.get(get_origin(annotation) or annotation, "text"))
    described.setdefault("stores", name)
    described.setdefault("write", write_value)
    return Field(name, hint, read_value, choices=choices_of(annotation), **described)


def with_default(model: type[BaseModel], name: str, hint: str, read: str, **described: Any) -> Field:
    """An attribute that reads as the property `read` while it is unset, and is then spelt as a blank."""
    field = stored(model, name, hint, read, **described)
    return replace(field, spell=lambda slot: to_text(getattr(slot.who, name)))


def since(release: int, *fields: Field) -> tuple[Field, ...]:
    """Those fields, marked as brought by that release."""
    return tuple(replace(field, since=release) for field in fields)


def section(title: str, *fields: Field) -> tuple[Field, ...]:
    """Those fields, put under one heading of the sheet."""
    return tuple(replace(field, section=title) for field in fields)
