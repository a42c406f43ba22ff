"""The columns of figures beside the names in Initiative: which they are, and what each says of someone."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from tracker.cast.fields import SheetEntry, declared_fields, find_field
from tracker.core.coerce import to_text
from tracker.core.errors import Refusal
from tracker.core.names import fold
from tracker.core.sheet.own_stats import PREFIX
from tracker.ruleset import ruleset_of
from tracker.session import Member, Session
from tracker.ui.draw.elements import by_identity
from tracker.ui.draw.text import Line, cells, clip
from tracker.ui.panels.panel import Figure

HEALTH_FIELD = "hp"
WIDEST = 12
GAP = "  "


class FigureColumn(NamedTuple):
    """One field, as a column: its heading, and what it says of each character."""

    field: str
    title: str
    width: int
    texts: dict[str, str]
    """By character's id."""


class _Heading(NamedTuple):
    """What tells one column from another."""

    field: str
    title: str


@lru_cache(4096)
def figure_cells(texts: tuple[str, ...], widths: tuple[int, ...], styles: tuple[str, ...]) -> Line:
    """One row of figures, each against the right edge of its column."""
    spans: Line = ()
    for text, width, style in zip(texts, widths, styles, strict=True):
        shown = clip(text, width)
        spans += (GAP + " " * (width - cells(shown)), ""), (shown, style)
    return spans


def _column(field: str, title: str, texts: dict[str, str]) -> FigureColumn:
    widest = max(map(cells, {title, *texts.values()}))
    return FigureColumn(field, title, min(widest, WIDEST), texts)


@by_identity
def _usual_figures(who: Member, figures: tuple[Figure, ...]) -> list[tuple[_Heading, str]]:
    """Those that the character has, each with its text."""
    of_games = [(_Heading(figure.field, figure.title), figure.text(who)) for figure in figures]
    own = [(_Heading(PREFIX + stat.name, stat.name), str(stat)) for stat in who.stats if not stat.text]
    return [(heading, text) for heading, text in of_games + own if text]


def usual_columns(session: Session, figures: Sequence[Figure]) -> list[FigureColumn]:
    """The games' figures that anyone has, and then the GM's numbers and gauges."""
    figures = tuple(figures)
    found: dict[_Heading, dict[str, str]] = {_Heading(figure.field, figure.title): {} for figure in figures}
    for who in session.cast.values():
        for heading, text in _usual_figures(who, figures):
            found.setdefault(heading, {})[who.id] = text
    # A rule file keeps its numbers as own stats, and has figures for those that are worth a column.
    declared = {PREFIX + name for name in declared_fields(session)}
    kept = {
        heading: texts for heading, texts in found.items() if texts and fold(heading.field) not in declared
    }
    return [_column(heading.field, heading.title, texts) for heading, texts in kept.items()]


def _entry(who: Member, field: str) -> SheetEntry | None:
    try:
        return find_field(who, field)
    except Refusal:  # It names a die or the like that this character lacks.
        return None


_remembered_entry = by_identity(_entry)


def _text(session: Session, who: Member, field: str) -> str:
    declared = declared_fields(session).get(field)
    entry = SheetEntry(declared) if declared else _remembered_entry(who, field)
    if entry is None:
        return ""
    try:
        return entry.text(session, who) or to_text(entry.read(session, who))
    except Refusal:
        return ""


def chosen_columns(session: Session, figures: Sequence[Figure]) -> list[FigureColumn]:
    """The columns that the GM picked, but for health, which has its bar."""
    cast = session.cast.values()
    blank = ruleset_of(session).blank_sheet()
    columns = []
    for field in session.chronicle.columns:
        figure = next((figure for figure in figures if figure.field == field), None)
        if figure:
            columns.append(_column(field, figure.title, {who.id: figure.text(who) for who in cast}))
        elif field != HEALTH_FIELD:
            texts = {who.id: _text(session, who, field) for who in cast}
            columns.append(_column(field, _title(blank, field), texts))
    return columns


def _title(blank_sheet: Member, field: str) -> str:
    entry = _entry(blank_sheet, field)
    if entry is None:
        return field
    return entry.key or entry.field.title


def span_of(columns: Sequence[FigureColumn]) -> int:
    """The cells that those columns take, with their gaps."""
    return sum(len(GAP) + column.width for column in columns)


def fitting(columns: list[FigureColumn], room: int, selected: str) -> list[FigureColumn]:
    """As many columns as fit, from the left; or, if the selected one is beyond those, ending with it."""
    shown = list(columns)
    while shown and span_of(shown) > room:
        if shown[-1].field == selected:
            del shown[0]
        else:
            del shown[-1]
    return shown
