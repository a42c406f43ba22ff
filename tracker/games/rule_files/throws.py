"""One throw of an action's dice: ours, or the real one by its total or its faces."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any, NamedTuple

from tracker.core.coerce import whole_number
from tracker.core.commands.draft import MOST_FACES_SHOWN, BaseDraft
from tracker.core.dice.dice import Dice, Pool, Uncountable
from tracker.core.errors import Refusal
from tracker.core.words import counted, number
from tracker.games.rule_files.tallies import proven_count

_FATE_SIGNS = {"+": "1", "-": "-1", "−": "-1"}


class Throw(NamedTuple):
    """What some dice came to. They have nothing added."""

    dice: Dice
    natural: int
    faces: Sequence[int] | None = None
    """None if only the total was given."""

    def count(self, face: int) -> int:
        """How many dice show that face; or, with no faces, how many the total proves."""
        if self.faces is not None:
            return self.faces.count(face)
        try:
            return proven_count(self.dice, self.natural, face)
        except Uncountable:
            raise Refusal("That roll goes by its faces. Give each die, with faces=.", "faces") from None

    def __str__(self) -> str:
        if not self.faces or len(self.faces) == 1:
            return number(self.natural)
        shown = " ".join(map(number, self.faces[:MOST_FACES_SHOWN]))
        more = " …" if len(self.faces) > MOST_FACES_SHOWN else ""
        return f"{number(self.natural)} ({shown}{more})"


def from_total(draft: BaseDraft, dice: Dice, bonus: int, typed: str) -> Throw:
    """The throw that gives a total as a player calls it, with their bonus in it."""
    total = draft.check_roll(replace(dice, constant=bonus), whole_number(typed))
    return Throw(dice, total - bonus)


def one_by_one(dice: Dice) -> list[Dice]:
    """Each die on its own, in the order thrown. Empty if how many there are depends on how they fall."""
    if dice.operations or any(pool.explodes for pool in dice.pools):
        return []
    return [Dice((Pool(1, 1, pool.faces, kept=1),), 0) for pool in dice.pools for _ in range(pool.count)]


class _RealDice(Random):
    """Gives out typed faces, in place of random ones."""

    def __init__(self, faces: list[int]) -> None:
        self.left = faces

    def choice(self, seq: Any) -> Any:
        """The next face, if a die with those faces has it. Raises `IndexError` if there are no more."""
        face = self.left.pop(0)
        if face == 0 and seq[0] == 1 and len(seq) in (10, 100):
            face = len(seq)
        if face not in seq:
            raise Refusal(f"That die runs from {number(seq[0])} to {seq[-1]}, and has no {number(face)}.")
        return face


def _are_run_together(words: list[str], dice: Dice, times: int) -> bool:
    """Whether it is one sign for each die, as in 661 or ++-0, and no die has a face of two."""
    if len(words) != 1 or len(words[0]) != dice.count * times:
        return False
    if not all(sign.isdecimal() or sign in _FATE_SIGNS for sign in words[0]):
        return False
    return all(pool.faces[-1] < 10 for pool in dice.pools)


def from_faces(dice: Dice, times: int, typed: str) -> list[Throw]:
    """The throws that some typed faces make, when the dice are rolled that many times."""
    words = typed.replace(",", " ").split()
    if _are_run_together(words, dice, times):
        words = list(words[0])
    real = _RealDice([whole_number(_FATE_SIGNS.get(word, word)) for word in words])
    twice = ", rolled twice," if times > 1 else ""
    explosions = ", and one more for each that explodes" if any(pool.explodes for pool in dice.pools) else ""
    misfit = f"{dice}{twice} takes {counted(dice.count * times, 'face')}{explosions}. That is {len(words)}."
    try:
        throws = [Throw(dice, *dice.roll(real)) for _ in range(times)]
    except IndexError:
        raise Refusal(misfit) from None
    if real.left:
        raise Refusal(misfit)
    return throws
