"""The lists that keys open (every action, the saves, the history), and doing an action chosen from one."""

from collections.abc import Iterator
from datetime import datetime
from functools import partial
from itertools import islice
from typing import Any

from tracker.commands.parse import list_text
from tracker.commands.registry import find_spec
from tracker.commands.spec import spec_of
from tracker.core.commands.apt import Apt
from tracker.core.commands.command import Command
from tracker.core.history import Record
from tracker.core.model import printable
from tracker.core.words import counted, quoted
from tracker.storage import backups, places
from tracker.ui.dialogs.dialog import Dialog, heading
from tracker.ui.dialogs.picker import Item, Picker
from tracker.ui.far_corrections import open_correction
from tracker.ui.game_screen import games_in_view
from tracker.ui.keymap import Binding, Hint, key_label
from tracker.ui.keys.searching import found
from tracker.ui.panels.panel import PanelHost
from tracker.ui.ranking import moment_for

HISTORY_DEPTH = 5000
TARGET_ARGUMENTS = ("target", "other")
WITHOUT_A_FORM = ("undo", "redo")
"""Their only option is a number of steps, and the history is the better way to go several."""
FILE_VERBS = ("newsave", "open", "saveas", "renamesave", "duplicate", "checkpoint", "import", "export")


def palette(desk: PanelHost) -> Picker:
    """Every action: this panel's first, then the rest of the table's, and other games' only by search."""
    own = desk.keymap.of_games(games_in_view(desk).names)

    def of_other_games() -> Iterator[Item]:
        own_names = {binding.name for binding in own}
        for binding in desk.keymap.bindings.values():
            if binding.name not in own_names:
                yield _action_item(desk, binding)

    ranked = sorted(own, key=lambda binding: desk.focus not in binding.panels)
    items = (_action_item(desk, binding) for binding in ranked)
    title = heading("All actions", "type to narrow the list")
    return Picker(desk, title, items, further=of_other_games(), find=partial(found, desk))


def _action_item(desk: PanelHost, binding: Binding[Any]) -> Item:
    reason = binding.command.unavailable(desk.session) if binding.command else ""
    key = hot_key(desk, binding)
    choose = partial(choose_action, desk, binding)
    return Item(binding.name, binding.does, choose, key, bool(reason), binding.title, reason)


def hot_key(desk: PanelHost, binding: Binding[Any]) -> str:
    """An action's key, after the way to its panel if it does not work in this one."""
    key = key_label(binding.key)
    if key and not binding.works_in(desk.focus):
        return f"{desk.keymap.label(_way_to_panel(binding))} {key}"
    return key


def begin_action(desk: PanelHost, command: type[Command], apt: Apt | None, at_once: bool) -> None:
    """Begin a command from the list. What a character does is the turn's, at whoever is selected."""
    spec = spec_of(command)
    given = {}
    if apt and apt.role == "does":
        moment = apt.aimed(moment_for(desk, apt.role, apt.on))
        is_aimed = "{target}" in apt.words
        for param in spec.params:
            is_target = is_aimed and param.name in TARGET_ARGUMENTS
            if param.name == "who" and moment.who:
                name = moment.who.name
            elif is_target and moment.target and not (desk.marked and param.arg.form.takes_marks):
                name = moment.target.name
            else:
                continue
            given[param.name] = list_text([name]) if param.is_list else name
    desk.begin(command.verb, at_once or not spec.listed, **given)


def choose_action(desk: PanelHost, binding: Binding[Any]) -> None:
    """Do an action that was chosen from the list, in its own panel if it needs one."""
    if binding.command:
        # Its form, even if its key would act at once: this is the way to its options.
        at_once = binding.command.verb in WITHOUT_A_FORM
        begin_action(desk, binding.command, next(iter(binding.apt), None), at_once)
        return
    if not binding.works_in(desk.focus):
        desk.act(_way_to_panel(binding))
    desk.act(binding.name)


def _way_to_panel(binding: Binding[Any]) -> str:
    """The action that goes to the first panel in which that one works."""
    return f"panel-{binding.panels[0]}"


def start(desk: PanelHost) -> Dialog:
    """The start screen, over the open session."""
    from tracker.ui.dialogs.start import StartDialog  # A launch does without it.

    return StartDialog(desk)


def saves(desk: PanelHost) -> Picker:
    """The commands for files, then the other sessions, then this one's backups."""
    from tracker.commands.controls.saves import describe, save_of  # A launch does without it.

    here = save_of(desk.engine).path
    items = [
        Item(spec.verb, spec.summary, partial(desk.begin, spec.verb), title=f"{spec.command.title}…")
        for spec in map(find_spec, FILE_VERBS)
    ]
    way_back = desk.keymap["start-screen"]
    items.append(Item(f"{way_back.title}…", way_back.does, partial(desk.act, way_back.name)))

    for path in places.known_saves():
        if path.resolve() != here.resolve():
            played = datetime.fromtimestamp(path.stat().st_mtime)
            detail = f"session of {played:%a %d %b %Y, %H:%M}, in {path.parent}"
            opening = partial(desk.run, f"open {quoted(str(path))}")
            items.append(Item(printable(path.stem), printable(detail), opening))

    for backup in backups.backups(here):
        restoring = partial(desk.run, f"restore {quoted(backup.name)}")
        items.append(Item(backup.name, f"restore this {describe(backup)}", restoring))
    return Picker(desk, heading("Saves", printable(str(here))), items)


def history(desk: PanelHost) -> Picker:
    """Every step, the latest first and numbered as `correct` counts. A row goes to just after its step."""
    past = list(islice(desk.engine.history.undoable(), HISTORY_DEPTH))
    undone = list(desk.engine.history.redoable())
    as_corrected = {record.id: record for record in islice(desk.engine.history.live(), HISTORY_DEPTH)}

    items = []
    for steps, record in enumerate(undone, 1):
        label = f"{counted(steps, 'step')} on"
        items.append(Item(label, record.headline, partial(_travel, desk, "redo", steps), dimmed=True))
    items.reverse()

    for steps, record in enumerate(past):
        items.append(_past_item(desk, as_corrected.get(record.id, record), steps))
    items.append(Item("start", "Before all of these.", partial(_travel, desk, "undo", len(past))))
    return Picker(desk, heading("History", "go to just after any action"), items, len(undone), ranked=False)


def _past_item(desk: PanelHost, step: Record, later_steps: int) -> Item:
    number = later_steps + 1
    others = {Hint("delete", "take back this step alone"): partial(desk.run, f"retract {number}")}
    if step.inputs is not None:
        others[Hint("right", "correct it")] = partial(open_correction, desk, number)
    label = f"step {number}" if later_steps else "now"
    return Item(label, step.headline, partial(_travel, desk, "undo", later_steps), others=others)


def _travel(desk: PanelHost, verb: str, steps: int) -> None:
    if steps:
        desk.run(f"{verb} {steps}")
