"""Two sessions that differ only in secrets, or in another PC's sheet, send a seat the same bytes.

That goes for its sheet, the public view, and all that is said of rolls that are asked for or offered.
"""

import json
import random
import re
from types import SimpleNamespace

import pytest

from tests.web.phones import Seated
from tracker.map_layout.planner import Planner
from tracker.public.own import own_sheet
from tracker.public.view import public_view
from tracker.ui.apps.seating import Seating
from tracker.web.own_pages import OwnPages
from tracker.web.render import render_view

OPENING = """
add Bo pc st=10 dx=10 iq=10 ht=10 hp=900 init=5
add Orc hp=900 init=9
add Ada pc st=11 dx=12 iq=13 ht=12 hp=900 parry=9 chi=2 init=14
skill Ada Stealth 13
weapon Ada Axe 14 "1d+2 cut"
die Ada Awe 9d20
die Bo Awe 9d20
handicap Ada Spiders 13 facet=Awe type=psychological
handicap Ada Rude 5 facet=Awe type=social
skill Ada,Bo Diplomacy 12
map Wary 2 Curious 2 Won
place Ada,Bo Won
place Orc Wary
"""
CHECKS = [
    {"who": "Ada", "what": "Stealth", "mod": "-3"},
    {"who": "party", "what": "HT"},
    {"who": "Ada", "what": "Awe"},
    {"who": "Ada", "what": "Diplomacy"},
]
HIDDEN = {
    "fp": lambda rng: f"set Ada fp={rng.randint(1, 12)}",
    "dx": lambda rng: f"set Ada dx={rng.randint(8, 20)}",
    "will": lambda rng: f"set Ada will={rng.randint(8, 20)}",
    "hp": lambda rng: f"set Ada hp={rng.randint(1, 900)} shock_penalty={rng.randint(0, 4)}",
    "skills": lambda rng: f"skill Ada Spying{rng.randint(1, 3)} {rng.randint(8, 20)}",
    "composure": lambda rng: f"set Ada composure=-{rng.randint(1, 3)}",
    "encumbrance": lambda rng: f"set Ada encumbrance={rng.randint(0, 4)}",
    "die.Awe.stress": lambda rng: f"set Ada die.Awe.stress={rng.randint(0, 180)}",
    "handicap.Spiders.boon": lambda rng: f"set Ada handicap.Spiders.boon={rng.randint(1, 40)}",
    "handicap.Rude.triggered": lambda rng: f"set Ada handicap.Rude.triggered={rng.choice(['yes', 'no'])}",
    "chi": lambda rng: f"set Ada chi={rng.randint(0, 9)}",
}
"""Fields that the GM may hide, and a way to change each."""


