"""The commands and help that GURPS adds to a table."""

from tracker.core.manifest.game import Vocabulary
from tracker.core.manifest.importing import FileKind, ImportedSheet
from tracker.core.stored.base_session import track_values
from tracker.games.gurps.fight.casting import CastSpell
from tracker.games.gurps.fight.feint import Feint
from tracker.games.gurps.fight.first_aid import Treat
from tracker.games.gurps.fight.maneuvers import ChooseManeuver
from tracker.games.gurps.fight.shooting import Reload
from tracker.games.gurps.fight.topics import HELP_TOPICS as FIGHT_TOPICS
from tracker.games.gurps.fight.weapons import SetWeapon
from tracker.games.gurps.gcs import files as gcs_files
from tracker.games.gurps.roster import ROSTER
from tracker.games.gurps.social import (
    boards,
    engagement,
    influence,
    placing,
    rattle,
    states,
    stigmatize_compel,
    transitions,
    travel,
)
from tracker.games.gurps.social.topics import HELP_TOPICS as SOCIAL_TOPICS


def _read_gcs(text: str, stem: str, suffix: str) -> ImportedSheet:
    # Imported here to keep the reader out of the launch.
    from tracker.games.gurps.gcs.reader import read_gcs

    return read_gcs(text, stem, suffix)


def _read_gca(text: str, stem: str, _suffix: str) -> ImportedSheet:
    from tracker.games.gurps.gca.reader import read_gca

    return read_gca(text, stem)


VOCABULARY = Vocabulary(
    commands=(
        SetWeapon,
        ChooseManeuver,
        Feint,
        Reload,
        CastSpell,
        Treat,
        transitions.Chain,
        states.MakeState,
        states.Restate,
        states.Unstate,
        states.Conceal,
        transitions.Join,
        transitions.Weigh,
        transitions.Unlink,
        transitions.Distance,
        placing.PlaceCharacters,
        placing.Unplace,
        states.Arrange,
        states.Tidy,
        boards.PutOnTable,
        boards.RenameBoard,
        boards.DeleteBoard,
        travel.MoveSelf,
        travel.MoveOther,
        stigmatize_compel.Stigmatize,
        stigmatize_compel.Compel,
        rattle.Rattle,
        engagement.Pass,
        travel.StopShort,
        stigmatize_compel.Repick,
        engagement.Engage,
        engagement.Terms,
        engagement.Sort,
        engagement.ShowOutcome,
        engagement.Extend,
        engagement.Conclude,
        influence.Recover,
        influence.Award,
        influence.Redeem,
    ),
    values={
        **track_values("social"),
        "social.ended": lambda session: session.social.halted,
        "social.rounds": lambda session: session.engagement.rounds,
        "social.circle": lambda session: session.engagement.circle,
        "board": lambda session: session.maps.board.name,
        "boards": lambda session: [board.name for board in session.maps.boards],
        "states": lambda session: [state.name for state in session.maps.board.states],
    },
    help_topics=FIGHT_TOPICS | SOCIAL_TOPICS,
    files=[
        # First, since the oldest GCS sheets also open as XML.
        FileKind((".gca5",), r"\s*(<\?xml[^>]*>\s*)?<gca5", gcs_files.FILE_BYTES, _read_gca),
        FileKind(gcs_files.SUFFIXES, gcs_files.OPENING, gcs_files.FILE_BYTES, _read_gcs),
    ],
    roster=ROSTER,
)
