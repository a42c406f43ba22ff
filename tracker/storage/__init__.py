"""Saves on disk: loading, writing, the journal, backups and the lock."""
