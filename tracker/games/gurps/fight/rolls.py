"""What `check` offers a GURPS character."""

from collections.abc import Iterator

from tracker.core.manifest.hooks import Checkable, Checks, CheckTerms, Trial
from tracker.core.names import fold
from tracker.core.words import number
from tracker.games.gurps.fight.model import FightDraft, FightSheet
from tracker.games.gurps.fight.rollables import rollables
from tracker.games.gurps.skills import is_number, is_whole_skill, with_its_default


def _checkables(who: FightSheet) -> Iterator[Checkable]:
    """What the form offers them. A weapon that has a spell's name is shown with that spell."""
    attacks = {fold(name): weapon for name, weapon in who.weapons.items()}
    spells = {fold(name) for name in who.spells}
    for rollable in rollables(who):
        name = rollable.name
        if rollable.kind == "weapon" and fold(name) in spells:
            continue
        ready = rollable.level is not None
        detail = "" if rollable.level is None else with_its_default(number(rollable.level), rollable.default)
        if rollable.kind == "weapon":
            detail += f", {who.weapons[name].damage}"
        elif rollable.kind == "spell" and fold(name) in attacks:
            attack = attacks[fold(name)]
            level = attack.level or "?"
            detail += f"; with a target {level}, {attack.damage}"
        elif rollable.kind == "due":
            detail = f"due: HT {detail}"
            ready = False  # Until it falls due.
        yield Checkable(name, detail, ready, may_attack=rollable.kind in ("weapon", "spell"))


def _trial(draft: FightDraft, who: FightSheet, name: str, terms: CheckTerms) -> Trial:
    from tracker.games.gurps.fight.trials import trial_of  # A launch does without it.

    return trial_of(draft, who, name, terms)


CHECKS = Checks(
    names=_checkables,
    trial=_trial,
    takes_number=lambda who, typed: is_number(typed),
    tries_unknown=lambda who: any(level is not None for level in (who.dx, who.iq, who.ht)),
    is_whole_name=lambda session, typed: is_whole_skill(session.cast.values(), typed),
    roll_hint="the real roll, or >3 for made by 3, <2 for missed by 2; blank rolls",
)
