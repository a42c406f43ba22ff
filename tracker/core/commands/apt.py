"""When an action fits the moment. The list that Space opens, the footer and help are ranked by that."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from tracker.core.stored.character import TrackName

AptRole = Literal["answers", "does", "done to", "table"]
"""Whether an action answers what is waiting, is done by a character, is done to one, or is about nobody."""


class AptMoment(NamedTuple):
    """The table, and whom an action would be about."""

    session: Any
    who: Any = None
    """For what a character does, the holder of the turn. Otherwise, or with no turn, the selected one."""
    target: Any = None
    """The selected character, if that is someone else."""


def always(moment: AptMoment) -> bool:
    """For an action that fits whenever there is someone for it to be about."""
    return True


def in_a_fight(moment: AptMoment) -> bool:
    """Whether anyone has an initiative."""
    return bool(moment.session.init.present)


def with_a_cast(moment: AptMoment) -> bool:
    """Whether the table has any character."""
    return bool(moment.session.cast)


def with_no_cast(moment: AptMoment) -> bool:
    """Whether the table has no character yet."""
    return not moment.session.cast


class Apt(NamedTuple):
    """One kind of moment that an action fits. Of an action's several, the first that fits counts."""

    role: AptRole
    rank: int
    """From 1, for what is wanted most, to 9."""
    words: str
    """Its row, such as "{who} taunts[ {target}]". What is in brackets needs a target."""
    hint: str
    """Its label in the footer."""
    when: Callable[[AptMoment], object] = always
    """Whether it fits that moment. This is asked at every key, so it must be quick."""
    on: TrackName | None = None
    """It fits only while someone has the turn there."""
    can_aim: Callable[[AptMoment], object] = always
    """Whether the selected character could be its target. If not, its row names none."""
    key_goes_by_selection: bool = False
    """Its hot key has the selected character do it, so a row for someone else shows no key."""

    def aimed(self, moment: AptMoment) -> AptMoment:
        """That moment, without a target that this action could not have."""
        if moment.target and not self.can_aim(moment):
            return moment._replace(target=None)
        return moment
