"""What the driver tells a screen about the terminal itself."""

from textual.message import Message


class Resumed(Message):
    """The program is back from a suspend, and the terminal shows none of it."""


class TerminalClosed(Message):
    """Nothing more can be read or shown."""
