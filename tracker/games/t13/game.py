"""The manifest of T13."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tracker.core.commands.events import Event
from tracker.core.manifest.game import Game, Play, Stored, Vocabulary
from tracker.core.manifest.public import PublicPart, TableSecret
from tracker.core.sheet.fields import Field
from tracker.games.t13.model import Drama, T13Draft, T13Rules, T13Session, T13Sheet
from tracker.games.t13.rolls import CHECKS
from tracker.games.t13.waiting import ANSWERS

if TYPE_CHECKING:
    from tracker.core.manifest.own_sheet import OwnPart


def _listen(draft: T13Draft, event: Event) -> None:
    # Imported here so that a launch does not load the rules of Stress.
    from tracker.games.t13.listener import listen

    listen(draft, event)


def _public_drama(session: T13Session) -> PublicPart:
    from tracker.games.t13.public_drama import public_drama

    return public_drama(session)


def _load_fields() -> Sequence[Field]:
    from tracker.games.t13.fields import FIELDS

    return FIELDS


def _load_own_part() -> "OwnPart":
    from tracker.games.t13.own_part import OWN_PART

    return OWN_PART


def _load() -> Vocabulary:
    # Imported here so that a launch does not build this game's commands.
    from tracker.games.t13.vocabulary import VOCABULARY

    return VOCABULARY


GAME = Game(
    title="T13",
    name="t13",
    covers="Stress on dice, Drama and Handicaps",
    stored=Stored(
        sheet=T13Sheet,
        load_fields=_load_fields,
        parts={"drama": Drama.model_construct()},
        settings=T13Rules,
    ),
    play=Play(
        listen=_listen,
        periods=["act", "story"],
        checks=CHECKS,
        answers=ANSWERS,
        secret=TableSecret(
            word="drama",
            full_name="drama pool",
            title="the Suspense, the Drama Pool and the PCs' triggered Handicaps",
            part="drama",
            public=_public_drama,
        ),
        load_own_part=_load_own_part,
    ),
    load=_load,
    screen="tracker.ui.games.t13.screen:SCREEN",
)
