"""Columns whose headings other games use too: which are ours, and which are stats."""

import re
from itertools import islice

from tracker.cast.fields import declared_fields
from tracker.core import limits
from tracker.core.names import fold
from tracker.importing.roster.cells import fits
from tracker.importing.roster.columns import (
    BONUS,
    CONDITION,
    SCORE,
    STAT,
    RosterColumn,
    lacking_signs,
    skilled_initiative,
    squashed,
)
from tracker.importing.roster.grid import GridRow
from tracker.importing.roster.headers import Header
from tracker.importing.roster.spellings import is_nothing
from tracker.importing.roster.usual_headings import USUAL_HEADINGS
from tracker.ruleset import games_of, ruleset_of
from tracker.session import SessionDraft

_OTHER_ABILITIES = {
    *("con", "constitution", "wis", "wisdom", "cha"),
    *("siz", "pow", "edu", "smarts", "vigor", "wits", "manipulation"),
}
"""Those of games that the tracker has no rules for."""
_OTHER_RATINGS = {"ac", "armorclass", "armourclass", "thac0", "cr", "challengerating", "hitdice"}
"""They tell of another game too, unless one of ours has its own headings there."""
_BONUS_HEADING = re.compile(r"init(iative)?(mod|modifier|bonus)")
_STARTS_WITH_DICE = re.compile(r"(?i)[0-9]*d[0-9]")
_FRACTION = re.compile(r"[-−–]?[0-9]*[.,]0*[1-9][0-9]*")
_WHOLE_NUMBER = re.compile(r"[-+−–]?[0-9]+")
_INITIATIVE_BONUS = RosterColumn(STAT, "init_bonus")
_OF_ANOTHER_GAME = "they are another game's"
_NO_FIT = "no cell fits the field of that name"


def settle_columns(
    header: Header, rows: list[GridRow], scratch: SessionDraft
) -> tuple[Header, dict[int, str]]:
    """The header with only the columns that are ours; and, for each one taken away, why."""
    sorter = _ColumnSorter(header, rows, scratch)
    sorter.settle()
    return header._replace(columns=sorter.columns), dict(sorted(sorter.reasons.items()))


