"""Social combat for GURPS."""
