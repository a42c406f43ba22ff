"""Verbs that span the games."""
