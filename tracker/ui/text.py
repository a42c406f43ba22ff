"""Styled text as plain tuples, measured in terminal cells. Nothing here is ever read as markup."""

from collections.abc import Iterable

from rich.cells import cell_len, chop_cells, set_cell_size

Span = tuple[str, str]
"""Some text and the names of its styles, separated by spaces (see `theme.py`)."""
Line = tuple[Span, ...]


def cells(text: str) -> int:
    return len(text) if text.isascii() else cell_len(text)


def width_of(line: Iterable[Span]) -> int:
    return sum(cells(text) for text, _ in line)


def plain(line: Iterable[Span]) -> str:
    return "".join(text for text, _ in line)


def clip(text: str, width: int) -> str:
    if cells(text) <= width:
        return text
    return set_cell_size(text, width - 1) + "…" if width > 0 else ""


def clip_name(name: str, width: int) -> str:
    """A copy keeps its number, which is all that tells it from the others."""
    stem, _, number = name.rpartition(" ")
    if cells(name) > width > cells(number) + 1 and stem and number.isdigit():
        return clip(f"{stem} ", width - cells(number)) + number
    return clip(name, width)


def pad(text: str, width: int) -> str:
    """Exactly `width` cells."""
    text = clip(text, width)
    return text + " " * (width - cells(text))


def fit(line: Iterable[Span], width: int, fill: str = " ", fill_style: str = "") -> Line:
    """Exactly `width` cells: filled out, or cut with an ellipsis."""
    spans: list[Span] = []
    room = width
    for text, style in line:
        size = cells(text)
        if size > room:
            if room > 0:
                spans.append((pad(text, room), style))
            return tuple(spans)
        spans.append((text, style))
        room -= size
    if room > 0:
        spans.append((fill * room, fill_style))
    return tuple(spans)


def spread(left: Iterable[Span], right: Iterable[Span], width: int) -> Line:
    """`right` against the right edge, and as much of `left` as fits before it."""
    tail = fit(right := tuple(right), min(width_of(right), width))
    return (*fit(left, width - width_of(tail)), *tail)


def restyle(line: Iterable[Span], style: str) -> Line:
    return tuple((text, f"{own} {style}") for text, own in line)


def wrap(text: str, width: int, indent: str = "") -> list[str]:
    """Break at spaces; later lines start with `indent`."""
    width = max(width, len(indent) + 2)
    if cells(text) <= width:
        return [text]
    lines: list[str] = []
    line: str | None = None
    for word in text.split(" "):
        if line is not None and cells(line) + 1 + cells(word) <= width:
            line += " " + word
            continue
        for piece in chop_cells(word, width - len(indent)) or [""]:
            if line is not None:
                lines.append(line)
            line = (indent if lines else "") + piece
    return [*lines, line or ""]
