"""What every game shares: dice, names, characters, tracks, effects and commands."""
