"""Players see nothing of a fight's numbers, checks and dues, or of anyone hidden in its order."""

import random
from contextlib import suppress

import pytest

from tests.harness import Table
from tests.test_secrets import everything_public, let_the_hidden_act, order, seen
from tracker.core.errors import Refusal

OPENING = """
add Ada pc hp=900 ht=12 iq=10 init=15
add Bo pc hp=900 soul=900 init=9
add Kev pc init=6
add Wolf x2 hp=900 ht=10
die Kev Awe 9d20
skill Bo Notice 45%
weapon Ada,Wolf* Bite 12 1d cut
clock Alarm 99 open
"""


def public_command(rng):
    """Ada stays in, so that someone visible can act. `{pack}` is the wolves, with any who are hidden."""
    who, other = rng.choice(["Ada", "Bo", "Kev", "w1", "w2"]), rng.choice(["Bo", "Kev", "w1", "w2"])
    return rng.choice(
        [
            *["next"] * 8,
            f"init {{pack}} {rng.randint(1, 20)}.5 together",
            f"init {rng.choice(['Ada', 'Bo'])} {rng.randint(1, 20)} {rng.choice(['', 'also'])}",
            f"leave {who} init also",
            "wait",
            f"act {who}",
            f"out {other}",
            *[f"in {other}"] * 2,
            f"effect {who} dazed 2 of=Ada",
            f"effect {who} exposed 0 until=end",
            f"check Ada 12 roll={rng.randint(3, 18)} open",
            "tick Alarm",
            "rollcall Ada=15 Bo=9 Kev=6 w1=12.5 restart",
        ]
    )


def secret_command(rng):
    who, amount = rng.choice(["Ada", "Bo", "w1", "party"]), rng.randint(1, 9)
    return rng.choice(
        [
            *[f"init Spy {rng.randint(1, 30)}.25 {rng.choice(['', 'also'])}"] * 3,
            "leave Spy init also",
            f"{rng.choice(['out', 'in', 'in'])} {rng.choice(['Spy', 'Shade'])}",
            f"stat {who} Luck {amount}/9 refill={rng.choice(['turn', 'round'])}",
            f"adjust {who} Luck -{amount}",
            f"clock Doom{amount} 2\ntick Doom{amount} 2",
            f"check {who} {rng.choice(['per', 'Bite', 'Notice', 'dodge', 'poison'])}",
            "check Kev Awe",
            "check Spy 12 open",
            f"hurt {who} {amount} imp at=vitals",
            f"wound {who} {amount}2",
            f"set {who} temp_hp={amount} init_dice={amount}d6",
            f"effect {who} poison secret damage=1d4",
            f"waive {who} {rng.choice(['poison', 'knockdown'])}",
            f"refresh {who}",
            f"significator {amount + 1}",
            "columns hp,fp",
        ]
    )


def attempt(table, lines):
    with suppress(Refusal):
        table.do(lines)


def pass_unseen_turns(table):
    """A pack's turn is one of these only if nobody visible shares it."""
    turns = 0
    while (acting := table.session.init.sharing(table.session.init.holder)) and all(
        table.session.cast[seat.who].hidden for seat in acting
    ):
        table.do("next")
        turns += 1
    return turns


@pytest.mark.parametrize("seed", [*range(9), 28, 52, 54])
def test_a_fight_with_secrets_looks_like_one_without(seed):
    rng, hidden_turns = random.Random(seed), 0
    pack = rng.choice(["Shade,w1,w2", "w1,Shade,w2", "w1,w2,Shade"])
    plain = Table(OPENING, "init w1,w2 12.5 together", "next")
    secret = Table(OPENING, "add Spy hidden", "add Shade hidden", f"init {pack} 12.5 together", "next")
    for step in range(80):
        command = public_command(rng)
        attempt(secret, secret_command(rng))
        hidden_turns += pass_unseen_turns(secret)
        attempt(plain, command.format(pack="w1,w2"))
        attempt(secret, command.format(pack=pack))
        hidden_turns += pass_unseen_turns(secret)
        assert everything_public(plain) == everything_public(secret), (step, command)
    assert hidden_turns


def test_the_hidden_leader_of_a_pack_shows_as_the_rest_of_it():
    table = Table(
        "add Ada init=20", "add Shade hidden", "add Wolf", "init Shade,Wolf 9 together", "next", "next"
    )
    assert (table.get("init.turn"), order(table)) == ("Shade", (1, ["+Ada", ">Wolf"]))


def test_both_turns_of_someone_hidden_pass_unseen():
    table = Table("add Ada init=20", "add Spy hidden init=9", "init Spy 5 also", "next", "next")
    assert order(table) == (1, [">+Ada"]) and let_the_hidden_act(table) == 2


def test_what_someone_waits_for_is_secret():
    table = Table("add Ada init=20", "add Bo init=9", "add Spy hidden init=5", "next")
    table.do("wait after=Spy when=treachery", "next", "next")
    assert "Ada waits." in seen(table).log
    assert not {"Spy", "treachery"} & set(repr(everything_public(table)).replace("'", " ").split())


def test_an_open_check_gives_the_outcome_and_no_numbers():
    table = Table("add Ada iq=13", "check Ada iq roll=9 mod=-2 open", "check Ada +14 roll=15 open")
    assert seen(table).log == ("Ada, IQ: success.", "Ada: failure.")


@pytest.mark.parametrize("rounds", ["", "1"])
def test_an_open_roll_does_not_name_a_secret_effect_even_once_it_has_ended(rounds):
    table = Table("add Ada hp=9 init=1", f"effect Ada poison {rounds} secret damage=2", "next")
    table.do("check Ada poison open")
    assert seen(table).log == ("A fight begins: Ada.", "Ada: 2 damage.")
