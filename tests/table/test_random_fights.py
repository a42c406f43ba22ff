"""Whatever is typed in a fight gives a result or a refusal, and one undo takes it back."""

import random

import pytest

from tests.harness import Table
from tests.waiting.support import first_answer
from tracker.core.errors import Refusal
from tracker.public.view import public_view

OPENING = """
add Ada pc hp=12 ht=11 dx=12 iq=11 dr=2 parry=9 init=12
add Bo pc body=50 mind=50 soul=60 speed=50 obsession_skill=Notice init=9
add Kev pc type=mercari init=1d6
add Orc x3 hp=10 ht=10 dx=10 init=8 together
add Spy hidden
weapon Ada,Orc* Axe 13 2d+1 cut
set Ada spells="Bolt=15; Light=9" spell_notes="Light=cost 2, 1 sec"
weapon Ada Bolt 12 "1d-1 burn/point" ranged
weapon Ada,Orc* Gun 14 2d pi acc=2 rof=6 rcl=2 shots=9 bulk=-3 half=20
weapon Ada Foil 15 1d imp parry=11F
skill Bo Notice 45% stat=mind
die Kev Awe 2d6
handicap Kev Rude 12 facet=Awe type=social
stat Ada,Kev Luck 3/3 refill=turn
clock Alarm 4
next
"""


def command(rng):
    def any_of(words):
        return rng.choice(words.split("|"))

    one, other = any_of("Ada|Bo|Kev|o1|o2|o3|Spy|."), any_of("Ada|Bo|Kev|o1|o2|Spy")
    who = rng.choice([one, one, f"{one},{other}", any_of("party|npcs|fallen|*|Orc*")])
    amount, name = any_of("0|1|7|40|-3|2d6|1d-4|6dx2|3d6!|x|999999"), any_of("Luck|AC|hp|fp|dr.arm|Hit")
    kind = any_of("|cut|cr|(2) imp|(0.5) pi+|fat|(inf) burn")
    what = any_of(
        "Axe|Axe|dodge|parry|per|fright|Notice|Awe|Hit|12|55%|fire|knockdown|death|stun|consciousness"
    )
    roll = any_of("||||roll=3|roll=11|roll=18|roll=9,4|roll=>2|roll=<5|roll=00|roll=1,2,3,4")
    at = any_of("|||at=skull|at=arm|at=random|at=11|at=wing")
    harm, manner = any_of("|damage=1d6|damage=2 cut"), any_of("|together|also|also together")
    cost = any_of("|cost=0|cost=3|cost=40|cost=999999")
    aftermath = [
        f"{any_of('|odds ')}cast {any_of(f'Ada|Ada|{one}')} {any_of('Bolt|Light|x')} {cost} {roll}",
        f"check Ada Bolt target={other} {roll}",
        f"{any_of('|odds ')}treat {one} {other} {any_of(f'|1d-3|{amount}')} {roll} {any_of('|amount=1')}",
        f"rest {any_of('1|3|30min|999999|0|x')} {any_of(f'||only={who}')}",
        f"check {who} {any_of('recovery|recovery|Climbing')} {roll}",
        f"skill {one} Climbing {any_of('DX-5|12|off')}",
    ]
    fighter = any_of(f"Ada|Ada|o1|o2|{one}")
    manoeuvre = any_of("attack|determined|strong|double|move-attack|defense|aim|aim|evaluate|ready|x")
    terms = any_of(f"|range=30|range=0 fire=5|fire=99|deceptive=2|maneuver={manoeuvre}|retreat")
    turn = [
        f"maneuver {who} {manoeuvre} {any_of(f'|target={other}|raise=block')}",
        f"{any_of('|odds ')}feint {fighter} {other} {any_of('Axe|Foil|Gun')} {roll} {any_of('|vs=12|vs=<3')}",
        f"check {fighter} {any_of('Gun|Gun|Axe')} target={other} {terms} {any_of('|roll=7|force')}",
        f"check {fighter} {any_of('dodge|parry|block')} {any_of('|retreat|with=Axe|retreat force')}",
        f"reload {fighter} {any_of('Gun|Axe')}",
        f"effect {who} " + any_of('kneeling|prone|Aim|all-out|"mentally stunned"'),
    ]
    return rng.choice(
        [
            *turn,
            *[f"next {any_of(f'||||to={other}|wit')}"] * 5,
            *[f"{any_of('||odds ')}check {who} {what} {roll} {at} {any_of(f'||open|mod=-9|target={other}')}"]
            * 6,
            *[f"hurt {who} {amount} {kind} {at} {any_of(f'|||dr=3|half={other}')}"] * 3,
            f"stat {who} {name} {any_of('3|2/3|0/0|1d20+5|tall')} {any_of('||refill=round')}",
            f"adjust {who} {name} {amount}",
            f"{any_of('unstat|get|columns')} {who} {name}",
            f"set {who} {any_of('temp_hp=3|tolerance=diffuse|ht=|max_hp=0|max_hp=9|hp=|fp=-2')}",
            f"{any_of('clock|tick|unclock')} Alarm {any_of('|3|-1|5 open')}",
            *[f"{any_of('refresh|in|in|out|hide|reveal')} {who}"] * 3,
            f"{any_of('remove|bench')} {other}",
            f"{any_of(f'add {other} init=5|bench {other} off|out {other} dead|add Orc x1 alike init=3')}",
            *[f"{any_of('init|init|wit')} {who} {any_of('|7|1d20+2')} {manner}"] * 2,
            f"rollcall {other}=4 {any_of('|restart')}",
            f"wait {one} {any_of(f'|after={other}|when=ready')}",
            f"act {one} {any_of('||force')}",
            f"leave {who} init {any_of('|also')}",
            f"effect {who} {any_of('fire|stunned')} {any_of('|2|0 until=end')} {harm}",
            f"{any_of('waive|clear')} {who} {any_of('fire|stun|knockdown|crippled')}",
            f"rule {any_of('hp_floor|low_first|reroll_each_round')} {any_of('true|false')}",
            f"weapon {who} Axe {any_of('off|12|9 special|14 1d(2) pi ranged')}",
            f"wound {who} {any_of('01|22|47|00')} {any_of('|bonus=6|gun=40|half')}",
            *rng.sample(aftermath, 2),
            f"push Bo {any_of('flip|negate|reroll')} rework",
            any_of("trigger Kev Rude|significator draw|card Kev|set Spy owner=Kev|end init|end scene"),
        ]
    )


def state(session):
    return session.model_dump(exclude={"revision"})


@pytest.mark.parametrize("seed", range(12))
def test_random_play(seed):
    rng, table, done, offer = random.Random(seed), Table(OPENING, seed=seed), 0, None
    for _ in range(200):
        is_offered = offer and not offer.endswith(" ") and rng.random() < 0.6
        line, before = offer if is_offered else command(rng), table.session
        try:
            reply = table.do(line)
        except Refusal as refusal:
            assert str(refusal) and table.session is before, line
            offer = None
            continue
        done, after = done + 1, table.session
        offer = reply.offer.command if reply.offer else first_answer(table)
        assert reply.text and "None" not in reply.text, line
        public_view(after, table.engine.history)
        if state(after) != state(before):
            table.do("undo")
            assert state(table.session) == state(before), line
            table.do("redo")
            assert state(table.session) == state(after), line
    assert done > 50
