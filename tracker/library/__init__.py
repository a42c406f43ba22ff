"""The GM's own characters and maps, shared by all sessions."""
