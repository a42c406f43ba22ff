"""What a roster's headings mean."""

import re
from collections.abc import Collection, Container, Iterator
from functools import cache
from typing import NamedTuple

from tracker.core.coerce import bare
from tracker.core.manifest.game import Game
from tracker.core.names import fold
from tracker.ruleset import RULESET, Ruleset

_ONLY_IN_ROSTERS = {
    "npc": ("is npc",),
    "copies": ("count", "qty", "quantity", "how many"),
    "copy_of": (),
    # Not Alias: under that heading a GM may keep who someone really is.
    "shown_as": (),
}
_SKILL_HEADING = re.compile(r"(?i)skill ?[.:] ?(?P<name>.+)")
_STAT_HEADING = re.compile(r"(?i)stat\. ?(?P<name>.+?)(?P<part>\.max|\.refill|\.start|)")


class RosterColumn(NamedTuple):
    """What a column gives: a field, and the key that fills the `*` in its name, if it has one."""

    field: str
    """A field's name; or one that only a roster has, such as `npc`, `copies`, `score` or `skill.*`."""
    key: str = ""

    @property
    def name(self) -> str:
        """The field as `set` names it, such as `skill.Stealth`."""
        return self.field.replace("*", self.key)


NAME = RosterColumn("name")
COPIES = RosterColumn("copies")
SCORE = RosterColumn("score")
BONUS = RosterColumn("bonus")
COPY_OF = RosterColumn("copy_of")
SHOWN_AS = RosterColumn("shown_as")
STAT = "stat.*"
CONDITION = "condition.*"
"""One that a rule file declares."""


def squashed(heading: str) -> str:
    """A heading without case, spaces or punctuation."""
    return re.sub(r"[\W_]+", "", fold(heading))


def skilled_initiative(ruleset: Ruleset, fields: Container[str]) -> bool:
    """Whether Initiative is a skill, and not a score, beside those fields."""
    for game in ruleset.games:
        if any(name in fields for name in game.vocabulary.roster.skilled_initiative):
            return True
    return False


def is_newer(column: RosterColumn, ruleset: Ruleset) -> bool:
    """Whether the first release passed such a column over. A cell that does not fit it is then no fault."""
    return column == BONUS or (column.field in ruleset.fields and ruleset.fields[column.field].since > 1)


def lacking_signs(ruleset: Ruleset, fields: Collection[str]) -> Iterator[tuple[Game, set[str]]]:
    """Each game that has newer fields among those but none of its signs, with those fields."""
    for game in ruleset.games:
        newer = {field.name for field in game.fields if field.since > 1 and field.name in fields}
        signs = game.vocabulary.roster.signs
        if newer and signs and not any(sign in fields for sign in signs):
            yield game, newer


def columns_for(headings: list[str], ruleset: Ruleset = RULESET) -> list[RosterColumn | None]:
    """What each heading means beside the others; None for one that we do not know."""
    columns = [column_for(heading, ruleset) for heading in headings]
    fields = {column.field for column in columns if column}
    meanings = {"health": "hp"}
    for game in ruleset.games:
        meanings |= game.vocabulary.roster.meanings(fields)
    for index, heading in enumerate(headings):
        if fold(heading) in meanings:
            columns[index] = RosterColumn(meanings[fold(heading)])
    return columns


@cache
def _plain_columns(ruleset: Ruleset) -> dict[str, RosterColumn]:
    """The columns of the fields that take no key, under each squashed heading that means them."""
    fields = (
        field
        for field in ruleset.fields.values()
        if field.write and field.rosters.included and not field.keys
    )
    spellings = {field.name: field.rosters.headings for field in fields} | _ONLY_IN_ROSTERS
    columns = {}
    for name, others in spellings.items():
        for heading in (name, *others):
            columns[squashed(heading)] = RosterColumn(name)
    return columns


def column_for(heading: str, ruleset: Ruleset = RULESET) -> RosterColumn | None:
    """What one heading means on its own, if anything.

    It never goes by a prefix: a column that means something else must be reported, not guessed at.
    """
    if column := _plain_columns(ruleset).get(squashed(heading)):
        return column
    if skill := _SKILL_HEADING.fullmatch(heading):
        return RosterColumn("skill.*", skill["name"])
    if stat := _STAT_HEADING.fullmatch(heading):
        return RosterColumn(STAT + stat["part"].lower(), stat["name"].strip())
    return _keyed_column(heading, ruleset)


def _keyed_column(heading: str, ruleset: Ruleset) -> RosterColumn | None:
    """The column of a field with `*` in its name. A space will do for a dot, and the longest name wins."""
    keyed = [field for field in ruleset.fields.values() if "*" in field.name]
    for field in sorted(keyed, key=lambda field: len(field.name), reverse=True):
        if field.name.startswith(STAT):
            continue
        pattern = "[. ]".join("(.+)" if part == "*" else part for part in field.name.split("."))
        if found := re.fullmatch(pattern, heading, re.IGNORECASE):
            return RosterColumn(field.name, found[1].strip()) if field.write else None
    return None


def place_of(column: RosterColumn | None, ruleset: Ruleset = RULESET) -> int:
    """Where it comes in the order that fields are written: a die must exist before it can hold Stress."""
    names = list(ruleset.fields)
    return names.index(column.field) if column and column.field in ruleset.fields else len(names)


def kind_of(field: str, ruleset: Ruleset = RULESET) -> object:
    """The type that a plain stored field holds."""
    info = ruleset.member.model_fields.get(field)
    return bare(info.annotation) if info else None
