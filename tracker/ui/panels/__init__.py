"""One module a panel, and what they are built from."""
