"""The attack key: whoever has the turn, at whoever is selected."""

from contextlib import suppress

from tracker.commands.parse import list_text
from tracker.core.errors import Refusal
from tracker.core.formulas import parse_dice
from tracker.session import Member
from tracker.ui.dialogs.form import Form
from tracker.ui.game_screen import screens_of
from tracker.ui.panels.panel import PanelHost

ARMOUR_STATS = ("AC", "Armour class", "Armor class", "Defence", "Defense")


def _dice_stats(who: Member) -> list[str]:
    names = []
    for stat in who.stats:
        with suppress(Refusal):
            if stat.text and parse_dice(stat.text).terms:
                names.append(stat.name)
    return names


def _attacker(desk: PanelHost) -> Member:
    """Of a pack: the marked member, or else the first."""
    track, cast = desk.session.init, desk.session.cast
    acting = [seat.who for seat in track.sharing(track.holder)]
    chosen = [who for who in acting if who in (*desk.marked, desk.selection.who)] or acting
    return cast[chosen[0]] if chosen else desk.panel.chosen()


def attack(desk: PanelHost) -> None:
    attacker, target = (
        _attacker(desk),
        desk.session.cast.get(desk.scope().selected["who"] and desk.selection.who),
    )
    weapons = [name for screen in screens_of(desk.session) for name in screen.weapons(attacker)]
    given = {"who": list_text([attacker.name]), "what": next(iter(weapons or _dice_stats(attacker)), "")}
    if target and target is not attacker:
        given["target"] = target.name
        if not weapons and (armour := next(filter(None, map(target.stat, ARMOUR_STATS)), None)):
            given["vs"] = armour.name
    start = "what" if not given["what"] else "roll" if "target" in given else "target"
    desk.open(Form(desk, "check", given, start))
