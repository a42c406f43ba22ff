"""Painting a map that `map_layout` has planned."""
