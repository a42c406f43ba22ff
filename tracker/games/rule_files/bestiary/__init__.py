"""Reading the monster list of 5e-bits/5e-database, as sheets for the shipped `5e` rules."""
