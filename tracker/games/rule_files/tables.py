"""Rolling on a table of results."""

from collections import Counter
from fractions import Fraction

from tracker.core.coerce import whole_number
from tracker.core.dice.odds import Odds
from tracker.core.manifest.hooks import Trial
from tracker.core.words import number, percent, signed
from tracker.games.rule_files.book import RuleDraft, label_of
from tracker.games.rule_files.format.model import ResultTable

MOST_ROWS_SHOWN = 12


def table_trial(table: ResultTable, draft: RuleDraft, mod: int, whose: str = "") -> Trial:
    """A roll on that table, with a modifier, and perhaps for someone. Its outcome is the row's text."""
    title = label_of(table.name).capitalize()
    modifier = f" {signed(mod)}" if mod else ""

    def odds() -> Odds:
        ways = table.dice.ways()
        rows: Counter[str] = Counter()
        for total in sorted(ways):
            rows[table.text_for(total + mod)] += ways[total]
        lines = [f"{percent(Fraction(count, ways.total()))} {text}" for text, count in rows.items()]
        if len(lines) > MOST_ROWS_SHOWN:
            lines = [*lines[:MOST_ROWS_SHOWN], f"and {len(lines) - MOST_ROWS_SHOWN} more"]
        return Odds(None, [f"{title}: {table.dice}{modifier}", *lines])

    def roll(typed: list[str]) -> tuple[str, str]:
        rolled, working = draft.roll_shown(str(table.dice), whole_number(typed[0]) if typed else None)
        text = table.text_for(rolled + mod)
        if mod:
            working += f"{modifier} = {number(rolled + mod)}"
        heading = f"{title} for {whose}" if whose else title
        draft.say(f"{heading}, {number(rolled)}{working}: {text}")
        return text, f"{title}: {text}"

    return Trial(odds, roll)
