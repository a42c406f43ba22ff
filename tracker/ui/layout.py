"""Where each panel goes."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from tracker.ui.map.shapes import Rect

ROOMY = (110, 30)
"""From this size up, every open panel shows at once."""
SMALLEST = (40, 12)
STRIP = 3
"""The height of a panel that has nothing to show but what to press."""


class Need(NamedTuple):
    is_empty: bool = False
    rows: int = 0
    is_wide: bool = False


def is_roomy(width: int, height: int) -> bool:
    return width >= ROOMY[0] and height >= ROOMY[1]


def arrange(area: Rect, needs: Mapping[str, Need]) -> dict[str, Rect]:
    """From the bottom up: the log, a strip of empty panels, and those in use."""
    if len(needs) == 1:
        return dict.fromkeys(needs, area)
    rects, names = {}, [name for name in needs if name != "log"]
    if "log" in needs:
        area, rects["log"] = _cut(area, area.height - max(5, area.height // 6))
    in_use = [name for name in names if not needs[name].is_empty] or names[:1]
    if empty := [name for name in names if name not in in_use]:
        area, strip = _cut(area, area.height - STRIP)
        rects |= dict(zip(empty, columns(strip, len(empty)), strict=True))
    return rects | _share(area, in_use, needs.get("order", Need()))


def _share(area: Rect, names: Sequence[str], order: Need) -> dict[str, Rect]:
    """Order and the map share the wide column, and Stress and Handicaps the narrow one."""
    left = [name for name in names if name in ("order", "map")]
    right = [name for name in names if name not in left]
    if not left:
        return dict(zip(right, columns(area, len(right)), strict=True))
    split = area.width * 3 // 5 if right else area.width
    if len(left) == 2 and not right and not order.is_wide:
        left, right, split = left[:1], left[1:], area.width // 3
    elif left == ["order"] and right and not order.is_wide:
        split = area.width * 4 // 15 if right[1:] else area.width * 2 // 5
        beside = area._replace(x=split, width=area.width - split)
        return {"order": area._replace(width=split)} | _share(beside, right, order)
    # In steps of three, so that one arrival seldom moves the map.
    order_height = min(max(-(-order.rows // 3) * 3, 3) + 3, area.height // 2 + 1)
    rects = _stack(area._replace(width=split), left, order_height)
    return rects | _stack(area._replace(x=split, width=area.width - split), right, area.height // 2 + 1)


def _cut(area: Rect, upper: int) -> tuple[Rect, Rect]:
    return area._replace(height=upper), area._replace(y=area.y + upper, height=area.height - upper)


def _stack(column: Rect, names: Sequence[str], upper: int) -> dict[str, Rect]:
    return dict(zip(names, _cut(column, upper), strict=True)) if names[1:] else dict.fromkeys(names, column)


def columns(area: Rect, count: int) -> list[Rect]:
    edges = [area.x + area.width * index // count for index in range(count + 1)]
    return [area._replace(x=left, width=right - left) for left, right in pairwise(edges)]
