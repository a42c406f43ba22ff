"""The rulings that a table can change, and plain dice rolls."""

from typing import Annotated

from tracker.core.coerce import bare, choices_of, to_text
from tracker.core.command import Action, Arg, Choice, Opt, Query, Total
from tracker.core.dice import parse_dice
from tracker.core.errors import about
from tracker.core.fields import assign
from tracker.core.model import meaning
from tracker.core.names import matching, pick
from tracker.core.words import number
from tracker.session import Rules, SessionDraft, SessionScope


def _settings(scope: SessionScope) -> list[Choice]:
    return [
        Choice(name, f"{to_text(getattr(scope.session.rules, name))} · {meaning(scope.session.rules, name)}")
        for name in Rules.model_fields
    ]


def _values(scope: SessionScope) -> list[str]:
    found = matching(scope.values.get("setting", ""), Rules.model_fields, str)
    if len(found) != 1:
        return []
    info = Rules.model_fields[found[0]]
    if bare(info.annotation) is bool:
        return ["true", "false"]
    return [*choices_of(info.annotation)] or [to_text(info.default)]


class Rule(Action):
    """Change one of the rulings. It is saved with the session."""

    verb, area, key = "rule", "Table", ","
    setting: Annotated[str, Arg("which ruling", _settings)]
    value: Annotated[str, Arg("its new value", _values, open=True)]

    def apply(self, draft: SessionDraft) -> None:
        name = pick(self.setting, Rules.model_fields, "setting")
        rules = draft.edit(draft.session.rules)
        assign(rules, name, self.value)
        parse_dice(rules.init_dice)
        draft.say(f"{name} is {to_text(getattr(rules, name))}: {meaning(rules, name)}.")


class RollDice(Query):
    """Roll any dice, and note the result in the log."""

    verb, area, key, noted = "roll", "Table", "r", True
    dice: Annotated[list[str], Arg("3d6, d%, 3d+1, 2d20kh1, 4dF …", shape="words", label="DICE")]
    open: Annotated[bool, Opt("the players see it too")] = False
    roll: Total = None

    def apply(self, draft: SessionDraft) -> None:
        with about("dice"):
            draft.value, working = draft.roll_shown(" ".join(self.dice), self.roll)
        draft.say(f"Rolled {number(draft.value)}{working}.")
        if self.open:
            draft.tell(draft.lines[-1])
