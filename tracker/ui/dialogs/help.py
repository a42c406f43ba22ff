"""Help: the rule for what is selected, the real keys, every command and the rules in brief."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from tracker.commands.spec import spec_of
from tracker.core.model import printable
from tracker.core.names import fold
from tracker.games.unknown_armies.willpower import hits
from tracker.ruleset import GAMES, RULESET
from tracker.storage.places import data_folder
from tracker.ui.bars import Hint
from tracker.ui.dialogs.dialog import heading
from tracker.ui.dialogs.entry import Entry
from tracker.ui.dialogs.reader import Reader
from tracker.ui.keymap import COVER, FILE, REDRAW, Binding, key_label
from tracker.ui.text import Line, pad, wrap
from tracker.verbs.every_table import RULES

if TYPE_CHECKING:
    from tracker.ui.desk import Desk

LABEL_WIDTH = 12


class Topic(NamedTuple):
    section: str
    label: str
    text: str


def _topics(desk: "Desk") -> Iterator[Topic]:
    books = {"Turn order": RULES, **{game.title: game.rules for game in GAMES}}
    rules = {topic: text for book in books.values() for topic, text in book.items()}
    about = [*(["Attack"] if hits.waiting(desk.session) else []), *desk.panel.topics()]
    yield from (Topic("What is selected", "", line) for line in desk.panel.explain())
    yield from (Topic("What is selected", topic, rules[topic]) for topic in about)

    def keys(section: str, bindings: list[Binding]) -> Iterator[Topic]:
        return (Topic(section, key_label(b.key), f"{b.does} ({b.name})") for b in bindings if b.key)

    every = list(desk.keymap.bindings.values())
    panels = sorted(desk.panels.values(), key=lambda panel: panel is not desk.panel)
    for panel in panels:
        section = f"Keys in {panel.title}"
        yield from (Topic(section, *tip) for tip in panel.tips)
        yield from keys(section, [binding for binding in every if panel.name in binding.panels])
        if panel is desk.panel:
            yield from keys("Keys everywhere", [binding for binding in every if not binding.panels])
            yield Topic(
                "Keys everywhere", key_label(COVER), "Swap to the players' view and back, even from a form."
            )
            yield Topic("Keys everywhere", key_label(REDRAW), "Redraw the screen.")
            yield Topic(
                "Keys everywhere",
                "Rebinding",
                f'Put lines like next-turn = "space" in {printable(str(data_folder() / FILE))}',
            )
    for title, book in books.items():
        yield from (Topic(f"Rules: {title}", topic, text) for topic, text in book.items())
    for spec in sorted(map(spec_of, RULESET.commands.values()), key=lambda spec: spec.command.area):
        yield Topic(
            f"Commands: {spec.command.area}", spec.verb, f"{spec.usage}\n{' '.join(spec.help.split())}"
        )


class Help(Reader):
    def __init__(self, desk: "Desk") -> None:
        super().__init__(desk)
        self.entry = Entry()
        self._topics = list(_topics(desk))

    def handle(self, key: str) -> None:
        if key == "enter" or (key == self.desk.keymap.bindings["help-screen"].key and not self.entry.text):
            self.close()
        elif not self.scroll(key) and self.entry.key(key):
            self.top = 0

    def paste(self, text: str) -> None:
        self.entry.insert(text.strip())

    def lines(self, width: int, most: int) -> list[Line]:
        words, section = fold(self.entry.text).split(), ""
        text: list[Line] = []
        for topic in self._topics:
            if not all(word in fold(" ".join(topic)) for word in words):
                continue
            if topic.section != section:
                section = topic.section
                text += [()] * bool(text) + [((section, "accent bold"),)]
            rows = (row for line in topic.text.split("\n") for row in wrap(line, width - 4 - LABEL_WIDTH))
            text += [
                ((pad("" if n else topic.label, LABEL_WIDTH), "key"), (row, "")) for n, row in enumerate(rows)
            ]
        search = (("Search: ", "dim"), *self.entry.draw(30))
        return self.page(heading("help"), [search], text or [(("Nothing matches.", "dim"),)], width, most)

    def hints(self) -> list[Hint]:
        return [Hint("down", "scroll"), Hint("pagedown", "page"), Hint("escape", "close")]
