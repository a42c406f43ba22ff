"""Two players' phones in a real browser, through an evening with the real program."""

import pytest

from tests.ui.program import commands, sharing
from tests.web.browser import PHONE, pick
from tests.web.legibility import faults_of
from tests.web.phones import DEBATE, FIGHT
from tracker.storage.places import find_save

TABLE = f"""{FIGHT}
set Jarl type=mercari
die Jarl,Sora Awe 2d6
handicap Jarl Rude 5 facet=Awe type=social
"""
LONG_NAME = "Her Serene Highness Anastasia Wilhelmina"
LONG_SKILL = "Savoir-Faire (High Society)"
WORDY_TABLE = f"""{FIGHT}{DEBATE}
rename Orc "{LONG_NAME}"
skill Jarl "{LONG_SKILL}" 14
set Jarl speed=50 mind=50
"""
ASK = "\x12"
SMALL_PHONE = (360, 640)


class Player:
    def __init__(self, page, expect):
        self.page, self.expect = page, expect

    def is_asked(self, words):
        self.expect(self.page.locator("#pad-title")).to_have_text(words)
        self.expect(self.page.locator("#pad")).to_be_visible()

    def type(self, number):
        for key in str(number):
            self.page.click(f'#pad [data-key="{key}"]')

    def give(self, *numbers):
        for number in numbers:
            self.type(number)
            self.page.click("#pad-send")

    def choose(self, *labels):
        for label in labels:
            self.page.locator("#pad-options").get_by_text(label, exact=True).click()

    def tap(self, title):
        self.page.click("#tab-sheet")
        self.page.locator(f'#own [data-title="{title}"]').first.click()

    def sees(self, line):
        self.expect(self.page.locator("#latest-roll")).to_have_text(line)


class GameMaster:
    def __init__(self, terminal):
        self.terminal = terminal

    def type(self, *lines):
        for line in lines:
            self.terminal.send(f":{line}\r")
            self.terminal.wait_until(lambda line=line: self.last == line)

    @property
    def last(self):
        return commands(find_save("friday"))[-1]

    def accept(self, notice, command):
        """Two keys, once the notice shows."""
        self.terminal.wait_for(notice)
        self.terminal.send("@\r")
        self.terminal.wait_until(lambda: self.last.startswith(command))


@pytest.fixture
def sit(visit, expect):
    def sit(terminal, sizes):
        pages = [visit(terminal, size) for size in sizes.values()]
        for name, page in zip(sizes, pages, strict=True):
            pick(page, name)
            terminal.wait_for(f"Asking for a seat:  {name}")
            terminal.send(f":seat {name}\r")
            expect(page.locator("#own")).to_be_visible()
        return [Player(page, expect) for page in pages]

    return sit


def an_exchange(gm, jarl):
    jarl.tap("Axe")
    jarl.choose("Orc")
    jarl.give(19)
    jarl.expect(jarl.page.locator("#pad-hint")).to_have_text("3d6 cannot roll 19. It runs from 3 to 18.")
    jarl.type(9)
    jarl.page.dblclick("#pad-send")
    jarl.sees("WaitingAxe 9")
    jarl.expect(jarl.page.locator("#earlier-rolls li")).to_have_count(0)
    jarl.expect(jarl.page.locator("#pad")).to_be_hidden()
    gm.accept("Jarl Axe 9", "check Jarl Axe roll=9 target=Orc")
    gm.type("check Orc Dodge roll=15")
    gm.terminal.send(ASK)
    jarl.is_asked("Damage: 2d6+1")
    jarl.give(4)
    gm.accept("Jarl Damage 4", "hurt Orc")
    jarl.sees("UsedDamage 4")

    gm.type("next", "check Orc Club roll=9 target=Jarl")
    gm.terminal.send(ASK)
    jarl.is_asked("Dodge: 3d6")
    gm.type("rename Jarl Earl")
    jarl.give(7)
    gm.accept("Earl Dodge 7", "check Earl Dodge roll=7")


