"""A GURPS fight: weapons, armour, injury, and the rolls that it makes due."""
