"""Willpower Strain and psychological combat, for Unknown Armies."""
