"""Two sessions that differ only in secrets, or in another PC's sheet, send a seat the same bytes."""

import random
from types import SimpleNamespace

import pytest

from tests.harness import Table
from tracker.core.errors import Refusal
from tracker.map_layout.planner import Planner
from tracker.public.own import own_sheet
from tracker.public.view import public_view
from tracker.ui.apps.seating import Seating
from tracker.ui.dialogs.inbox import Inbox
from tracker.ui.rolls.phones import Phones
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
"""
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
    "chi": lambda rng: f"set Ada chi={rng.randint(0, 9)}",
}
"""Fields that the GM may hide, and a way to change each."""


class Watched(Table):
    """A table at which Ada is seated, and all that her page is sent."""

    def __init__(self, *lines):
        super().__init__(*lines)
        self.seating = Seating(lambda: None)
        self.seating.open(None, "token", self.session, self.engine.history)
        secret = self.seating.ask("Ada", "127.0.0.1")
        self.seating.chairs.let_in(self.seating.chairs.requests[0])
        self.own = OwnPages(self.seating, Phones(Inbox(), lambda: self.session).parts)
        self.sent, self.view = [], b""
        self.page = SimpleNamespace(
            secret=secret, own_sent={}, send=lambda kind, text: self.sent.append(text)
        )

    def play(self, lines):
        """What the page is sent for those commands."""
        self.sent = []
        try:
            self.do(lines)
        except Refusal:
            assert lines.startswith(("clear", "add")), lines
        self.seating.follow(self.session, self.engine.history)
        self.own.publish([self.page])
        assert self.seating.sheet("ada") == own_sheet(self.session, "ada")
        view = render_view(public_view(self.session, self.engine.history), Planner())
        if view != self.view:
            self.sent.append(view)
        self.view = view
        return self.sent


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
            f"add Spy{amount} hidden soul=50",
        ]
    )


@pytest.mark.parametrize("seed", range(8))
def test_secrets_and_other_sheets_change_no_byte_that_a_seat_is_sent(seed):
    rng = random.Random(seed)
    hidden = rng.sample(sorted(HIDDEN), 3)
    opening = [OPENING, f"hide Ada {' '.join(hidden)}"]
    if seed % 2:
        opening.append("set Ada body=60 mind=50 soul=50")
        hidden.append("hp")
    plain, secretive = Watched(*opening), Watched(*opening)
    assert plain.play("") == secretive.play("")
    sheets = 0
    for _ in range(40):
        line = secret_command(rng, hidden)
        assert secretive.play(line) == [], line
        line = open_command(rng, hidden)
        assert plain.play(line) == secretive.play(line), line
        sheets += any('"sheet"' in str(message) for message in plain.sent)
    assert sheets > 10


def test_a_sheet_is_made_again_only_when_its_character_has_changed():
    table = Watched(OPENING)
    sheet = table.seating.sheet("ada")
    table.play("hurt Bo 3\nnext\nannounce Dawn")
    assert table.seating.sheet("ada") is sheet
    table.play("hurt Ada 3")
    assert table.seating.sheet("ada") != sheet
