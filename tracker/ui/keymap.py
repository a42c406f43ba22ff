"""Which key does what. One record feeds the key, the footer, the palette, help and the reference."""

import re
import tomllib
import unicodedata
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from tracker.core.commands.apt import Apt
from tracker.core.commands.command import Command
from tracker.core.errors import Refusal
from tracker.core.model import printable
from tracker.core.names import suggestion
from tracker.ruleset import Clash
from tracker.storage.decoding import read_bytes
from tracker.storage.places import data_folder

FILE = "keys.toml"
COVER = "ctrl+o"
"""Swaps to the players' view even from a form, where every printable key is text."""
GLANCE = "ctrl+g"
"""Shows the card, even from a form."""
REDRAW = "ctrl+l"
ENTER_ACTION = "resist-now"
"""Enter's name in `keys.toml`. A game may bind it to answer its queue; otherwise it goes to the panel."""
OTHER_LAYOUT = "Hot keys are Latin letters: switch your keyboard's layout."
NAMED_KEYS = {
    "enter": "enter",
    "space": " ",
    "tab": "tab",
    "shift+tab": "shift+tab",
    "ctrl+r": "ctrl+r",
    "none": "",
}
"""How the GM's file spells the keys that are no character."""
_SPELT_OUT = {" ": "Space", "pageup": "PageUp", "pagedown": "PageDown"}
_PLACEHOLDER = re.compile(r"\{([\w-]+)\}")


D = TypeVar("D", contravariant=True)


class Hint(NamedTuple):
    """A key in the footer."""

    key: str
    label: str


@dataclass(frozen=True)
class Binding(Generic[D]):
    """An action and its key. `D` is what it needs of the desk."""

    name: str
    """A command's verb, or the name of something that only the screen does."""
    key: str
    does: str
    run: Callable[[D], None]
    """Takes the desk."""
    panels: tuple[str, ...] = ()
    """Where the key works; everywhere if empty."""
    command: type[Command] | None = None
    called: str = ""
    """What the screen calls it, if it is no command and its name is not what people would say."""
    words: str = ""
    """What else a GM might type in search of it, if it is no command; parted by commas."""
    apt: tuple[Apt, ...] = ()
    """The moments in which the screen offers it unasked."""
    describe: Callable[[D], tuple[str, str]] | None = None
    """Its row's words and its chance, where those take more than the names."""

    @property
    def also_called(self) -> str:
        """Its own words for a search, or its command's."""
        return self.command.also_called if self.command else self.words

    @property
    def title(self) -> str:
        """What the palette and help call the action."""
        if self.command:
            return self.command.title
        return self.called or self.name.replace("-", " ").capitalize()

    def works_in(self, panel: str) -> bool:
        """Whether the key works while that panel has the focus."""
        return not self.panels or panel in self.panels

    def meets(self, other: "Binding[Any]") -> bool:
        """Whether another action has this one's key, somewhere that both work."""
        if not self.key or self.key != other.key or self.name == other.name:
            return False
        return not self.panels or any(map(other.works_in, self.panels))


def key_label(key: str) -> str:
    """A key as the screen shows it."""
    if key in _SPELT_OUT:
        return _SPELT_OUT[key]
    return key.title() if len(key) > 1 else key


def is_from_another_layout(key: str) -> bool:
    """Whether it is a letter that no Latin keyboard has, alone or with Ctrl."""
    letter = key.removeprefix("ctrl+")
    is_letter = len(letter) == 1 and unicodedata.category(letter).startswith(("L", "M"))
    return is_letter and not unicodedata.name(letter, "").startswith("LATIN")


class KeySource(NamedTuple):
    """Some of a game's actions, which are loaded together."""

    game: str
    """Blank for what every table has."""
    load: Callable[[], Iterable[Binding[Any]]]
    has_commands: bool = False


