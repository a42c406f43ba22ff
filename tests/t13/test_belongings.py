"""Owners, wounds and the Significator."""

from tests.harness import Table


def test_a_descendant_follows_its_owner_through_a_rename():
    table = Table("add Kevin", "add Blade owner=Kev", "rename Kevin Kay")
    assert (table.get("Blade owner"), table.get("Blade descendant")) == ("Kay", True)
    assert "Nobody" in table.refused("set Blade owner=Nobody")


def test_wounds_drawn_for_the_bearer_stay_until_cleared():
    table = Table("add Kev type=grunt", "add Lia", "handicap Kev Dread 5 facet=Awe type=psychological")
    table.do("trigger Kev Dread cards=5", "end scene", "trigger Kev Dread cards=2 targets=Lia", "end scene")
    table.do("trigger Kev Dread cards=8 targets=Kev,Lia")
    assert table.get("Kev wounds") == ["Flesh", "Maiming"]
    table.do("clear Kev Flesh")
    assert table.get("Kev wounds") == ["Maiming"]


def test_a_wound_does_not_take_over_an_abbreviation():
    table = Table("add Kev type=grunt", "handicap Kev Dread 5 facet=Awe type=psychological")
    table.do("trigger Kev Dread cards=2", "clear Kev D")
    assert (table.get("Kev wounds"), table.get("Kev handicap.Dread.triggered")) == (["Distract"], False)


def test_a_card_with_none_named_is_the_scenes_significator():
    table = Table("add Kev", "die Kev Awe 3d6", "stress Kev 9", "significator 7", "card Kev")
    assert table.get("Kev stress") == 2
    table.do("end scene")
    assert "significator CARD" in table.refused("card Kev")
