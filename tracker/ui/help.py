"""Help: the rule for what is selected, the real keys, every command and the rules in brief."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from tracker.commands.spec import spec_of
from tracker.core.game import Deferred
from tracker.core.model import printable
from tracker.core.names import fold
from tracker.ruleset import GameSet, ruleset_of
from tracker.storage.places import data_folder
from tracker.ui.dialogs.dialog import heading
from tracker.ui.dialogs.pages import ScrollingDialog
from tracker.ui.draw.text import Line, pad, wrap
from tracker.ui.game_screen import games_in_view, notices, panels_of
from tracker.ui.keymap import COVER, FILE, REDRAW, Binding, Hint, key_label
from tracker.ui.panels.panel import PanelHost

LABEL_WIDTH = 12


class HelpEntry(NamedTuple):
    section: str
    label: str
    text: str


def _keys(section: str, bindings: list[Binding[Any]]) -> Iterator[HelpEntry]:
    return (HelpEntry(section, key_label(b.key), f"{b.does} ({b.name})") for b in bindings if b.key)


def _keys_everywhere(bindings: list[Binding[Any]]) -> Iterator[HelpEntry]:
    section, file = "Keys everywhere", printable(str(data_folder() / FILE))
    yield from _keys(section, [binding for binding in bindings if not binding.panels])
    yield HelpEntry(section, key_label(COVER), "Swap to the players' view and back, even from a form.")
    yield HelpEntry(section, key_label(REDRAW), "Redraw the screen.")
    yield HelpEntry(section, "Rebinding", f'Put lines like next-turn = "space" in {file}')


def _entries(desk: PanelHost, games: GameSet) -> Iterator[HelpEntry]:
    rules = {topic: text for game in ruleset_of(desk.session).manifests for topic, text in game.rules.items()}
    about = [*(topic for notice in notices(desk) for topic in notice.topics), *desk.panel.topics()]
    yield from (HelpEntry("What is selected", "", line) for line in desk.panel.explain())
    yield from (HelpEntry("What is selected", topic, rules[topic]) for topic in about)

    bindings = desk.keymap.of_games(games.names)
    for panel in dict.fromkeys([type(desk.panel), *panels_of(games.games)]):
        section = f"Keys in {panel.title}"
        yield from (HelpEntry(section, *tip) for tip in panel.tips)
        yield from _keys(section, [binding for binding in bindings if panel.name in binding.panels])
        if panel.name == desk.focus:
            yield from _keys_everywhere(bindings)
    for game in games.manifests:
        section = f"Rules: {game.title if game.name else 'Turn order'}"
        yield from (HelpEntry(section, topic, text) for topic, text in game.rules.items())
    for spec in sorted(map(spec_of, games.commands.values()), key=lambda spec: spec.command.area):
        yield HelpEntry(
            f"Commands: {spec.command.area}", spec.verb, f"{spec.usage}\n{' '.join(spec.help.split())}"
        )


class HelpPage(ScrollingDialog):
    def __init__(self, desk: PanelHost) -> None:
        super().__init__(desk)
        self._own = list(_entries(desk, games_in_view(desk)))
        self._searched = Deferred(lambda: list(_entries(desk, ruleset_of(desk.session))))

    def handle(self, key: str) -> None:
        if key == "enter" or (key == self.desk.keymap["help-screen"].key and not self.entry.text):
            self.close()
        elif not self.scroll(key) and self.entry.key(key):
            self.top = 0

    def lines(self, width: int, most: int) -> list[Line]:
        words, section = fold(self.entry.text).split(), ""
        text: list[Line] = []
        for topic in self._searched if words else self._own:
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
