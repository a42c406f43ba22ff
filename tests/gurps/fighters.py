"""Three fighters, and ways to read a roll's level."""

import re

from tests.harness import Table

FIGHTERS = """
games gurps
add Ada pc hp=12 ht=12 dx=12 iq=10 dodge=9 block=11 init=7
add Orc hp=40 ht=11 dx=11 iq=9 dodge=8 block=9 init=5
add Imp hp=40 ht=10 dx=13 iq=9 dodge=8 init=3
weapon Ada Sword 14 1d+2 cut parry=10
weapon Ada Rifle 12 5d pi acc=3 rof=10 rcl=2 shots=12 bulk=-5 half=50
weapon Orc,Imp Axe 11 2d cut parry=8
next
"""
ROUND = "next\nnext\nnext"
ORC_HITS = "check Orc Axe target=Ada roll=9"


def fight(*lines):
    """A fight in which Ada has the first turn."""
    return Table(FIGHTERS, *lines)


def level(table, check):
    """The level at which that check would be rolled."""
    working = table.do(f"odds check {check}").text.partition(": succeeds")[0]
    if " = " not in working:
        return int(re.search(r"\d+", working)[0])
    return int(working.rpartition(" = ")[2].replace("−", "-"))
