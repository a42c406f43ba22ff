"""What Space offers as a GURPS negotiation is set up, and once it has come to blows."""

from tests.gurps.fighters import FIGHTERS, ORC_HITS, fight
from tests.menu import Newcomer, nine


def test_an_empty_map_is_started_through_space():
    screen = Newcomer("games gurps", "add Ada pc")
    screen.press("2")
    screen.pick("Start a map from a template", "<tab>neg<enter>")
    assert "Compromise" in screen.get("states")


def test_an_engagement_that_has_come_to_blows_is_concluded_through_space():
    screen = Newcomer(FIGHTERS, "map No 2 Yes", "place Ada,Orc No", "engage")
    screen.press("1")
    screen.select("Orc")
    screen.pick("Conclude the engagement")
    assert not screen.desk.session.engagement.active


def test_the_hits_of_a_burst_take_one_row():
    screen = Newcomer(FIGHTERS, "check Ada Rifle target=Orc fire=3 roll=7")
    assert len(screen.get("waiting")) == 3
    screen.press(" ")
    assert [row for row in nine(screen).values() if "Defend" in row] == ["Defend: Ada's hit on Orc V"]


def test_a_waived_hit_is_not_said_to_be_its_victims():
    assert fight(ORC_HITS).do("waive Ada hit").text == "Waived the hit on Ada."
