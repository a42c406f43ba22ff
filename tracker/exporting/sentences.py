"""Turning beats into sentences that can be read aloud."""

from collections.abc import Iterable
from itertools import groupby

from tracker.core.history import Beat
from tracker.core.words import listed

IS = "is "
CHANGES_OF_STATE = ("is now ", "is no longer ", "is back ")
_FINAL_MARKS = (".", "!", "?", "…")
_JOINTS = (",", ":", " and ", " but ")


def sentences(beats: Iterable[Beat]) -> str:
    """A sentence for each run of beats about one character. Neighbours in the same state share one."""
    clauses = []
    for (_, name), run in groupby(beats, key=lambda beat: (beat.who, beat.name)):
        clauses.append((name, _predicate([beat.words for beat in run])))

    told = []
    for predicate, run_of_clauses in groupby(clauses, key=lambda clause: clause[1]):
        names = [name for name, _ in run_of_clauses]
        if len(names) > 1 and _is_one_state(predicate):
            told.append(f"{listed(names, most=len(names))} are {predicate.removeprefix(IS)}")
        else:
            told += [f"{name} {predicate}" for name in names]
    return " ".join(map(_with_full_stop, told))


def _predicate(deeds: list[str]) -> str:
    """All that one character does, in order. States in a row share their verb: is stunned and prone."""
    parts = []
    for are_states, run in groupby(deeds, key=_can_share_its_verb):
        if are_states:
            states = dict.fromkeys(words.removeprefix(IS) for words in run)
            parts.append(IS + listed(states, most=len(states)))
        else:
            parts += [_repeated(deed, len(list(repeats))) for deed, repeats in groupby(run)]
    *earlier, last = parts
    if not earlier:
        return last
    needs_comma = any(joint in part for part in parts for joint in _JOINTS)
    conjunction = ", and " if needs_comma else " and "
    return ", ".join(earlier) + conjunction + last


def _repeated(deed: str, times: int) -> str:
    """One deed that was done that many times in a row."""
    if times == 1:
        return deed
    return f"{deed} twice" if times == 2 else f"{deed} {times} times"


def _can_share_its_verb(words: str) -> bool:
    """Not if it would reach over the next state, as in "is no longer stunned and out"."""
    return words.startswith(IS) and not words.startswith(CHANGES_OF_STATE)


def _is_one_state(predicate: str) -> bool:
    """Whether it has no second verb, which would need a plural too."""
    return predicate.startswith(IS) and not any(joint in predicate for joint in _JOINTS)


def _with_full_stop(sentence: str) -> str:
    return sentence if sentence.endswith(_FINAL_MARKS) else f"{sentence}."
