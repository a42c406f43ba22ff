"""The hit that waits for a defence or for its damage."""

import pytest

from tests.harness import Table

FIGHT = (
    *(f"add {name} hp=20 ht=12 dx=12 parry=10 block=10" for name in ("Orc", "Jarl", "Sora")),
    "weapon Orc Axe 13 2d+1 cut",
)


@pytest.mark.parametrize("damage", ["3 cut", "3", "1d"])
@pytest.mark.parametrize("aim", ["target=Jarl", ""])
def test_damage_with_or_without_a_type_settles_the_hit(aim, damage):
    table = Table(*FIGHT, f"check Orc Axe {aim} roll=10")
    assert table.session.fight.strike
    table.do(f"hurt Jarl {damage}")
    assert table.session.fight.strike is None


def test_damage_to_someone_else_leaves_the_hit_waiting():
    table = Table(*FIGHT, "check Orc Axe target=Jarl roll=10", "hurt Sora 3", "hurt Orc 3")
    assert table.session.fight.strike.target == "jarl"


def test_the_attackers_own_loss_of_health_is_not_the_hits_damage():
    table = Table(*FIGHT, "check Orc Axe roll=10", "hurt Orc 1")
    assert table.session.fight.strike
