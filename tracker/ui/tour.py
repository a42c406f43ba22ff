"""A first turn, one key at a time."""

from collections.abc import Iterable

from tracker.ui.keymap import Keymap

TOUR = "tour"
"""The action that starts it."""
FIRST_STEPS = (
    ("next-turn", "Press {next-turn} to pass the turn. The top line always says who acts and who is next."),
    ("hurt", "Choose someone with the arrows, press {hurt}, type 7 and press Enter."),
    ("undo", "Nothing asks if you are sure: {undo} takes anything back. Press it."),
)
LAST_WORDS = "That is the tour. {palette} lists every action, and {help-screen} opens help. Press it."


class Tour:
    def __init__(self, games_steps: Iterable[tuple[str, str]] = ()) -> None:
        self.steps = (*FIRST_STEPS, *games_steps, ("help-screen", LAST_WORDS))
        self.step, self._done = 0, False

    def text(self, keymap: Keymap) -> str:
        words = keymap.fill(self.steps[self.step][1])
        return f"Tour {self.step + 1}/{len(self.steps)} (Escape ends it): {words}"

    def saw(self, action: str) -> None:
        self._done |= action == self.steps[self.step][0]

    def goes_on(self) -> bool:
        """Called once any form has closed, so that its instructions stay up until then."""
        self.step, self._done = self.step + self._done, False
        return self.step < len(self.steps)
