"""The ways a command is turned down. Each message names the cause and, where there is one, the fix."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")


class Refusal(Exception):
    """Nothing was changed. `field` names the argument at fault, when that is known."""

    def __init__(self, message: str, field: str = "") -> None:
        super().__init__(message)
        self.field = field


class Forbidden(Refusal):
    """A game's rules say no; `force` overrules them."""

    def __init__(self, reason: str, field: str = "") -> None:
        super().__init__(f"{reason} Add force to overrule.", field)
        self.reason = reason


class ImpossibleRoll(Refusal):
    """A typed roll is one that its dice cannot give."""


class Lacking(Refusal):
    """One character lacks what the command needs. If they came in with a group, they are passed over."""

    def __init__(self, message: str, name: str, label: str, field: str = "") -> None:
        super().__init__(message, field)
        self.name = name
        self.label = label
        self.attribute = ""
        """In a crowd, anyone with no value for this is taken to lack it too."""
        self.others: list[Lacking] = []
        """Those that were found along with it."""


class Mendable(Refusal):
    """The command would work with `old` replaced by `new`, which the screen offers."""

    def __init__(self, message: str, field: str, offer: str, old: str, new: str) -> None:
        super().__init__(message, field)
        self.offer = offer
        self.old = old
        self.new = new


class Avoidable(Refusal):
    """Another command would work in its place, which the screen offers."""

    def __init__(self, cause: str, way_round: str, offer: str, command: str) -> None:
        """`way_round` follows the cause, and spells the command out for someone with no screen."""
        super().__init__(cause + way_round)
        self.cause = cause
        self.offer = offer
        self.command = command


class Missing(Lacking):
    """A rule needs a number that a character lacks. The screen asks for it and tries again."""

    def __init__(
        self,
        name: str,
        label: str,
        fix: str,
        choices: tuple[str, ...] = (),
        *,
        message: str = "",
        question: str = "",
    ) -> None:
        """`fix` is the command that supplies it, with … where the value goes."""
        super().__init__(message or f"{name} has no {label}: {fix}", name, label)
        self.question = question or f"{name}'s {label}"
        self.fix = fix
        self.choices = choices


def for_each(group: Iterable[T], work: Callable[[T], R]) -> list[R]:
    """Do `work` for each of a group, and return the results.

    One refusal names everyone who lacks something, so that a big group is not tried again for each.
    """
    results = []
    lacks = []
    for member in group:
        try:
            results.append(work(member))
        except Lacking as lack:
            lacks.append(lack)
    if lacks:
        first, *others = lacks
        first.others = others
        first.attribute = ""  # They have all been found, so there is no need to guess at more.
        raise first
    return results


@contextmanager
def about(field: str) -> Iterator[None]:
    """Pin a refusal on one argument, so that the form can keep the cursor there."""
    try:
        yield
    except Refusal as refusal:
        refusal.field = refusal.field or field
        raise
