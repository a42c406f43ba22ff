"""Table Tracker: a game master's screen for the terminal."""

import sys

from tracker.old_names import OldNames

sys.meta_path.insert(0, OldNames())
