"""The arguments that many commands share, and what they offer and suggest."""

from collections.abc import Iterable
from typing import Annotated

from tracker.core.coerce import percentile, sum_of_numbers
from tracker.core.commands.arguments import AnyScope, Arg, Choice, OnForm, Opt, Suggest, Syntax
from tracker.core.model import Number
from tracker.core.names import exactly
from tracker.core.stored.base_session import GROUPS, track_of
from tracker.core.words import quoted


def spaced(text: str) -> str:
    """Spell a list whose items hold no spaces, so that on a form a space may part them."""
    return ",".join(map(quoted, text.replace(",", " ").split()))


def selected(kind: str) -> Suggest:
    """Suggests whatever of that kind is selected on the screen."""
    return lambda scope: scope.selected.get(kind, "")


def cast_names(scope: AnyScope) -> Iterable[Choice]:
    """Everyone's name, with the benched last."""
    return (Choice(who.name) for who in sorted(scope.session.cast.values(), key=lambda who: who.benched))


def names_and_groups(scope: AnyScope) -> Iterable[Choice]:
    """Everyone's name, and then each group that has members and that no name hides."""
    cast = scope.session.cast.values()
    yield from cast_names(scope)
    for name, (meaning, belongs) in GROUPS.items():
        if any(map(belongs, cast)) and not exactly(name, cast):
            yield Choice(name, meaning)


def other_names(scope: AnyScope) -> Iterable[Choice]:
    """The names of all but the one who acts and the benched."""
    actor = scope.who()
    return (Choice(who.name) for who in scope.session.cast.values() if who is not actor and not who.benched)


def actor(scope: AnyScope) -> str:
    """Whoever has the turn on the command's track, else whoever is selected."""
    holder = track_of(scope.session, scope.track).turn if scope.track else None
    return str(scope.session.cast[holder].name) if holder else scope.selected.get("who", "")


def selected_other(scope: AnyScope) -> str:
    """Whoever is selected, unless that is the one who acts."""
    chosen = scope.selected.get("who", "")
    acting = scope.who()
    return "" if acting and acting.name == chosen else chosen


Who = Annotated[str, Arg("a character", cast_names, selected("who"), form=OnForm(is_subject=True))]
Whom = Annotated[
    list[str],
    Arg(
        "one or several: Ada,Bo or Thug* or party",
        names_and_groups,
        selected("who"),
        form=OnForm(is_subject=True, takes_marks=True),
    ),
]
Actor = Annotated[str, Arg("who acts", cast_names, actor, form=OnForm(is_subject=True))]
Actors = Annotated[
    list[str],
    Arg(
        "one or several: Ada,Bo or Thug* or party",
        names_and_groups,
        actor,
        form=OnForm(is_subject=True, takes_marks=True),
    ),
]
Roll = Annotated[int | None, Opt("the real roll; blank rolls for you", form=OnForm(is_roll=True))]
Percentile = Annotated[
    int | None,
    Opt("the real d100; blank rolls for you", syntax=Syntax(parse=percentile), form=OnForm(is_roll=True)),
]
Mod = Annotated[
    Number,
    Opt(
        "your modifier, such as 2, -1 or -6+2",
        title="Modifier",
        syntax=Syntax(parse=sum_of_numbers),
        form=OnForm(signs_from=("roll", "at", "retreat")),
    ),
]
Rolls = Annotated[
    list[int],
    Opt(
        "the real total, one each; blank rolls for you",
        syntax=Syntax(spell=spaced),
        form=OnForm(is_roll=True),
    ),
]
Total = Annotated[int | None, Opt("the real roll of those dice", form=OnForm(shown=False))]
"""A form has no need of it: the total goes where the dice would."""
SharedRolls = Annotated[
    list[int],
    Opt("the real roll: one for all, or one each", syntax=Syntax(spell=spaced), form=OnForm(is_roll=True)),
]
Totals = Annotated[list[int], Opt("the real roll: one for all, or one each", form=OnForm(shown=False))]
