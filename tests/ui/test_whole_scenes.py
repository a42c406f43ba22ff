"""A scene of each game at 80×24, with no hot key. Each step must be among the nine."""

from tests.menu import Newcomer
from tests.screen import example


def test_a_gurps_fight():
    gm = Newcomer(engine=example("ambush"))
    gm.pick("Start a fight", "<enter>")
    gm.pick("First turn: Wren")
    gm.select("Bandit 1")
    gm.pick("Wren attacks Bandit 1 with Bow", "9<enter>")
    gm.pick("Defend: Wren's hit on Bandit 1", "15<enter>")
    gm.pick("Damage: Wren's hit on Bandit 1", "5<enter>")
    assert gm.get("b1 hp") < 11 / 2
    gm.pick("Type it: Bandit 1's knockdown", "8<enter>")

    gm.pick("Next turn: Jarl")
    gm.select("Corvin")
    gm.pick("Jarl attacks Corvin with Axe", "9<enter>")
    gm.pick("Defend: Jarl's hit on Corvin", "6<enter>")
    gm.pick("Next turn: Corvin")
    gm.select("Jarl")
    gm.pick("Corvin attacks Jarl", "9<enter>")
    gm.pick("Damage: Corvin's hit on Jarl", "5<enter>")
    assert gm.get("Jarl hp") < 13 and gm.get("Corvin hp") == 12
    gm.pick("Heal Jarl", "9<enter>")

    gm.pick("End the scene", "<enter>")
    assert gm.get("Jarl hp") == 13 and not gm.session.waiting and not gm.session.init.running


def test_a_gurps_engagement():
    gm = Newcomer(engine=example("tribunal"))
    gm.select("Margravine")
    gm.pick("Move other: Aldith draws Margravine", "5<tab>15<enter>")
    assert gm.get("Margravine state") == "Tolls halved"
    gm.pick("Next turn: Corin")
    gm.select("Treasurer")
    gm.pick("Corin rattles Treasurer", "5<tab>15<enter>")
    gm.pick("Next turn: Yevane")
    gm.pick("Yevane passes")
    while not gm.session.social.halted:
        gm.pick("Next turn")
    gm.pick("Conclude the engagement")
    assert not gm.session.engagement.active and gm.get("Margravine state") == "Tolls halved"
    gm.pick("End the scene", "<enter>")
    assert "scene 2" in gm.text


def test_an_unknown_armies_argument_that_comes_to_blows():
    gm = Newcomer(
        "games unknown-armies",
        "add Ada pc",
        "add Rusk",
        "set Ada,Rusk body=50 speed=50 mind=50 soul=60",
        "skill Ada,Rusk Charm 55%",
        "skill Rusk Struggle 50%",
        "arm Rusk Knife Struggle",
    )
    gm.pick("Start an argument", "45<enter>20<enter>")
    gm.pick("First turn: Ada")
    gm.select("Rusk")
    gm.pick("Ada makes a psych attack on Rusk", "32<enter>")
    gm.pick("Resist: Ada's hit on Rusk")
    assert gm.get("Rusk strain") == 5
    gm.pick("Next turn: Rusk")
    gm.select("Ada")
    gm.pick("Rusk makes a psych attack on Ada", "41<enter>")
    gm.pick("Yield")
    assert gm.get("Ada strain") == 0

    gm.pick("Start a fight", "10<enter>40<enter>")
    gm.pick("First turn (Initiative): Rusk")
    gm.pick("Rusk attacks Ada", "23<enter>")
    gm.pick("Deal it: Rusk's hit on Ada")
    assert gm.get("Ada hp") < 50
    gm.pick("End the scene", "<enter>")
    assert not gm.session.waiting and not gm.session.wit.running


def test_a_t13_scene():
    gm = Newcomer(engine=example("drowned-bell"))
    stress = gm.get("Isolde stress")
    gm.pick("Add Stress to Isolde", "2<enter>")
    assert gm.get("Isolde stress") == stress + 2
    gm.pick("Cancel Isolde's Stress")
    gm.pick("Isolde makes a check", "Rapier<tab>9<enter>")
    gm.pick("Isolde spends Stress", "2<enter>")
    gm.select("Brannock")
    gm.pick("Trigger a Handicap of Brannock's", "Short<enter>")
    assert any(handicap.triggers for handicap in gm.session.cast["brannock"].handicaps)
    gm.pick("Relieve Brannock's Stress", "2<enter>")
    assert gm.get("Brannock stress") == 6
    gm.pick("End the scene", "<enter>")
    assert "scene 3" in gm.text
