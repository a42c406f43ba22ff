"""Each game's own part of the GM's screen."""
