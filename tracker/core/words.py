"""Numbers and lists as the log and the screen word them."""

from collections.abc import Iterable
from fractions import Fraction


def number(value: float) -> str:
    return f"{value:.7g}".replace("-", "−")


def signed(value: float) -> str:
    return f"{value:+.7g}".replace("-", "−")


def counted(amount: int, noun: str, plural: str = "") -> str:
    return f"{number(amount)} {noun if amount == 1 else plural or noun + 's'}"


def listed(items: Iterable[str], last: str = "and", most: int = 12) -> str:
    names = list(items)
    if len(names) > most:
        names[most - 1 :] = [f"{len(names) - most + 1} more"]
    return f"{', '.join(names[:-1])} {last} {names[-1]}" if len(names) > 1 else "".join(names)


def percent(chance: Fraction) -> str:
    """Never rounds a possibility to 0% or a risk to 100%."""
    if 0 < chance < Fraction(1, 1000):
        return "<0.1%"
    if Fraction(999, 1000) < chance < 1:
        return ">99.9%"
    return f"{float(chance) * 100:.1f}".removesuffix(".0") + "%"


def quoted(word: str) -> str:
    """`word` as it must be typed in a command."""
    if word and not any(mark.isspace() or mark in ',="' for mark in word):
        return word
    return '"' + word.replace('"', '""') + '"'
