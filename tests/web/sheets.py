"""A PC of each game with a full sheet, in the middle of play."""

GURPS = """
add Sora pc st=11 dx=13 iq=12 ht=11 hp=11 will=13 parry=10 block=9 dr=2 init=6
add Orc hp=12 init=5
skill Sora Stealth 14
skill Sora Broadsword 14
skill Sora "Savoir-Faire (High Society)" 12
skill Sora "First Aid/TL3" 12
skill Sora Diplomacy 11
weapon Sora Broadsword 14 "1d+2 cut"
weapon Sora "Short bow" 13 "1d-1 imp" ranged
set Sora advantages="Combat Reflexes; Night Vision" disadvantages="Greed (12); Code of Honor" fp=8
next
maneuver Sora defense raise=dodge
hurt Sora 4
effect Sora blessed mod=1
"""
T13 = """
add Sora pc type=mercari chi=3 yarn=1
facet Sora Awe=26 Fury=15 Key=20
handicap Sora Arachnophobia 13 facet=Awe type=psychological trigger="Webs in the dark"
handicap Sora Limp 6 facet=Fury type=heroic trigger="A long chase"
set Sora die.Awe.stress=4 die.Fury.stress=2
trigger Sora Arachnophobia
"""
ARMIES = """
add Sora pc body=55 speed=60 mind=45 soul=70 obsession="Maps of places that are not there"
set Sora fear="(Violence) Fire" rage="People who read over her shoulder" noble="Lost children"
skill Sora Charm 55%
skill Sora Struggle 30% stat=body
skill Sora "Drive Like a Maniac" 40% stat=speed
arm Sora Knife Struggle
set Sora violence.hardened=3 violence.failed=1 unnatural.hardened=1
hurt Sora 12
"""
FIFTH = """
games 5e
add Sora pc hp=24 str=8 dex=16 con=14 level=3 ac=15
hurt Sora 9
effect Sora poisoned
"""
SHEETS = {"5e": FIFTH, "gurps": GURPS, "t13": T13, "unknown-armies": ARMIES}
