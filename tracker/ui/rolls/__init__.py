"""Rolls from the players' phones: asking for them, taking them in, and what becomes of them."""
