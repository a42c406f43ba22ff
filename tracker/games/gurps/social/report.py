"""Where an engagement stands, in words."""

from tracker.core.words import listed
from tracker.games.gurps.social.model import Board, SocialSession, SocialSheet, State


def placed(session: SocialSession) -> list[tuple[SocialSheet, State]]:
    """Everyone on the map, in the order placed."""
    board = session.maps.board
    states = {state.id: state for state in board.states}
    found = ((session.cast[place.who], states[place.state]) for place in board.places)
    return [(who, state) for who, state in found if not who.benched]


def occupants(board: Board) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {state.id: [] for state in board.states}
    for place in board.places:
        found[place.state].append(place.who)
    return found


def course(state: State) -> str:
    return f"{state.name}: {state.course}" if state.course else state.name


def outcome_lines(session: SocialSession) -> list[str]:
    groups: dict[tuple[bool, str], list[str]] = {}
    for who, state in placed(session):
        groups.setdefault((who.pc, course(state)), []).append(who.name)
    return [
        f"{listed(names, most=len(names))} {'are' if names[1:] else 'is'} {'at' if pc else 'bound by'} {end}"
        for (pc, end), names in groups.items()
    ]


def if_it_ended(session: SocialSession) -> str:
    """One line, with the NPCs first, since the outcome binds them. Blank with nobody on the map."""
    groups: dict[str, list[str]] = {}
    for who, state in sorted(placed(session), key=lambda pair: pair[0].pc):
        groups.setdefault(state.name, []).append(who.name)
    outcome = " · ".join(f"{listed(names)} → {state}" for state, names in groups.items())
    return outcome and f"If it {'is concluded' if session.social.halted else 'ended'} now: {outcome}"


def progress(session: SocialSession) -> str:
    engagement = session.engagement
    if not engagement.active:
        return ""
    rounds = f"round {session.social.round}" + (f" of {engagement.rounds}" if engagement.rounds else "")
    rounds = f"ended in {rounds}" if session.social.halted else rounds
    return f"{rounds} · {engagement.circle}" if engagement.circle else rounds


def needs_places(session: SocialSession) -> str:
    return (
        "" if session.maps.board.places else "Nobody is on the map. Put someone there with: place WHO STATE"
    )


def needs_engagement(session: SocialSession) -> str:
    return "" if session.engagement.active else "There is no engagement. Start one with: engage"
