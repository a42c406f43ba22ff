"""From the cells of one row of a roster to a character's sheet."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial

from pydantic import ValidationError

from tracker.cast.fields import find_field
from tracker.core import limits
from tracker.core.coerce import from_text, join_items, refusal_for, split_items, whole_number
from tracker.core.errors import Refusal
from tracker.core.manifest.importing import ImportedSheet
from tracker.core.names import fold
from tracker.core.stored.character import OwnStat
from tracker.importing.roster.columns import (
    BONUS,
    CONDITION,
    COPIES,
    COPY_OF,
    NAME,
    SCORE,
    SHOWN_AS,
    RosterColumn,
    is_newer,
    kind_of,
    place_of,
)
from tracker.importing.roster.effect_cells import read_effects
from tracker.importing.roster.spellings import is_date, is_formula_error, is_nothing, is_yes, number_text
from tracker.ruleset import Ruleset, ruleset_of
from tracker.session import Member, Session, SessionDraft
from tracker.verbs.health import dice_of_damage

_ON_TRIAL = "roster row"
_DICE = r"[0-9]*d[0-9][0-9d +−–-]*"
_AVERAGE_AND_DICE = re.compile(rf"(?i)([0-9][0-9 ,.']*?) ?\( ?{_DICE}\)|{_DICE}\( ?([0-9]+) ?\)")
_HAS_DICE = re.compile(r"[0-9]d|d[0-9%]")
_GAUGE = re.compile(r"(?P<level>[^/]+)/(?P<size>[^/]+)")
_LINE_BREAKS = re.compile(r"\n+")
_HP = RosterColumn("hp")
_EFFECTS = RosterColumn("effects")
WITHHELD = RosterColumn("withheld")
_NAMING_FIELDS = (RosterColumn("revealed"), WITHHELD)


class BadCell(Exception):
    """A cell that its column cannot take. Its text says why."""

    def __init__(self, column: RosterColumn, cause: Refusal) -> None:
        super().__init__(str(cause))
        self.column = column


def sheets_from(
    cells: Mapping[RosterColumn, str], scratch: SessionDraft, stats: Sequence[OwnStat] = ()
) -> list[ImportedSheet]:
    """A row's sheet; or, if it has a count, that many copies, each with its own dice rolled.

    Raises `BadCell`. The cells are tried on `scratch`, a draft that is then thrown away.
    """
    for column, cell in cells.items():
        with _blaming(column):
            _refuse_mishap(column, cell)
    with _blaming(NAME):
        name = _name(cells.get(NAME))
    with _blaming(COPIES):
        count = _count(cells.get(COPIES, ""))
    with _blaming(SCORE):
        score = _score(cells.get(SCORE, ""))
    health = cells.get(_HP, "").lower()
    is_rolled = bool(_HAS_DICE.search(health)) and not _AVERAGE_AND_DICE.fullmatch(health)

    sheets = [_sheet(name, cells, scratch, stats) for _ in range(count)]
    for sheet in sheets:
        sheet.score = score
        sheet.is_rolled = is_rolled
        if count > 1:
            sheet.fields["copy_of"] = name
        elif COPY_OF in cells and _is_numbered_after(cells[COPY_OF], name):
            sheet.fields["copy_of"] = cells[COPY_OF]
    return sheets


def fits(column: RosterColumn, cell: str, scratch: SessionDraft) -> bool:
    """Whether that column could take the cell."""
    try:
        sheets_from({NAME: _ON_TRIAL, column: cell}, scratch)
    except BadCell:
        return False
    return True


def refuse_formula_error(cell: str) -> None:
    """Refuse a cell such as #REF!."""
    if is_formula_error(cell):
        raise Refusal(f"Its formula gives {cell}. Mend it in the spreadsheet, and save again.")


def refuse_date(cell: str) -> None:
    """Refuse a cell that a spreadsheet has turned into a date."""
    if is_date(cell):
        raise Refusal(f'"{cell}" is a date, as a spreadsheet makes of 7/12. Format the cell as text.')


