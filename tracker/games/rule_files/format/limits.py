"""A rule file's limits, which bound the time and memory that it can take."""

FILE_CHARACTERS = 100_000
FORMULA_CHARACTERS = 200
FORMULAS = 2000
WORKED_CHARACTERS = 25_000
"""In all of its formulas, dice, `say` and `tell` together, with whatever `like` copies."""
NESTING = 20
"""How deep one formula's operations may lie inside each other."""
CHAIN = 10
"""How many worked-out numbers may each depend on the next."""
NAME_CHARACTERS = 32
TEXT_CHARACTERS = 500
ENTRIES = 100
"""The most stats, terms, gauges, conditions, actions, rules or tables, each."""
PARTS = 20
"""The most outcomes, asks, choices of dice, ties, or names under one `set`, `add` or `due`."""
ROWS = 200
"""In one table of results."""
LEVELS = 100
"""Of one condition."""
DAMAGE_TIMES = 10
"""The most times that an outcome may roll a weapon's dice."""
SET_OFF = 2000
"""The most that one step may set off: dice rolled on tables and actions made due, together."""
