"""Unknown Armies: the sheet, checks and madness here, and Willpower Strain on top of them."""
