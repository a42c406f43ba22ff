"""However an evening goes, a player's number is used by the roll that it answers, or by none."""

import re
from collections import Counter
from random import Random

import pytest

from tests.web.phones import FIGHT, Seated

PLAYERS = ("jarl", "sora")
SKILLS = ("Perception", "DX", "Dodge")


class Evening:
    """Plays at random, and checks each step against its own record of what was sent for what."""

    def __init__(self, seed):
        self.random = Random(seed)
        self.gm = Seated(FIGHT, "set Jarl,Sora hp=900")
        self.gm.draw = lambda: None
        self.sent = {}
        """By tap: who sent it, the number, the skill if it was for one, and the step of the blow if any."""
        self.blows = {}
        """By question: the step that raised the blow which it was asked about."""
        self.used = Counter()

    def name(self, who):
        return self.gm.session.cast[who].name

    def open_a_check(self):
        who = self.random.choice([*map(self.name, PLAYERS), "party", "Orc"])
        self.gm.form("check", who=who, what=self.random.choice(SKILLS))

    def ask(self):
        self.open_a_check()
        self.gm.press("<ctrl+r>")

    def check(self):
        self.open_a_check()
        self.finish()

    def accept(self):
        self.gm.press("@")
        if self.gm.desk.dialog and self.gm.desk.dialog.is_complete:
            self.finish()

    def strike(self):
        who = self.random.choice(PLAYERS)
        self.gm.desk.run(f"check Orc Club roll=9 target={self.name(who)}")
        known = set(self.gm.desk.inbox.slips)
        blow = list(self.gm.session.waiting.values())[-1]
        self.gm.press("$<ctrl+r>")
        for slip in set(self.gm.desk.inbox.slips) - known:
            self.blows[slip.who, str(slip.serial)] = blow.step

    def play_on(self):
        who = self.random.choice(PLAYERS)
        rename = f"rename {self.name(who)} {who}{self.random.randrange(99)}"
        self.gm.desk.run(self.random.choice(["next", "next", "undo", rename, f"waive {self.name(who)} hit"]))

    def send(self):
        who = self.random.choice(PLAYERS)
        phone = self.gm.phone(who)
        number = str(self.random.randint(3, 18))
        tap = f"t{len(self.sent)}"
        skill = blow = None
        if asked := phone.part["asked"]:
            which = self.random.randrange(len(asked))
            skill, blow = asked[which]["title"], self.blows.get((who, asked[which]["key"]))
            assert phone.answer(number, which=which, tap=tap)
        elif self.random.random() < 0.5:
            skill = self.random.choice(SKILLS)
            assert phone.offer(skill, number, tap=tap)
        else:
            assert phone.tell(about="bare", numbers=[number], tap=tap)
        self.sent[tap] = (who, number, skill, blow)

    def fates(self):
        return {line["tap"]: line["state"] for who in PLAYERS for line in self.gm.phone(who).part["lines"]}

    def finish(self):
        """Press Enter with no roll typed, so that any in the command is there for a player's sake."""
        before, session = self.fates(), self.gm.session
        self.gm.press("<enter>")
        if self.gm.session is session:
            return
        step = next(iter(self.gm.engine.history))
        used = [tap for tap, fate in self.fates().items() if fate == "used" and before.get(tap) != "used"]
        assert ("roll=" in step.command) == bool(used), step.command
        assert len({self.sent[tap][0] for tap in used}) == len(used)
        for tap in used:
            who, number, skill, blow = self.sent[tap]
            assert before[tap] == "waiting"
            assert re.search(rf"^{self.name(who)}\b.*{skill or ''}.*rolled {number},", step.text, re.M), (
                step.text
            )
            assert blow is None or blow in {link.step for link in step.links}
            self.used[tap] += 1


@pytest.mark.parametrize("seed", range(6))
def test_a_number_is_used_by_the_roll_that_it_answers_or_by_none(seed):
    evening = Evening(seed)
    evening.gm.command(*["announce Dawn"] * 20)  # So that no undo takes the cast away.
    moves = [evening.ask, evening.check, evening.accept, evening.strike, evening.play_on, *[evening.send] * 2]
    for _ in range(150):
        evening.random.choice(moves)()
        while evening.gm.desk.dialog:
            evening.gm.press("<escape>")
    assert len(evening.used) >= 8 and set(evening.used.values()) == {1}
