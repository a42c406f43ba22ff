"""One character's action, from paying for it to doing what its outcome says."""

from collections.abc import Mapping
from typing import Any

from tracker.core.coerce import from_text, whole_number
from tracker.core.commands.events import Checked
from tracker.core.dice.dice import Dice
from tracker.core.dice.odds import Odds
from tracker.core.errors import Refusal, about
from tracker.core.manifest.hooks import CheckTerms
from tracker.core.sheet.dues import due_called
from tracker.core.sheet.waiting import add_blow
from tracker.core.stored.character import Character
from tracker.core.words import number
from tracker.games.rule_files import costs, damage
from tracker.games.rule_files.book import Book, RuleDraft, key_of, label_of
from tracker.games.rule_files.deeds import DAMAGE_OPTION, FACES_OPTION, deeds_of
from tracker.games.rule_files.format.model import ActionOutcome, DeclaredAction
from tracker.games.rule_files.happenings import carry_out
from tracker.games.rule_files.in_force import bearing_on
from tracker.games.rule_files.moves import Move
from tracker.games.rule_files.numbers import SheetNumbers, Situation
from tracker.games.rule_files.stakes import Stakes
from tracker.games.rule_files.step import notes_of
from tracker.games.rule_files.throws import Throw, from_faces, from_total, one_by_one

DONE = "done"


def _asked(action: DeclaredAction, typed: Mapping[str, str], numbers: SheetNumbers) -> dict[str, int]:
    values = {}
    for name, default in action.ask.items():
        with about(name):
            if not typed.get(name):
                values[name] = int(default)
            elif isinstance(default, bool):
                values[name] = int(from_text(bool, typed[name]))
            else:
                values[name] = _number_or_stat(typed[name], numbers)
    return values


def _number_or_stat(text: str, numbers: SheetNumbers) -> int:
    """A number as typed, or by its name on their sheet."""
    if key_of(text) in numbers.book.stats:
        return numbers(key_of(text))
    stat = numbers.who.stat(text) if numbers.who else None
    return whole_number(str(stat.now) if stat else text)


def _changes_by_amount(action: DeclaredAction) -> bool:
    """Whether it moves a number by `amount`, which would be 0 if it were forgotten."""
    for outcome in action.outcomes:
        changes = [*outcome.happenings.set.values(), *outcome.happenings.add.values()]
        if any("amount" in change.names for change in changes):
            return True
    return False


