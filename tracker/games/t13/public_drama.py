"""What players see of the Drama, once the GM has revealed it."""

from tracker.core.manifest.public import PublicFact, PublicPart
from tracker.games.t13.lookups import SUSPENSE
from tracker.games.t13.model import T13Session, T13Sheet
from tracker.games.t13.parts import Handicap


def public_drama(session: T13Session) -> PublicPart:
    """The Suspense, the Drama Pool, and the visible PCs' triggered Handicaps."""
    drama = session.drama
    level = SUSPENSE[drama.suspense]
    facts = [
        PublicFact("Suspense", f"{level.name}, {drama.suspense} of {len(SUSPENSE) - 1}"),
        PublicFact("Drama Pool", f"{len(drama.pool)} of {level.pool_limit}", tuple(drama.pool)),
    ]
    # By name, since the cast's own order tells who was added when.
    for who in sorted(session.cast.values(), key=lambda who: who.public_name):
        triggered = [handicap.name for handicap in who.handicaps if _is_shown(who, handicap)]
        if triggered:
            facts.append(PublicFact(f"{who.public_name} triggered", ", ".join(triggered)))
    return PublicPart("Drama", tuple(facts))


def _is_shown(who: T13Sheet, handicap: Handicap) -> bool:
    return handicap.triggered and shows_trigger(who, handicap)


def shows_trigger(who: T13Sheet, handicap: Handicap) -> bool:
    """Whether that Handicap is named to the players when triggered. An NPC's or a hidden one never is."""
    fields = ("handicaps", f"handicap.{handicap.name}.")
    is_withheld = any(name.startswith(fields) for name in who.withheld)
    return who.pc and not who.hidden and not who.benched and not is_withheld
