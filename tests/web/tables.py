"""Tables that stretch the pages, for the browser tests and the manual's picture."""

PARTY = """
title The toll bridge
add Sora pc hp=12 init=17
add "Jarl Valthjofr" pc hp=14 init=12
"""
FEW = f"""{PARTY}
add Vampire hp=50 alias=Stranger init=14
reveal Vampire health_word
clock Alarm 6 open
tick Alarm 2
next
announce The lanterns on the bridge go out.
hurt Vampire 30
effect Jarl prone
next
"""
FIGHT = f"""{FEW}
add Mirelle pc hp=10 init=13
add Orc x3 hp=12 init=9
reveal Orc* health_word
hurt "Orc 1" 3
hurt "Orc 3" 12
out "Orc 3"
effect Sora blessed
stat "Orc 1" Armour 4
reveal "Orc 1" stat.Armour
clock "The tide turns" 4 open
tick The 3
announce A horn answers from the far bank.
"""
CROWD = f"""{FEW}
add "Her Serene Highness Anastasia Wilhelmina von Hohenzollern-Sigmaringen" pc init=15
add 山田太郎左衛門尉景元 pc init=13
add 김민준 pc init=11
add "<b>Bold</b> & Co" init=10
add "Skeleton archer of the northern barrow" x5 hp=8 init=8
add Goblin x6 hp=7 init=6 together
add Wolf x12 hp=9 init=3
reveal Wolf* health_word
hurt "Wolf 2" 5
out "Wolf 4"
effect Her frightened
effect Her "slowed by the frost"
effect 山田 毒
"""
STATES = """
map Hostile 3 Wary 2 Listening 2 Curious 3 Persuaded
map Insulted 2 Doubtful 1 Bargaining 2 Tempted 4 同盟を結ぶ
link Hostile Insulted 1
link Wary Doubtful 2
link Curious Tempted 2
link Persuaded 同盟を結ぶ 3
restate Bargaining course="Names a price for the crossing"
place Sora Curious
place Jarl Wary
place Vampire Bargaining
"""
THIRTY = f"""{PARTY}
add Mirelle pc hp=10 init=13
add "Her Serene Highness Anastasia von Hohenzollern" pc init=15
add Vampire hp=50 alias=Stranger init=14
add "Skeleton archer of the north barrow" x3 hp=8 init=8
add "Skeleton archer of the south barrow" x2 hp=8 init=7
add Goblin x8 hp=7 init=6
add Wolf x12 hp=9 init=3
effect party,npcs frightened
effect party,npcs restrained
effect party,npcs poisoned
effect party,npcs "slowed by frost"
clock Alarm 6 open
clock "The tide turns" 4 open
clock "The ritual is completed" 8 open
clock Dawn 20 open
tick Alarm 2
tick Dawn 7
next
{STATES}
restate Hostile course="Calls the guard and bars the bridge"
place Mirelle Curious
announce A horn answers from the far bank.
"""
ENGAGED = f"""{THIRTY}
place Her Curious
place Wolf* Curious
place Skeleton* Hostile
link Hostile Tempted 5
link Insulted Listening 4
engage rounds=4
reveal Vampire hp
reveal drama
suspense 4
pool 2,5,5
"""
TALK = f"""{PARTY}
add Vampire alias=Stranger
add Mirelle pc
{STATES}
place Mirelle Curious
link Insulted Listening 4
link Hostile Doubtful 2
engage rounds=4
"""
DRAMA = """
title The glass orchard
games t13
add Ada pc type=solo
add Bram pc
die Ada Awe 2d6
handicap Ada Greed 14 facet=Awe type=psychological
reveal drama
reveal Ada dice die.Awe.stress
suspense 6
stress Ada 7
drama Ada roll=5
drama Ada roll=2
trigger Ada Greed later
"""
LONG = " ".join(["and then the bell tolls once more"] * 90)
WORDY = f"""{TALK}
title {LONG[:600]}
add {"W" * 120} pc init=40
effect WWW "{LONG[:110]}"
place WWW Wary
restate Wary course="{LONG}"
add Rat x150 init=2 hp=3
reveal Rat* hp
place Rat* Tempted
next init
announce {LONG}
"""
TABLES = {
    "thirty": THIRTY,
    "engaged": ENGAGED,
    "concluded": f"{ENGAGED}conclude",
    "talk": TALK,
    "ended": f"{TALK}pass Sora,Jarl,Vampire,Mirelle",
    "drama": DRAMA,
    "wordy": WORDY,
    "no order": "title The toll bridge\nadd Sora pc\nadd Mirelle pc",
    "few": FEW,
    "fight": FIGHT,
    "crowd": CROWD,
    "map": f"{FIGHT}{STATES}place Mirelle Curious",
    "everything": f"{CROWD}{STATES}place Her Listening\nplace 山田 Wary\nengage\nweigh Wary Listening -1",
}
