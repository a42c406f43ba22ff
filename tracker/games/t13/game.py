"""What this game registers with the table."""

from tracker.core.game import Game
from tracker.games.t13.actions import cues, dice, drama, gaining, handicaps, spending, spreading, triggering
from tracker.games.t13.fields import FIELDS
from tracker.games.t13.listener import listen
from tracker.games.t13.status import owed
from tracker.games.t13.tables import SUSPENSE
from tracker.games.t13.topics import RULES

COMMANDS = (
    gaining.Gain, gaining.Cancel, gaining.Relieve, spending.Spend, spending.Mend, spending.Shock,
    gaining.StressCard, gaining.Emotion, spreading.Talk, spreading.Vent,
    drama.SetSuspense, drama.AddDrama, drama.Divert, drama.SetPool, drama.Challenge,
    dice.SetDie, dice.RemoveDie, dice.Shift, cues.SetCue, cues.RemoveCue, cues.Feel, cues.TurnHexagram,
    triggering.Trigger, handicaps.AddHandicap, handicaps.EditHandicap, handicaps.RemoveHandicap,
    handicaps.Resolve, dice.SetFacets, triggering.DropGrt, triggering.Credit, triggering.Owed,
)  # fmt: skip

GAME = Game(
    "T13",
    COMMANDS,
    FIELDS,
    listen,
    values={
        "suspense": lambda session: session.drama.suspense,
        "suspense.name": lambda session: SUSPENSE[session.drama.suspense].name,
        "drama.pool": lambda session: list(session.drama.pool),
        "drama.pool_limit": lambda session: SUSPENSE[session.drama.suspense].pool_limit,
        "owed.act": lambda session: [who.name for who in owed(session)[0]],
        "owed.story": lambda session: [who.name for who in owed(session)[1]],
    },
    rules=RULES,
)
