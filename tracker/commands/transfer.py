"""Controls that bring things in and write them out."""

from tracker.commands.control import Control

CONTROLS: tuple[type[Control], ...] = ()
