"""The maps as the library, imports and the players' view reach them."""

from collections.abc import Container, Mapping

from tracker.core.commands.draft import Offer
from tracker.core.errors import Refusal
from tracker.core.manifest.maps import MapHooks, MapSecrets
from tracker.core.manifest.public import PublicMap, PublicSeat
from tracker.core.model import Model
from tracker.core.names import exactly
from tracker.core.words import listed, quoted
from tracker.games.gurps.social import flow
from tracker.games.gurps.social.graph import adopt_board
from tracker.games.gurps.social.model import Board, Maps, Place, SocialDraft, SocialSession
from tracker.games.gurps.social.public_map import public_map
from tracker.games.gurps.social.report import occupants
from tracker.games.gurps.social.secrets import MapHistory


class SocialMaps(MapHooks):
    """The social maps, for the parts of the program that know no game."""

    def worth_keeping(self, session: SocialSession) -> list[Board]:
        """The maps that have states. Every session has a map, if only an empty one."""
        return [board for board in session.maps.boards if board.states]

    def on_table(self, session: SocialSession) -> Board:
        return session.maps.board

    def for_library(self, board: Board, name: str | None) -> Board:
        """A copy without who stands where, or what this engagement has done to its weights."""
        if not board.states:
            raise Refusal(
                "The map on the table has no states. Draw it first, with: map STATE WEIGHT STATE", "map"
            )
        fields = board.model_dump(exclude={"places": True, "links": {"__all__": {"shift"}}})
        return Board.model_validate(fields | {"name": " ".join((name or board.name).split())})

    def library_parts(self, maps: list[Board]) -> dict[str, Model]:
        empty = [board.model_copy(update={"places": []}) for board in maps]
        return {"maps": Maps(boards=empty) if empty else Maps()}

    def bring_in(self, draft: SocialDraft, board: Board, hidden: bool) -> Board:
        """Add an imported map.

        It goes on the table only if that is bare, so that it never shows a secret or ends a scene.
        """
        maps = draft.edit(draft.session.maps)
        bare = not maps.board.states and not draft.session.engagement.active
        if bare and maps.boards == [Board()]:
            maps.boards = []
        adopted = adopt_board(draft, board, board.name, hidden)
        if bare:
            maps.on_table = adopted.name
            draft.say(f"{adopted.name} is on the table.")
        else:
            _offer(draft, adopted)
        return adopted

    def blank_named(self, name: str) -> Maps:
        return Maps(boards=[Board(name=name)])

    def keeping_only(self, maps: Maps, cast: Container[str]) -> Maps:
        """The maps without the places of PCs who are away."""
        if all(who in cast for who in _everyone_placed(maps)):
            return maps
        boards = []
        for board in maps.boards:
            places = [place for place in board.places if place.who in cast]
            boards.append(board.model_copy(update={"places": places}))
        return maps.model_copy(update={"boards": boards})

    def with_absent(self, maps: Maps, earlier: Maps, cast: Container[str]) -> Maps:
        """The maps with the places that `keeping_only` took from `earlier`, wherever their states remain."""
        boards = [_with_absent(board, earlier, cast) for board in maps.boards]
        return maps.model_copy(update={"boards": boards})

    def start(self, draft: SocialDraft, maps: Maps, ids: Mapping[str, str], hidden: bool) -> None:
        """Bring in a prepared scene's maps. `ids` gives the id at the table of each character in it."""
        for board in maps.boards:
            if board.states:
                _start_board(draft, board, ids, hidden=hidden)
        if absent := _everyone_placed(maps) - ids.keys():
            names = (draft.cast[who].name if who in draft.cast else who for who in sorted(absent))
            draft.say(f"Not in the party here, so not placed: {listed(names)}.")
        if maps.board.states:
            board = exactly(maps.board.name, draft.session.maps.boards) or draft.session.maps.board
            _put_out(draft, board, hidden=hidden or not _is_seen(maps.board))

    def public_map(self, session: SocialSession, figures: Mapping[str, PublicSeat]) -> PublicMap | None:
        return public_map(session, figures)

    def last_round(self, session: SocialSession) -> int | None:
        return session.engagement.rounds

    def where_play_stands(self, session: SocialSession) -> list[tuple[str, str, list[str]]]:
        """During an engagement, each state's name and course of action, and who is in it."""
        if not session.engagement.active:
            return []
        board = session.maps.board
        inside = occupants(board)
        rows = []
        for state in board.states:
            names = [session.cast[who].name for who in inside[state.id]]
            rows.append((state.name, state.course, names))
        return rows

    def public_parts(self, session: SocialSession) -> dict[str, Model]:
        """The map on the table, without the places of those in its hidden states."""
        board = session.maps.board
        shown = {state.id for state in board.states if not state.hidden}
        places = [place for place in board.places if place.state in shown]
        return {"maps": Maps.model_construct(boards=[board.model_copy(update={"places": places})])}

    def secrets(self, session: SocialSession) -> MapSecrets:
        return MapHistory(session)