class Watched(Seated):
    """A table at which Ada is seated, and all that her page is sent."""

    def __init__(self, *lines):
        super().__init__(*lines)
        self.seating = Seating(lambda: None)
        self.seating.open(None, "token", self.session, self.engine.history)
        secret = self.seating.ask("Ada", "127.0.0.1")
        self.seating.chairs.let_in(self.seating.chairs.requests[0])
        self.own = OwnPages(self.seating, self.phones.parts)
        self.sent = []
        self.view = b""
        self.planner = Planner()
        self.page = SimpleNamespace(
            secret=secret, own_sent={}, send=lambda kind, text: self.sent.append(text)
        )

    def draw(self):
        """Nobody looks at the GM's screen."""

    def news(self):
        """What the page has been sent since it was last asked."""
        self.seating.follow(self.session, self.engine.history)
        self.own.publish([self.page])
        assert self.seating.sheet("ada") == own_sheet(self.session, "ada")
        view = render_view(public_view(self.session, self.engine.history), self.planner)
        if view != self.view:
            self.sent.append(view)
        self.view = view
        news = self.sent
        self.sent = []
        return news

    def play(self, lines):
        """What the page is sent for those commands."""
        for line in lines.splitlines():
            self.desk.run(line)
            assert self.desk.message.style != "bad" or line.startswith(("clear", "add")), line
            self.close_all()
        return self.news()

    def close_all(self):
        while self.desk.dialog:
            self.press("<escape>")

    def roll(self, seed, checks):
        """What the page is sent for one dealing over a roll. It acts only on what it has been sent."""
        rng = random.Random(seed)
        rng.choice([self.ask, self.ask, self.answer, self.answer, self.offer, self.move])(rng, checks)
        self.close_all()
        return self.news() + self.news()  # The second takes back what the pad was told.

    def tell(self, **message):
        self.sent.append(self.phone("ada").tell(tap=f"t{next(self.taps)}", **message))

    def part(self, kind):
        self.own.publish([self.page])
        return json.loads(self.page.own_sent[kind])["data"]

    def ask(self, rng, checks):
        self.form("check", **rng.choice(checks))
        self.press("<ctrl+r>")

    def answer(self, rng, checks):
        for asked in self.part("rolls")["asked"][:1]:
            self.tell(about="asked", key=asked["key"], title=asked["title"], numbers=thrown(rng, asked))
            self.press(rng.choice(["@<enter>", "@<ctrl+x>"]))

    def offer(self, rng, checks):
        key = rng.choice(re.findall(r'data-roll="(\w+)"', self.part("sheet")))
        self.tell(kind="pad", about="line", key=key)
        pad = self.part("pad")
        target = rng.choice(["", *pad["targets"]])
        self.tell(about="line", key=key, target=target, numbers=thrown(rng, pad))
        self.press("@<ctrl+x>")

    def move(self, rng, checks):
        self.tell(kind="pad", about="move")
        if pad := self.part("pad"):
            move = rng.choice(pad["moves"])
            target = rng.choice(pad["aims"][move["aim"]])
            skill, _ = rng.choice(pad["skills"])
            self.tell(about="move", key=move["key"], target=target, skill=skill, numbers=thrown(rng, pad))
            self.press("@<ctrl+x>")


def thrown(rng, roll):
    return [str(rng.randint(dice["lowest"], dice["highest"])) for dice in roll["dice"]]


def open_command(rng, hidden):
    amount = rng.randint(1, 9)
    return rng.choice(
        [
            *["next"] * 3,
            *[change(rng) for name, change in HIDDEN.items() if name not in hidden],
            f"effect Ada {rng.choice(['prone', 'blessed mod=1', 'dazed 2 of=Ada'])}",
            f"clear Ada {rng.choice(['prone', 'blessed'])}",
            f"set Ada iq={amount + 8} st={amount + 7} violence.hardened={amount}",
            f"set Ada handicap.Spiders.triggered={rng.choice(['yes', 'no'])}",
            f"set Ada alias=Stranger{amount}",
            "hide Ada\nreveal Ada",
            f"announce Bell {amount}",
            f"skill Ada Axe{amount} 12\nundo",
        ]
    )


def secret_command(rng, hidden):
    amount = rng.randint(1, 9)
    return rng.choice(
        [
            *[HIDDEN[name](rng) for name in hidden],
            f"effect Ada {rng.choice(['cursed', 'doomed'])} mod=-{amount} secret",
            "clear Ada cursed",
            f"note Ada suspects {amount}",
            f"stat Ada Doom {amount}/9",
            f"set Ada strain={amount}",
            f"check Ada IQ roll={amount + 5}",
            f"cue Ada Dark{amount} 1",
            f"suspense {amount % 5}",
            f"set Bo dx={amount + 5} body={amount * 10} die.Awe.stress={amount * 20}",
            f"skill Bo Lying{amount} 12",
            f"hurt {rng.choice(['Bo', 'Orc'])} {amount}",
            f"add Spy{amount} hidden soul=50\nplace Spy{amount} Curious",
            f"skill Orc Diplomacy {amount + 8}",
        ]
    )


