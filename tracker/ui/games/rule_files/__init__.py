"""What a rule file adds to the screen."""