def _everyone_placed(maps: Maps) -> set[str]:
    return {place.who for board in maps.boards for place in board.places}


def _with_absent(board: Board, earlier: Maps, cast: Container[str]) -> Board:
    was = exactly(board.name, earlier.boards)
    if not was:
        return board
    states = {state.id for state in board.states}
    absent = [place for place in was.places if place.who not in cast and place.state in states]
    return board.model_copy(update={"places": [*board.places, *absent]}) if absent else board


def _start_board(draft: SocialDraft, prepared: Board, ids: Mapping[str, str], *, hidden: bool) -> None:
    """Add one prepared map. If the table already has it, only the newcomers are placed on it."""
    maps = draft.edit(draft.session.maps)
    known = exactly(prepared.name, maps.boards)
    if known and known.states:
        draft.say(f"The map {known.name} is kept as it stands.")
        newcomers = {who: at_table for who, at_table in ids.items() if at_table not in draft.before.cast}
        _place(draft, known, prepared, newcomers)
        return
    if known is maps.board:  # Else the next map would take the empty one's place on the table.
        maps.on_table = prepared.name
    maps.boards = [other for other in maps.boards if other is not known]
    added = adopt_board(draft, prepared, prepared.name, hidden=hidden)
    _place(draft, added, prepared, ids)


def _place(draft: SocialDraft, board: Board, prepared: Board, ids: Mapping[str, str]) -> None:
    """Put each of those characters on `board` where the prepared map has them."""
    for place in prepared.places:
        state = exactly(prepared.state(place.state).name, board.states)
        who = ids.get(place.who)
        if state and who and not draft.cast[who].benched:
            board.places.append(Place(who=who, state=state.id))
            if board is draft.session.maps.board:
                flow.join(draft, draft.character(who))


def _offer(draft: SocialDraft, board: Board) -> None:
    draft.offer = Offer(f"put {board.name} on the table", f"board {quoted(board.name)}")
    draft.say(f"Put it on the table with: {draft.offer.command}")


def _is_seen(board: Board) -> bool:
    return any(not state.hidden for state in board.states)


def _put_out(draft: SocialDraft, board: Board, *, hidden: bool) -> None:
    """Put a scene's map on the table, unless that would end an engagement or give a secret away."""
    maps = draft.edit(draft.session.maps)
    if draft.session.engagement.active and board is not maps.board:
        draft.edit(draft.session.engagement).next_board = board.name
        draft.say(f"The map {board.name} waits until this engagement is concluded.")
    elif hidden and board is not maps.board and (_is_seen(maps.board) or _is_seen(board)):
        draft.say(f"The map {board.name} waits, so that the players see no change.")
        _offer(draft, board)
    else:
        maps.on_table = board.name
        draft.say(f"The map {board.name} is on the table.")
