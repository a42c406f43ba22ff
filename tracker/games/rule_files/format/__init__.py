"""Reading a rule file: its model, its formulas, and the checks that it must pass."""
