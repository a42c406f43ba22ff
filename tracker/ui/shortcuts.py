"""What the screen's own keys do, where that takes more than opening a form."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from tracker.core.base_session import default_track, track_of
from tracker.core.character import TrackName
from tracker.core.errors import Refusal
from tracker.core.words import quoted
from tracker.games.unknown_armies.willpower import hits
from tracker.ui.dialogs import menus
from tracker.ui.theme import THEMES, theme_in_use
from tracker.ui.tour import TOUR

if TYPE_CHECKING:
    from tracker.ui.desk import Desk

Run = Callable[["Desk"], None]


def next_turn(desk: "Desk") -> None:
    name = desk.panel.next_track()
    desk.run("next" if name == default_track(desk.session) else f"next {name}")


def _running_track(desk: "Desk") -> TrackName | None:
    """The selection's track if somebody has the turn there, else the default one."""
    name = desk.panel.track()
    return name if name and track_of(desk.session, name).turn else default_track(desk.session)


def wait(desk: "Desk") -> None:
    name = _running_track(desk)
    desk.run(f"wait on={name}" if name else "wait")


def select_holder(desk: "Desk") -> None:
    name = _running_track(desk)
    if not name or not (holder := track_of(desk.session, name).turn):
        raise Refusal("Nobody has the turn yet.")
    desk.select(holder)


def reorder(desk: "Desk", step: int) -> None:
    who, name = desk.panel.chosen(), desk.panel.track()
    order = [seat.who for seat in track_of(desk.session, name).present] if name else []
    if who.id not in order:
        raise Refusal(f"{who.name} is not in {f'the {name}' if name else 'an'} order.")
    if 0 <= (place := order.index(who.id) + step) < len(order):
        other = quoted(desk.session.cast[order[place]].name)
        desk.run(f"order {name} {quoted(who.name)} {'before' if step < 0 else 'after'}={other}")


def toggle_out(desk: "Desk") -> None:
    desk.begin("in" if desk.panel.first_target().out else "out", at_once=True)


def toggle_bench(desk: "Desk") -> None:
    desk.begin("bench", at_once=True, off="yes" if desk.panel.first_target().benched else "")


def resist(desk: "Desk") -> None:
    if hits.waiting(desk.session):
        desk.run("resist")
    else:
        desk.panel.confirm()


def burn(desk: "Desk") -> None:
    if waiting := hits.waiting(desk.session):
        desk.run(f"burn {quoted(desk.session.cast[waiting[0].target].name)} resist")
    else:
        desk.begin("burn", to="erase")


def roll_again(desk: "Desk") -> None:
    rolls = (record.command for record in desk.engine.history if record.kind == "note")
    if line := next(rolls, ""):
        desk.run(line)
    else:
        desk.begin("roll")


def take_offer(desk: "Desk") -> None:
    offer, desk.offer = desk.offer, None
    if offer is None:
        raise Refusal("Nothing is on offer just now.")
    if offer.command == TOUR:
        desk.act(TOUR)
    elif offer.command.endswith(" "):
        desk.open(menus.form_from(desk, offer.command))
    else:
        desk.run(offer.command)


def mark(desk: "Desk") -> None:
    who = desk.panel.chosen().id
    desk.marked = (
        [other for other in desk.marked if other != who] if who in desk.marked else [*desk.marked, who]
    )
    desk.panel.navigate("down")


def go_to(name: str) -> Run:
    def run(desk: "Desk") -> None:
        desk.focus = name
        if name in desk.prefs.closed:
            desk.prefs.set_closed(name, False)

    return run


def cycle_panels(step: int) -> Run:
    def run(desk: "Desk") -> None:
        names = desk.open_panels
        desk.focus = names[(names.index(desk.focus) + step) % len(names)]

    return run


def close_panel(desk: "Desk") -> None:
    closing = desk.panel
    if len(desk.open_panels) == 1:
        raise Refusal("That is the last open panel.")
    cycle_panels(1)(desk)
    desk.prefs.set_closed(closing.name, True)
    desk.say(f"Closed {closing.title}. {desk.keymap.label(f'panel-{closing.name}')} opens it again.")


def next_theme(desk: "Desk") -> None:
    desk.prefs.set_theme(THEMES[(THEMES.index(theme_in_use(desk.prefs.theme)) + 1) % len(THEMES)])
    if theme_in_use(desk.prefs.theme) != desk.prefs.theme:
        raise Refusal("NO_COLOR is set, so the theme stays plain.")
    desk.say(f"The theme is {desk.prefs.theme}.")


def flip(attribute: str) -> Run:
    return lambda desk: setattr(desk, attribute, not getattr(desk, attribute))
