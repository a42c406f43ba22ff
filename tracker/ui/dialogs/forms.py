"""Which dialog is a command's form."""

from collections.abc import Mapping

from tracker.ui.dialogs.dialog import Dialog, DialogHost
from tracker.ui.dialogs.form import Form


def form_for(desk: DialogHost, verb: str, given: Mapping[str, str], start: str = "") -> Dialog:
    """Those with a dialog of their own are imported on first use."""
    if verb == "set":
        from tracker.ui.dialogs.editor import Editor

        return Editor(desk, given, start)
    return Form(desk, verb, given, start)
