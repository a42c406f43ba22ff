"""What help says: what matters here, the real keys, the rules in brief, and the command line."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from tracker.commands.spec import spec_of
from tracker.core.model import printable
from tracker.game_set import GameSet
from tracker.ruleset import games_of, ruleset_of
from tracker.storage.places import data_folder
from tracker.ui.game_screen import panels_of
from tracker.ui.keymap import COVER, FILE, GLANCE, REDRAW, Binding, key_label
from tracker.ui.panels.panel import PanelHost
from tracker.ui.ranking import key_hints
from tracker.ui.waiting_list import notices

SELECTED = "What is selected"


class HelpEntry(NamedTuple):
    """One row of help: a key, a rule or a command."""

    section: str
    label: str
    text: str
    key: str = ""
    obstacle: str = ""
    """Why the action can do nothing just now."""
    name: str = ""
    """As a command or the file of keys spells it. A search finds that too."""


def _action(desk: PanelHost, section: str, binding: Binding[Any]) -> HelpEntry:
    obstacle = binding.command.unavailable(desk.session) if binding.command else ""
    return HelpEntry(section, binding.title, binding.does, key_label(binding.key), obstacle, binding.name)


def selected(desk: PanelHost) -> list[HelpEntry]:
    """What the focused panel has to say of the selection."""
    return [HelpEntry(SELECTED, "", line) for line in desk.panel.explain()]


def keys_here(desk: PanelHost) -> list[HelpEntry]:
    """The keys that the footer would show if it had the room, most wanted first."""
    hinted = [name for name, _ in key_hints(desk)]
    names = dict.fromkeys([*hinted, "undo", "palette", "players"])
    return [_action(desk, "Main keys", desk.keymap[name]) for name in names if desk.keymap[name].key]


def tips_here(desk: PanelHost) -> list[HelpEntry]:
    """What the arrows and the mouse do in the focused panel."""
    return [HelpEntry(f"In {desk.panel.title}", *tip) for tip in desk.panel.tips]


def rules_here(desk: PanelHost) -> list[HelpEntry]:
    """The rules that bear on the standing notices and on the focused panel."""
    topics = [topic for notice in notices(desk) for topic in notice.topics]
    topics += desk.panel.topics()
    return [HelpEntry("Rules that apply", topic, _rule(desk, topic)) for topic in dict.fromkeys(topics)]


def _rule(desk: PanelHost, topic: str) -> str:
    """A topic's text. The table's own games are asked first, so that no other need be loaded."""
    for game in (*games_of(desk.session).manifests, *ruleset_of(desk.session).ranked):
        if topic in game.vocabulary.help_topics:
            return game.vocabulary.help_topics[topic]
    raise KeyError(topic)


def keys(desk: PanelHost, games: GameSet) -> Iterator[HelpEntry]:
    """Every key: the focused panel's, those that work everywhere, the other panels', and then no key."""
    bindings = desk.keymap.of_games(games.names)
    keyed = [binding for binding in bindings if binding.key]
    for panel in dict.fromkeys([type(desk.panel), *panels_of(games.games)]):
        section = f"Keys in {panel.title}"
        yield from (HelpEntry(section, *tip) for tip in panel.tips)
        yield from (_action(desk, section, binding) for binding in keyed if panel.name in binding.panels)
        if panel.name == desk.focus:
            yield from _keys_everywhere(desk, keyed)
    section = f"With no key: {desk.keymap.label('palette')}, then its name"
    yield from (_action(desk, section, binding) for binding in bindings if not binding.key)


def _keys_everywhere(desk: PanelHost, keyed: list[Binding[Any]]) -> Iterator[HelpEntry]:
    section = "Keys everywhere"
    yield from (_action(desk, section, binding) for binding in keyed if not binding.panels)
    yield HelpEntry(section, "Players' view", "Swap to it and back, even from a form.", key_label(COVER))
    yield HelpEntry(section, "Card", "Look someone up, even from a form.", key_label(GLANCE))
    yield HelpEntry(section, "Redraw", "Draw the whole screen again.", key_label(REDRAW))


def rules(desk: PanelHost, games: GameSet) -> Iterator[HelpEntry]:
    """Each game's rules in brief."""
    for game in games.manifests:
        section = f"Rules: {game.title}" if game.name else "Rules: Turn order"
        yield from (HelpEntry(section, topic, text) for topic, text in game.vocabulary.help_topics.items())


def command_line(desk: PanelHost, games: GameSet) -> Iterator[HelpEntry]:
    """Every command's usage, and how to rebind keys."""
    for spec in sorted(map(spec_of, games.commands.values()), key=lambda spec: spec.command.area):
        offered = (param for param in spec.listed if param.is_offered(desk.session))
        usage = " ".join([spec.verb, *(param.usage_in(desk.session) for param in offered)])
        explanation = " ".join(spec.help.split())
        yield HelpEntry(f"Commands: {spec.command.area}", spec.command.title, f"{usage}\n{explanation}")

    file = printable(str(data_folder() / FILE))
    own = ", ".join(binding.name for binding in desk.keymap.of_games(games.names) if not binding.command)
    yield HelpEntry("Your own keys", "Rebinding", f'Put lines like next-turn = "space" in {file}')
    yield HelpEntry("Your own keys", "Names", f"Any command, or: {own}")


PAGES = {"Keys": keys, "Rules": rules, "Command line": command_line}
"""The pages that follow the first."""
