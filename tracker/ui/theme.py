"""What each style's name looks like in the dark, light and colourless themes."""

import os
from functools import cache
from typing import Literal

from rich.style import Style

ThemeName = Literal["dark", "light", "plain"]

# name: dark, light, plain
_STYLES = {
    "": ("#d9dce3 on #14161b", "#23262e on #fbfaf6", "none"),
    "dim": ("#929aaa", "#5a616e", "dim"),
    "bold": ("bold", "bold", "bold"),
    "border": ("#566074", "#8f96a3", "none"),
    "line": ("#8b93a3", "#646b78", "none"),
    "accent": ("#6fb7ff", "#0b5cad", "bold"),
    "tab": ("bold #14161b on #6fb7ff", "bold #ffffff on #0b5cad", "bold reverse"),
    "bar": ("on #242935", "on #e7e4da", "none"),
    "selected": ("on #2c3850", "on #d6e6f8", "underline"),
    "turn": ("bold #ffc857", "bold #8a5200", "bold"),
    "pc": ("#86d7e8", "#04697c", "none"),
    "good": ("#7fd18b", "#1c7432", "none"),
    "warn": ("#ffc857", "#8a5200", "none"),
    "bad": ("#ff8579", "#b3261e", "bold"),
    "mind": ("#c9a3ff", "#6b3bb5", "none"),
    "empty": ("#3d4555", "#c9c7bf", "dim"),
    "weight": ("bold #f0f2f6", "bold #111318", "bold"),
    "key": ("bold #ffc857", "bold #8a5200", "bold"),
    "field": ("on #242935", "on #e7e4da", "underline"),
    "editing": ("#ffffff on #34456a", "#111318 on #cfe1f7", "bold underline"),
    "ghost": ("#b7c2da", "#4d5562", "not bold dim"),
    "cursor": ("#14161b on #f0f2f6", "#ffffff on #23262e", "reverse"),
    "alarm": ("bold #ffffff on #a3261c", "bold #ffffff on #b3261e", "bold reverse"),
}
THEMES: tuple[ThemeName, ...] = ("dark", "light", "plain")


def theme_in_use(chosen: ThemeName | None) -> ThemeName:
    if os.environ.get("NO_COLOR"):
        return "plain"
    light_terminal = os.environ.get("COLORFGBG", "").rpartition(";")[2] in ("7", "15")
    return chosen or ("light" if light_terminal else "dark")


@cache
def style_of(theme: ThemeName, names: str) -> Style:
    """Later names win."""
    column = THEMES.index(theme)
    return Style.combine(Style.parse(_STYLES[name][column]) for name in ("", *names.split()))
