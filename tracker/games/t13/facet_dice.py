"""Keeping each Facet's usual die in step with its Boon, however that was changed."""

from tracker.core.names import exactly
from tracker.core.sheet.waiting import add_waiting, drop_waiting, waiting_on
from tracker.core.stored.waiting import Waiting
from tracker.core.words import counted
from tracker.games.t13 import stress
from tracker.games.t13.lookups import USUAL_TOP_BOON, Facet, facet_called, usual_die
from tracker.games.t13.model import T13Draft, T13Sheet
from tracker.games.t13.waiting import FACET_DIE, waiting_called


def follow_boons(draft: T13Draft) -> None:
    """Resize the usual die of each Facet whose Boon this action has changed. A chosen or given die stays."""
    for who_id in list(draft.involved):
        before = draft.before.cast.get(who_id)
        who = draft.cast.get(who_id)
        if before is None or who is None:
            continue
        were_dice_given = (who_id, "dice") in draft.given
        if who.facets != before.facets and not who.descendant and not were_dice_given:
            for facet, boon in who.facets.items():
                if boon != before.facets.get(facet):
                    _follow(draft, before, who, facet)
        for entry in waiting_on(draft.session, who_id, FACET_DIE):
            if not _is_still_to_choose(before, who, entry.name):
                _drop(draft, entry)


def _drop(draft: T13Draft, entry: Waiting) -> None:
    drop_waiting(draft, lambda other: other == entry)


def ask_for_die(draft: T13Draft, who: T13Sheet, facet: Facet) -> None:
    """Leave the choice of a Facet's die waiting, since its Boon has no usual one."""
    if not waiting_called(draft.session, who.id, FACET_DIE, facet):
        add_waiting(draft, facet, kind="choice", rule=FACET_DIE, who=who.id, even_if_out=True)


def _is_still_to_choose(before: T13Sheet, who: T13Sheet, name: str) -> bool:
    """Whether that Facet's Boon still has no usual die, and this action has not given it one by hand."""
    facet = facet_called(name)
    if facet is None or who.facets.get(facet, 0) <= USUAL_TOP_BOON:
        return False
    die = exactly(facet, who.dice)
    earlier = exactly(facet, before.dice)
    return die is None or (earlier is not None and die.dice == earlier.dice)


def _follow(draft: T13Draft, before: T13Sheet, who: T13Sheet, facet: Facet) -> None:
    die = exactly(facet, who.dice)
    earlier = exactly(facet, before.dice)
    if die is None or earlier is None or die.dice != earlier.dice:
        return  # The same action has chosen the die.
    usual = usual_die(who.facets[facet])
    if die.dice == usual:
        return

    whose = f"{who.name}'s {facet} die"
    was_usual = facet in before.facets and die.dice == usual_die(before.facets[facet])
    is_to_choose = waiting_called(draft.session, who.id, FACET_DIE, facet)
    if not was_usual and not is_to_choose:
        instead = f"; the usual one is {usual}" if usual else ""
        draft.say(f"{whose} was chosen by hand, and stays {die.dice}{instead}.")
    elif usual is None:
        draft.say(f"{whose} stays {die.dice} for now: above Boon {USUAL_TOP_BOON} there is no usual die.")
        ask_for_die(draft, who, facet)
    else:
        stress.fit_die(who, facet, usual)
        draft.say(f"{whose} follows its Boon, from {earlier.dice} to {usual}.")
        if die.shock > earlier.shock:
            draft.say(f"What no longer fits becomes {counted(die.shock - earlier.shock, 'Shock')}.")
