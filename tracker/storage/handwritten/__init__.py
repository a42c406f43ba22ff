"""Reading a save that a person has typed."""
