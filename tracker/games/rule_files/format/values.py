"""A value as the file has it. Whatever is wrong with one is reported, and reading goes on without it."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from typing import Any, Literal

from tracker.core.errors import Refusal
from tracker.core.model import UNPRINTABLE
from tracker.core.names import close_matches
from tracker.core.toml.findings import Findings, Location
from tracker.core.toml.scalars import plain_key, read_scalar, shown
from tracker.core.words import listed
from tracker.games.rule_files.format import limits
from tracker.games.rule_files.format.formulas import plain_name

_FEW_ENOUGH_TO_COMPARE = 4
_EXAMPLE_NAME = "hit_dice"


def advice(typed: str, names: Collection[str]) -> str:
    """A sentence that offers the names that come close, or else all of them."""
    typed = typed[: limits.NAME_CHARACTERS]
    letters = _letters_and_pairs(typed)
    # Close matching is slow enough that a file full of like names could stall it. So it gets only the few
    # names that differ in the fewest letters and pairs of letters.
    nearest = sorted(names, key=lambda name: len(letters ^ _letters_and_pairs(name)))
    if close := close_matches(typed, nearest[:_FEW_ENOUGH_TO_COMPARE]):
        return f"Did you mean {listed(close, 'or')}?"
    return f"Choose from {listed(names, 'or', most=16)}." if names else ""


def _letters_and_pairs(name: str) -> set[str]:
    pairs = {first + second for first, second in pairwise(name)}
    return set(name) | pairs


class FileValue:
    """One value and its place. It is false if the file leaves it out, and then reads as a default."""

    def __init__(self, value: Any, spot: Location, findings: Findings, copier: str = "") -> None:
        self.value = value
        self.spot = spot
        self._findings = findings
        self._copier = copier
        """The action that reads this value through `like`, as a fault names it. Blank for its own."""

    def __bool__(self) -> bool:
        return self.value is not None

    def fault(self, message: str) -> None:
        """Report something that is wrong here."""
        if not self._copier:
            self._findings.add(self.spot, message.strip())
        elif not self._findings.has_any_at(self.spot):
            self._findings.add(self.spot, f"{self._copier} copies this with like. There: {message.strip()}")

    def copied_by(self, action: str) -> "FileValue":
        """The same, as another action reads it. Only a fault that is new there is reported."""
        return FileValue(self.value, self.spot, self._findings, f"The action {action}")

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Turn a refusal into a fault here."""
        try:
            yield
        except Refusal as refusal:
            self.fault(str(refusal))

    def needed(self, example: str) -> "FileValue":
        """Itself, once it has been reported if it is left out or blank."""
        if not self or (isinstance(self.value, str) and not self.value.strip()):
            self.fault(f"This is needed. Write it like {example}.")
            return FileValue(None, self.spot, self._findings)
        return self

    def pairs(self, most: int) -> Iterator[tuple[str, "FileValue"]]:
        """The keys of a table, as they are written, with their values."""
        if not self:
            return
        if not isinstance(self.value, dict):
            self.fault(f"This must be a table, like {{ key = value }}, not {shown(self.value)}.")
            return
        for key, value in self._first(list(self.value.items()), most):
            yield key, FileValue(value, self.spot.key(key), self._findings, self._copier)

    def parts(self, keys: Sequence[str]) -> dict[str, "FileValue"]:
        """Each of a table's known keys, whether or not the file gives it."""
        parts = {key: FileValue(None, self.spot.key(key), self._findings, self._copier) for key in keys}
        spellings = {plain_key(key): key for key in keys}
        for written_key, part in self.pairs(limits.ENTRIES):
            key = spellings.get(plain_key(written_key))
            if key is None:
                part.fault(f"There is no such key here. {advice(plain_key(written_key), keys)}")
            elif parts[key]:
                part.fault(f'"{key}" is given twice. Keep one.')
            else:
                parts[key] = part
        return parts

    def named(self, most: int) -> dict[str, "FileValue"]:
        """A table whose keys are names."""
        named: dict[str, FileValue] = {}
        for key, entry in self.pairs(most):
            name = entry.as_name(key)
            if name in named:
                entry.fault(f'"{name}" is given twice. Keep one.')
            elif name:
                named[name] = entry
        return named

    def items(self, most: int) -> list["FileValue"]:
        """A list. A lone value stands for a list of one."""
        if not isinstance(self.value, list):
            return [self] if self else []
        items = []
        for index, value in enumerate(self._first(self.value, most)):
            spot = self.spot.entry(index, str(index + 1))
            items.append(FileValue(value, spot, self._findings, self._copier))
        return items

    def _first(self, entries: list[Any], most: int) -> list[Any]:
        if len(entries) > most:
            self.fault(f"This has {len(entries):,} entries, and stops at {most}. Take some out.")
        return entries[:most]

    def as_name(self, text: str) -> str:
        """Text as a name that a formula or a command can hold. Blank if it cannot be one."""
        name = plain_name(text)
        if len(name) > limits.NAME_CHARACTERS:
            self.fault(f"A name stops at {limits.NAME_CHARACTERS} characters. Shorten it.")
            return ""
        if name.isidentifier() and name[0].isalpha():
            return name
        words = "".join(letter if letter.isalnum() else " " for letter in name).split()
        mended = "_".join(words).lstrip("0123456789_") or _EXAMPLE_NAME
        self.fault(f"A name starts with a letter, and has only letters, digits and _. Try {mended}.")
        return ""

    def text(self, longest: int = limits.TEXT_CHARACTERS) -> str:
        """One line of text."""
        text: str = self._scalar(str, "")
        if len(text) > longest:
            self.fault(f"This stops at {longest:,} characters. Shorten it.")
            return ""
        if UNPRINTABLE.search(text):
            self.fault("This holds a control character. Take it out.")
            return ""
        return text

    def flag(self) -> bool:
        """True or false."""
        return bool(self._scalar(bool, False))

    def whole(self, least: int, most: int, default: int = 0) -> int:
        """A whole number within bounds."""
        number: int = self._scalar(int, default)
        if number != default and not least <= number <= most:
            self.fault(f"This must be from {least:,} to {most:,}.")
            return default
        return number

    def choice(self, choices: tuple[str, ...]) -> Any:
        """One of some words, or None."""
        return self._scalar(Literal[choices], None)

    def truth(self) -> bool | None:
        """True or false, if it is written as one of those."""
        return {"true": True, "false": False}.get(str(self.value).strip().lower())

    def _scalar(self, kind: Any, default: Any) -> Any:
        if self:
            with self.reporting():
                return read_scalar(kind, self.value)
        return default
