"""What T13 does when a turn, a scene or something longer ends."""

from tracker.core.commands.draft import Offer
from tracker.core.commands.events import Event, Period, SceneEnded, Settled, TurnEnded, Withdrawn
from tracker.core.sheet.waiting import drop_waiting
from tracker.core.words import listed, quoted
from tracker.games.t13 import facet_dice, status, stress
from tracker.games.t13.model import T13Draft
from tracker.games.t13.waiting import TALKING_BACK


def listen(draft: T13Draft, event: Event) -> None:
    """Keep GRT, triggered Handicaps, owners and Facet dice in step with what has happened at the table."""
    match event:
        case TurnEnded(track="init", who=who_id):
            if draft.cast[who_id].grt:
                stress.drop_grt(draft, draft.character(who_id), 1)
        case Settled():
            _follow_names(draft)
            facet_dice.follow_boons(draft)
        case Withdrawn(who=who_id):
            drop_waiting(
                draft, lambda entry: entry.rule == TALKING_BACK and who_id in (entry.who, entry.source)
            )
        case SceneEnded(period):
            _end_scene(draft, period)


def _end_scene(draft: T13Draft, period: Period) -> None:
    _clear_marks(draft)
    if draft.session.drama.significator:
        draft.edit(draft.session.drama).significator = None
    if period == "session":
        _offer_award(draft)
    elif period != "scene":
        _name_who_went_without(draft, period)


def _follow_names(draft: T13Draft) -> None:
    """Carry a character's new name to their Descendants, and to the fear tests that they caused."""
    new_names = {}
    for who_id in draft.involved:
        before = draft.before.cast.get(who_id)
        now = draft.cast.get(who_id)
        if before and now and before.name != now.name:
            new_names[before.name] = now.name
    if not new_names:
        return
    for who in list(draft.cast.values()):
        if who.owner in new_names:
            draft.character(who.id).owner = new_names[who.owner]
        tests = [_with_source_renamed(test, new_names) for test in who.fear_tests]
        if tests != list(who.fear_tests):
            draft.character(who.id).fear_tests = tests


def _with_source_renamed(fear_test: str, new_names: dict[str, str]) -> str:
    for old, new in new_names.items():
        source = f", from {old}'s "
        if source in fear_test:
            return fear_test.replace(source, f", from {new}'s ", 1)
    return fear_test


def _clear_marks(draft: T13Draft) -> None:
    """End everyone's GRT, triggered Handicaps and unused bonuses."""
    for who in list(draft.cast.values()):
        ended = ["GRT"] if who.grt else []
        ended += [handicap.name for handicap in who.handicaps if handicap.triggered]
        ended += [f"the unused bonus to {die.name}" for die in who.dice if die.whole_bonus]
        if not ended:
            continue
        edited = draft.character(who.id)
        edited.grt = 0
        for handicap in edited.handicaps:
            handicap.end_trigger()
        for die in edited.dice:
            die.bonus = 0
            die.chi_bonus = 0
        draft.say(f"{who.name}: {listed(ended)} cleared.", "turn")


def _offer_award(draft: T13Draft) -> None:
    """Name the Handicaps that did not come up this game session, and offer to credit the first."""
    now = draft.session.chronicle.now
    players_first = sorted(status.with_handicaps(draft.session), key=lambda who: not who.pc)
    unplayed = []
    for who in players_first:
        for handicap in who.unresolved:
            if not status.used_in(handicap, now, "session"):
                unplayed.append((who, handicap))
    if not unplayed:
        return

    names = listed(f"{who.name}'s {handicap.name}" for who, handicap in unplayed)
    draft.say(f"Never came up this session: {names}. Award one played well with: credit WHO NAME last")
    who, handicap = unplayed[0]
    command = f"credit {quoted(who.name)} {quoted(handicap.name)} last "
    draft.offer = Offer("Award a Handicap that was played well", command)


def _name_who_went_without(draft: T13Draft, period: Period) -> None:
    owed = status.owed(draft.session)
    if owed.act:
        names = listed(who.name for who in owed.act)
        draft.say(f"No Nuisance or Flaw in that Act: {names}.")
    if owed.story and period == "story":
        names = listed(who.name for who in owed.story)
        draft.say(f"No Flaw or Woe in that Story: {names}.")
