"""Willpower Strain and psychological combat, a house rule for Unknown Armies."""
