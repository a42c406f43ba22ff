"""Adding to what is waiting, finding an entry in it, and taking one off."""

from collections.abc import Callable
from typing import Any

from tracker.core.commands.draft import BaseDraft
from tracker.core.commands.events import Event, SceneEnded, Settled, TurnEnded, Withdrawn
from tracker.core.errors import Refusal
from tracker.core.names import new_id
from tracker.core.stored.base_session import BaseSession, tracks
from tracker.core.stored.character import Character
from tracker.core.stored.waiting import HIT, Waiting
from tracker.core.words import counted

NO_TURN = "none"


def turn_now(session: BaseSession) -> str:
    """What tells the present turn from any other, on the first track that is running."""
    for name, track in tracks(session):
        if track.running:
            seat = track.holder.key if track.holder else ""
            return f"{name} {track.round} {seat}".strip()
    return NO_TURN


def is_from_an_earlier_turn(session: BaseSession, entry: Waiting) -> bool:
    """Whether the turn has passed since it was raised."""
    return entry.turn not in ("", turn_now(session))


def name_of(session: BaseSession, who: str | None) -> str:
    """The name of a character whom an entry gives by id. Blank for nobody, or for someone who has gone."""
    return session.cast[who].name if who and who in session.cast else ""


def _store(draft: BaseDraft, entries: dict[str, Waiting]) -> None:
    vars(draft.session)["waiting"] = entries


def add_waiting(draft: BaseDraft, name: str, **fields: Any) -> Waiting:
    """Leave something waiting, with those fields of `Waiting`. It is given this step and this turn."""
    taken = draft.session.waiting.keys() | draft.before.waiting.keys()
    key = new_id(f"{fields.get('who') or ''} {name}", taken)
    entry = Waiting(id=key, name=name, step=draft.step, turn=turn_now(draft.session), **fields)
    _store(draft, {**draft.session.waiting, key: entry})
    return entry


def add_blow(draft: BaseDraft, attacker: Character, target: Character | None, **fields: Any) -> Waiting:
    """Leave a hit waiting for a defence or for its damage."""
    who = target.id if target else None
    return add_waiting(draft, HIT, kind="blow", source=attacker.id, who=who, **fields)


def change_waiting(draft: BaseDraft, entry: Waiting, **fields: Any) -> None:
    """Give an entry those values. It keeps its place in the list."""
    _store(draft, {**draft.session.waiting, entry.id: entry.model_copy(update=fields)})


def drop_waiting(draft: BaseDraft, is_dropped: Callable[[Waiting], bool]) -> list[Waiting]:
    """Take those entries off the list unanswered, and return them."""
    entries = draft.session.waiting
    dropped = [entry for entry in entries.values() if is_dropped(entry)]
    if dropped:
        keys = {entry.id for entry in dropped}
        _store(draft, {key: entry for key, entry in entries.items() if key not in keys})
    return dropped


def answer_waiting(draft: BaseDraft, entry: Waiting, who: str = "") -> None:
    """Take an entry off the list, and note that this step answers the one that raised it."""
    draft.acts_on(entry.link(who))
    drop_waiting(draft, lambda other: other.id == entry.id)


def waiting_on(session: BaseSession, who: str, rule: str) -> list[Waiting]:
    """The entries of that rule that wait on a character, oldest first."""
    return [entry for entry in session.waiting.values() if entry.who == who and entry.rule == rule]


def blows_on(session: BaseSession, who: str) -> list[Waiting]:
    """The blows that a character could answer, the latest first."""
    return [entry for entry in reversed(list(session.waiting.values())) if entry.threatens(who)]


def blow_on(session: BaseSession, who: Character, which: int | None = None) -> Waiting | None:
    """The latest blow on them, if any. `which` asks for another, counting back from 1 for the latest."""
    blows = blows_on(session, who.id)
    if which is None:
        return blows[0] if blows else None
    if which > len(blows):
        raise Refusal(f"{who.name} has {counted(len(blows), 'hit')} waiting. See: get waiting", "hit")
    return blows[which - 1]


def which_hit(session: BaseSession, blow: Waiting, target: str | None) -> str:
    """The option that turns a command on that blow. Blank for the latest one, which needs none."""
    blows = blows_on(session, target) if target else []
    return hit_option(blow, blows)


def hit_option(entry: Waiting, counted: list[Waiting]) -> str:
    """The `hit=` that picks an entry from those that it counts. Blank for the first, which needs none."""
    if entry not in counted or entry == counted[0]:
        return ""
    return f" hit={counted.index(entry) + 1}"


def waivable(session: BaseSession, who: str) -> list[Waiting]:
    """What `waive` can drop for a character: their rolls and choices, then the blows on them.

    Last come their own blows on nobody, which may have no one else to be named for them.
    """
    entries = list(session.waiting.values())
    owed = [entry for entry in entries if entry.kind != "blow" and entry.who == who]
    unaimed = [entry for entry in reversed(entries) if entry.who is None and entry.source == who]
    return owed + blows_on(session, who) + unaimed


def keep_waiting_in_step(draft: BaseDraft, event: Event) -> None:
    """Drop the blows that a scene's end or a withdrawal ends, and whatever waited on someone removed."""
    if not draft.session.waiting:
        return
    match event:
        case SceneEnded():
            _drop_blows(draft, lambda blow: True)
        case Withdrawn(who):
            _drop_blows(draft, lambda blow: who in (blow.who, blow.source))
        case TurnEnded():
            _date_the_undated(draft)
        case Settled():
            drop_waiting(draft, lambda entry: entry.who is not None and entry.who not in draft.cast)
            _date_the_new(draft)


def _drop_blows(draft: BaseDraft, is_dropped: Callable[[Waiting], bool]) -> None:
    dropped = drop_waiting(draft, lambda entry: entry.kind == "blow" and is_dropped(entry))
    if dropped:
        draft.remark(f"Dropped {counted(len(dropped), 'waiting hit')}.")


def _date_the_new(draft: BaseDraft) -> None:
    """What a step raises belongs to the turn that it ends in, since a turn opens before the marker moves."""
    for entry in draft.session.waiting.values():
        if entry.id not in draft.before.waiting and is_from_an_earlier_turn(draft.session, entry):
            change_waiting(draft, entry, turn=turn_now(draft.session))


def _date_the_undated(draft: BaseDraft) -> None:
    """A blow from an older save was raised in the turn that is now ending."""
    for entry in draft.session.waiting.values():
        if entry.kind == "blow" and not entry.turn:
            change_waiting(draft, entry, turn=turn_now(draft.before))
