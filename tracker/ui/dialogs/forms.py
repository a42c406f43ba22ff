"""Which dialog is a command's form."""

from collections.abc import Mapping

from tracker.core import limits
from tracker.ui.dialogs.dialog import Dialog, DialogHost
from tracker.ui.dialogs.form import Form


def form_for(desk: DialogHost, verb: str, given: Mapping[str, str], start: str = "") -> Dialog:
    """Those with a dialog of their own are imported on first use."""
    if verb == "set" and (given.get("who") or desk.marked or desk.scope().selected.get("who")):
        from tracker.ui.dialogs.editor import Editor

        return Editor(desk, given, start)
    if verb in ("note", "renote"):
        from tracker.ui.dialogs.notes import NoteDialog

        # With no number, an edit starts on the latest note.
        return NoteDialog(desk, verb, given if verb == "note" else {"number": str(limits.ITEMS), **given})
    return Form(desk, verb, given, start)
