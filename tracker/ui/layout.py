"""Where each panel goes."""

from collections.abc import Sequence

from tracker.ui.map.shapes import Rect

ROOMY = (110, 30)
"""From this size up, every open panel shows at once."""
SMALLEST = (40, 12)


def is_roomy(width: int, height: int) -> bool:
    return width >= ROOMY[0] and height >= ROOMY[1]


def arrange(area: Rect, shown: Sequence[str], order_rows: int) -> dict[str, Rect]:
    """Order and the map share the wide column, Stress and Handicaps the narrow one; the log goes below."""
    if len(shown) == 1:
        return {shown[0]: area}
    rects = {}
    if "log" in shown:
        log_height = max(5, area.height // 6)
        area = area._replace(height=area.height - log_height)
        rects["log"] = Rect(area.x, area.bottom, area.width, log_height)
    left = [name for name in ("order", "map") if name in shown]
    right = [name for name in ("stress", "handicaps") if name in shown]
    split = area.width * 3 // 5 if right else area.width
    if not left:
        left, right, split = right[:1], right[1:], area.width // len(right)
    # In steps of three, so that one arrival seldom moves the map.
    order_height = min(max(-(-order_rows // 3) * 3, 6) + 3, area.height // 2 + 1)
    rects |= _stack(area._replace(width=split), left, order_height)
    return rects | _stack(area._replace(x=split, width=area.width - split), right, area.height // 2 + 1)


def _stack(column: Rect, names: Sequence[str], upper: int) -> dict[str, Rect]:
    if len(names) < 2:
        return dict.fromkeys(names, column)
    lower = column._replace(y=column.y + upper, height=column.height - upper)
    return {names[0]: column._replace(height=upper), names[1]: lower}
