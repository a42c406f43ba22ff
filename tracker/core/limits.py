"""Limits, set well above real use, so that a slip or a stray file is refused quickly."""

FILE_BYTES = 8 * 2**20
NESTING = 32
CAST = 1000
STATES = 200
LINKS = 1000
BOARDS = 100
DICE = 1000
SIDES = 1000
NAME = 120
TEXT = 4000
LINE = 50_000
ITEMS = 1000
NUMBER = 1_000_000
COORDINATE = 2000
