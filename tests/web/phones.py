"""The GM's screen with seated players, whose phones are driven with no server between."""

from itertools import count

from tests.screen import SMALL, Screen
from tracker.public.own import own_sheet
from tracker.ui.forms.form import Form
from tracker.ui.rolls.phones import Phones

FIGHT = """
add Jarl pc hp=14 st=12 dx=12 iq=10 ht=11 per=11 will=10 dodge=9 parry=10 init=12
add Sora pc hp=10 st=10 dx=13 iq=12 ht=10 per=13 will=12 dodge=10 init=8
add Orc hp=40 st=12 dx=11 iq=8 ht=12 per=10 will=10 dodge=8 init=10
weapon Jarl Axe 13 "2d+1 cut"
weapon Orc Club 12 "1d+1 cr"
skill Jarl,Sora,Orc Diplomacy 12
next
"""
DEBATE = "map Wary 2 Curious 2 Won\nplace Jarl,Sora Won\nplace Orc Wary\nengage"
T13 = """
add Kev pc type=mercari
add Lia pc
die Kev,Lia Awe 2d6
stat Kev Luck 4dF
reveal Kev stat.Luck
handicap Kev Rude 5 facet=Awe type=social
"""
ARMIES = """
add Ada pc body=50 speed=45 mind=55 soul=60
add Vane body=50 speed=40 mind=40 soul=50
"""


class Phone:
    def __init__(self, gm, who):
        self.gm, self.who = gm, who

    def tell(self, **message):
        message = {"kind": "roll", "tap": str(next(self.gm.taps)), **message}
        is_taken = self.gm.phones.hear(self.who, message)
        for dialog in self.gm.desk.dialogs:
            if isinstance(dialog, Form):
                dialog.take_sent()
        self.gm.draw()
        return is_taken

    @property
    def part(self):
        return self.gm.phones.parts(self.who)["rolls"]

    @property
    def asked(self):
        return [(asked["title"], *(dice["words"] for dice in asked["dice"])) for asked in self.part["asked"]]

    @property
    def lines(self):
        return [
            f"{line['title']} {','.join(line['numbers'])}: {line['state']}" for line in self.part["lines"]
        ]

    def answer(self, *numbers, which=0, **more):
        asked = self.part["asked"][which]
        numbers = list(map(str, numbers))
        return self.tell(about="asked", key=asked["key"], title=asked["title"], numbers=numbers, **more)

    def bare(self, number):
        return self.tell(about="bare", numbers=[str(number)])

    def key_of(self, title):
        lines = [line for group in own_sheet(self.gm.session, self.who).groups for line in group.lines]
        return next(line.roll.key for line in lines if line.roll and line.roll.title == title)

    def offer(self, title, *numbers, **more):
        return self.tell(about="line", key=self.key_of(title), numbers=list(map(str, numbers)), **more)

    def pad(self, **message):
        self.tell(kind="pad", **message)
        return self.gm.phones.parts(self.who)["pad"]


class Seated(Screen):
    """Every PC has a seat, but for those in `without`."""

    def __init__(self, *lines, without=(), size=SMALL):
        super().__init__(*lines, size=size)
        self.taps = count()
        self.phones = Phones(self.desk.inbox, lambda: self.session.table)
        seated = [who.id for who in self.session.cast.values() if who.pc and who.id not in without]
        self.desk.inbox.seated = lambda: seated

    def phone(self, who):
        return Phone(self, who)

    def command(self, *lines):
        for line in lines:
            self.desk.run(line)
            assert self.desk.message.style != "bad", self.desk.message.text
        self.draw()

    def form(self, verb, **values):
        self.desk.begin(verb, **values)
        self.draw()

    @property
    def last(self):
        return next(iter(self.engine.history)).command
