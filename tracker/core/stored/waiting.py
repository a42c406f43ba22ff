"""One entry in the list of what the rules want answered."""

from typing import Literal

from tracker.core.history import StepLink
from tracker.core.model import Id, Model, Name, Number, Text

HIT = "hit"
"""What `waive` calls a blow."""
TITLE = "title"
"""Among an entry's texts, what a rule file calls the action that is due."""
FIRST_CHOICE = "first_choice"
"""Among its texts, the first thing that the action asks, if it has choices to make and no dice."""
GOT_PAST = "got_past"
"""Among a blow's numbers, that it got past a Dodge which stopped other shots of the same attack."""
_LINK_KINDS = {"roll": "due", "blow": "blow", "choice": "choice"}


class Waiting(Model):
    """A roll that is due, a blow or a choice. It stays until it is answered or dropped."""

    id: Id
    name: Name
    """What `waive` calls it. For a roll, it is also what `get WHO due` lists."""
    kind: Literal["roll", "blow", "choice"] = "roll"
    rule: Name | None = None
    """Whose `Answers` word and answer it. With none, `check` answers a roll, and `hurt` a blow."""
    who: Id | None = None
    """Whom it waits on. A blow with nobody named waits on whoever answers it."""
    source: Id | None = None
    """Who caused it, such as an attacker. They may have left since."""
    step: Text = ""
    """The id of the step that raised it. Blank in an older save, or one written by hand."""
    turn: Text = ""
    """The turn in which it was raised, if that is known."""

    # What is needed to answer it.
    modifier: Number = 0
    damage: Name | None = None
    at: Name | None = None
    critical: bool = False
    """It is a blow that no defence can stop."""
    halved: bool = False
    """It is a blow that does half its damage."""
    bar_lifted: bool = False
    """Play has moved on from a critical hit, so its target may defend against other things again."""
    defence_failed: bool = False
    """Its target has tried to stop it, so its damage comes next."""
    numbers: dict[Name, Number] = {}
    texts: dict[Name, Text] = {}
    """Whatever else its rule needs, by name."""

    # What drops it.
    effect: Name | None = None
    """Clearing that effect drops it."""
    even_if_out: bool = False
    """Going out does not drop it. That never drops a blow."""

    @property
    def title(self) -> str:
        """What the screen calls it."""
        return self.texts.get(TITLE, self.name)

    def link(self, who: str = "") -> StepLink:
        """What ties a step that answers it to the step that raised it. `who` answers one on nobody."""
        name = "" if self.kind == "blow" else self.name
        return StepLink(_LINK_KINDS[self.kind], self.who or who, name, self.step)

    def threatens(self, who: str) -> bool:
        """Whether it is a blow on them. One that names no target is on anyone but its attacker."""
        if self.kind != "blow":
            return False
        return who == self.who if self.who else who != self.source
