"""What follows from the stored numbers, for the panels and the rules alike. All of it is cheap."""

from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple

from tracker.core.stored.base_session import Moment
from tracker.core.words import counted
from tracker.games.t13.figures import shared_effects, type_effect
from tracker.games.t13.lookups import CORE_AND_PERSONALITY, FLAW, NUISANCE, STANDINGS, SUSPENSE, WOE
from tracker.games.t13.model import Drama, T13Session, T13Sheet
from tracker.games.t13.parts import Cue, Die, Handicap, HandicapUse

PERIODS = ("scene", "session", "act", "story")


class Mood(StrEnum):
    """A state that follows from a character's Stress."""

    EMPHATIC = "Emphatic"
    RESERVED = "Reserved"
    HISTRIONIC = "Histrionic"
    SHOCKED = "Shocked"


def stress_limit(drama: Drama, who: T13Sheet) -> int:
    """The Dramatic Stress Limit, as it stands for this character."""
    if drama.limit is None:
        return SUSPENSE[drama.suspense].stress_limit
    if drama.limit_is_percent:
        return sum(die.limit for die in who.dice) * drama.limit // 100
    return drama.limit


def _has_moods(who: T13Sheet) -> bool:
    return bool(who.dice) and not who.descendant


def emphatic(drama: Drama, who: T13Sheet) -> bool:
    """Whether their Stress is above the Dramatic Stress Limit."""
    return _is_above(who, stress_limit(drama, who))


def _is_above(who: T13Sheet, limit: int) -> bool:
    return _has_moods(who) and who.stress > limit


def reserved(drama: Drama, who: T13Sheet) -> bool:
    """Whether their Stress is below half the Dramatic Stress Limit."""
    return _is_below_half(who, stress_limit(drama, who))


def _is_below_half(who: T13Sheet, limit: int) -> bool:
    return _has_moods(who) and 2 * who.stress < limit


def least_stress(session: T13Session) -> int | None:
    """The total of the calmest character in play."""
    totals = [who.stress for who in session.cast.values() if _has_moods(who) and not who.benched]
    return min(totals, default=None)


def histrionic(who: T13Sheet, than: int | None) -> bool:
    """Whether they have a die at a limit, and more Stress than someone else, whose total is `than`."""
    if than is None or not _has_moods(who):
        return False
    return who.stress > than and who.at_a_limit


def own_moods(who: T13Sheet, limit: int, calmest: int | None) -> tuple[Mood, ...]:
    """The moods that apply to them, given their `stress_limit` and the table's `least_stress`."""
    if who.benched or not who.dice:
        return ()
    tests = {
        Mood.EMPHATIC: _is_above(who, limit),
        Mood.RESERVED: _is_below_half(who, limit),
        Mood.HISTRIONIC: histrionic(who, calmest),
        Mood.SHOCKED: who.shocked,
    }
    return tuple(mood for mood, applies in tests.items() if applies)


def moods(
    session: T13Session, of_one: Callable[[T13Sheet, int, int | None], tuple[Mood, ...]] = own_moods
) -> dict[str, tuple[Mood, ...]]:
    """For every character's id, the moods that apply to them. The screen gives an `of_one` that remembers."""
    calmest = least_stress(session)
    return {who.id: of_one(who, stress_limit(session.drama, who), calmest) for who in session.cast.values()}


def die_troubles(die: Die) -> str:
    """What is wrong with a die, worst first, so that a narrow panel cuts off what matters least."""
    troubles = []
    if die.shock:
        troubles.append(f"Shocked {die.shock}")
    if die.overstressed:
        troubles.append("Overstressed")
    if die.strain:
        word = "Fully Strained" if die.fully_strained else "Strained"
        troubles.append(f"{word} {die.strain}")
    return ", ".join(troubles)


def die_state(die: Die) -> str:
    """A die's troubles and whether it holds any Stress, for where no gauge shows that. Blank if clear."""
    troubles = die_troubles(die)
    if not die.stress or die.overstressed:
        return troubles
    return f"{troubles}, Stressed" if troubles else "Stressed"


def is_dormant(who: T13Sheet, cue: Cue) -> bool:
    """Whether a stressor belongs to the Hexagram that is not active, and so gives no Stress."""
    return not cue.relief and cue.hexagram not in (None, who.hexagram)


def wound_words(who: T13Sheet) -> list[str]:
    """Their wounds, each in a few words. One from a fear test is worded as that test's result."""
    return [*(f"Wound: {name}" for name in who.plain_wounds), *who.fear_tests]


