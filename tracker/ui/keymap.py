"""Which key does what. One record feeds the key, the footer, the palette, help and the reference."""

import tomllib
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from tracker.core.errors import Refusal
from tracker.core.model import printable
from tracker.core.names import suggestion
from tracker.storage.decoding import decode, read_bytes
from tracker.storage.places import data_folder

if TYPE_CHECKING:
    from tracker.ui.desk import Desk

FILE = "keys.toml"
COVER = "ctrl+o"
"""Swaps to the players' view even from a form, where every printable key is text."""
REDRAW = "ctrl+l"
OTHER_LAYOUT = "Hot keys are Latin letters: switch your keyboard's layout."
NAMED_KEYS = {"enter": "enter", "space": " ", "tab": "tab", "shift+tab": "shift+tab", "none": ""}


@dataclass(frozen=True)
class Binding:
    name: str
    """A command's verb, or the name of something that only the screen does."""
    key: str
    does: str
    run: Callable[["Desk"], None]
    panels: tuple[str, ...] = ()
    """Where the key works; everywhere if empty."""

    def meets(self, other: "Binding") -> bool:
        shared = not self.panels or not other.panels or bool(set(self.panels) & set(other.panels))
        return bool(self.key) and self.key == other.key and shared and self.name != other.name


def key_label(key: str) -> str:
    return "Space" if key == " " else key.title() if len(key) > 1 else key


def is_from_another_layout(key: str) -> bool:
    """A letter that no Latin keyboard has, alone or with Ctrl."""
    letter = key.removeprefix("ctrl+")
    is_letter = len(letter) == 1 and unicodedata.category(letter)[0] in "LM"
    return is_letter and not unicodedata.name(letter, "").startswith("LATIN")


class Keymap:
    def __init__(self, bindings: Iterable[Binding]) -> None:
        self.bindings = {binding.name: binding for binding in bindings}

    def find(self, key: str, panel: str) -> Binding | None:
        here = (b for b in self.bindings.values() if b.key == key and (not b.panels or panel in b.panels))
        return next(here, None)

    def label(self, name: str) -> str:
        """What to press; for an action with no key, what to type."""
        return key_label(self.bindings[name].key) or f"{key_label(self.bindings['palette'].key)} {name}"

    def rebind(self, wanted: Mapping[str, object]) -> list[str]:
        """Returns what went wrong or was displaced. Whatever is right still takes effect."""
        complaints, chosen = [], []
        for name, key in wanted.items():
            name, key = name.lower(), str(key)
            is_key = key.lower() in NAMED_KEYS or (len(key) == 1 and key.isprintable())
            if name not in self.bindings:
                complaints.append(f'there is no action "{name}". {suggestion(name, self.bindings)}')
            elif not is_key:
                complaints.append(
                    f'{name} = "{key}" is no key. Use one character, or {", ".join(NAMED_KEYS)}.'
                )
            else:
                self.bindings[name] = replace(self.bindings[name], key=NAMED_KEYS.get(key.lower(), key))
                chosen.append(name)
        for name in chosen:
            for loser in [other for other in self.bindings.values() if other.meets(self.bindings[name])]:
                self.bindings[loser.name] = replace(loser, key="")
                complaints.append(
                    f"{name} took {key_label(loser.key)} from {loser.name}. Give that one another key."
                )
        return complaints

    def read_config(self) -> str:
        """Apply the GM's own keys. Returns a message if anything in the file needs mending."""
        path = data_folder() / FILE
        if not path.exists():
            return ""
        try:
            config = tomllib.loads(decode(read_bytes(path)))
        except (Refusal, ValueError, RecursionError) as error:
            return printable(f"{path} cannot be read, so the usual keys apply: {error}")
        keys = next((table for name, table in config.items() if name.lower() == "keys"), config)
        complaints = self.rebind(keys) if isinstance(keys, dict) else ['write each key as: next = "n"']
        return "\n".join(printable(f"{FILE}: {complaint}") for complaint in complaints)
