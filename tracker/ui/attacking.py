"""The attack key: whoever has the turn, at whoever is selected."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from tracker.commands.parse import list_text, read, write
from tracker.commands.recall import DEPTH
from tracker.commands.registry import find_spec, parse, split_verb
from tracker.core.commands.apt import AptMoment
from tracker.core.commands.command import Action
from tracker.core.dice.dice import Uncountable
from tracker.core.dice.parser import is_dice
from tracker.core.errors import Refusal
from tracker.core.names import exactly, only
from tracker.core.words import percent
from tracker.session import Member, Session
from tracker.ui.attack_stats import attack_stats
from tracker.ui.draw.short_names import cast_short_names
from tracker.ui.forms.form import Form
from tracker.ui.forms.suggestions import Suggestions
from tracker.ui.game_screen import screens_of
from tracker.ui.panels.panel import PanelHost

LONGEST_NAME = 16
ARMOUR_STATS = ("AC", "Armour class", "Armor class", "Defence", "Defense")


def _attacks(desk: PanelHost, this_turn: bool) -> Iterator[dict[str, str]]:
    """The arguments of each check that had a target, newest first."""
    spec = find_spec("check", desk.session)
    for record in islice(desk.engine.history.live(), DEPTH):
        verb, arguments = split_verb(record.command)
        if verb == "next" and this_turn:
            break
        if verb == "check":
            values = read(spec, arguments, desk.session).values
            if "target" in values:
                yield values


def _likely_stat(desk: PanelHost, who: Member) -> str:
    """The dice that they last attacked with, or else the likeliest. Blank if there are none."""
    rollable = [stat for stat in who.stats if is_dice(stat.text)]
    if not rollable:
        return ""
    for values in _attacks(desk, this_turn=False):
        stat = only(values.get("what", ""), rollable)
        if stat and desk.scope(values).who() is who:
            return stat.name
    return next(iter(attack_stats(who)), "")


def attacker(desk: PanelHost) -> Member:
    """Whoever has the turn, or else the selected character. The members of a pack attack one by one."""
    track = desk.session.init
    acting = [desk.session.cast[seat.who] for seat in track.sharing(track.holder)]
    if not acting:
        return desk.panel.chosen()
    if len(acting) == 1:
        return acting[0]
    have_attacked = {values.get("who", "") for values in _attacks(desk, this_turn=True)}
    return next((who for who in acting if who.name not in have_attacked), acting[0])


def _armour_stat(target: Member) -> str:
    """The name of their own stat that an attack has to beat. Blank if they have none."""
    for name in ARMOUR_STATS:
        if stat := target.stat(name):
            return stat.name
    return ""


def is_armed(session: Session, who: Member) -> bool:
    """Whether they have a weapon, or dice that may be an attack."""
    has_weapon = any(screen.weapons(who) for screen in screens_of(session))
    return has_weapon or bool(attack_stats(who))


def can_attack(moment: AptMoment) -> bool:
    """Whether whoever has the turn can act, and has anything to attack with."""
    return not moment.who.hindrances() and is_armed(moment.session, moment.who)


def _as_an_attack(desk: PanelHost, who: Member) -> dict[str, str]:
    """The arguments of the check that is their likeliest attack just now."""
    target = exactly(desk.panel.selected()["who"], desk.session.cast.values())
    weapons = [name for screen in screens_of(desk.session) for name in screen.weapons(who)]
    given = {
        "who": list_text([who.name]),
        "what": weapons[0] if weapons else _likely_stat(desk, who),
    }
    if target and target is not who:
        given["target"] = target.name
        if not weapons and (armour := _armour_stat(target)):
            given["vs"] = armour
    return given


def _line_of_form(desk: PanelHost, given: dict[str, str]) -> str:
    """The check that a form would open with. Making the form itself is too slow for Space."""
    spec = find_spec("check", desk.session)
    suggestions = Suggestions(desk, spec)
    scope = desk.scope(given)
    values = dict(given)
    for param in spec.params:
        if param.name not in given and (text := suggestions.text_for(param, scope)):
            values[param.name] = text
    return write(spec, values)


def _chance(desk: PanelHost, given: dict[str, str]) -> str:
    """The chance of that check; blank if it cannot be told."""
    with suppress(Refusal, Uncountable):
        command = parse(_line_of_form(desk, given), desk.session)
        odds = desk.engine.odds(command) if isinstance(command, Action) else None
        if odds and odds.chance is not None:
            return percent(odds.chance)
    return ""


def describe_attack(desk: PanelHost) -> tuple[str, str]:
    """Who would attack whom, and with what; and the chance."""
    who = attacker(desk)
    given = _as_an_attack(desk, who)
    names = cast_short_names(desk.session)
    words = f"{names.within(who.name, LONGEST_NAME)} attacks"
    if "target" in given:
        words += f" {names.within(given['target'], LONGEST_NAME)}"
    if not given["what"]:
        return words, ""
    return f"{words} with {given['what']}", _chance(desk, given)


def attack(desk: PanelHost, who: Member | None = None, **options: str) -> None:
    """Open the check form filled in as an attack with those options, at the first thing that it lacks."""
    given = _as_an_attack(desk, who or attacker(desk)) | options
    if not given["what"]:
        start = "what"
    elif "target" not in given:
        start = "target"
    else:
        start = "roll"
    desk.open(Form(desk, "check", given, start))