class Performance:
    """One character's action: paid for and ready, and then rolled."""

    def __init__(self, book: Book, draft: RuleDraft, who: Character, name: str, terms: CheckTerms) -> None:
        self._book = book
        self._draft = draft
        self._who = who
        self._name = name
        self._terms = terms
        self._deed = deeds_of(book, who)[name]
        self._action = self._deed.action
        if self._action.target and terms.target is None:
            raise Refusal(f"{self._deed.title} needs a target. Give one with target=WHO.", "target")

        self._given = self._given_at_first()
        if text := terms.asked.get(DAMAGE_OPTION):
            with about(DAMAGE_OPTION):
                damage.dice_of(book, text)  # Bad dice are refused now, so that the odds refuse them too.
        self._has_only_the_total = False
        """A real total was given with an unknown bonus in it, so what the dice showed is a guess."""
        self._paid = self._pay()
        self._bearing = bearing_on(book, draft, who, terms.target, self._action, self._given)
        self._stakes = Stakes(self._action, self._bearing, terms.mod, self._vs())

    def _given_at_first(self) -> dict[str, int]:
        """What its formulas read that is on no sheet. `amount` is 0 until the damage is rolled."""
        given = {"mod": self._terms.mod}
        if "amount" in self._action.names:
            given["amount"] = 0
        if self._action.name == self._book.damage.attack:
            weapon = self._deed.weapon or Move()
            given["weapon"] = weapon.level or 0
        numbers = SheetNumbers(self._book, self._draft.session, self._who)
        return given | _asked(self._action, self._terms.asked, numbers)

    def _pay(self) -> list[str]:
        """Refuse what they may not do, and pay for the rest. Returns the words for each cost."""
        book = self._book
        draft = self._draft
        who = self._who
        action = self._action
        target = self._terms.target
        theirs = SheetNumbers(book, draft.session, target) if target else None
        read = Situation(SheetNumbers(book, draft.session, who), self._given, theirs)
        if action.when and not read.value(action.when):
            costs.forbid_as_not_open(draft, who, action, self._deed.title)

        prices = {name: read.value(formula) for name, formula in action.cost.items()}
        paid = [costs.pay(draft, book, who, name, price) for name, price in prices.items()]
        if self._deed.weapon:
            paid += costs.spend(draft, book, who, self._name, self._deed.weapon)
        return [words for words in paid if words]

    def _vs(self) -> int | None:
        """The number to reach: as typed, or as it fell due, or the action's own."""
        if self._terms.vs is not None:
            return self._terms.vs
        due = due_called(self._draft.session, self._who.id, self._name)
        if due and "vs" in due.numbers:
            return due.numbers["vs"]
        if self._deed.vs is not None:
            return self._deed.vs
        if self._action.vs:
            return self._bearing.read.value(self._action.vs)
        if "vs" in self._action.names:
            raise Refusal(f"{self._deed.title} needs a number to reach. Give it with vs=.", "vs")
        return None

    @property
    def _label(self) -> str:
        target = self._terms.target
        return f"{self._who.name}: {self._deed.title}" + (f" on {target.name}" if target else "")

    def odds(self) -> Odds:
        """Its chances."""
        return self._stakes.odds(self._label)

    @property
    def _each_die(self) -> list[Dice]:
        """Every die that is thrown, if the outcome goes by their faces."""
        return one_by_one(self._stakes.dice) * self._stakes.times if self._action.counts else []

    @property
    def rolls(self) -> int:
        """How many real rolls it can take: each face if those count, or else each throw's total."""
        return len(self._each_die) or self._stakes.times

    def _throws(self, typed: list[str]) -> list[Throw]:
        """Each throw of the dice: by its real faces, or by its real total, or else rolled here."""
        stakes = self._stakes
        faces = self._terms.asked.get(FACES_OPTION)
        if not stakes.dice.terms:
            if typed or faces:
                self._draft.remark(f"{self._deed.title} rolls no dice, so the roll was not used.")
            return [Throw(stakes.dice, 0, [])]
        if faces:
            with about(FACES_OPTION):
                return self._by_faces(faces, typed)
        is_die_by_die = len(typed) == len(self._each_die) and len(typed) > stakes.times
        if is_die_by_die:
            real = zip(self._each_die, typed, strict=True)
            shown = [str(self._draft.check_roll(die, whole_number(face))) for die, face in real]
            return from_faces(stakes.dice, stakes.times, ",".join(shown))
        if typed:
            if len(typed) > stakes.times:
                raise Refusal(f"Give the total, or all {len(self._each_die)} faces.")
            return [from_total(self._draft, stakes.dice, stakes.bonus, total) for total in typed]
        return [Throw(stakes.dice, *self._draft.throw(stakes.dice)) for _ in range(stakes.times)]

    def _by_faces(self, faces: str, typed: list[str]) -> list[Throw]:
        stakes = self._stakes
        notes = notes_of(self._draft)
        if notes.has_used_faces:
            raise Refusal("faces= is one character's roll. Check them one at a time, or give totals.")
        notes.has_used_faces = True
        throws = from_faces(stakes.dice, stakes.times, faces)
        natural = stakes.kept(throws).natural
        if typed and from_total(self._draft, stakes.dice, stakes.bonus, typed[0]).natural != natural:
            total = number(natural + stakes.bonus)
            raise Refusal(f"Those faces make {total}, not {typed[0]}. Give one only.")
        return throws

    def _roll_damage(self) -> None:
        """Roll the damage that a group saves against, once for them all."""
        notes = notes_of(self._draft)
        text = self._terms.asked.get(DAMAGE_OPTION)
        if not text and notes.blow is None and _changes_by_amount(self._action):
            raise Refusal(f"{self._deed.title} needs its amount. Give it like damage=1d6.", DAMAGE_OPTION)
        if text and notes.blow is None:
            notes.blow = damage.roll_damage(self._book, self._draft, text)
            if self._action.hurts_by_amount:
                self._draft.say(f"{self._deed.title} against {damage.in_words(notes.blow)}.")
            else:
                self._draft.say(f"{self._deed.title}, with {notes.blow.amount}{notes.blow.working} at stake.")
        if notes.blow and notes.blow.amount != self._given.get("amount"):
            self._given["amount"] = notes.blow.amount
            self._stakes = Stakes(self._action, self._bearing, self._terms.mod, self._stakes.vs)

    def _allow_for_bonus(self, typed: list[str]) -> list[str]:
        """Take the weapon's level from a real total. Returns the totals that are left to read.

        With no faces, the total cannot tell what the dice showed, so it is taken as neither of their ends.
        """
        stakes = self._stakes
        totals = [whole_number(total) for total in typed]
        total = min(totals) if stakes.edge < 0 else max(totals)
        if faces := self._terms.asked.get(FACES_OPTION):
            with about(FACES_OPTION):
                natural = stakes.kept(from_faces(stakes.dice, stakes.times, faces)).natural
        else:
            natural = min(max(total - stakes.bonus, stakes.dice.lowest + 1), stakes.dice.highest - 1)
            self._has_only_the_total = True
        self._given["weapon"] = total - stakes.bonus - natural
        self._stakes = Stakes(self._action, self._bearing, self._terms.mod, stakes.vs)
        return [str(total)]

    def roll(self, typed: list[str]) -> tuple[Any, str]:
        """Roll it, and do what follows. Returns its value, and what players may hear of that."""
        self._roll_damage()
        if self._deed.lacks_its_bonus and 0 < len(typed) <= self._stakes.times:
            typed = self._allow_for_bonus(typed)
        stakes = self._stakes
        throws = self._throws(typed)
        throw = stakes.kept(throws)
        total = throw.natural + stakes.added
        outcome = stakes.outcome(throw.natural, throw.count)
        self._report(throws, total, outcome)
        if outcome:
            self._follow(outcome, throw)
            return outcome.name, outcome.name
        if not self._action.dice:
            return DONE, DONE
        return total, number(total - stakes.secretly_added)

    def _report(self, throws: list[Throw], total: int, outcome: ActionOutcome | None) -> None:
        stakes = self._stakes
        line = self._label
        if self._has_only_the_total:
            line += f", {stakes.dice_in_words}, total {number(total)}"
        elif stakes.dice.terms:
            line += f", {stakes.dice_in_words} rolled {' and '.join(map(str, throws))}"
            if len(throws) > 1:
                line += f", so {number(stakes.kept(throws).natural)}"
        if stakes.working and not self._has_only_the_total:
            line += f"{stakes.working} = {number(total)}"
        line += stakes.against
        self._draft.say(f"{line}: {outcome.name}." if outcome else f"{line}.")
        for more in stakes.beyond_the_sum:
            self._draft.say(more)
        if self._paid:
            self._draft.say(f"{self._who.name} pays: {', '.join(self._paid)}.")

    def _follow(self, outcome: ActionOutcome, throw: Throw) -> None:
        """Do all that the outcome leads to."""
        draft = self._draft
        who = self._who
        target = self._terms.target
        weapon = self._deed.weapon
        if self._action.name == self._book.damage.attack:
            means = self._name if weapon else ""
            draft.recount_attack(who, target, means, "" if outcome.success else "but misses")
        elif target:
            draft.recount(who, f"tries {label_of(self._name)} on {target.name}: {outcome.name}")
        if outcome.damage and (weapon is None or weapon.damage):
            dice = damage.times_the_dice(self._book, weapon.damage, outcome.damage) if weapon else None
            add_blow(draft, who, target, damage=dice, critical=outcome.critical)
        if weapon and weapon.words and outcome.success:
            draft.say(f"{self._name}: {weapon.words}")
        if self._deed.recharges and outcome.success:
            costs.make_ready(draft, who, self._deed.recharges)

        read = self._stakes.after(throw.natural)
        carry_out(draft, outcome.happenings, read, throw.count, notes_of(draft).blow)
        margin = self._stakes.margin(throw.natural)
        draft.emit(Checked(who.id, self._action.name, outcome.success, outcome.critical, margin))