def _refuse_mishap(column: RosterColumn, cell: str) -> None:
    """Refuse what a spreadsheet has put in place of what was typed."""
    if column.field != "notes":
        refuse_formula_error(cell)
    if kind_of(column.field) in (int, float, None) and column not in (SHOWN_AS, COPY_OF):
        refuse_date(cell)


def _name(cell: str | None) -> str:
    if cell is None:
        raise Refusal("The name is blank. Fill it in, or delete the row.")
    return Member(id=_ON_TRIAL, name=" ".join(cell.split())).name


def _count(cell: str) -> int:
    text = number_text(cell.lstrip("xX×"), int)
    count = whole_number(text) if text else 1
    if not 0 <= count <= limits.CAST:
        raise Refusal(f"The number of copies runs from 0 to {limits.CAST:,}.")
    return count


def _is_numbered_after(stem: str, name: str) -> bool:
    return bool(re.fullmatch(re.escape(stem) + " [0-9]+", name))


def _score(cell: str) -> float | None:
    text = number_text(cell, float)
    if not text:
        return None
    score: float = from_text(float, text)
    if abs(score) > limits.NUMBER:
        raise Refusal(f"A score stops at {limits.NUMBER:,}.")
    return score


def _sheet(
    name: str, cells: Mapping[RosterColumn, str], scratch: SessionDraft, stats: Sequence[OwnStat]
) -> ImportedSheet:
    ruleset = ruleset_of(scratch.session)
    who = ruleset.member(id=_ON_TRIAL, name=name)
    scratch.cast[_ON_TRIAL] = who
    if stats:
        who.stats = [stat.model_copy() for stat in stats]

    columns = [column for column in cells if column not in (NAME, COPIES, COPY_OF, SCORE)]
    # Only what is on the sheet already can be revealed or withheld.
    columns.sort(key=lambda column: (column in _NAMING_FIELDS, place_of(column, ruleset)))
    for column in columns:
        with _blaming(column):
            _write(column, cells[column], scratch, who)
            who.model_validate(who.model_dump(exclude_defaults=True, exclude={"stats"}, warnings=False))

    given = {*who.model_fields_set, *who.model_dump(exclude_defaults=True)} - {"id", "name"}
    return ImportedSheet(name, who.model_dump(include=given))


def _write(column: RosterColumn, cell: str, scratch: SessionDraft, who: Member) -> None:
    if column == _EFFECTS:
        read_damage = partial(dice_of_damage, scratch.session)
        who.effects = [] if is_nothing(cell) else read_effects(_LINE_BREAKS.sub("; ", cell), read_damage)
        return
    if column.field == CONDITION:
        _write_condition(column.key, cell, scratch, who)
        return
    for field, text in _meaning(column, cell, scratch.session, who):
        if text:
            find_field(who, field).write(scratch, who, text)


def _write_condition(name: str, cell: str, scratch: SessionDraft, who: Member) -> None:
    """The cell holds a level, or a yes or a no."""
    if is_nothing(cell):
        return
    has_digits = any(map(str.isdecimal, cell))
    level = number_text(cell, int) if has_digits else str(is_yes(cell))
    find_field(who, name, at=scratch.session).write(scratch, who, level)


