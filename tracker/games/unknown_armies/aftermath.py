"""What Strain, madness and wounds leave waiting: a Self check, a reaction, a knock-out or a death."""

from typing import Literal, get_args

from tracker.core.manifest.waiting import Answers, Wording
from tracker.core.sheet.effects import take_off
from tracker.core.sheet.health import DEAD, health_of
from tracker.core.sheet.waiting import add_waiting, answer_waiting, drop_waiting, name_of, waiting_on
from tracker.core.stored.base_session import BaseSession
from tracker.core.stored.character import Character
from tracker.core.stored.waiting import Waiting
from tracker.core.words import quoted
from tracker.games.unknown_armies.sheet import METERS, ArmiesDraft, ArmiesSheet

Reaction = Literal["panic", "paralysis", "frenzy"]
REACTIONS: tuple[Reaction, ...] = get_args(Reaction)

# The rules of the entries.
SELF_CHECK = "self check"
REACTION = "madness reaction"
KNOCK_OUT = "armies knock-out"
OUT_OR_DEAD = "armies crit"
DEATH = "armies death"
_FROM_WOUNDS = (KNOCK_OUT, OUT_OR_DEAD, DEATH)

USUAL_SELF_RANK = 3
"""The rank of a Self check that is rolled with one key. The text gives none."""
OUT_AT = 5
"""The Wound Points at which a knock-out waits."""


def owe_self_check(draft: ArmiesDraft, who: ArmiesSheet) -> None:
    """Make a stress check against Self due."""
    add_waiting(draft, "self", kind="roll", rule=SELF_CHECK, who=who.id)


def owe_reaction(draft: ArmiesDraft, who: ArmiesSheet) -> None:
    """Leave the choice of panic, paralysis or frenzy waiting."""
    add_waiting(draft, "reaction", kind="choice", rule=REACTION, who=who.id)


def end_reactions(draft: ArmiesDraft) -> None:
    """Clear panic, paralysis and frenzy from those who have cracked, since their cause is left behind."""
    for who in list(draft.cast.values()):
        for reaction in REACTIONS:
            if who.effect(reaction) and any(who.meter(name).failed for name in METERS):
                take_off(draft, draft.character(who.id), reaction)
                draft.say(f"{who.name}'s {reaction} ends with the scene.")


def answer_oldest(draft: ArmiesDraft, who: ArmiesSheet, rule: str) -> None:
    """Take their oldest entry of that rule off the list, if they have one."""
    if entries := waiting_on(draft.session, who.id, rule):
        answer_waiting(draft, entries[0])


def follow_wound(draft: ArmiesDraft, who: ArmiesSheet, is_melee_crit: bool) -> None:
    """Leave waiting whatever a wound calls for: death, the attacker's choice on 01, or a knock-out."""
    if who.effect(DEAD):
        return
    if health_of(who) <= 0:
        _owe_fate(draft, who, "death", DEATH)
    elif is_melee_crit:
        draft.say("On 01 the attacker chooses: a knock-out, or death.")
        _owe_fate(draft, who, "knock-out", OUT_OR_DEAD)
    elif health_of(who) <= OUT_AT and not who.out and not waiting_on(draft.session, who.id, OUT_OR_DEAD):
        _owe_fate(draft, who, "knock-out", KNOCK_OUT)


def _owe_fate(draft: ArmiesDraft, who: ArmiesSheet, name: str, rule: str) -> None:
    """Leave that waiting, in place of anything milder from an earlier wound."""
    if waiting_on(draft.session, who.id, rule):
        return
    drop_waiting(draft, lambda entry: entry.who == who.id and entry.rule in _FROM_WOUNDS)
    add_waiting(draft, name, kind="choice", rule=rule, who=who.id, even_if_out=rule == DEATH)


def settle_aftermath(draft: ArmiesDraft) -> None:
    """Take off whatever a command of every table has answered, such as `out`, `heal` or `effect`."""
    for entry in draft.before.waiting.values():
        who = draft.cast.get(entry.who or "")
        earlier = draft.before.cast.get(entry.who or "")
        if who is None or earlier is None or who is earlier:
            continue
        if entry.rule == REACTION:
            _take_effect_as_reaction(draft, who, earlier)
        elif _is_answered(entry, who, earlier):
            answer_waiting(draft, entry)
        elif entry.id in draft.session.waiting and _is_healed_past(entry, who):
            answer_waiting(draft, entry)
            draft.remark(f"{who.name}'s {entry.name} no longer waits.")


def _take_effect_as_reaction(draft: ArmiesDraft, who: ArmiesSheet, earlier: Character) -> None:
    """A new effect named for a reaction answers one choice, unless this step has answered one already."""
    is_unanswered = waiting_on(draft.session, who.id, REACTION) == waiting_on(draft.before, who.id, REACTION)
    if is_unanswered and any(who.effect(name) and not earlier.effect(name) for name in REACTIONS):
        answer_oldest(draft, who, REACTION)


def _is_answered(entry: Waiting, who: ArmiesSheet, earlier: Character) -> bool:
    if entry.rule == DEATH and who.effect(DEAD):
        return True
    return entry.rule in _FROM_WOUNDS and who.out and not earlier.out


def _is_healed_past(entry: Waiting, who: ArmiesSheet) -> bool:
    health = who.health or 0
    if entry.rule == DEATH:
        return health > 0
    return entry.rule == KNOCK_OUT and health > OUT_AT


def _words(text: str) -> Wording:
    """Words an entry, with its character's name in place of {who}."""

    def word(session: BaseSession, entry: Waiting) -> str:
        return text.format(who=name_of(session, entry.who))

    return word


def _command(line: str) -> Wording:
    """Spells a command about an entry's character."""

    def spell(session: BaseSession, entry: Waiting) -> str:
        return line.format(who=quoted(name_of(session, entry.who)))

    return spell


ANSWERS = {
    SELF_CHECK: Answers(
        _words("Due: {who}'s Self check"),
        _command(f"madness {{who}} self {USUAL_SELF_RANK}"),
        _command("madness {who} self "),
        starts_on="rank",
        does=f"roll at rank {USUAL_SELF_RANK}",
    ),
    REACTION: Answers(
        _words("{who} picks panic, paralysis or frenzy"),
        _command("snap {who}"),
        _command("snap {who} "),
        starts_on="into",
        does="by lot",
        form_does="choose",
    ),
    KNOCK_OUT: Answers(
        _words(f"{{who}} has {OUT_AT} Wound Points or fewer"),
        _command("out {who}"),
        _command("out {who} "),
        starts_on="dead",
        does="knock out",
        form_does="choose",
    ),
    OUT_OR_DEAD: Answers(
        _words("On 01, {who} is knocked out or killed"),
        _command("out {who}"),
        _command("out {who} dead "),
        starts_on="dead",
        does="knock out",
        form_does="kill",
    ),
    DEATH: Answers(
        _words("{who} has no Wound Points left"),
        _command("out {who} dead"),
        _command("out {who} dead "),
        starts_on="dead",
        does="dies",
        form_does="choose",
    ),
}