class _ColumnSorter:
    """Decides, from a whole roster, what its doubtful columns mean."""

    def __init__(self, header: Header, rows: list[GridRow], scratch: SessionDraft) -> None:
        self.columns = list(header.columns)
        self.reasons: dict[int, str] = {}
        """Why a column gives no field, by its index."""
        self._rows = rows
        self._scratch = scratch
        self._ruleset = ruleset_of(scratch.session)
        self._rosters = [game.vocabulary.roster for game in self._ruleset.games]
        self._words = [squashed(heading) for heading in header.headings]
        """The squashed headings. One that a rule file has taken is blank."""
        self._every_word = set(self._words)
        declared = declared_fields(scratch.session).values()
        # Of a rule file's fields, only its conditions are rare.
        self._declared = {squashed(field.name): field.name for field in declared if not field.editor.rare}
        self._conditions = {squashed(field.name): field.name for field in declared if field.editor.rare}
        self._has_own_headings = any(
            not set(roster.own_headings).isdisjoint(self._words) for roster in self._rosters
        )

    def settle(self) -> None:
        """Fill in `columns` and `reasons`. Each step builds on those before it."""
        self._give_to_rule_files()
        self._pass_over_another_games()
        for index, word in enumerate(self._words):
            if any(word in roster.shared_headings for roster in self._rosters):
                self._pass_over_unless_it_fits(index)

        kept = set(self._fields_kept().values())
        self._settle_initiative(kept)
        self._give_bonus_to_rule_file()
        self._pass_over_those_without_signs(kept)
        self._pass_over_those_common_to_all_games()
        for index in self.reasons:
            self.columns[index] = None

        # In another game's roster, Health is hit points and no attribute.
        is_another_games = _OF_ANOTHER_GAME in self.reasons.values() and not self._has_own_headings
        if is_another_games and "health" in self._words:
            self.columns[self._words.index("health")] = None if "hp" in kept else RosterColumn("hp")

    def _give_to_rule_files(self) -> None:
        """A heading that a rule file declares is its stat or condition, whatever another game makes of it."""
        for index, word in enumerate(self._words):
            if word in self._declared:
                self._give_to_stat(index, self._declared[word])
            elif word in self._conditions:
                self.columns[index] = RosterColumn(CONDITION, self._conditions[word])
                self._words[index] = ""
        # A name spelt as the file spells it comes before any other heading for it.
        for index, word in enumerate(self._words):
            name = USUAL_HEADINGS.get(word, "")
            if name in self._declared.values() and RosterColumn(STAT, name) not in self.columns:
                self._give_to_stat(index, name)

    def _give_to_stat(self, index: int, name: str) -> None:
        self.columns[index] = RosterColumn(STAT, name)
        self._words[index] = ""

    def _give_bonus_to_rule_file(self) -> None:
        """Dice of their own would leave out the file's rule for initiative, such as its exhaustion."""
        has_its_own = _INITIATIVE_BONUS.key in self._declared.values()
        if not has_its_own or BONUS not in self.columns or _INITIATIVE_BONUS in self.columns:
            return
        index = self.columns.index(BONUS)
        if all(_WHOLE_NUMBER.fullmatch(cell) for cell in self._cells(index)):
            self._give_to_stat(index, _INITIATIVE_BONUS.key)

    def _fields_kept(self) -> dict[int, str]:
        return {
            index: column.field
            for index, column in enumerate(self.columns)
            if column and index not in self.reasons
        }

    def _pass_over_another_games(self) -> None:
        """Beside Wisdom or Armour Class, a Strength is not one of ours."""
        is_rated = not _OTHER_RATINGS.isdisjoint(self._every_word) and not self._has_own_headings
        if not is_rated and _OTHER_ABILITIES.isdisjoint(self._every_word):
            return
        theirs: set[str] = set()
        for roster in self._rosters:
            theirs.update(roster.abilities)
            if not self._has_own_headings:
                theirs.update(roster.beside_abilities)
        for index, word in enumerate(self._words):
            if word in theirs and not any(fold(cell) in ("pc", "npc") for cell in self._cells(index)):
                self.reasons[index] = _OF_ANOTHER_GAME

    def _pass_over_unless_it_fits(self, index: int) -> None:
        column = self.columns[index]
        cells = self._cells(index)
        if column and cells and not any(fits(column, cell, self._scratch) for cell in cells):
            self.reasons.setdefault(index, _NO_FIT)

    def _settle_initiative(self, kept: set[str]) -> None:
        """A column about initiative may hold a score, a bonus to the table's dice, or a skill."""
        has_dice = "init_dice" in kept
        is_skilled = skilled_initiative(self._ruleset, kept)
        bonuses = [index for index, word in enumerate(self._words) if _BONUS_HEADING.fullmatch(word)]
        if bonuses and not has_dice and not is_skilled:
            self.columns[bonuses[0]] = BONUS

        # Of Initiative and Init together, the short one is likely to be the bonus.
        in_full = [index for index, word in enumerate(self._words) if word == "initiative"]
        in_short = [index for index, word in enumerate(self._words) if word == "init"]
        first_two = [*in_full, *in_short][:2]
        for index in first_two:
            cells = self._cells(index)
            is_skill = is_skilled or any(cell.endswith("%") for cell in cells)
            if not is_skill and _are_bonuses(cells):
                self.columns[index] = None if has_dice or BONUS in self.columns else BONUS
            elif index == first_two[0]:
                if not is_skill:
                    self.columns[index] = SCORE
                self._pass_over_unless_it_fits(index)

    def _pass_over_those_without_signs(self, kept: set[str]) -> None:
        for game, newer in lacking_signs(self._ruleset, kept):
            for index, column in enumerate(self.columns):
                if column and column.field in newer:
                    self.reasons[index] = f"there are no {game.title} attributes beside them"

    def _pass_over_those_common_to_all_games(self) -> None:
        """A column such as XP must not, alone, bring a game to the table."""
        fields = self._fields_kept()
        played = games_of(self._scratch.before).games
        for game in self._ruleset.games:
            if game in played:
                continue
            names = {"skill.*", *(field.name for field in game.fields)}
            own = [index for index, name in fields.items() if name in names]
            if all(fields[index] in game.vocabulary.roster.common_fields for index in own):
                for index in own:
                    self.reasons[index] = f"nothing else in the roster or at the table is of {game.title}"

    def _cells(self, index: int) -> list[str]:
        """The different things that a column holds."""
        distinct = dict.fromkeys(row.cell(index) for row in self._rows)
        filled = (cell for cell in distinct if cell and not is_nothing(cell))
        return list(islice(filled, limits.CAST))


def _are_bonuses(cells: list[str]) -> bool:
    """Every cell has dice, or some cell has a sign. A minus among decimals is only a low score."""
    if cells and all(_STARTS_WITH_DICE.match(cell) for cell in cells):
        return True
    has_decimals = any(_FRACTION.fullmatch(cell) for cell in cells)
    signs = "+" if has_decimals else "+-−–"
    return any(cell[0] in signs for cell in cells)
