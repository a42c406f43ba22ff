"""The options of `check` for an attack or a defence. A form has them only when it is opened for one.

Only GURPS uses them. They are declared here since a command's arguments are the same at every table. What
they mean is up to the game, which gets them as `FightTerms` and fills in their fields through `FightForms`.
"""

from typing import Annotated

from tracker.core.commands.arguments import Choice, Choices, OnForm, Opt, Suggest
from tracker.core.commands.command import FormLayout
from tracker.core.errors import Refusal
from tracker.core.manifest.hooks import FightForms, FightTerms, Trial
from tracker.core.model import Count, Positive
from tracker.core.names import only
from tracker.ruleset import games_of
from tracker.session import Session, SessionScope
from tracker.verbs.checkables import check_rules, ready_to_roll

# Neither is on the usual form. The game's layout brings in those that an attack or a defence needs.
_MAIN_FIELD = OnForm(shown=False)
_RARE_FIELD = OnForm(shown=False, rare=True)


def _forms(session: Session) -> list[FightForms]:
    return [checks.load_forms() for checks in check_rules(games_of(session).games) if checks.load_forms]


def _choices(option: str) -> Choices:
    """Offers what the table's games say that the option could be."""

    def choices(scope: SessionScope) -> list[Choice]:
        who = scope.who()
        if who is None:
            return []
        return [choice for forms in _forms(scope.session) for choice in forms.choices(option, who)]

    return choices


def _as_last_time(option: str) -> Suggest:
    """Suggests what the option was in their last attack, if their game remembers."""

    def suggest(scope: SessionScope) -> str:
        who = scope.who()
        if who is None:
            return ""
        what = scope.values.get("what", "")
        texts = (forms.suggestion(option, who, what, scope.who("target")) for forms in _forms(scope.session))
        return next(filter(None, texts), "")

    return suggest


def layout_for(scope: SessionScope) -> FormLayout | None:
    """The fields of the form, if it is opened for one character's attack or defence."""
    group = scope.group()
    typed = scope.values.get("what", "")
    what = only(typed, ready_to_roll(scope.session, group[0])) if typed and len(group) == 1 else None
    if what is None:
        return None
    layouts = (forms.layout(group[0], what.name) for forms in _forms(scope.session))
    return next(filter(None, layouts), None)


def refuse_unused(terms: FightTerms, name: str, trial: Trial) -> None:
    """Refuse any of these options that means nothing to the roll of that name."""
    for attribute, default in FightTerms._field_defaults.items():
        if getattr(terms, attribute) != default and attribute not in trial.fight_terms_used:
            option = attribute.rstrip("_")
            raise Refusal(f'"{option}" has no part in a roll of {name}. Leave it off.', option)


Range = Annotated[
    Count | None,
    Opt("yards to the target", suggest=_as_last_time("range"), label="YARDS", form=_MAIN_FIELD, since=3),
]
Fire = Annotated[
    Positive | None,
    Opt(
        "how many shots; 1 if blank", suggest=_as_last_time("fire"), title="Shots", form=_RARE_FIELD, since=3
    ),
]
Deceptive = Annotated[Count, Opt("each 1 is −2 to hit, and −1 to the defence", form=_RARE_FIELD, since=3)]
Maneuver = Annotated[
    str | None,
    Opt("one to choose with this attack", _choices("maneuver"), title="Manoeuvre", form=_RARE_FIELD, since=3),
]
Retreat = Annotated[bool, Opt("they step back from a melee attack", form=_MAIN_FIELD, since=3)]
ParryWith = Annotated[
    str | None,
    Opt(
        "the weapon to parry with; the best if blank",
        _choices("with"),
        label="WEAPON",
        title="Parry with",
        form=_RARE_FIELD,
        since=3,
    ),
]
