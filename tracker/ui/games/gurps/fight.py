"""A GURPS fight on screen: a fighter's figures and weapons, and defending against a hit or dealing it."""

from functools import cache

from tracker.cast.waiting import all_waiting, damage_command
from tracker.commands.parse import list_text
from tracker.core.coerce import whole_number
from tracker.core.commands.apt import AptMoment
from tracker.core.commands.arguments import Choice
from tracker.core.commands.in_force import InForce
from tracker.core.dice.parser import parse_dice, split_damage
from tracker.core.errors import Refusal
from tracker.core.manifest.hooks import CheckTerms
from tracker.core.sheet.waiting import blows_on, which_hit
from tracker.core.stored.waiting import Waiting
from tracker.core.words import number, percent, quoted, signed
from tracker.games.gurps import checks
from tracker.games.gurps.fight.locations import named_location
from tracker.games.gurps.fight.outcomes import next_to_defend
from tracker.games.gurps.fight.rollables import (
    DEFENCES,
    DUES,
    Rollable,
    due_roll,
    effort_at,
    fails_by_itself,
    level_now,
)
from tracker.games.gurps.fight.wounding import armour_at
from tracker.session import Member, Session
from tracker.ui import waiting
from tracker.ui.dialogs.ask import Ask
from tracker.ui.draw.elements import by_identity
from tracker.ui.draw.short_names import cast_short_names
from tracker.ui.forms.form import Form, form_from
from tracker.ui.game_screen import EntryKey
from tracker.ui.panels.panel import Figure, PanelHost

LONGEST_NAME = 16
NO_DEFENCE = "no defence"


@cache
def chance_at(level: int) -> str:
    """The chance of a roll against that level."""
    return percent(checks.at_least(checks.check_margins(level), 0))


def _fatigue(who: Member) -> str:
    if who.fp_now is None:
        return ""
    full = "" if who.full_fp is None else f"/{who.full_fp}"
    return number(who.fp_now) + full


def _defence(who: Member, name: str) -> str:
    """That defence as it now stands, with wounds and posture. Blank if they have none."""
    level = getattr(who, DEFENCES[name])
    if level is None:
        return ""
    return "no" if who.is_defenceless else number(level_now(who, name, "defence", level))


def _armour(who: Member) -> str:
    if who.dr is None and not who.dr_at:
        return ""
    torso = named_location(who, None).part
    return str(armour_at(who, torso))


FIGURES = (
    Figure("composure", "Comp", lambda who: number(who.composure) if who.composure else ""),
    Figure("fp", "FP", _fatigue),
    Figure("dodge", "Dodge", lambda who: _defence(who, "Dodge")),
    Figure("dr.torso", "DR", _armour),
)


def weapons(who: Member) -> list[str]:
    """Their weapons: the one used last, and then the best; but what they carry before a bite or a kick.

    A missile spell that has not been cast comes last. After aiming, ranged weapons come first.
    """
    uncast: set[str] = set()
    if who.spells:
        from tracker.games.gurps.fight.spell_costs import uncast_missiles  # A launch does without it.

        uncast = uncast_missiles(who)

    def rank(name: str) -> tuple[bool, bool, bool, bool, int, bool]:
        used_last = name == who.last_weapon
        is_natural = name.startswith("Natural Attacks")
        level = who.weapons[name].level or 0
        wastes_aim = who.footing_now.study == "aim" and not who.weapons[name].ranged
        cannot_parry = who.weapons[name].parry_mark == "No"  # So a punch comes before a bite.
        return name in uncast, wastes_aim, not used_last, is_natural, -level, cannot_parry

    return sorted(who.weapons, key=rank)


def due_odds(who: Member, due: Waiting) -> str:
    """The level and the chance of a roll that is due. Blank for one that is not this game's."""
    return _odds_of_due(who, due_roll(who, due.name, due)) if due.name in DUES else ""


@by_identity
def _odds_of_due(who: Member, rollable: Rollable) -> str:
    if rollable.level is None:
        return ""
    if fails_by_itself(who, rollable.name):
        return "fails by itself"
    level = effort_at(InForce(), who, rollable, CheckTerms()).level
    modifier = signed(level - rollable.level) if level != rollable.level else ""
    return f"{rollable.needs.upper()} {rollable.level}{modifier} ({chance_at(level)})"


def _struck(desk: PanelHost, blow: Waiting | None) -> Member:
    """The target of that blow; or, if it names none, whoever is selected."""
    if blow and blow.who:
        return desk.session.cast[blow.who]
    who = desk.panel.chosen()
    if blow and blow.source == who.id:
        raise Refusal(f"That is {who.name}'s own attack. Select whoever it hit.")
    return who


def _blow_to_meet(session: Session) -> Waiting | None:
    """The latest blow that still allows a defence."""
    return next_to_defend([entry for entry in all_waiting(session) if entry.kind == "blow"])


def defend(desk: PanelHost) -> None:
    """Open the form for a defence against the latest blow that still allows one."""
    _defend_against(desk, _blow_to_meet(desk.session))


def retreat(desk: PanelHost) -> None:
    """Open the form for a defence with a retreat, against the latest blow that still allows one."""
    _defend_against(desk, _blow_to_meet(desk.session), is_retreating=True)


def _blow_to_retreat_from(session: Session) -> Waiting | None:
    """The latest blow, if its target could dodge it with a retreat that they have not yet made."""
    blow = _blow_to_meet(session) if session.waiting else None
    if blow is None or blow.rule or not blow.who or blow.defence_failed:
        return None
    from tracker.games.gurps.fight.defences import RETREATING, Defence  # A launch does without it.

    who = session.cast[blow.who]
    is_possible = Defence(session, who, "Dodge", blow, RETREATING).is_possible
    return blow if is_possible and not who.footing_now.retreated_from else None


