"""Importing rule files, and reading a table's own again."""

from os.path import isfile
from pathlib import Path
from typing import NamedTuple

from tracker.core import limits
from tracker.core.errors import Refusal
from tracker.core.model import printable
from tracker.session import SessionDraft
from tracker.storage.decoding import read_bytes, read_text
from tracker.storage.places import SUFFIX
from tracker.table_rules import is_rule_file, name_given, shipped_text_of, take_rule_file


class RuleText(NamedTuple):
    """A rule file, as it has been read from the disk or from the program."""

    text: str
    file_name: str
    path: str


def rule_file_at(path: Path, encoding: str | None = None) -> RuleText | None:
    """The rule file at that path. None if that is anything else."""
    has_the_suffix = any(suffix.lower() in (SUFFIX, ".txt") for suffix in path.suffixes)
    if not has_the_suffix or not isfile(path):  # noqa: PTH113
        return None
    try:
        text, _ = read_text(read_bytes(path, limits.FILE_BYTES), encoding)
    except Refusal:  # The reader of other files says why.
        return None
    if not is_rule_file(text):
        return None
    return RuleText(text, printable(path.name), printable(str(path.resolve())))


def take_game_beside(draft: SessionDraft, house_rule: RuleText) -> None:
    """Give a table the game that a house rule is for, if that is a rule file in the same folder."""
    game = name_given(house_rule.text, "for")
    if not game or shipped_text_of(game):
        return
    for path in sorted(Path(house_rule.path).parent.glob(f"*{SUFFIX}")):
        beside = rule_file_at(path)
        if beside and name_given(beside.text, "name") == game:
            take_rule_file(draft, *beside, switch_on=False)
            return


def bring_in_rules(draft: SessionDraft, found: list[RuleText]) -> None:
    """Copy those rule files into the save, and put them in play."""
    for rules in found:
        draft.say(take_rule_file(draft, *rules))
    draft.value = draft.session.chronicle.games


def update_rules(draft: SessionDraft) -> None:
    """Read again each rule file that the save holds. One that has gone stays as the save has it."""
    for kept in list(draft.session.rule_files.kept):
        found = _source_of(kept.name, kept.file)
        if found is None:
            draft.say(f"Cannot update the rules {kept.name}: there is no rule file at {kept.file}.")
        else:
            draft.say(take_rule_file(draft, *found, switch_on=False))


def _source_of(name: str, file: str) -> RuleText | None:
    if file:
        return rule_file_at(Path(file))
    text = shipped_text_of(name)
    return RuleText(text, "this release", "") if text else None