@pytest.mark.parametrize("seed", range(6))
def test_secrets_and_other_sheets_change_no_byte_that_a_seat_is_sent(seed):
    rng = random.Random(seed)
    hidden = rng.sample(sorted(HIDDEN), 3)
    opening = [OPENING, f"hide Ada {' '.join(hidden)}"]
    if seed % 2:
        opening.append("set Ada body=60 mind=50 soul=50")
        hidden.append("hp")
    plain, secretive = Watched(*opening), Watched(*opening)
    assert plain.play("") == secretive.play("")
    sent = []
    for _ in range(20):
        line = secret_command(rng, hidden)
        assert secretive.play(line) == [], line
        line = open_command(rng, hidden)
        sent += (news := plain.play(line))
        assert news == secretive.play(line), line
        dealing = rng.random()
        sent += (news := plain.roll(dealing, CHECKS))
        assert news == secretive.roll(dealing, CHECKS)
    for kind in ("sheet", "rolls", "pad"):
        assert sum(f'"kind": "{kind}"' in str(message) for message in sent) > 2


@pytest.mark.parametrize("seed", range(2))
def test_no_secret_condition_changes_the_dice_that_a_rule_file_asks_for(seed):
    rng = random.Random(seed)
    opening = ("games 5e", "add Ada pc hp=20 init=9", "add Orc hp=9 ac=12 init=5", "hide Ada dex")
    plain, secretive = Watched(*opening), Watched(*opening)
    assert plain.play("") == secretive.play("effect Ada restrained secret")
    checks = [{"who": "Ada", "what": what, "vs": "12"} for what in ("dex_save", "ability", "wis_save")]
    for _ in range(20):
        who = rng.choice(["Ada", "Orc"])
        condition = rng.choice(["poisoned", "invisible", "frightened"])
        lines = [
            f"effect {who} {condition} secret",
            f"clear {who} {condition}",
            f"set Ada dex={rng.randint(3, 20)}",
        ]
        line = rng.choice(lines)
        assert secretive.play(line) == [], line
        dealing = rng.random()
        assert plain.roll(dealing, checks) == secretive.roll(dealing, checks)
    assert plain.phone("ada").lines


def test_a_sheet_is_made_again_only_when_its_character_has_changed():
    table = Watched(OPENING)
    sheet = table.seating.sheet("ada")
    table.play("hurt Bo 3\nnext\nannounce Dawn")
    assert table.seating.sheet("ada") is sheet
    table.play("hurt Ada 3")
    assert table.seating.sheet("ada") != sheet


ARMED = """
games 5e
add Ada pc hp=20 init=9
add Orc hp=9 ac=12 init=5
weapon Ada Axe +5 "1d8+3 slashing"
stat Ada Breath "DC 13 dex_save 2d6 fire, half, recharge 5; A gift of the lich."
"""


def test_a_rule_files_weapons_and_abilities_are_listed_and_a_weapon_can_be_rolled():
    table = Watched(ARMED)
    table.news()
    groups = {group.title: group.lines for group in table.seating.sheet("ada").groups}
    (axe,) = groups["Weapons"]
    (breath,) = groups["Abilities"]
    assert (axe.label, axe.value, axe.note) == ("Axe", "+5", "1d8+3 slashing")
    assert (breath.label, breath.note) == ("Breath", "DC 13 dex save 2d6 fire, half, recharge 5")

    table.tell(about="line", key=axe.roll.key, target="Orc", numbers=["7"])
    table.press("@<enter>")
    assert [hit.threatens("orc") for hit in table.session.waiting.values()] == [True]


@pytest.mark.parametrize(
    "line",
    [
        'stat Ada Breath "DC 13 dex_save 2d6 fire, half, recharge 5; It is killing her."',
        'effect Ada "Breath spent" secret',
        'stat Ada Grudge "+2; against the duke"',
        'stat Ada Lock "DC 15 tools"',
        'weapon Ada Fang +9 "2d6 piercing"',
        'weapon Orc Club +9 "2d6 bludgeoning"',
    ],
)
def test_a_list_of_weapons_and_abilities_gives_away_nothing_else(line):
    table = Watched(ARMED, 'weapon Ada Fang +1 "1d4 piercing"', "hide Ada stat.Fang")
    assert "Fang" not in str(table.news())
    assert table.play(line) == []
