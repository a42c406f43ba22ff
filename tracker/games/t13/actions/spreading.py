"""Stress passing from one character to another. Everything is judged before any of it moves."""

from typing import Annotated

from tracker.core.commands.apt import Apt
from tracker.core.commands.arguments import Arg, Opt
from tracker.core.commands.common_arguments import Who, other_names
from tracker.core.errors import Refusal
from tracker.core.sheet.waiting import add_waiting, answer_waiting, waiting_on
from tracker.games.t13 import stress
from tracker.games.t13.arguments import DiceAction, dice_of, die_of, own_dice
from tracker.games.t13.model import T13Draft, T13Sheet
from tracker.games.t13.status import Mood, histrionic, least_stress
from tracker.games.t13.waiting import TALKING_BACK

_MOOD = "mood"
"""Where a waiting reply notes that the first speaker was Histrionic when the talk began."""


class Interaction(DiceAction):
    """An action in which one character speaks, and Stress passes to a listener."""

    who: Who
    other: Annotated[str, Arg("who listens", other_names, title="Listener")]
    die: Annotated[str, Opt("the listener's die; blank spreads it", dice_of("other"))] = ""

    def _pair(self, draft: T13Draft) -> tuple[T13Sheet, T13Sheet]:
        speaker = draft.who(self.who)
        listener = draft.who(self.other)
        if speaker is listener:
            raise Refusal(f"{speaker.name} is named twice. Name somebody else to listen.", "other")
        return speaker, listener

    def _pass_on(
        self,
        draft: T13Draft,
        speaker: T13Sheet,
        listener: T13Sheet,
        how: str,
        gained: int,
        is_histrionic: bool,
    ) -> None:
        """Give the listener their Stress, once the speaker has shed theirs, and log both."""
        shed = draft.before.cast[speaker.id].stress - speaker.stress
        remark = ""
        if is_histrionic:
            gained += 1
            remark = " (1 for being Histrionic)"
        where = stress.gain(draft, listener, gained, self.die)
        draft.say(
            f"{speaker.name} {how} {listener.name}: sheds {shed} Stress, and "
            f"{listener.name} gains {gained}{remark}."
        )
        draft.say(f"{speaker.name}: {stress.changed_dice(draft, speaker)}. {listener.name}: {where}.")


def _listens_histrionic(draft: T13Draft, who: T13Sheet) -> bool:
    """Whether they were Histrionic, as a listener, before this step moved any Stress."""
    return histrionic(draft.before.cast[who.id], than=least_stress(draft.before))


def _ease_overstressed(who: T13Sheet) -> int:
    """Take 1 Stress off each Overstressed die, and return how much that was."""
    return sum(stress.relieve(who, 1, die.name) for die in who.overstressed_dice)


def _wait_for_reply(draft: T13Draft, speaker: T13Sheet, listener: T13Sheet) -> None:
    """Leave the other direction of a talk waiting, if the listener has anything to spill."""
    spills = {die.name: 1 for die in listener.overstressed_dice}
    if spills and speaker.dice:
        add_waiting(
            draft,
            "talk",
            kind="choice",
            rule=TALKING_BACK,
            who=listener.id,
            source=speaker.id,
            numbers=spills,
            texts={_MOOD: Mood.HISTRIONIC.value} if _listens_histrionic(draft, speaker) else {},
        )
        draft.remark(f"{listener.name} is Overstressed, and spills onto {speaker.name} in turn.")


class Talk(Interaction):
    """Let someone talk, so that their Overstressed dice spill onto the listener.

    Each such die sheds 1, and the listener gains that many: 1 more if Histrionic. If the listener has
    such dice too, their talking back waits.
    """

    verb = "talk"
    sentence = "{who} talks to {other}"
    key = "L"
    apt = (
        Apt(
            "does",
            3,
            "{who} talks it out[ with {target}]",
            "talk",
            lambda moment: moment.who.overstressed_dice,
        ),
    )

    def apply(self, draft: T13Draft) -> None:
        speaker, listener = self._pair(draft)
        owed = waiting_on(draft.session, speaker.id, TALKING_BACK)
        reply = next((entry for entry in owed if entry.source == listener.id), None)
        if reply:
            answer_waiting(draft, reply)
            # Both directions are judged as things stood when the talk began.
            is_histrionic = _MOOD in reply.texts
            shed = sum(
                stress.relieve(speaker, 1, die.name) for die in speaker.dice if die.name in reply.numbers
            )
        else:
            is_histrionic = _listens_histrionic(draft, listener)
            _wait_for_reply(draft, speaker, listener)
            shed = _ease_overstressed(speaker)

        if shed:
            self._pass_on(draft, speaker, listener, "talks to", shed, is_histrionic)
        else:
            draft.say(f"{speaker.name} has no Overstressed die, so talking moves no Stress. Venting would.")


class Vent(Interaction):
    """Pass Stress to a listener on purpose.

    It moves 1. A Histrionic speaker sheds 1 from each Overstressed die and 1 more, and the listener gains
    that total plus 1. A Histrionic listener gains 1 more.
    """

    verb = "vent"
    sentence = "{who} vents at {other}"
    key = "V"
    apt = (Apt("does", 7, "{who} vents[ at {target}]", "vent", lambda moment: moment.who.stress),)

    from_: Annotated[
        str, Opt("the speaker's die; blank for the fullest", own_dice, title="Speaker's die")
    ] = ""

    def apply(self, draft: T13Draft) -> None:
        speaker, listener = self._pair(draft)
        source = die_of(speaker, self.from_) if self.from_ else speaker
        if not source.stress:
            draft.forbid(f"{source.name} has no Stress to vent.")
        is_histrionic = _listens_histrionic(draft, listener)
        if histrionic(speaker, than=listener.stress):
            shed = _ease_overstressed(speaker) + stress.relieve(speaker, 1, self.from_)
            self._pass_on(draft, speaker, listener, "vents, Histrionic, at", shed + 1, is_histrionic)
        else:
            stress.relieve(speaker, 1, self.from_)
            self._pass_on(draft, speaker, listener, "vents at", 1, is_histrionic)
        stress.mind_grt(draft, speaker)
