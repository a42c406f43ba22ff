"""The look of the screen, remembered from one evening to the next."""

import tomllib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

import tomli_w

from tracker.core.errors import Refusal
from tracker.storage.atomic import write_atomically
from tracker.storage.decoding import read_bytes
from tracker.storage.places import data_folder
from tracker.ui.theme import THEMES, ThemeName

FILE = "screen.toml"


@dataclass
class Prefs:
    theme: ThemeName | None = None
    closed: set[str] = field(default_factory=set)

    @classmethod
    def load(cls) -> "Prefs":
        """The program writes this file, so one that makes no sense just means the defaults."""
        with suppress(Refusal, ValueError, TypeError, RecursionError):
            stored = tomllib.loads(read_bytes(data_folder() / FILE).decode("utf-8-sig"))
            theme = next((name for name in THEMES if name == str(stored.get("theme")).lower()), None)
            return cls(theme, set(map(str, stored.get("closed", ()))))
        return cls()

    def set_theme(self, theme: ThemeName) -> None:
        self._change(lambda prefs: setattr(prefs, "theme", theme))

    def set_closed(self, panel: str, closed: bool) -> None:
        self._change(lambda prefs: prefs.closed.add(panel) if closed else prefs.closed.discard(panel))

    def _change(self, edit: Callable[["Prefs"], None]) -> None:
        """Only that one thing is remembered: a demo opens panels that the GM's own table keeps closed."""
        edit(self)
        edit(lasting := Prefs.load())
        lasting._store()

    def _store(self) -> None:
        stored = {"closed": sorted(self.closed), **({"theme": self.theme} if self.theme else {})}
        with suppress(OSError):
            data_folder().mkdir(parents=True, exist_ok=True)
            write_atomically(data_folder() / FILE, tomli_w.dumps(stored).encode())
