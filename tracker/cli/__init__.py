"""The `tracker` program. Each call imports only what it needs, and Textual only to open a screen."""

from tracker.cli.arguments import main

__all__ = ["main"]
