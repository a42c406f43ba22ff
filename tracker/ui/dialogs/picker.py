"""A list that narrows as one types."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import NamedTuple

from tracker.core.game import Deferred
from tracker.core.names import fold
from tracker.ui.dialogs.dialog import Dialog, DialogHost
from tracker.ui.draw.elements import beyond, window
from tracker.ui.draw.text import Line, cells, fit, pad, restyle
from tracker.ui.keymap import Hint

TALLEST = 14
PAGES = {"up": -1, "down": 1, "shift+tab": -1, "tab": 1, "pageup": -10, "pagedown": 10}


class Item(NamedTuple):
    name: str
    detail: str
    choose: Callable[[], None]
    key: str = ""
    dimmed: bool = False


class Picker(Dialog):
    def __init__(
        self,
        desk: DialogHost,
        title: Line,
        items: Iterable[Item],
        start: int = 0,
        ranked: bool = True,
        further: Iterable[Item] = (),
    ) -> None:
        """`ranked` puts first the names that start as typed. Only a search shows the `further` items."""
        super().__init__(desk)
        self._title, self._ranked = title, ranked
        self.items = self.shown = list(items)
        self._searched = Deferred(lambda: [*self.items, *further])
        self.index, self._top = start, 0

    def _narrow(self) -> None:
        typed = fold(self.entry.text)
        words = typed.split()
        among = self._searched if words else self.items
        self.shown = [i for i in among if all(word in fold(f"{i.name} {i.detail}") for word in words)]
        if self._ranked and typed:
            self.shown.sort(key=lambda i: (fold(i.name) != typed, not fold(i.name).startswith(typed)))
        self.index = 0

    def handle(self, key: str) -> None:
        if key in PAGES:
            self.index = max(min(self.index + PAGES[key], len(self.shown) - 1), 0)
        elif key == "enter":
            self._choose(self.index)
        elif self.entry.key(key):
            self._narrow()

    def _choose(self, index: int) -> None:
        if 0 <= index < len(self.shown):
            self.close()
            self.shown[index].choose()

    def paste(self, text: str) -> None:
        super().paste(text)
        self._narrow()

    def click(self, x: int, y: int) -> None:
        if 2 <= y < self._tallest - 1:
            self._choose(self._top + y - 2)

    def lines(self, width: int, most: int) -> list[Line]:
        height = max(min(most - 3, TALLEST, len(self.items)), 1)
        self._top = window(self._top, self.index, self.index, height, len(self.shown))
        page = list(islice(enumerate(self.shown), self._top, self._top + height))
        name_width = min(max((cells(item.name) for _, item in page), default=0), width // 3)
        key_width = max((cells(item.key) + 1 for _, item in page if item.key), default=0)
        body = [self.entry.draw(width - 4)]
        for index, item in page:
            row = (
                ("›" if index == self.index else " ", "accent"),
                (pad(item.key, key_width), "key"),
                (pad(item.name, name_width), "dim" if item.dimmed else "bold"),
                (f"  {item.detail}", "dim" if item.dimmed else ""),
            )
            body.append(restyle(fit(row, width - 4), "selected") if index == self.index else row)
        if not page:
            body.append((("Nothing matches.", "dim"),))
        return self.boxed(
            self._title, body, width, most, beyond(self._top, len(self.shown) - self._top - height)
        )

    def hints(self) -> list[Hint]:
        return [Hint("enter", "choose"), Hint("down", "next"), Hint("escape", "close")]
