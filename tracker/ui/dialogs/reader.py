"""A dialog that is mostly text to scroll through."""

from typing import TYPE_CHECKING

from tracker.ui.dialogs.dialog import Dialog
from tracker.ui.parts import beyond
from tracker.ui.text import Line

if TYPE_CHECKING:
    from tracker.ui.desk import Desk


class Reader(Dialog):
    def __init__(self, desk: "Desk") -> None:
        super().__init__(desk)
        self.top, self._page = 0, 10

    def scroll(self, key: str) -> bool:
        steps = {"up": -1, "down": 1, "pageup": -self._page, "pagedown": self._page}
        self.top = max(self.top + steps.get(key, 0), 0)
        return key in steps

    def page(self, title: Line, fixed: list[Line], text: list[Line], width: int, most: int) -> list[Line]:
        self._page = max(most - 2 - len(fixed), 1)
        self.top = max(min(self.top, len(text) - self._page), 0)
        body = [*fixed, *text[self.top : self.top + self._page]]
        return self.boxed(title, body, width, most, beyond(self.top, len(text) - self.top - self._page))
