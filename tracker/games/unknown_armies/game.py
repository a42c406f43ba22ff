"""The manifest of Unknown Armies."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, get_args

from tracker.core.dice.dice import Dice
from tracker.core.manifest.game import Game, Play, Stored, Vocabulary
from tracker.core.manifest.hooks import Respite, Resting, SkillKind
from tracker.core.sheet.fields import Field
from tracker.games.unknown_armies import aftermath
from tracker.games.unknown_armies.rolls import CHECKS
from tracker.games.unknown_armies.scoring import SCORING
from tracker.games.unknown_armies.sheet import NAME, Stat
from tracker.games.unknown_armies.skills import give_skill
from tracker.games.unknown_armies.willpower import blows, listed_hits, model
from tracker.games.unknown_armies.willpower.listener import listen

if TYPE_CHECKING:
    from tracker.core.manifest.own_sheet import OwnPart


def _load_fields() -> Sequence[Field]:
    from tracker.games.unknown_armies.fields import FIELDS

    return FIELDS


def _load_own_part() -> "OwnPart":
    from tracker.games.unknown_armies.own_part import OWN_PART

    return OWN_PART


def _load() -> Vocabulary:
    # Imported here so that a launch does not build this game's commands.
    from tracker.games.unknown_armies.vocabulary import VOCABULARY

    return VOCABULARY


def _rest(draft: model.WillpowerDraft, respite: Respite) -> None:
    from tracker.games.unknown_armies.willpower.strain import take_rest  # A launch does without it.

    take_rest(draft, respite)


def _is_one_d100(dice: Dice) -> bool:
    return [str(term) for term in dice.terms] == ["+1d100"]


GAME = Game(
    title="Unknown Armies",
    name=NAME,
    covers="Wounds, madness, and psych combat with Strain",
    rank=0,
    stored=Stored(
        sheet=model.WillpowerSheet,
        load_fields=_load_fields,
        parts={"psych": model.Psych.model_construct()},
        settings=model.WillpowerRules,
        tracks=["wit"],
        problems=model.problems,
    ),
    play=Play(
        listen=listen,
        scoring=SCORING,
        skills=SkillKind(
            "55% for Unknown Armies",
            lambda who: who.ua_skills,
            give_skill,
            get_args(Stat),
            hint="as on the sheet, like 55%; or off",
        ),
        checks=CHECKS,
        rest=Resting(_rest, indulges=True),
        answers={**listed_hits.ANSWERS, **blows.ANSWERS, **aftermath.ANSWERS},
        queue=listed_hits.QUEUE,
        rolls_under=_is_one_d100,
        load_own_part=_load_own_part,
    ),
    load=_load,
    screen="tracker.ui.games.unknown_armies.screen:SCREEN",
)
