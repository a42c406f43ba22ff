"""The list of manoeuvres for whoever has the turn."""

from functools import partial

from tracker.core.words import quoted
from tracker.games.gurps.fight.footing import MANEUVERS, ManeuverKind
from tracker.games.gurps.fight.rollables import DEFENCES
from tracker.session import Member
from tracker.ui.attacking import attack, attacker
from tracker.ui.dialogs.dialog import heading
from tracker.ui.dialogs.picker import Item, Picker
from tracker.ui.draw.text import Line
from tracker.ui.keymap import Hint
from tracker.ui.panels.panel import PanelHost

DIGITS = "123456789"


class NumberedPicker(Picker):
    """A picker whose first nine items are each one digit away."""

    def __init__(self, desk: PanelHost, title: Line, items: list[Item]) -> None:
        numbered = []
        for place, item in enumerate(items):
            digit = DIGITS[place] if place < len(DIGITS) else " "
            numbered.append(item._replace(title=f"{digit} {item.name}"))
        super().__init__(desk, title, numbered)

    def handle(self, key: str) -> None:
        if len(key) == 1 and key in DIGITS[: len(self.items)]:
            self.close()
            self.items[DIGITS.index(key)].choose()
        else:
            super().handle(key)

    def hints(self) -> list[Hint]:
        return [Hint("digit", "pick"), *super().hints()]


def _command(who: Member, kind: ManeuverKind) -> str:
    return f"maneuver {quoted(who.name)} {kind}"


def _defend_all_out(desk: PanelHost, who: Member) -> None:
    """Ask which defence to raise, if they have more than one."""
    line = _command(who, "defense")
    items = []
    for name, attribute in DEFENCES.items():
        if (level := getattr(who, attribute)) is not None:
            items.append(Item(name, f"{level} +2", partial(desk.run, f"{line} raise={name.lower()}")))
    if len(items) > 1:
        desk.open(NumberedPicker(desk, heading(f"{who.name}'s All-Out Defense", "raises which?"), items))
    elif items:
        items[0].choose()
    else:
        desk.run(line)


def _choose(desk: PanelHost, who: Member, target: Member | None, kind: ManeuverKind) -> None:
    """An attack goes on to its form. Anything else is done at once, if the selection says enough."""
    if MANEUVERS[kind].is_attack and who.weapons:
        attack(desk, who, maneuver=kind)
    elif kind == "defense":
        _defend_all_out(desk, who)
    elif kind in ("aim", "evaluate") and target:
        desk.run(f"{_command(who, kind)} target={quoted(target.name)}")
    elif kind == "evaluate" and who.footing_now.study != kind:
        desk.begin("maneuver", start="target", who=quoted(who.name), kind=kind)
    else:
        desk.run(_command(who, kind))


def open_maneuvers(desk: PanelHost) -> None:
    """Offer each manoeuvre, at whoever is selected. In a pack's turn, it is the selected member's."""
    session = desk.session
    selected = session.cast.get(desk.selection.who)
    acting = [seat.who for seat in session.init.sharing(session.init.holder)]
    who = selected if selected and selected.id in acting else attacker(desk)
    target = None if selected is who else selected

    items = []
    for kind, rule in MANEUVERS.items():
        # The list has room only for a short name.
        title = rule.title.replace("All-Out Attack", "All-Out")
        items.append(Item(title, rule.does, partial(_choose, desk, who, target, kind)))
        if kind == "evaluate":
            feint = partial(desk.begin, "feint", who=who.name)
            items.append(Item("Feint", "a contest that lowers their defences", feint))
    against = f"against {target.name}" if target else ""
    desk.open(NumberedPicker(desk, heading(f"{who.name}'s manoeuvre", against), items))