def _meaning(column: RosterColumn, cell: str, session: Session, who: Member) -> list[tuple[str, str]]:
    """The fields that a cell sets, with their text as `set` takes it. A blank text sets nothing."""
    ruleset = ruleset_of(who)
    kind = kind_of(column.field, ruleset)
    line = _LINE_BREAKS.sub(" ", cell)

    if column == BONUS:
        return [("init_dice", _initiative_dice(line, session))]
    if column == SHOWN_AS:
        is_a_dash = not line.strip("-–—")
        return [] if is_a_dash else [("alias", line)]

    if column.field == "npc":
        return [("pc", str(not _is_npc(cell)))]
    if kind is bool:
        return [(column.name, str(is_yes(cell)))]
    if column.field == "type" and fold(cell) in ("pc", "npc"):
        return [("pc", str(is_yes(cell)))]

    if numbers := _as_numbers(column, line, ruleset):
        return numbers
    if column.field == "skill.*":
        return _one_more_skill(column.key, line, session, who)
    if is_newer(column, ruleset) and is_nothing(cell):
        return []
    if column.key:
        value = find_field(who, column.name).read(session, who)
        if isinstance(value, bool):
            return [(column.name, str(is_yes(cell)))]
        return [(column.name, number_text(line, int) if isinstance(value, int) else line)]
    if kind is str:
        return [(column.name, line)]
    return [_as_list(column, cell, ruleset)]


def _is_npc(cell: str) -> bool:
    """For a column headed NPC, which may hold PC and NPC as well as yes and no."""
    if fold(cell) in ("pc", "npc"):
        return fold(cell) == "npc"
    return is_yes(cell)


def _as_numbers(column: RosterColumn, line: str, ruleset: Ruleset) -> list[tuple[str, str]]:
    """The meaning of `13 (3d8)`, of `7/12`, or of any cell in a column of numbers. Otherwise nothing."""
    printed = _AVERAGE_AND_DICE.fullmatch(line)
    if printed and column.field in ("hp", "max_hp", "temp_hp"):
        average = printed[1] or printed[2]
        return [(column.field, number_text(average, int))]

    level_field = column.field.removeprefix("max_")
    size_field = f"max_{level_field}"
    gauge = _GAUGE.fullmatch(line)
    if gauge and size_field in ruleset.fields:
        return [
            (size_field, number_text(gauge["size"], int)),
            (level_field, number_text(gauge["level"], int)),
        ]

    kind = kind_of(column.field, ruleset)
    if kind is int or kind is float:
        return [(column.name, number_text(line, kind))]
    return []


def _one_more_skill(skill: str, line: str, session: Session, who: Member) -> list[tuple[str, str]]:
    field = _skill_field(line, ruleset_of(who))
    level = number_text(line, int)
    if not level:
        return []
    known = split_items(find_field(who, field).text(session, who))
    return [(field, join_items([*known, f"{skill}={level}"]))]


def _as_list(column: RosterColumn, cell: str, ruleset: Ruleset) -> tuple[str, str]:
    if column.field == "notes":
        # Without a semicolon, each comma of a sentence would start another note.
        return column.name, cell if ";" in cell else f"{cell};"
    items = _LINE_BREAKS.sub("; ", cell)
    is_any_games_skills = column.field == _skill_field("", ruleset)
    if is_any_games_skills:
        return _skill_field(cell, ruleset), items
    return column.name, items


def _skill_field(cell: str, ruleset: Ruleset) -> str:
    """The field for skills: that of the game whose mark is in the cell, or else of the game with no mark."""
    rosters = [game.vocabulary.roster for game in ruleset.games]
    fitting = [roster for roster in rosters if roster.skill_field and roster.skill_mark in cell]
    return max(fitting, key=lambda roster: len(roster.skill_mark)).skill_field


def _initiative_dice(cell: str, session: Session) -> str:
    """Dice as they stand; a bonus, on the table's dice."""
    if re.search(_DICE, cell.lower()):
        return cell
    text = number_text(cell, int)
    if not text:
        return ""
    bonus = whole_number(text)
    return f"{session.rules.init_dice}{bonus:+}" if bonus else session.rules.init_dice


@contextmanager
def _blaming(column: RosterColumn) -> Iterator[None]:
    """Turns what goes wrong inside into a `BadCell` of that column."""
    try:
        yield
    except Refusal as refusal:
        raise BadCell(column, refusal) from None
    except ValidationError as error:
        raise BadCell(column, refusal_for(error)) from None