def may_retreat(moment: AptMoment) -> bool:
    """Whether a blow waits that its target could retreat from."""
    return _blow_to_retreat_from(moment.session) is not None


def describe_retreat(desk: PanelHost) -> tuple[str, str]:
    """The row for a Dodge with a retreat, and its chance."""
    from tracker.games.gurps.fight.defences import allowed_levels  # A launch does without it.

    blow = _blow_to_retreat_from(desk.session)
    who = _struck(desk, blow)
    level = allowed_levels(desk.session, who, blow, retreat=True)["Dodge"]
    name = cast_short_names(desk.session).within(who.name, LONGEST_NAME)
    return f"{name} retreats and dodges at {number(level)}", chance_at(level)


def _defender(session: Session, entry: Waiting) -> Member | None:
    """The target of a GURPS blow, while they have yet to defend against it."""
    if entry.kind != "blow" or entry.rule or entry.critical or entry.defence_failed:
        return None
    return session.cast[entry.who] if entry.who else None


def allowed_defences(session: Session, entry: Waiting) -> str:
    """Each defence that a blow's target may still make, with its odds."""
    who = _defender(session, entry)
    return _defences_in_words(session, who.id, entry.id) if who else ""


@by_identity
def _defences_in_words(session: Session, target: str, blow: str) -> str:
    """The defences of that target against that blow, both by id. Every repaint asks for them."""
    from tracker.games.gurps.fight.defences import allowed_levels  # A launch does without it.

    who = session.cast[target]
    levels = allowed_levels(session, who, session.waiting[blow])
    if who.has_a_defence and not levels:
        return NO_DEFENCE
    return " · ".join(f"{name} {number(level)} ({chance_at(level)})" for name, level in levels.items())


def choose_maneuver(desk: PanelHost) -> None:
    """Open the list of manoeuvres."""
    from tracker.ui.games.gurps.maneuvers import open_maneuvers  # A launch does without it.

    open_maneuvers(desk)


def _defend_against(desk: PanelHost, blow: Waiting | None, *, is_retreating: bool = False) -> None:
    """Open the form for a Dodge, a Parry or a Block by whoever was hit."""
    from tracker.games.gurps.fight.defences import allowed_levels  # A launch does without it.

    who = _struck(desk, blow)
    levels = allowed_levels(desk.session, who, blow, retreat=is_retreating)
    defences = []
    for name, attribute in DEFENCES.items():
        if name in levels:
            defences.append(Choice(name, f"{number(levels[name])} ({chance_at(levels[name])})"))
        else:
            defences.append(Choice(name, "" if getattr(who, attribute) is None else "not now"))
    given = {"who": list_text([who.name]), "what": "Dodge"}
    if is_retreating:
        given["retreat"] = "yes"
    blows = blows_on(desk.session, who.id)
    if blow in blows and blow != blows[0]:  # The latest needs no number.
        given["hit"] = str(blows.index(blow) + 1)
    desk.open(Form(desk, "check", given, "roll", choices={"what": defences}))


def _is_one_roll(damage: str) -> bool:
    """Whether one total answers that damage. A rule file's may have several parts, each with its type."""
    try:
        parse_dice(damage)
    except Refusal:
        return False
    return True


def _deal(desk: PanelHost, blow: Waiting) -> None:
    """Ask for a blow's damage roll, and then about any Vulnerability, and deal it."""
    damage = blow.damage
    if not damage or not _is_one_roll(damage):
        waiting.type_answer(desk, blow)
        return
    target = _struck(desk, blow)
    line = damage_command(desk.session, blow, target.id)
    if desk.inbox.hears_from(blow.source):  # Only a form can ask a phone, or take its number.
        desk.open(form_from(desk, f'{line} roll=""', "roll"))
        return
    sources = [tick.source for tick in target.physique.ticks] if split_damage(damage).type else []

    def answer(ask: Ask, text: str) -> None:
        command = f"{line} roll={quoted(text)}" if text else line
        if not sources:
            desk.run(command, ask)
            return
        # A roll that cannot be is refused now, before the next question takes this one's place.
        try:
            if text:
                parse_dice(damage).check(whole_number(text))
        except Refusal as refusal:
            ask.refused(refusal, command)
            return
        ask.close()
        _ask_vulnerability(desk, target, sources, command)

    question = f"{damage} to {target.name}?"
    desk.open(Ask(desk, question, "type the total; blank rolls for you", answer))


def _ask_vulnerability(desk: PanelHost, target: Member, sources: list[str], command: str) -> None:
    def answer(ask: Ask, text: str) -> None:
        desk.run(f"{command} vulnerable={quoted(text)}" if text else command, ask)

    question = f"Is {target.name} vulnerable to it?"
    desk.open(Ask(desk, question, "type the start of one; blank for none", answer, sources))


def defence_against(session: Session, entry: Waiting) -> list[str]:
    """The command for a Dodge, while a blow's target has yet to defend."""
    who = _defender(session, entry)
    if who is None or who.is_defenceless:
        return []
    return [f"check {quoted(who.name)} Dodge{which_hit(session, entry, who.id)}"]


def keys_for(session: Session, entry: Waiting) -> list[EntryKey]:
    """The keys that defend against a blow and deal it."""
    if entry.kind != "blow" or entry.rule:
        return []
    deal = EntryKey("hit-damage", "damage", _deal, takes_roll=True, topics=("Injury",))
    if entry.critical or entry.defence_failed or allowed_defences(session, entry) == NO_DEFENCE:
        return [deal]
    return [EntryKey("active-defence", "defend", _defend_against, topics=("Defences",)), deal]
