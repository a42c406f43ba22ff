"""The arguments that this game's commands share, and what their forms offer."""

from collections.abc import Iterable
from typing import Annotated

from tracker.core.commands.arguments import Arg, Choice, Choices, OnForm, Opt, Suggest
from tracker.core.commands.command import Command
from tracker.core.commands.common_arguments import selected
from tracker.core.names import only
from tracker.core.words import number
from tracker.games.gurps.skills import DEFAULTS, abilities, social_rolls, social_skills, with_its_default
from tracker.games.gurps.social.model import Link, SocialScope, SocialSession, State
from tracker.games.gurps.social.report import needs_places, placed


def typed_state(scope: SocialScope, argument: str = "state") -> State | None:
    """The state that an argument names so far, if it names just one."""
    return only(scope.values.get(argument, ""), scope.session.maps.board.states)


def typed_link(scope: SocialScope) -> Link | None:
    """The transition between the two states that are named so far."""
    one = typed_state(scope)
    other = typed_state(scope, "other")
    return scope.session.maps.board.link(one.id, other.id) if one and other else None


def state_names(scope: SocialScope) -> Iterable[Choice]:
    """Every state on the table, with its course of action."""
    return (Choice(state.name, state.course) for state in scope.session.maps.board.states)


def other_states(scope: SocialScope) -> Iterable[Choice]:
    """Every state but the one that is already named."""
    first = typed_state(scope)
    return (choice for choice in state_names(scope) if not first or choice.value != first.name)


def neighbours(session: SocialSession, state: str) -> list[Choice]:
    """The states that are joined to that one, each with the weight between."""
    board = session.maps.board
    links = board.links_at(state)
    return [Choice(board.state(link.far_end(state)).name, f"weight {link.cost}") for link in links]


def far_ends(scope: SocialScope) -> list[Choice]:
    """The neighbours of the state that is named so far."""
    state = typed_state(scope)
    return neighbours(scope.session, state.id) if state else []


def state_has_now(attribute: str) -> Suggest:
    """Suggests that attribute of the state being edited, as it is now."""
    return lambda scope: getattr(typed_state(scope), attribute, "")


def skills_of(argument: str) -> Choices:
    """Offers all that the character in that argument can roll against, with social skills first."""

    def choices(scope: SocialScope) -> Iterable[Choice]:
        if who := scope.who(argument):
            by_name = {ability.name: ability for ability in abilities(who)}
            leading = [by_name.pop(name) for name in social_rolls(who) if name in by_name]
            at_default = [by_name.pop(name) for name in DEFAULTS if name in by_name]
            for ability in (*leading, *at_default, *by_name.values()):
                level = f"needs {ability.attribute}" if ability.level is None else number(ability.level)
                yield Choice(ability.name, with_its_default(level, ability.default))

    return choices


def _best_social_skill(scope: SocialScope) -> str:
    who = scope.who()
    skills = social_skills(who) if who else []
    return skills[0] if skills else ""


def usual_resistance(scope: SocialScope) -> str:
    """Suggests Will, if the target has one."""
    target = scope.who("target")
    return "Will" if target and target.will_level is not None else ""


def others_placed(scope: SocialScope) -> list[Choice]:
    """Everyone on the map but the actor, each with their state."""
    actor = scope.who()
    return [Choice(who.name, state.name) for who, state in placed(scope.session) if who is not actor]


def placed_other(scope: SocialScope) -> str:
    """Suggests the selected character, if they are on the map and are not the actor."""
    name = scope.selected.get("who", "")
    return name if any(choice.value == name for choice in others_placed(scope)) else ""


def circles(scope: SocialScope) -> Iterable[str]:
    """Every circle that is on anyone's sheet."""
    return dict.fromkeys(circle for who in scope.session.cast.values() for circle in who.influence)


class NeedsStates(Command):
    """A command that is of no use until the map has a state."""

    @classmethod
    def unavailable(cls, session: SocialSession) -> str:
        return "" if session.maps.board.states else "The map has no states. Type some: map Refuse 2 Agree"


class NeedsPlaces(Command):
    """A command that is of no use until someone is on the map."""

    @classmethod
    def unavailable(cls, session: SocialSession) -> str:
        return needs_places(session)


StateName = Annotated[str, Arg("a state", state_names, selected("state"))]
OtherState = Annotated[
    str, Arg("the other state", other_states, selected("other"), label="STATE", title="Other state")
]
Skill = Annotated[
    str,
    Arg(
        "a skill, an attribute or a number",
        skills_of("who"),
        _best_social_skill,
        open=True,
        form=OnForm(remember="who", letters_from=("roll",)),
    ),
]
EngageFirst = Annotated[bool, Opt("start an engagement if there is none", form=OnForm(implied=True))]
