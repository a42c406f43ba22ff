"""Recaps, and the cast as a spreadsheet."""
