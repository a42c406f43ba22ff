"""The attack key: whoever has the turn, at whoever is selected."""

from itertools import islice

from tracker.commands.parse import list_text, read
from tracker.commands.recall import DEPTH
from tracker.commands.registry import find_spec, split_verb
from tracker.core.formulas import is_dice
from tracker.core.names import exactly
from tracker.session import Member
from tracker.ui.dialogs.form import Form
from tracker.ui.game_screen import screens_of
from tracker.ui.panels.panel import PanelHost

ARMOUR_STATS = ("AC", "Armour class", "Armor class", "Defence", "Defense")


def dice_stats(who: Member) -> list[str]:
    return [stat.name for stat in who.stats if is_dice(stat.text)]


def _have_attacked(desk: PanelHost) -> set[str]:
    """By name, since the turn last passed."""
    names, spec = set(), find_spec("check", desk.session)
    for record in islice(desk.engine.history.live(), DEPTH):
        verb, arguments = split_verb(record.command)
        if verb == "next":
            break
        if verb == "check" and "target" in (values := read(spec, arguments, desk.session).values):
            names.add(values.get("who", ""))
    return names


def _attacker(desk: PanelHost) -> Member:
    """The members of a pack attack one after another."""
    track = desk.session.init
    acting = [desk.session.cast[seat.who] for seat in track.sharing(track.holder)]
    if not acting:
        return desk.panel.chosen()
    done = _have_attacked(desk) if acting[1:] else set()
    return next((who for who in acting if who.name not in done), acting[0])


def attack(desk: PanelHost) -> None:
    attacker = _attacker(desk)
    target = exactly(desk.panel.selected()["who"], desk.session.cast.values())
    weapons = [name for screen in screens_of(desk.session) for name in screen.weapons(attacker)]
    given = {"who": list_text([attacker.name]), "what": next(iter(weapons or dice_stats(attacker)), "")}
    if target and target is not attacker:
        given["target"] = target.name
        if not weapons and (armour := next(filter(None, map(target.stat, ARMOUR_STATS)), None)):
            given["vs"] = armour.name
    start = "what" if not given["what"] else "roll" if "target" in given else "target"
    desk.open(Form(desk, "check", given, start))
