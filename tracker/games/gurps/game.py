"""The manifest of GURPS."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from tracker.core.commands.arguments import Choice
from tracker.core.commands.draft import Draft
from tracker.core.commands.events import Event
from tracker.core.manifest.game import Game, Play, Stored, Vocabulary
from tracker.core.manifest.hooks import (
    Blow,
    Blows,
    EffectRules,
    FightForms,
    Respite,
    Resting,
    Scoring,
    SkillKind,
)
from tracker.core.sheet.fields import Field
from tracker.core.stored.character import TrackName
from tracker.core.stored.score import USUAL, Score, usual_stat
from tracker.core.words import number
from tracker.games.gurps.fight import listener as fight_listener
from tracker.games.gurps.fight import locations
from tracker.games.gurps.fight.model import FightSheet
from tracker.games.gurps.fight.rolls import CHECKS
from tracker.games.gurps.scene import leading_rolls
from tracker.games.gurps.sheet import GurpsSheet
from tracker.games.gurps.skills import give_skill
from tracker.games.gurps.social import listener as social_listener
from tracker.games.gurps.social import model
from tracker.games.gurps.social.maps import SocialMaps

if TYPE_CHECKING:
    from tracker.core.manifest.own_sheet import OwnPart


class GurpsCharacter(model.SocialSheet, FightSheet):
    """All that GURPS stores of a character."""


def _listen(draft: Any, event: Event) -> None:
    fight_listener.listen(draft, event)
    social_listener.listen(draft, event)


def _land(draft: Any, who: FightSheet, blow: Blow) -> int:
    from tracker.games.gurps.fight.blows import land  # A launch does without it.

    return land(draft, who, blow)


def _vulnerabilities(who: FightSheet) -> Iterable[Choice]:
    from tracker.games.gurps.fight.blows import vulnerability_choices  # A launch does without it.

    return vulnerability_choices(who)


def _rest(draft: Any, respite: Respite) -> None:
    from tracker.games.gurps.fight.recovery import take_rest  # A launch does without it.

    take_rest(draft, respite)


def _is_worn(who: FightSheet) -> bool:
    """Whether they are short of FP, or of health that HT could bring back."""
    is_tired = who.fp is not None and who.fp != who.full_fp
    return is_tired or (who.ht is not None and who.health != who.full_health)


def _fixed_score(who: GurpsSheet) -> str:
    return "" if who.speed_level is None else f"Basic Speed {number(who.speed_level)}"


def _score(
    draft: Draft[Any, GurpsSheet], track: TrackName, who: GurpsSheet, how: str, typed: int | None
) -> Score | None:
    if how == USUAL and typed is None:
        usual = usual_stat(draft.cast.values(), lambda other: other.speed_level)
        return None if usual is None else Score(usual, " (the table's usual Basic Speed)")
    if how != "auto" or who.speed_level is None:
        return None
    return Score(who.speed_level, " (Basic Speed)")


def _tie_breaks(who: GurpsSheet, track: TrackName) -> tuple[int]:
    """DX settles a tie in the initiative order."""
    if track != "init":
        return (0,)
    return (who.dx or 0,)


def _load_fields() -> Sequence[Field]:
    from tracker.games.gurps import fields
    from tracker.games.gurps.fight import fields as fight

    return (*fields.FIELDS, *fight.FIELDS)


def _load_own_part() -> "OwnPart":
    from tracker.games.gurps.own_part import OWN_PART

    return OWN_PART


def _load_forms() -> FightForms:
    from tracker.games.gurps.fight import check_forms

    return FightForms(check_forms.layout, check_forms.choices, check_forms.suggestion)


def _load_effects() -> EffectRules:
    from tracker.games.gurps.fight import named_effects

    return EffectRules(named_effects.effect_names, named_effects.take_effect)


def _load() -> Vocabulary:
    # Imported here so that a table of another game never builds these commands.
    from tracker.games.gurps.vocabulary import VOCABULARY

    return VOCABULARY


GAME = Game(
    title="GURPS",
    name="gurps",
    covers="Fights, injury, and social combat on a map",
    stored=Stored(
        sheet=GurpsCharacter,
        load_fields=_load_fields,
        parts={
            "maps": model.Maps.model_construct(),
            "engagement": model.Engagement.model_construct(),
        },
        settings=model.SocialRules,
        tracks=["social"],
        problems=model.problems,
    ),
    play=Play(
        listen=_listen,
        scoring=Scoring(_score, _tie_breaks, fixed=_fixed_score),
        skills=SkillKind(
            "12 for GURPS", lambda who: who.skills, give_skill, defaults=lambda who: who.skill_defaults
        ),
        checks=CHECKS._replace(leading=leading_rolls, load_forms=_load_forms),
        blows=Blows(_land, locations.location_choices, _vulnerabilities),
        rest=Resting(_rest, _is_worn),
        load_effects=_load_effects,
        maps=SocialMaps(),
        # With anything added, they are damage or a reaction roll, where high is better.
        rolls_under=lambda dice: str(dice) == "3d6",
        load_own_part=_load_own_part,
    ),
    load=_load,
    screen="tracker.ui.games.gurps.screen:SCREEN",
)
