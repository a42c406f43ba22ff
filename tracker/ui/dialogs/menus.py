"""The palette, the saves picker and the history."""

from datetime import datetime
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING

from tracker.commands.parse import read
from tracker.commands.registry import find_spec, split_verb
from tracker.commands.saves import describe, save_of
from tracker.core.model import printable
from tracker.core.words import counted, quoted
from tracker.ruleset import RULESET
from tracker.storage import backups, places
from tracker.ui.dialogs.dialog import heading
from tracker.ui.dialogs.form import Form
from tracker.ui.dialogs.picker import Item, Picker
from tracker.ui.keymap import key_label

if TYPE_CHECKING:
    from tracker.ui.desk import Desk

HISTORY_DEPTH = 5000


def form_from(desk: "Desk", line: str) -> Form:
    """The form of a half-written command."""
    verb, arguments = split_verb(line)
    return Form(desk, verb, read(find_spec(verb), arguments, desk.session).values)


def palette(desk: "Desk") -> Picker:
    def choose(name: str) -> None:
        panels = desk.keymap.bindings[name].panels
        if panels and desk.focus not in panels and name not in RULESET.commands:
            desk.act(f"panel-{panels[0]}")
        if name in RULESET.commands:
            # Its form, even if its key would act at once: this is the way to its options.
            desk.begin(name, at_once=not find_spec(name).listed)
        else:
            desk.act(name)

    items = []
    for binding in sorted(
        desk.keymap.bindings.values(), key=lambda binding: desk.focus not in binding.panels
    ):
        reason = (
            RULESET.commands[binding.name].unavailable(desk.session)
            if binding.name in RULESET.commands
            else ""
        )
        key = key_label(binding.key)
        if key and binding.panels and desk.focus not in binding.panels:
            key = f"{desk.keymap.label(f'panel-{binding.panels[0]}')} {key}"
        items.append(
            Item(binding.name, reason or binding.does, partial(choose, binding.name), key, bool(reason))
        )
    return Picker(desk, heading("actions", "type to narrow the list"), items)


def saves(desk: "Desk") -> Picker:
    here = save_of(desk.engine).path
    verbs = {
        "newsave": "new session",
        "open": "open a file",
        "saveas": "save as",
        "renamesave": "rename",
        "duplicate": "duplicate",
        "checkpoint": "checkpoint",
        "import": "import",
        "export": "export",
    }
    items = [
        Item(f"{name}…", find_spec(verb).summary, partial(desk.begin, verb)) for verb, name in verbs.items()
    ]
    for path in places.known_saves():
        if path.resolve() != here.resolve():
            played = datetime.fromtimestamp(path.stat().st_mtime)
            detail = f"session of {played:%a %d %b %Y, %H:%M}, in {path.parent}"
            items.append(
                Item(printable(path.stem), printable(detail), partial(desk.run, f"open {quoted(str(path))}"))
            )
    for backup in backups.backups(here):
        items.append(
            Item(
                backup.name,
                f"restore this {describe(backup)}",
                partial(desk.run, f"restore {quoted(backup.name)}"),
            )
        )
    return Picker(desk, heading("saves", printable(str(here))), items)


def history(desk: "Desk") -> Picker:
    """Each row goes to the moment just after its action."""
    past = list(islice(desk.engine.history.undoable(), HISTORY_DEPTH))
    undone = list(desk.engine.history.redoable())

    def row(verb: str, steps: int, text: str) -> Item:
        label = f"{counted(steps, 'step')} {'back' if verb == 'undo' else 'on'}" if steps else "now"
        return Item(
            label, text, partial(desk.run, f"{verb} {steps}") if steps else lambda: None, "", verb == "redo"
        )

    items = [row("redo", steps, record.headline) for steps, record in enumerate(undone, 1)][::-1]
    items += [row("undo", steps, record.headline) for steps, record in enumerate(past)]
    items.append(row("undo", len(past), "Before all of these."))
    return Picker(desk, heading("history", "go to just after any action"), items, len(undone), ranked=False)
