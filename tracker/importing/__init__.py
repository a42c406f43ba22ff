"""Bringing characters and maps in from files."""
