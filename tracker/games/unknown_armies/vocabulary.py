"""The commands and help that Unknown Armies adds to a table."""

from tracker.core.manifest.game import Vocabulary
from tracker.core.stored.base_session import track_values
from tracker.games.unknown_armies import arms, madness, wounds
from tracker.games.unknown_armies.roster import ROSTER
from tracker.games.unknown_armies.topics import HELP_TOPICS
from tracker.games.unknown_armies.willpower import answers, attack, defence, passions, pushes, scene
from tracker.games.unknown_armies.willpower.hits import pending_cost

VOCABULARY = Vocabulary(
    commands=(
        attack.Attack,
        scene.Wit,
        answers.Resist,
        answers.Yield,
        answers.Burn,
        answers.Amend,
        answers.Dismiss,
        defence.Defend,
        scene.SetCheckLevel,
        pushes.Push,
        passions.TriggerPassion,
        madness.Madness,
        madness.Snap,
        arms.GiveArm,
        wounds.DealWound,
    ),
    values={
        **track_values("wit"),
        "pending.cost": pending_cost,
        "checks": lambda session: session.psych.level,
    },
    help_topics=HELP_TOPICS,
    roster=ROSTER,
)
