"""Small pieces that panels and dialogs are drawn from."""

import weakref
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from tracker.ui.draw.text import Line, Span, fit, spread, width_of, wrap

T = TypeVar("T")
R = TypeVar("R")
P = ParamSpec("P")
MOST_WAYS = 8
"""How many drawings of one part are remembered, as at different widths."""
_wrapped = lru_cache(maxsize=128)(wrap)


def by_identity(draw: Callable[Concatenate[T, P], R]) -> Callable[Concatenate[T, P], R]:
    """Remember drawings of a part of the session while it lives. A part that changes is a new object."""
    drawn: dict[int, dict[tuple[Any, ...], R]] = {}

    @wraps(draw)
    def remembered(part: T, /, *args: P.args, **kwargs: P.kwargs) -> R:
        if id(part) not in drawn:
            drawn[id(part)] = {}
            weakref.finalize(part, drawn.pop, id(part))
        ways = drawn[id(part)]
        way = (*args, *kwargs.items())
        if way not in ways:
            if len(ways) == MOST_WAYS:
                oldest = next(iter(ways))
                del ways[oldest]
            ways[way] = draw(part, *args, **kwargs)
        return ways[way]

    return remembered


def while_equal(inputs: Callable[[Any], object]) -> Callable[[Callable[[T], R]], Callable[[T], R]]:
    """Remember what was last worked out from a session, until those of its parts differ."""

    def remembering(work: Callable[[T], R]) -> Callable[[T], R]:
        last_inputs: object = object()  # Equal to nothing, so the first call does the work.
        result: R

        @wraps(work)
        def remembered(whole: T) -> R:
            nonlocal last_inputs, result
            now = inputs(whole)
            if now != last_inputs:
                result = work(whole)
            last_inputs = now
            return result

        return remembered

    return remembering


def gauge(value: int, most: int, width: int, style: str) -> Line:
    """A bar of `width` cells. It never looks empty while there is something, nor full while there is room."""
    if value <= 0:
        full = 0
    elif value >= most:
        full = width
    else:
        full = min(max(round(width * value / most), 1), width - 1)
    return ("█" * full, style), ("░" * (width - full), "empty")


def health_style(now: int, most: int) -> str:
    """The style for health: bad at a quarter or less, and a warning at a half or less."""
    if now * 4 <= most:
        return "bad"
    return "warn" if now * 2 <= most else "good"


def badge(pc: bool) -> Span:
    """The dot that tells a PC from an NPC."""
    return ("●", "pc") if pc else ("○", "dim")


def joined(spans: Iterable[Span], between: str = " · ") -> Line:
    """The spans in one line, with `between` between them."""
    line: list[Span] = []
    for span in spans:
        if line:
            line.append((between, "dim"))
        line.append(span)
    return tuple(line)


def flow(pieces: Iterable[Line], width: int, gap: str = "  ") -> list[Line]:
    """Pieces side by side, going on to a new line between pieces."""
    lines: list[Line] = []
    for piece in pieces:
        if lines and width_of(lines[-1]) + len(gap) + width_of(piece) <= width:
            lines[-1] = (*lines[-1], (gap, ""), *piece)
        else:
            lines.append(piece)
    return lines


def paragraph(text: str, width: int, style: str = "", indent: str = "  ") -> list[Line]:
    """The text wrapped to the width. A line that runs on is indented."""
    return [((row, style),) for line in text.split("\n") for row in _wrapped(line, width, indent)]


def whole_page(text: str, width: int, height: int, style: str = "") -> list[Line]:
    """Exactly `height` rows of `width` cells, with nothing on them but the text."""
    rows = paragraph(text, width, style)
    return [fit(rows[y] if y < len(rows) else (), width) for y in range(height)]


def shortened(lines: list[Line], most: int, width: int) -> list[Line]:
    """At most that many lines, the last ending in an ellipsis if any were cut."""
    if len(lines) <= most or most < 1:
        return lines[: max(most, 0)]
    *kept, last = lines[:most]
    room = width - width_of(last)
    if room <= 0:
        return [*kept, fit(last, width - 1)]
    ellipsis = " …" if room > 1 else "…"
    return [*kept, (*last, (ellipsis, "dim"))]


def gist(lines: list[Line], most: int, where: str = "") -> list[Line]:
    """At most that many lines, with a count of the rest and `where` to find them.

    A result opens with what happened and ends with its upshot, so the middle is what goes.
    """
    if len(lines) <= most or most < 3:
        return lines[: max(most, 0)]
    upshot_lines = 1
    while upshot_lines < (most - 1) // 2 and _runs_on(lines[-upshot_lines]):
        upshot_lines += 1
    opening = lines[: most - 1 - upshot_lines]
    left_out = len(lines) - len(opening) - upshot_lines
    return [*opening, ((f"… {left_out} more lines{where}", "dim"),), *lines[-upshot_lines:]]


def _runs_on(line: Line) -> bool:
    """Whether it is the rest of the line above, which `paragraph` indents."""
    return bool(line) and line[0][0].startswith("  ")


def framed(
    title: Line,
    body: Sequence[Line],
    width: int,
    height: int,
    style: str = "border",
    corner: Line = (),
    foot: Line = (),
) -> list[Line]:
    """A body in a border: exactly `height` rows of `width` cells.

    `corner` is set into the right of the top border, and `foot` into the right of the bottom one.
    """
    inner = width - 2
    if width_of(title) + width_of(corner) > inner:
        corner = ()
    top = (*fit(title, inner - width_of(corner), "─", style), *corner)
    bottom = spread((("─" * (inner - width_of(foot)), style),), foot, inner)
    side = ("│", style)
    rows = [(side, *fit(body[y] if y < len(body) else (), inner), side) for y in range(height - 2)]
    return [(("╭", style), *top, ("╮", style)), *rows, (("╰", style), *bottom, ("╯", style))]


def beyond(above: int, below: int) -> Line:
    """A note of how many rows are out of sight, for a border."""
    text = " ".join(f"{arrow}{count}" for arrow, count in (("↑", above), ("↓", below)) if count > 0)
    return ((f" {text} ", "dim"),) if text else ()


def window(top: int, first: int, last: int, height: int, total: int) -> int:
    """The scroll position nearest `top` that shows rows `first` to `last`."""
    top = max(top, last - height + 1)
    top = min(top, first, total - height)
    return max(top, 0)
