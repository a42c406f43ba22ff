"""The games that come with the program. Each is a rule file, and nothing more."""

from pathlib import Path

SHIPPED = ("5e", "blades", "fate")


def shipped_text(name: str) -> str:
    """The rule file of one of `SHIPPED`."""
    return (Path(__file__).parent / f"{name}.toml").read_text(encoding="utf-8")