class Keymap:
    """Every action and its key.

    Loading a game's commands is slow. So the sources are loaded one at a time, in the order given, and only
    when a search has found nothing in those that are loaded.
    """

    def __init__(self, sources: Sequence[KeySource]) -> None:
        self._sources = sources
        self._loaded: dict[KeySource, list[str]] = {}
        """The names of each loaded source's actions."""
        self._named: dict[str, Binding[Any]] = {}
        self._declared: dict[str, list[Binding[Any]]] = {}
        """By key, as they were before any rebinding."""
        self._ever_apt: dict[object, list[str]] = {}
        """The names that `ever_apt` has found, by what it was asked."""
        self._rebound: list[str] = []
        """The actions whose keys the GM chose."""
        self._late_losses: dict[str, str] = {}
        """A complaint for each action that found, as it loaded, that the GM had given its key to another."""

    def _of_source(self, source: KeySource) -> list[Binding[Any]]:
        if source not in self._loaded:
            names = []
            for binding in source.load():
                self._add(binding)
                names.append(binding.name)
            self._loaded[source] = names
        return [self._named[name] for name in self._loaded[source]]

    def _add(self, binding: Binding[Any]) -> None:
        if binding.name in self._named:
            raise Clash(f'Two actions are called "{binding.name}".')
        rivals = self._declared.setdefault(binding.key, [])
        if rival := next(filter(binding.meets, rivals), None):
            raise Clash(f'{rival.name} and {binding.name} both have the key "{binding.key}".')
        rivals.append(binding)

        self._named[binding.name] = binding
        for name in self._rebound:
            if binding.meets(self._named[name]):
                self._late_losses[binding.name] = self._take_key(self._named[name], loser=binding)

    def _search(self) -> Iterator[Binding[Any]]:
        """Every action, loading one more source each time that the loaded ones run out."""
        yield from self._named.values()
        for source in self._sources:
            if source not in self._loaded:
                self._of_source(source)
                yield from self._named.values()  # All again, since a panel may have borrowed an earlier key.

    def of_games(
        self, games: Container[str], commands_of: Container[str] | None = None
    ) -> list[Binding[Any]]:
        """Those games' actions and every table's, the commands first.

        `commands_of` names the only games whose commands are wanted.
        """
        bindings = []
        for source in self._sources:
            wanted = commands_of if source.has_commands and commands_of is not None else games
            if not source.game or source.game in wanted:
                bindings += self._of_source(source)
        return sorted(bindings, key=lambda binding: not binding.command)

    def ever_apt(self, games: tuple[str, ...], commands_of: tuple[str, ...] | None) -> list[Binding[Any]]:
        """Those of `of_games` that some moment makes apt. Every key asks for them."""
        if (games, commands_of) not in self._ever_apt:
            bindings = self.of_games(games, commands_of)
            self._ever_apt[games, commands_of] = [binding.name for binding in bindings if binding.apt]
        return [self._named[name] for name in self._ever_apt[games, commands_of]]

    @property
    def bindings(self) -> dict[str, Binding[Any]]:
        """Every game's actions, by name."""
        every_game = [source.game for source in self._sources]
        return {binding.name: binding for binding in self.of_games(every_game)}

    def get(self, name: str) -> Binding[Any] | None:
        """The action of that name, if any game has one."""
        if name in self._named:
            return self._named[name]
        return next((binding for binding in self._search() if binding.name == name), None)

    def __getitem__(self, name: str) -> Binding[Any]:
        binding = self.get(name)
        if binding is None:
            raise KeyError(name)
        return binding

    def find(self, key: str, panel: str) -> Binding[Any] | None:
        """The action that a key has in that panel, if any."""
        if len(key) != 1 and key not in NAMED_KEYS:
            return None  # No action can have it, so an arrow loads no game.
        for binding in self._search():
            if binding.key == key and binding.works_in(panel):
                return binding
        return None

    def lend(self, name: str, panel: str) -> None:
        """Make an action's key work in one more panel."""
        self._named[name] = replace(self[name], panels=(*self[name].panels, panel))

    def key_of(self, name: str) -> str:
        """An action's key. Blank if it has none."""
        return self[name].key

    def label(self, name: str) -> str:
        """What to press; for an action with no key, what to type."""
        return key_label(self.key_of(name)) or f"{key_label(self.key_of('palette'))} {name}"

    def fill(self, text: str) -> str:
        """The text, with that action's label in place of each name such as `{add}`."""
        return _PLACEHOLDER.sub(lambda found: self.label(found[1]), text)

    def rebind(self, wanted: Mapping[str, object]) -> list[str]:
        """Give actions other keys, and return what went wrong or was displaced.

        Whatever is right still takes effect. An action that is not loaded yet loses its key as it loads.
        """
        complaints = []
        chosen = []
        for typed_name, value in wanted.items():
            name = typed_name.lower()
            key = str(value)
            is_key = key.lower() in NAMED_KEYS or (len(key) == 1 and key.isprintable())
            if not self.get(name):
                complaints.append(f'there is no action "{name}". {suggestion(name, self.bindings)}')
            elif not is_key:
                named = ", ".join(NAMED_KEYS)
                complaints.append(f'{name} = "{key}" is no key. Use one character, or {named}.')
            else:
                self._named[name] = replace(self[name], key=NAMED_KEYS.get(key.lower(), key))
                chosen.append(name)

        for name in chosen:
            complaints += self._take_key_from_rivals(name)
        self._rebound += chosen
        return complaints

    def _take_key_from_rivals(self, name: str) -> list[str]:
        """Leave that action alone on its key, and return a complaint for each that lost it."""
        winner = self[name]
        losers = [other for other in self._named.values() if other.meets(winner)]
        return [self._take_key(winner, loser) for loser in losers]

    def _take_key(self, winner: Binding[Any], loser: Binding[Any]) -> str:
        """Leave the loser with no key, and return the complaint about that."""
        self._named[loser.name] = replace(loser, key="")
        return f"{winner.name} took {key_label(winner.key)} from {loser.name}. Give that one another key."

    def read_config(self) -> str:
        """Apply the GM's own keys. Returns a message if anything in the file needs mending."""
        path = data_folder() / FILE
        if not path.exists():
            return ""
        try:
            config = _read_toml(path)
        except (Refusal, ValueError, RecursionError) as error:
            return printable(f"{path} cannot be read, so the usual keys apply: {error}")

        # The heading [keys] may be left out.
        keys = next((table for name, table in config.items() if name.lower() == "keys"), config)
        complaints = self.rebind(keys) if isinstance(keys, dict) else ['write each key as: next = "n"']
        return _about_the_file(complaints)

    def late_complaints(self, games: Container[str]) -> str:
        """Load all those games' actions, and say which lost their keys after the GM's file was read."""
        names = [binding.name for binding in self.of_games(games)]
        return _about_the_file(self._late_losses[name] for name in names if name in self._late_losses)


def _about_the_file(complaints: Iterable[str]) -> str:
    return "\n".join(printable(f"{FILE}: {complaint}") for complaint in complaints)


def _read_toml(path: Path) -> dict[str, Any]:
    text = read_bytes(path).decode("utf-8-sig", errors="replace")
    if "\ufffd" in text or "\0" in text:  # UTF-16 with no byte-order mark shows only by its zero bytes.
        raise Refusal("It is not UTF-8 text. Save it as UTF-8.")
    return tomllib.loads(text)
