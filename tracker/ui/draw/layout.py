"""Where each panel goes."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from tracker.map_layout.shapes import Rect

ROOMY = (110, 30)
"""From this size up, every open panel shows at once."""
SMALLEST = (40, 12)
STRIP = 3
"""The height of a panel that has nothing to show but what to press."""


class Need(NamedTuple):
    is_empty: bool = False
    rows: int = 0
    is_wide: bool = False
    """It cannot make do with a narrow column."""
    place: Literal["lead", "main", "side", "foot"] = "side"
    """At the top left, as tall as its `rows`; under that; in the narrow column; or along the bottom."""


def is_roomy(width: int, height: int) -> bool:
    return width >= ROOMY[0] and height >= ROOMY[1]


def arrange(area: Rect, needs: Mapping[str, Need]) -> dict[str, Rect]:
    """From the bottom up: the foot, a strip of empty panels, and those in use."""
    if len(needs) == 1:
        return dict.fromkeys(needs, area)
    rects: dict[str, Rect] = {}
    names = [name for name in needs if needs[name].place != "foot"]
    if feet := [name for name in needs if name not in names]:
        area, foot = _cut(area, area.height - max(5, area.height // 6) if names else 0)
        rects |= _abreast(foot, feet)
    in_use = [name for name in names if not needs[name].is_empty] or names[:1]
    if empty := [name for name in names if name not in in_use]:
        area, strip = _cut(area, area.height - STRIP)
        rects |= _abreast(strip, empty)
    return rects | _share(area, {name: needs[name] for name in in_use})


def _share(area: Rect, needs: Mapping[str, Need]) -> dict[str, Rect]:
    right = [name for name in needs if needs[name].place == "side"]
    left = [name for name in needs if name not in right]
    if not left:
        return _abreast(area, right)
    first = needs[left[0]]
    can_be_narrow = first.place == "lead" and not first.is_wide
    split = area.width * 3 // 5 if right else area.width
    if can_be_narrow and left[1:] and not right:
        left, right, split = left[:1], left[1:], area.width // 3
    elif can_be_narrow and right and not left[1:]:
        split = area.width * 4 // 15 if right[1:] else area.width * 2 // 5
        beside = area._replace(x=split, width=area.width - split)
        return {left[0]: area._replace(width=split)} | _abreast(beside, right)
    # In steps of three, so that one arrival seldom moves the panel below.
    lead_height = max(-(-first.rows // 3) * 3, 3) + 3 if first.place == "lead" else area.height
    rects = _stack(area._replace(width=split), left, lead_height)
    return rects | _stack(area._replace(x=split, width=area.width - split), right, area.height)


def _cut(area: Rect, upper: int) -> tuple[Rect, Rect]:
    return area._replace(height=upper), area._replace(y=area.y + upper, height=area.height - upper)


def _stack(column: Rect, names: Sequence[str], most: int) -> dict[str, Rect]:
    """Each has an even share of the rows, or `most` for the first if that is less."""
    if not names[1:]:
        return dict.fromkeys(names, column)
    upper, lower = _cut(column, min(most, column.height // len(names) + 1))
    return {names[0]: upper} | _stack(lower, names[1:], lower.height)


def _abreast(area: Rect, names: Sequence[str]) -> dict[str, Rect]:
    return dict(zip(names, columns(area, len(names)), strict=True)) if names else {}


def columns(area: Rect, count: int) -> list[Rect]:
    edges = [area.x + area.width * index // count for index in range(count + 1)]
    return [area._replace(x=left, width=right - left) for left, right in pairwise(edges)]
