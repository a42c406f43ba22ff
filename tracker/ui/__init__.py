"""The screens. Nothing outside this package imports Textual or Rich."""

import os

# How long Textual waits, in ms, to tell Escape from the start of an arrow key. It reads this on import.
os.environ.setdefault("ESCDELAY", "40")
