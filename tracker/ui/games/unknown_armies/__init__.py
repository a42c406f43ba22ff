"""Unknown Armies on screen."""
