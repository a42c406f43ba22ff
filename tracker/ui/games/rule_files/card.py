"""A rule file's part of a character's card."""

from collections.abc import Iterator, Sequence

from tracker.core.coerce import split_items
from tracker.core.dice.parser import is_dice
from tracker.core.sheet.fields import Field, Slot
from tracker.core.stored.character import OwnStat
from tracker.core.words import number, quoted
from tracker.games.rule_files import costs
from tracker.games.rule_files.book import DAMAGE_LISTS, Book, key_of
from tracker.games.rule_files.format.model import RuleFile
from tracker.games.rule_files.moves import read_move
from tracker.games.rule_files.numbers import effect_of
from tracker.session import Member, Session
from tracker.ui.card.common import meter
from tracker.ui.card.entries import Entry, Group, Opens, Retype, adjusting, check, field, groups
from tracker.ui.draw.elements import by_identity

LONGEST_SHORT_TEXT = 40
"""A stat with more text than this is prose, and gets rows of its own."""


def _is_declared(book: Book, stat: OwnStat) -> bool:
    """Whether an own stat holds one of the book's numbers or lists."""
    name = key_of(stat.name)
    is_a_list = name in DAMAGE_LISTS and bool(book.damage.types)
    return name in book.stats or is_a_list or (name in book.gauges and not book.is_of_table(name))


def _is_move_or_prose(stat: OwnStat) -> bool:
    """Whether an own stat is a weapon, an ability or a creature's text."""
    if not stat.text:
        return False
    is_long_or_a_move = len(stat.text) > LONGEST_SHORT_TEXT or read_move(stat.text) is not None
    return is_long_or_a_move and not is_dice(stat.text)


def _gauges(fields: Sequence[Field], slot: Slot) -> Iterator[Entry]:
    for gauge in fields:
        level = gauge.gauge.level(slot.who) if gauge.gauge else None
        if level:
            steps = adjusting(gauge.name)
            yield Entry(gauge.title, meter(level, "accent"), edit=field(gauge.name, level.now), steps=steps)


def _stats(book: Book, fields: Sequence[Field], slot: Slot) -> Iterator[Entry]:
    """Those on their sheet stand out from those that are worked out. A default of 0 is left off."""
    for stat in fields:
        value = stat.read(slot)
        is_own = bool(stat.text(slot))
        if not isinstance(value, int):
            yield Entry(stat.title, (("?", "bad bold"),), edit=field(stat.name, stat.text(slot)))
        elif is_own or book.stats[stat.name].formula.constant != 0:
            yield Entry(
                stat.title,
                ((number(value), "bold" if is_own else ""),),
                roll=check(stat.name) if stat.name in book.actions else None,
                edit=field(stat.name, value),
                remove=f"set {stat.name}=" if is_own else "",
            )


def _lists(fields: Sequence[Field], slot: Slot) -> Iterator[Entry]:
    for types in fields:
        if text := types.text(slot):
            shown = ((", ".join(split_items(text)), "bold"),)
            yield Entry(types.title, shown, edit=field(types.name, text), remove=f"set {types.name}=")


def _conditions(file: RuleFile, who: Member) -> Iterator[Entry]:
    for name, condition in file.conditions.items():
        effect = effect_of(who, name)
        if effect and condition.text:
            value = ((effect.with_level, "warn"), (f" {condition.text}", "dim"))
            steps = adjusting(name) if condition.levels > 1 else None
            yield Entry("", value, steps=steps, remove=f"clear {quoted(effect.name)}")


def _moves_and_prose(book: Book, who: Member) -> tuple[list[Entry], list[Entry]]:
    """Their weapons and abilities in brief; and all that is written about them."""
    moves = []
    prose = []
    spent = costs.spent_moves(who)
    for stat in who.stats:
        if _is_declared(book, stat) or not _is_move_or_prose(stat):
            continue
        name = quoted(stat.name)
        entry = Entry(stat.name, edit=Retype(f"stat {name} ", stat.text), remove=f"unstat {name}")
        move = read_move(stat.text)
        if move:
            is_spent = move.recharge and costs.recharged_as(stat.name) in spent
            use = Opens("use", "roll", (("ability", stat.name),))
            value = ((move.terms, "dim" if is_spent else "bold"), (" spent" if is_spent else "", "warn"))
            moves.append(entry._replace(value=value, roll=use if move.level is None else check(stat.name)))
        words = move.words if move else stat.text
        if words:
            prose.append(entry._replace(value=((words, ""),)))
    return moves, prose


@by_identity
def _drawn_for(who: Member) -> dict[object, tuple[Group, ...]]:
    """The parts that have been drawn for a sheet, which are forgotten with it."""
    return {}


def card_part(
    book: Book, file: RuleFile, fields: Sequence[Field], session: Session, who: Member
) -> tuple[Group, ...]:
    """That file's part of their card. It is worked out again only when they or the clocks change."""
    clocks = tuple((clock.name, clock.ticks) for clock in session.table.chronicle.clocks)
    drawn = _drawn_for(who)
    key = (book, file.name, clocks)
    if key not in drawn:
        drawn[key] = _groups(book, file, fields, session, who)
    return drawn[key]


def _groups(
    book: Book, file: RuleFile, fields: Sequence[Field], session: Session, who: Member
) -> tuple[Group, ...]:
    """That file's gauges, stats, lists and conditions. The book's first also has the moves and the prose."""
    slot = Slot(session, who)
    gauges = [gauge for gauge in fields if gauge.name in file.gauges]
    stats = [stat for stat in fields if stat.name in file.stats]
    lists = [types for types in fields if types.kind == "list"]
    moves, prose = _moves_and_prose(book, who) if file is book.files[0] else ([], [])
    shown = frozenset(stat.name for stat in who.stats if _is_declared(book, stat) or _is_move_or_prose(stat))
    gauges_rank = 0 if who.health is None else 1  # They stand in for health, in the party's rows too.
    drawn = groups(
        Group("", tuple(_gauges(gauges, slot)), rank=gauges_rank),
        Group("Numbers", tuple(_stats(book, stats, slot)), "grid", rank=3),
        Group("Damage", tuple(_lists(lists, slot)), rank=2),
        Group("Moves", tuple(moves), "rows", rank=2),
        Group("Rules", tuple(_conditions(file, who)), "rows", rank=5),
        Group("Text", tuple(prose), "rows", rank=7),
    )
    return tuple(group._replace(own_stats=shown) for group in drawn)
