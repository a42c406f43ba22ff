"""A first turn, one key at a time."""

from tracker.ui.keymap import Keymap

TOUR = "tour"
"""The action that starts it."""
STEPS = (
    ("next-turn", "Press {next-turn} to pass the turn. The top line always says who acts and who is next."),
    ("hurt", "Choose someone with the arrows, press {hurt}, type 7 and press Enter."),
    ("undo", "Nothing asks if you are sure: {undo} takes anything back. Press it."),
    ("psych", "Press {psych} for a psych attack. Type the roll, or leave it to us, and press Enter."),
    ("panel-map", "Any hit waits for its answer while play goes on. Press {panel-map} for the map."),
    ("pull", "Drag a box if you like. Then choose someone, and press {pull} to see the odds of moving them."),
    ("panel-stress", "Press {panel-stress} for Stress."),
    ("more", "Choose a die and press {more} to add a point."),
    (
        "help-screen",
        "That is the tour. {palette} lists every action, and {help-screen} opens help. Press it.",
    ),
)


class Tour:
    def __init__(self) -> None:
        self.step, self._done = 0, False

    def text(self, keymap: Keymap) -> str:
        keys = {name: keymap.label(name) for name in keymap.bindings}
        return f"Tour {self.step + 1}/{len(STEPS)} (Escape ends it): {STEPS[self.step][1].format_map(keys)}"

    def saw(self, action: str) -> None:
        self._done |= action == STEPS[self.step][0]

    def goes_on(self) -> bool:
        """Called once any form has closed, so that its instructions stay up until then."""
        self.step, self._done = self.step + self._done, False
        return self.step < len(STEPS)
