"""GURPS on screen."""
