"""Running the rules that answer what a step has changed."""

from tracker.core.errors import Missing, Refusal
from tracker.core.stored.character import Character
from tracker.games.rule_files.book import Book, RuleDraft, key_of
from tracker.games.rule_files.changing import put_standing
from tracker.games.rule_files.firing import run_for_all, run_rule
from tracker.games.rule_files.format.model import (
    BUILT_IN_NUMBERS,
    CHECK,
    DAMAGE,
    MOMENTS,
    TriggeredRule,
)
from tracker.games.rule_files.numbers import SheetNumbers
from tracker.games.rule_files.step import NOBODY, notes_of


def edited(draft: RuleDraft) -> list[Character]:
    """The characters whom the step has added, or has taken for editing."""
    involved = [draft.cast[key] for key in draft.involved if key in draft.cast]
    return [who for who in involved if who is not draft.before.cast.get(who.id)]


def _touched(draft: RuleDraft) -> list[str]:
    """The ids of those whose numbers may have changed. A newcomer's have not."""
    has_the_table_changed = draft.session.chronicle.clocks != draft.before.chronicle.clocks
    candidates = draft.cast.values() if has_the_table_changed else edited(draft)
    return [who.id for who in candidates if who.id in draft.before.cast]


class Passes:
    """Runs the rules that answer a change or an occasion, in the book's order, until none is left to run."""

    def __init__(self, book: Book, draft: RuleDraft) -> None:
        self._book = book
        self._draft = draft
        self._notes = notes_of(draft)
        self._answered: dict[int, int] = {}
        """By a rule's index, how many of the step's occasions it has seen."""
        self._earlier: dict[str, SheetNumbers] = {}
        """By character, their numbers before the step."""

        # What has been read of the draft. It is out of date once another rule has run.
        self._now: dict[str, SheetNumbers] = {}
        self._differences: dict[str, set[str]] = {}
        self._touched: list[str] = []
        self._fired_when_read = 0

    def run(self) -> None:
        """Make the passes."""
        has_run = True
        while has_run:
            has_run = self._do_what_was_put_off()
            self._forget()
            for index, rule in enumerate(self._book.rules):
                if rule.on == DAMAGE or rule.on.startswith(CHECK):
                    has_run |= self._answer_occasions(index, rule)
                elif rule.on not in MOMENTS:
                    self._catch_up()
                    has_run |= self._answer_changes(index, rule)

    def _do_what_was_put_off(self) -> bool:
        """Put out or bring back those who had to wait for the marker to stop. Says if there were any."""
        were_any = bool(self._notes.put_off)
        while self._notes.put_off:
            who, name, value = self._notes.put_off.pop(0)
            if who in self._draft.cast:
                put_standing(self._draft, self._draft.character(who), name, value)
        return were_any

    def _catch_up(self) -> None:
        """Read the draft afresh if a rule has run since it was last read."""
        if self._fired_when_read != len(self._notes.fired):
            self._forget()

    def _forget(self) -> None:
        """Drop what has been read of the draft, which may have changed since."""
        self._now = {}
        self._differences = {}
        self._touched = _touched(self._draft)
        self._fired_when_read = len(self._notes.fired)

    def _answer_occasions(self, index: int, rule: TriggeredRule) -> bool:
        """Run a rule for each damage or check that it has not seen yet. Says if it ran."""
        seen = self._answered.get(index, 0)
        unseen = self._notes.occasions[seen:]
        self._answered[index] = len(self._notes.occasions)
        has_run = False
        for on, who, given in unseen:
            if on == key_of(rule.on):
                has_run |= run_rule(self._book, self._draft, index, who, given)
        return has_run

    def _answer_changes(self, index: int, rule: TriggeredRule) -> bool:
        """Run a rule for each whose number has changed. Says if it ran."""
        if self._book.is_of_table(rule.on):
            given = self._change(NOBODY, rule.on)
            return bool(given) and run_for_all(self._book, self._draft, index, given)
        has_run = False
        for who in self._touched:
            if (index, who) not in self._notes.fired and (given := self._change(who, rule.on)):
                has_run |= run_rule(self._book, self._draft, index, who, given)
        return has_run

    def _change(self, who: str, name: str) -> dict[str, int]:
        """What a rule reads of a number's change in this step. Empty if there is none."""
        book = self._book
        draft = self._draft
        self._catch_up()
        if who not in self._earlier:
            self._earlier[who] = SheetNumbers(book, draft.before, draft.before.cast.get(who))
        if who not in self._now:
            self._now[who] = SheetNumbers(book, draft.session, draft.cast.get(who))
            self._differences[who] = _differences(self._earlier[who], self._now[who])

        excess = self._notes.excess.get((who, name), 0)
        if not excess and self._differences[who].isdisjoint(book.reached_from([name])):
            return {}
        try:
            was = self._earlier[who](name)
        except Refusal:  # Else the step that mends the number would be refused too.
            return {}
        try:
            now = self._now[who](name)
        except Missing:  # It has been taken off their sheet.
            return {}
        if now == was and not excess:
            return {}
        return {"was": was, "change": now - was, "excess": excess}


def _differences(earlier: SheetNumbers, now: SheetNumbers) -> set[str]:
    """The stored numbers that may differ between two readings. Any other does only if it reads one."""
    book = now.book
    names = {name for file in book.files for name in file.borrowed if name in book.borrowed}
    if earlier.session.table.chronicle.clocks != now.session.table.chronicle.clocks:
        names.update(filter(book.is_of_table, book.gauges))
    if earlier.who is None or now.who is None:
        return names
    names.update(name for name in BUILT_IN_NUMBERS if earlier(name) != now(name))
    if earlier.who.stats != now.who.stats:
        names.update(key_of(stat.name) for stat in (*earlier.who.stats, *now.who.stats))
    if earlier.who.effects != now.who.effects:
        names.update(key_of(effect.name) for effect in (*earlier.who.effects, *now.who.effects))
    return names
