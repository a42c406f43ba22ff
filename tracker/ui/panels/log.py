"""The log: what has happened and still stands, with its working, newest at the bottom."""

from collections.abc import Sequence

from tracker.commands.timeline import search
from tracker.ui.dialogs.ask import Ask
from tracker.ui.draw.elements import beyond, paragraph
from tracker.ui.draw.layout import Need
from tracker.ui.draw.text import Line
from tracker.ui.panels.listing import STEPS
from tracker.ui.panels.panel import Panel, PanelHost, Pointer

PRINTED = 12


class LogPanel(Panel):
    name, title, key = "log", "Log", "5"
    tips = (("Arrows", "Scroll; End goes to the latest entry."),)

    def __init__(self, desk: PanelHost) -> None:
        super().__init__(desk)
        self.back = 0
        self.words = self.about = ""
        self._revision = ""

    def depends_on(self) -> tuple[object, ...]:
        return self.desk.session.revision, self.back, self.words, self.about

    def need(self) -> Need:
        return Need(place="foot")

    def subtitle(self) -> str:
        who = self.desk.session.cast.get(self.about)
        return " · ".join(
            filter(None, [f"only {who.name}" if who else "", self.words and f'with "{self.words}"'])
        )

    def body(self, width: int, height: int) -> tuple[list[Line], Line]:
        session, history = self.desk.session, self.desk.engine.history
        if self._revision != session.revision:
            # A new entry must be seen, so it ends any scrolling back or search.
            self._revision, self.back, self.words, self.about = session.revision, 0, "", ""
        lines: list[Line] = []
        for record in search(history, self.words, session.cast.get(self.about)):
            style = "" if self.subtitle() or self.focused or not lines else "dim"
            lines += reversed(paragraph(record.text, width - 2, style))
            if len(lines) >= self.back + height:
                break
        self.back = max(min(self.back, len(lines) - height), 0)
        page = [((" ", ""), *line) for line in reversed(lines[self.back : self.back + height])]
        nothing = "Nothing matches." if self.subtitle() else "What happens is written here, with its working."
        return page or [((f" {nothing}", "dim"),)], beyond(0, self.back)

    def whole(self, width: int) -> list[Line]:
        return self.body(width, PRINTED)[0] if next(self.desk.engine.history.live(), None) else []

    def hints(self) -> Sequence[tuple[str, str]]:
        first = ("search-log", "search"), ("filter-log", "all" if self.about else "one character")
        return *first, ("history", "go back"), ("note", "note"), ("zoom", "zoom"), ("saves", "saves")

    def navigate(self, key: str) -> bool:
        self._revision = self.desk.session.revision
        self.back = max(self.back - STEPS.get(key, 0), 0)
        return key in STEPS

    def wheel(self, pointer: Pointer) -> None:
        self.back = max(self.back - 2 * pointer.wheel, 0)

    def search(self) -> None:
        def answer(ask: Ask, text: str) -> None:
            ask.close()
            self._revision, self.words, self.back = self.desk.session.revision, text, 0

        self.desk.open(Ask(self.desk, "Search the log", "blank shows everything", answer))

    def filter(self) -> None:
        self._revision, self.back = self.desk.session.revision, 0
        self.about = "" if self.about == self.chosen().id else self.chosen().id
