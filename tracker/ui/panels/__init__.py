"""The panels that every table has, and what all panels are built from."""
