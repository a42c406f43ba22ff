"""Initiative and Wit: take the skill, or roll d100 against the stat."""

import re
from typing import NamedTuple

from tracker.core.coerce import percentile
from tracker.core.commands.arguments import Choice
from tracker.core.commands.draft import need
from tracker.core.manifest.hooks import Scoring
from tracker.core.stored.character import TrackName
from tracker.core.stored.score import USUAL, Score, usual_stat
from tracker.games.unknown_armies.willpower.model import WillpowerDraft, WillpowerSession, WillpowerSheet

_TRACK_STATS = {"init": "speed", "wit": "mind"}
_ROLLED = r"r(?:oll)?[ =]?(?P<called>[0-9]{1,4})?"
"""`roll`, or a d100 that the player has called: r41."""
_AGAINST_USUAL = USUAL + r"(?P<called>[0-9]{1,4})?"
"""A d100 against the table's usual stat, rolled for them or as called: usual41."""
_FAILED = r"(?P<called>[0-9]{1,3})f"
"""A d100 that the player has called as a failure: 81f."""


class _Ratings(NamedTuple):
    """A character's skill and stat for one track."""

    skill: int | None
    stat: int | None


def _ratings(who: WillpowerSheet, track: TrackName) -> _Ratings:
    if track == "init":
        return _Ratings(who.initiative_skill, who.speed)
    return _Ratings(who.wit_skill, who.mind)


def _rolls_d100(who: WillpowerSheet, track: TrackName, typed: int | None) -> bool:
    """Whether this game rolls for someone who was given no score."""
    if track == "wit" or who.speed is not None:
        return True
    return who.has_stats and typed is not None


def _usual_stat(session: WillpowerSession, track: TrackName) -> float | None:
    """The table's usual Speed or Mind, if this order is rolled on d100."""
    return usual_stat(session.cast.values(), lambda who: _ratings(who, track).stat)


def _rolled_against(rating: float, label: str, roll: int) -> Score:
    has_failed = roll > rating
    verdict = "failed" if has_failed else "rolled"
    return Score(roll, f" ({verdict} against {label} {rating})", failed=has_failed)


def _score(
    draft: WillpowerDraft, track: TrackName, who: WillpowerSheet, how: str, typed: int | None
) -> Score | None:
    """Read `take`, `roll`, `r41`, `usual41` or `81f` as a score. Anything else gives None."""
    stat = _TRACK_STATS[track]
    label = stat.title()
    if how == "auto" and _rolls_d100(who, track, typed):
        how = "roll"

    if how in ("t", "take"):
        skill = _ratings(who, track).skill
        if skill is None:
            skill = need(who, stat, label)
        return Score(skill, " (taken)")

    if rolled := re.fullmatch(_ROLLED, how):
        rating = need(who, stat, label)
        if rolled["called"]:
            typed = percentile(rolled["called"])
        return _rolled_against(rating, label, draft.roll("d100", typed))

    against_usual = re.fullmatch(_AGAINST_USUAL, how)
    if against_usual and (usual := _usual_stat(draft.session, track)):
        if against_usual["called"]:
            typed = percentile(against_usual["called"])
        return _rolled_against(usual, f"the table's usual {label}", draft.roll("d100", typed))

    if failed := re.fullmatch(_FAILED, how):
        roll = draft.roll("d100", percentile(failed["called"]))
        return Score(roll, " (failed)", failed=True)
    return None


def _tie_breakers(who: WillpowerSheet, track: TrackName) -> tuple[int, int]:
    skill, stat = _ratings(who, track)
    return skill or 0, stat or 0


def _hint(who: WillpowerSheet, track: TrackName) -> str:
    skill, stat = _ratings(who, track)
    if stat is None:
        return ""
    if track == "init" and who.init_dice:
        return f"r41 is a d100 against Speed {stat}; take is {skill}; "
    return f"d100 against {_TRACK_STATS[track].title()} {stat}; take is {skill}; =45 is final; "


def _roll_prefix(session: WillpowerSession, who: WillpowerSheet, track: TrackName) -> str:
    """Marks a called number as a d100. In a d100 order, an NPC who lacks the stat gets the usual one."""
    if track == "init" and who.init_dice:
        return ""
    if _ratings(who, track).stat is not None:
        return "r"
    return USUAL if not who.pc and _usual_stat(session, track) else ""


SCORING = Scoring(
    _score,
    _tie_breakers,
    [Choice("take", "the skill, unrolled"), Choice("roll", "d100 against the stat")],
    _hint,
    roll_prefix=_roll_prefix,
)
