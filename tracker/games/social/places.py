"""Who stands where."""

from tracker.core import turns
from tracker.core.command import Action, Whom
from tracker.core.draft import refuse_if_benched
from tracker.core.errors import Refusal
from tracker.core.words import listed, quoted
from tracker.games.social import flow
from tracker.games.social.arguments import NeedsPlaces, NeedsStates, StateName
from tracker.games.social.graph import edit_board, find_state
from tracker.games.social.model import Board, Place, SocialDraft, Socialite, State


def standing(board: Board, who: Socialite) -> State:
    if state := board.state_of(who.id):
        return state
    raise Refusal(f"{who.name} is not on the map. Put them there with: place {quoted(who.name)} STATE")


def relocate(draft: SocialDraft, who: Socialite, state: State) -> None:
    """The players hear only where they arrive: the way there may pass through a hidden state."""
    board = edit_board(draft)
    place = next((place for place in board.places if place.who == who.id), None)
    if place is None:
        board.places.append(Place(who=who.id, state=state.id))
    elif place.state == state.id:
        return
    else:
        place.state = state.id
    draft.tell(f"{who.public_name} is now at {state.name}.", who, state)


def put(draft: SocialDraft, who: Socialite, state: State) -> None:
    refuse_if_benched(who)
    relocate(draft, who, state)
    flow.join(draft, who)


def take_off(draft: SocialDraft, leaving: list[str]) -> None:
    board = edit_board(draft)
    board.places = [place for place in board.places if place.who not in leaving]
    # The marker's holder goes last, so that it is not handed to someone else who is leaving.
    for who in sorted(leaving, key=lambda who: who == draft.session.social.turn):
        turns.stand_down(draft, "social", who, leaving=True)


def take_off_every_map(draft: SocialDraft, who: str) -> None:
    if any(board.state_of(who) for board in draft.session.maps.boards):
        for board in draft.edit(draft.session.maps).boards:
            if state := board.state_of(who):
                which = "the map" if board is draft.session.maps.board else f"the map {board.name}"
                draft.say(f"{draft.cast[who].name} comes off {which}, from {state.name}.")
            board.places = [place for place in board.places if place.who != who]
        take_off(draft, [who])


class PlaceCharacters(NeedsStates, Action):
    """Put characters in a state.

    There is no roll. During an engagement, a newcomer joins the end of its order.
    """

    verb = "place"
    area = "Map"
    key = "L"
    panel = "map"
    track_used = "social"

    who: Whom
    state: StateName

    def apply(self, draft: SocialDraft) -> None:
        everyone = draft.everyone(self.who)
        state = find_state(draft.session.maps.board, self.state)
        draft.say(f"Placed {listed(who.name for who in everyone)} at {state.name}.")
        for who in everyone:
            put(draft, who, state)


class Unplace(NeedsPlaces, Action):
    """Take characters off the map.

    They leave any engagement, but composure that they have lost in it still counts when it concludes.
    """

    verb = "unplace"
    area = "Map"
    track_used = "social"

    who: Whom

    def apply(self, draft: SocialDraft) -> None:
        named = draft.everyone(self.who, benched=True)
        leaving = [who for who in named if draft.session.maps.board.state_of(who.id)]
        if not leaving:
            raise Refusal(
                f"The map does not hold {listed((who.name for who in named), 'or')}. Name someone on it."
            )
        draft.say(f"Took {listed(who.name for who in leaving)} off the map.")
        take_off(draft, [who.id for who in leaving])
