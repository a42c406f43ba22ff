"""Social combat, a house rule for GURPS."""
