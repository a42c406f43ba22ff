"""Every command that declares a real roll can have it asked for."""

import pytest

from tests.commands.examples import ACTIONS
from tests.harness import Table
from tests.screen import example
from tracker.commands.parse import read, write
from tracker.commands.real_rolls import roll_params, rolls_taken
from tracker.commands.registry import find_spec, split_verb

VERBS = [verb for verb in ACTIONS if roll_params(find_spec(verb))]
WITH_NO_DICE = {"hurt", "amend", "relieve", "emotion", "feel", "trigger", "draw", "use", "push", "passion"}
"""In their examples, these take cards or a plain number, or have no hit or check to roll for."""


@pytest.mark.parametrize("verb", VERBS)
def test_its_dice_are_found_and_it_takes_what_they_roll(verb):
    *set_up, line = ACTIONS[verb]
    table = Table(*set_up, engine=example())
    spec = find_spec(verb)
    values = read(spec, split_verb(line)[1], table.session).for_form(spec)
    before = table.session
    rolls = rolls_taken(table.session, spec, values).rolls
    assert table.session is before and bool(rolls) == (verb not in WITH_NO_DICE)

    for argument in {roll.argument for roll in rolls}:
        totals = [dice.highest for roll in rolls if roll.argument == argument for dice in roll.dice]
        values[argument] = ",".join(map(str, totals))
    assert "Left over" not in table.do(write(spec, values)).text