def a_party_check(gm, earl, sora):
    gm.terminal.send(f"%per{ASK}")
    for player, roll in ((sora, 15), (earl, 6)):
        player.is_asked("Perception: 3d6")
        player.give(roll)
    gm.accept("Earl 6, Sora 15", "check party per roll=6,15")
    sora.sees("UsedPerception 15")


def a_t13_scene(gm, earl, sora):
    gm.type("trigger Earl Rude", "stress Sora 2")
    earl.tap("Awe")
    earl.is_asked("Awe: 2d6, twice")
    earl.give(11, 5)
    gm.accept("Earl Awe 11,5", "check Earl Awe roll=11,5")
    sora.tap("Awe")
    sora.give(8)
    gm.terminal.wait_for("Sora Awe 8")
    gm.terminal.send("@\x18")
    sora.sees("Not usedAwe 8")


def a_round_of_an_engagement(gm, earl, sora):
    gm.type("end init", *DEBATE.replace("Jarl", "Earl").splitlines())
    earl.page.click("#make-move")
    earl.choose("Move other", "Orc", "Diplomacy")
    earl.give(6)
    gm.accept("Earl Diplomacy 6", "pull Earl Orc Diplomacy Will roll=6")
    earl.sees("UsedMove other, Diplomacy 6")
    gm.type("next")
    sora.page.click("#tab-table")
    sora.page.locator('[data-state="Curious"]:visible').click(position={"x": 12, "y": 12})
    sora.choose("Move self", "Diplomacy")
    sora.give(8)
    gm.accept("Sora Diplomacy 8", "move Sora Curious Diplomacy roll=8")
    gm.type("next", "rattle Orc Sora Diplomacy Will roll=12 vs=10 engage", "next")


def test_two_phones_play_an_evening_through_a_rename_and_a_restart(sit, expect):
    with sharing(TABLE) as terminal:
        jarl, sora = sit(terminal, {"Jarl": PHONE, "Sora": SMALL_PHONE})
        gm = GameMaster(terminal)
        an_exchange(gm, jarl)
        a_party_check(gm, jarl, sora)
        sora.page.click("#send-number")
        sora.give("-3")
        sora.sees("WaitingRoll −3")
    expect(sora.page.locator("#lost")).to_be_visible()
    with sharing() as terminal:
        terminal.wait_for("shared with 2")
        sora.sees("Not usedRoll −3")
        gm = GameMaster(terminal)
        a_t13_scene(gm, jarl, sora)
        a_round_of_an_engagement(gm, jarl, sora)


def faces_of_the_pad(terminal, player):
    """Goes through all that the pad and the bar can show, and yields a name and a selector for each."""
    page = player.page
    terminal.send(f"%per{ASK}")
    player.is_asked("Perception: 3d6")
    player.give(2)
    yield "refused", "#pad"
    page.click("#pad-close")
    page.click("#send-number")
    page.click("#pad-chips >> text=Initiative")
    player.is_asked("Initiative: d100")
    yield "initiative", "#pad"
    page.click("#pad-chips >> text=a final score")
    player.give("-4.25")
    player.sees("WaitingInitiative −4.25")
    page.click("#make-move")
    for choice in ("Composure attack", LONG_NAME, LONG_SKILL):
        player.expect(page.locator("#pad-options")).to_contain_text(choice)
        yield choice[:4], "#pad"
        player.choose(choice)
    player.type(12)
    yield "move", "#pad"
    page.click("#pad-send")
    player.sees(f"WaitingComposure attack, {LONG_SKILL} 12")
    page.click("#latest-roll")
    yield "lines", "#dock"


@pytest.mark.parametrize("size", [PHONE, SMALL_PHONE, (844, 390)])
def test_nothing_on_the_pad_is_cut_and_its_keys_are_in_reach(sit, expect, size):
    with sharing(WORDY_TABLE) as terminal:
        (jarl,) = sit(terminal, {"Jarl": size})
        for name, part in faces_of_the_pad(terminal, jarl):
            assert faults_of(jarl.page, part) == [], name
            for key in jarl.page.locator("#pad-keys button:visible, #pad-close:visible").all():
                expect(key).to_be_in_viewport(ratio=0.99)
                assert key.bounding_box()["height"] >= 44
