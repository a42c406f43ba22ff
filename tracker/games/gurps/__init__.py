"""GURPS: the sheet and its rolls here, and social combat on top of them."""
