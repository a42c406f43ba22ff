"""Placing a map's boxes and routing its lines, in cells. It paints nothing, and knows no game."""
