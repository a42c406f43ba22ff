"""The manifest of what every table has, whatever it plays."""

from collections.abc import Sequence

from tracker.core.commands.draft import Offer
from tracker.core.commands.events import Event, RoundStarted
from tracker.core.manifest.game import Game, Play, Stored, Vocabulary
from tracker.core.manifest.waiting import Answers
from tracker.core.model import Model
from tracker.core.order.scores import break_ties_again
from tracker.core.sheet.dues import CERTAIN_DEATH
from tracker.core.sheet.fields import Field
from tracker.core.sheet.waiting import keep_waiting_in_step, name_of
from tracker.core.stored.character import TRACKS
from tracker.core.stored.waiting import Waiting
from tracker.core.words import quoted
from tracker.session import Session, SessionDraft


def _offer_new_scores(draft: SessionDraft, event: Event) -> None:
    starts_a_round = isinstance(event, RoundStarted) and event.track == "init"
    is_a_later_round = starts_a_round and draft.session.init.round > 1
    if is_a_later_round and draft.session.rules.reroll_each_round:
        draft.offer = Offer("new scores for this round", "rollcall restart ")


def _listen(draft: SessionDraft, event: Event) -> None:
    # Imported here, as in `_load`, to keep the verbs out of the launch.
    from tracker.cast import membership
    from tracker.verbs import effects, refills, story

    _offer_new_scores(draft, event)
    refills.refill_gauges(draft, event)
    effects.effects_fall_due(draft, event)
    break_ties_again(draft, event)
    membership.keep_house(draft, event)
    keep_waiting_in_step(draft, event)
    story.announce_fight(draft, event)


def _death_in_words(session: Session, death: Waiting) -> str:
    return f"{name_of(session, death.who)} dies, with no roll"


def _death_command(session: Session, death: Waiting) -> str:
    return f"out {quoted(name_of(session, death.who))} dead"


_DEATH = Answers(_death_in_words, _death_command, _death_command, does="dead", form_does="form")


def _load_fields() -> Sequence[Field]:
    from tracker.cast.common_fields import COMMON_FIELDS
    from tracker.core.sheet.own_stats import STAT_FIELDS

    return (*COMMON_FIELDS, *STAT_FIELDS)


def _load() -> Vocabulary:
    from tracker.verbs.vocabulary import VOCABULARY

    return VOCABULARY


EVERY_TABLE = Game(
    title="Anyone",
    stored=Stored(
        load_fields=_load_fields,
        parts=dict.fromkeys(
            ["revision", "chronicle", "rules", "rule_files", "cast", "waiting", "prepared", *TRACKS], Model()
        ),
        tracks=["init"],
    ),
    play=Play(listen=_listen, answers={CERTAIN_DEATH: _DEATH}),
    load=_load,
)
