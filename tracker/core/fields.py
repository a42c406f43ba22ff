"""A character's fields, registered once for `get`, `set`, `add`, the sheet and spreadsheets."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel

from tracker.core.coerce import bare, choices_of, from_text, to_text
from tracker.core.draft import Draft


@dataclass(frozen=True)
class Slot:
    """One field of one character."""

    session: Any
    who: Any
    key: str = ""
    """What stood for the `*` in a name such as `die.*.stress`."""


Write = Callable[[Draft[Any, Any], Slot, str], None]


@dataclass(frozen=True)
class Field:
    name: str
    hint: str
    read: Callable[[Slot], Any]
    write: Write | None = None
    """Takes the value as typed; blank text unsets it. None for a value that is derived."""
    keys: Callable[[Any], Iterable[str]] | None = None
    """For a name with a `*`: what may stand there, for this character."""
    spell: Callable[[Slot], str] | None = None
    choices: tuple[str, ...] = ()
    any_key: bool = False
    """A new word may stand for the `*`, so only an exact match picks a known one."""

    def text(self, slot: Slot) -> str:
        """The value as `write` would take it."""
        return self.spell(slot) if self.spell else to_text(self.read(slot))


def assign(holder: BaseModel, name: str, text: str) -> None:
    """Set a stored attribute from typed text. The engine checks its bounds before publishing."""
    info = type(holder).model_fields[name]
    if text.strip() or info.is_required():
        setattr(
            holder,
            name,
            from_text(info.annotation, text.removesuffix("%") if bare(info.annotation) is int else text),
        )
    else:
        setattr(holder, name, info.get_default())


def stored(
    model: type[BaseModel],
    name: str,
    hint: str,
    read: str = "",
    then: Callable[[Draft[Any, Any], Any], None] | None = None,
) -> Field:
    """A plain attribute. `read` names a property that supplies its default; `then` follows a write."""

    def write(draft: Draft[Any, Any], slot: Slot, text: str) -> None:
        assign(slot.who, name, text)
        if then:
            then(draft, slot.who)

    choices = choices_of(model.model_fields[name].annotation)
    return Field(name, hint, lambda slot: getattr(slot.who, read or name), write, choices=choices)
