"""T13 on screen."""
