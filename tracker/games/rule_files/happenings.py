"""Carrying out what an outcome or a rule does."""

from collections.abc import Mapping

from tracker.core.manifest.hooks import Blow
from tracker.core.sheet.dues import fall_due
from tracker.core.sheet.refilling import MINUTES_OF_REST, refill, refilled_by_rest
from tracker.core.stored.character import Character
from tracker.core.stored.waiting import FIRST_CHOICE, TITLE
from tracker.games.rule_files import costs, damage
from tracker.games.rule_files.book import TARGET, Book, RuleDraft
from tracker.games.rule_files.changing import put
from tracker.games.rule_files.format.formulas import CountFace, RuleFormula
from tracker.games.rule_files.format.model import Happenings
from tracker.games.rule_files.format.wording import Wording
from tracker.games.rule_files.numbers import SheetNumbers, Situation
from tracker.games.rule_files.step import notes_of
from tracker.games.rule_files.tables import table_trial


def carry_out(
    draft: RuleDraft,
    happenings: Happenings,
    read: Situation,
    count: CountFace | None = None,
    blow: Blow | None = None,
) -> None:
    """Do it all to the character of `read`. Every formula is worked out before anything changes.

    `blow` is the damage that `amount` stands for, if any was given.
    """
    book = read.own.book
    subject = read.own.who
    target = read.target_character
    to_set = {name: formula.value(read, count) for name, formula in happenings.set.items()}
    to_add = {name: formula.value(read, count) for name, formula in happenings.add.items()}
    hurt = _damage(happenings.hurt, read, count, blow)
    dues = _numbers_due(happenings.due, read, count)
    target_dues = _numbers_due(happenings.target_due, read, count)
    rolls = {name: formula.value(read, count) for name, formula in happenings.roll.items()}
    said = _for_the_gm(happenings.say, read, count)
    told = _for_the_gm(happenings.tell, read, count)
    heard_before = len(draft.public)
    if happenings.tell:
        _tell(draft, happenings.tell, read, count)
    heard = len(draft.public)

    who = draft.character(subject.id) if subject else None
    _change_numbers(draft, book, who, to_set, to_add)
    changes_only_conditions = all(name in book.conditions for name in (*to_set, *to_add))
    if heard > heard_before and changes_only_conditions:
        del draft.public[heard:]  # The file's own words stand for a line about each condition.
    if who and happenings.refill:
        refill(draft, [who.id], *refilled_by_rest(MINUTES_OF_REST[happenings.refill]))
        costs.recharge_all(draft, who.id)
    if who and hurt:
        damage.land(book, draft, who, hurt)
    if who and not who.out:
        _make_due(draft, book, who, dues)
    if target and not target.out:
        _make_due(draft, book, target, target_dues)
    for name, mod in rolls.items():
        table = book.tables[name]
        notes_of(draft).count_set_off(max(table.dice.count, 1))
        table_trial(table, draft, mod, who.name if who else "").roll([])
    if said:
        draft.say(said)
    if told and told != said:
        draft.say(told)
    if who and draft.beats and told.startswith(f"{who.name} "):
        # A step with beats is told by them alone, so the GM's recap would lack what the players heard.
        draft.recount(who, told.removeprefix(f"{who.name} ").removesuffix("."))


def _change_numbers(
    draft: RuleDraft, book: Book, who: Character | None, to_set: dict[str, int], to_add: dict[str, int]
) -> None:
    """Set some numbers and add to others. The log has the changes before whatever they led to."""
    headline = len(draft.lines)
    changes = [(name, put(draft, book, who, name, value)) for name, value in to_set.items()]
    for name, amount in to_add.items():
        if amount:
            now = SheetNumbers(book, draft.session, who)(name)
            changes.append((name, put(draft, book, who, name, now + amount)))
    of_table = ", ".join(words for name, words in changes if words and book.is_of_table(name))
    own = ", ".join(words for name, words in changes if words and not book.is_of_table(name))
    if of_table:
        draft.lines.insert(headline, f"{of_table[0].upper()}{of_table[1:]}.")
    if who and own:
        draft.lines.insert(headline, f"{who.name}: {own}.")


def _numbers_due(
    due: Mapping[str, RuleFormula | None], read: Situation, count: CountFace | None
) -> dict[str, dict[str, int]]:
    """For each action that is to fall due, the numbers that wait with it."""
    return {name: {"vs": vs.value(read, count)} if vs else {} for name, vs in due.items()}


def _make_due(draft: RuleDraft, book: Book, who: Character, dues: dict[str, dict[str, int]]) -> None:
    """Make them owe each of those actions, with its numbers."""
    notes_of(draft).count_set_off(len(dues))
    for name, numbers in dues.items():
        action = book.actions[name]
        texts = {TITLE: action.title}
        if action.ask and not action.dice:
            texts[FIRST_CHOICE] = next(iter(action.ask))
        fall_due(draft, who.id, name, numbers=numbers, texts=texts)
        if notes_of(draft).turn_opening != who.id:
            against = f", against {numbers['vs']}" if numbers else ""
            draft.say(f"Due for {who.name}: {action.title}{against}.")


def _damage(
    formula: RuleFormula | None, read: Situation, count: CountFace | None, blow: Blow | None
) -> Blow | None:
    """The damage that a `hurt` comes to, if any. Each part of a blow is worked out by itself."""
    if formula is None:
        return None
    if blow and "amount" in formula.names:
        parts = [(formula.value(read.giving(amount=amount), count), kind) for amount, kind in blow.parts]
    else:
        parts = [(formula.value(read, count), "")]
    dealt = tuple((amount, kind) for amount, kind in parts if amount > 0)
    return Blow(sum(amount for amount, _ in dealt), "", parts=dealt) if dealt else None


def _for_the_gm(wording: Wording | None, read: Situation, count: CountFace | None) -> str:
    """Some text, with everyone's real name in it. Blank if there is none."""
    if wording is None:
        return ""
    who = read.own.who
    target = read.target_character
    return wording.fill(read, count, who.name if who else "", target.name if target else "")


def _tell(draft: RuleDraft, wording: Wording, read: Situation, count: CountFace | None) -> None:
    """Tell the players, by the names that they know, unless it is about someone hidden."""
    who = read.own.who
    target = read.target_character
    about = [who] if who else []
    if target and ("target" in wording.roles or any(name.startswith(TARGET) for name in wording.names)):
        about.append(target)
    text = wording.fill(read, count, who.public_name if who else "", target.public_name if target else "")
    if text.strip():
        draft.tell(text, *about)
