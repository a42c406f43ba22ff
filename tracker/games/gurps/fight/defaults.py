"""Rolling a skill that a sheet lacks, at an attribute less a penalty."""

from tracker.core.errors import Missing
from tracker.core.names import close_matches, fold
from tracker.core.words import listed, quoted
from tracker.games.gurps.fight.model import FightSession, FightSheet
from tracker.games.gurps.fight.rollables import Rollable
from tracker.games.gurps.skills import FIRST_AID, Ability, ability_at, own_defaults

_KNOWN = {FIRST_AID: ("IQ", -4)}
_USUAL = ("DX-4", "DX-5", "DX-6", "IQ-4", "IQ-5", "IQ-6", "Per-4", "Per-5", "Per-6", "HT-4", "HT-5", "Will-5")
"""What the question offers."""


def _remembered(session: FightSession, who: FightSheet, skill: str) -> Ability | None:
    """The skill at their own default; or else at anyone's, since it is the same for everyone."""
    everyones = (own_defaults(other) for other in (who, *session.cast.values()))
    for defaults in (*everyones, _KNOWN):
        for name, default in defaults.items():
            if fold(name) == fold(skill):
                return ability_at(who, name, *default)
    return None


def at_default(session: FightSession, who: FightSheet, skill: str) -> Rollable:
    """That skill at its default. If the table knows of none, the GM is asked for it."""
    ability = _remembered(session, who, skill)
    if ability is None:
        raise _question(who, skill)
    return Rollable(ability.name, "skill", ability.level, ability.attribute.lower(), ability.default)


def _question(who: FightSheet, skill: str) -> Missing:
    start = f"skill {quoted(who.name)} {quoted(skill)}"
    message = f'{who.name} has no "{skill}" to roll.'
    question = f"{who.name}'s default or level for {skill}"
    if close := close_matches(skill, [*who.skills, *who.spells, *who.weapons]):
        message += f" Did you mean {listed(close, 'or')}?"
        question += f" (not {listed(close, 'or')})"
    message += f" Give it a level or a default, like: {start} DX-5"
    return Missing(who.name, skill, f"{start} …", _USUAL, message=message, question=question)