def suspense_line(drama: Drama) -> str:
    """The Suspense Level and the Dramatic Stress Limit, in one line."""
    level = SUSPENSE[drama.suspense]
    unit = "%" if drama.limit_is_percent else ""
    limit = level.stress_limit if drama.limit is None else f"{drama.limit}{unit}"
    return f"Suspense {drama.suspense} {level.name} · limit {limit}"


def pool_line(drama: Drama) -> str:
    """The Drama Pool's faces and how full it is, in one line."""
    faces = " ".join(str(face) for face in drama.pool)
    contents = f"[{faces}]" if faces else "empty"
    return f"Drama Pool {contents}, {len(drama.pool)} of {SUSPENSE[drama.suspense].pool_limit}"


def same_period(one: Moment, other: Moment, period: str) -> bool:
    """Whether two moments fall in one scene, session, Act or Story. Each Story numbers its Acts afresh."""
    if period == "act" and one.story != other.story:
        return False
    return bool(getattr(one, period) == getattr(other, period))


def used_in(handicap: Handicap, now: Moment, period: str) -> bool:
    """Whether a Handicap has counted a trigger in the scene, session, Act or Story of that moment."""
    return any(same_period(use, now, period) for use in reversed(handicap.uses))


def last_used(handicap: Handicap, now: Moment) -> str:
    """When a Handicap last counted a trigger, in words."""
    if not handicap.uses:
        return f"used {counted(handicap.triggers, 'time')}" if handicap.triggers else "never used"
    use = handicap.uses[-1]
    if use.scene == now.scene:
        return "used this scene"
    if same_period(use, now, "act"):
        return f"last in scene {use.scene}"
    return f"last in Act {use.act}" if use.story == now.story else f"last in Story {use.story}"


def _uses_in(who: T13Sheet, now: Moment, period: str) -> list[HandicapUse]:
    """The triggers of all their Handicaps in the present scene, session, Act or Story."""
    uses = []
    for handicap in who.handicaps:
        uses += [use for use in handicap.uses if same_period(use, now, period)]
    return uses


def trigger_counts(who: T13Sheet, now: Moment) -> dict[str, int]:
    """How many triggers they have had in each of the present periods."""
    return {period: len(_uses_in(who, now, period)) for period in PERIODS}


def with_handicaps(session: T13Session) -> list[T13Sheet]:
    """The characters in play among whom triggers should be shared fairly."""
    return [who for who in session.cast.values() if who.unresolved and not who.benched and not who.descendant]


class Overlooked(NamedTuple):
    """The characters who are still owed a trigger."""

    act: list[T13Sheet]
    """They have had no Nuisance or Flaw this Act."""
    story: list[T13Sheet]
    """They have had no Flaw or Woe this Story."""


def owed(session: T13Session) -> Overlooked:
    """Who is still owed a trigger in this Act, and who in this Story."""
    now = session.chronicle.now
    party = with_handicaps(session)
    return Overlooked(
        act=[who for who in party if _is_owed(who, now, "act", (NUISANCE, FLAW))],
        story=[who for who in party if _is_owed(who, now, "story", (FLAW, WOE))],
    )


def _is_owed(who: T13Sheet, now: Moment, period: str, tiers: tuple[int, ...]) -> bool:
    uses = _uses_in(who, now, period)
    if not uses:
        return True
    if any(use.tier in tiers for use in uses):
        return False
    # Someone with no Handicap of those tiers could never be paid up, so any trigger will do.
    return any(who.tier(handicap) in tiers for handicap in who.unresolved)


def count_note(who: T13Sheet) -> str:
    """A remark on how many unresolved Handicaps they have; blank if it suits their type and experience."""
    if who.type is None or who.descendant:
        return ""
    standing = STANDINGS[who.type]
    count = len(who.unresolved)
    low, high = getattr(standing, who.experience)
    if low <= count <= high:
        return ""
    expected = f"{low}–{high}" if low < high else low
    most = f", {standing.most} at most" if count > standing.most else ""
    return f"{counted(count, 'Handicap')}; {expected} expected ({who.experience} {who.type.title()}){most}"


def effects_of(who: T13Sheet, handicap: Handicap, in_pips: bool = False) -> list[str]:
    """All that a Handicap does when triggered, a line each."""
    figures = who.figures(handicap)
    own = type_effect(figures)
    shared = shared_effects(figures, handicap.gnarl, in_pips)
    return [own, *shared] if own else shared


def resolved_as(handicap: Handicap) -> str | None:
    """The name of the Core or Personality that a Handicap has become, if it is resolved."""
    if handicap.resolved is None:
        return None
    core, personality = CORE_AND_PERSONALITY[handicap.facet]
    return core if handicap.resolved == "core" else personality
