"""Reading GURPS Character Assistant 5 files. Wherever GCA computed a number, that one is taken."""
