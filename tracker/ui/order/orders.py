"""What the Order panel has to show for a session: which orders, who is in none, and which figures."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from tracker.cast.fields import declared_fields
from tracker.core.stored.base_session import track_of
from tracker.core.stored.character import TrackName
from tracker.core.stored.track import Track
from tracker.session import Member, Session
from tracker.ui.draw.layout import Need
from tracker.ui.order.figures import HEALTH_FIELD, FigureColumn, chosen_columns, span_of, usual_columns
from tracker.ui.order.rows import health_gauge, name_width
from tracker.ui.panels.panel import Figure, OrderColumn

INITIATIVE = OrderColumn("init", "HP", health_gauge, "next-turn", topics=("Turns", "Effects"))
WIDEST = 76
WIDTH_STEP = 4
"""The panel's width goes in steps, so that a figure with one more digit seldom moves the other panels."""


class _RowBudget(NamedTuple):
    """The cells that an order asks for: at most so many for names, and so many for the rest of a row."""

    names: int
    rest: int

    def width(self, longest_name: int) -> int:
        """All that it asks for."""
        return min(longest_name, self.names) + self.rest


_AT_REST = _RowBudget(names=14, rest=22)
_IN_A_FIGHT = _RowBudget(names=16, rest=28)
_ONE_OF_SEVERAL = _RowBudget(names=12, rest=27)


class Orders:
    """The turn orders of one session. What it works out is kept, so a changed session needs a new one."""

    def __init__(self, session: Session, of_games: Sequence[OrderColumn], figures: Sequence[Figure]) -> None:
        self.session = session
        self.columns = {column.track: column for column in (INITIATIVE, *of_games)}
        """Every order that the table has, in use or not."""
        self._games_figures = figures

    def track(self, name: TrackName) -> Track:
        """The track of that name."""
        return track_of(self.session, name)

    @cached_property
    def in_use(self) -> list[TrackName]:
        """The orders that have anyone in them."""
        return [name for name in self.columns if self.track(name).present]

    @cached_property
    def unseated(self) -> list[Member]:
        """Those who could take turns, but are in no order."""
        seated = {seat.who for name in self.columns for seat in self.track(name).present}
        return [who for who in self.session.cast.values() if who.id not in seated and who.takes_turns()]

    @cached_property
    def shown(self) -> list[TrackName]:
        """The orders in use. An empty Initiative shows too, if there is no other or it lists the unseated."""
        if "init" in self.in_use or (self.in_use and not self.unseated):
            return self.in_use
        return ["init", *self.in_use]

    @cached_property
    def figures(self) -> list[FigureColumn]:
        """Initiative's columns of figures. Beside another order, there is room only for chosen ones."""
        if self.session.chronicle.columns:
            return chosen_columns(self.session, self._games_figures)
        if self.shown == ["init"]:
            return usual_columns(self.session, self._games_figures)
        return []

    @cached_property
    def fields(self) -> list[str]:
        """The fields of Initiative that Left and Right go through."""
        chosen = self.session.chronicle.columns
        health = [HEALTH_FIELD] if not chosen or HEALTH_FIELD in chosen else []
        return [*health, *(column.field for column in self.figures)]

    @cached_property
    def first_field(self) -> str:
        """The field that is selected until another is. Where nobody has health, it is a rule file's gauge."""
        declared = declared_fields(self.session)
        gauges = [name for name in self.fields if name in declared and declared[name].kind == "gauge"]
        if gauges and all(who.health is None for who in self.session.cast.values()):
            return gauges[0]
        return self.fields[0]

    @cached_property
    def need(self) -> Need:
        """What the panel asks of the layout."""
        width = math.ceil(self._width_wanted() / WIDTH_STEP) * WIDTH_STEP
        return Need(rows=self._rows_wanted(), width=min(width, WIDEST), place="lead")

    def _rows_wanted(self) -> int:
        in_initiative, *in_others = (len(self.track(name).seats) for name in self.columns)
        under_initiative = sum(not who.benched for who in self.unseated)
        if in_initiative:
            under_initiative += 2  # A heading for the unseated, and a row to spare.
        rows = 1 + max([in_initiative + under_initiative, *in_others])
        if clocks := self.session.chronicle.clocks:
            rows += 1 + len(clocks)
        return rows

    def _width_wanted(self) -> int:
        names = name_width(self.session.cast.values())
        if len(self.shown) > 1:
            return len(self.shown) * _ONE_OF_SEVERAL.width(names) + 1
        if self.session.init.seats or self.session.chronicle.columns:
            return _IN_A_FIGHT.width(names) + span_of(self.figures)
        return _AT_REST.width(names)
