"""Rolling dice that belong to no sheet."""

from collections.abc import Callable
from typing import Annotated

from tracker.core.coerce import sum_of_numbers
from tracker.core.commands.advantage import Formula, formula_for
from tracker.core.commands.apt import Apt
from tracker.core.commands.arguments import Arg, Choice, OnForm, Opt, Scope, Syntax
from tracker.core.commands.command import Query
from tracker.core.commands.common_arguments import Total
from tracker.core.dice.odds import Odds
from tracker.core.dice.parser import is_dice
from tracker.core.dice.totals import against, odds_of_total
from tracker.core.errors import Refusal, about
from tracker.core.manifest.hooks import Trial
from tracker.core.model import Number
from tracker.core.names import matching, pick
from tracker.core.words import number, signed
from tracker.ruleset import declared_games, games_of
from tracker.session import Session, SessionDraft, SessionScope


def _result_tables(scope: SessionScope) -> list[Choice]:
    return [Choice(name, "table") for game in declared_games(scope.session) for name in game.play.tables]


class RollDice(Query):
    """Roll any dice, or on a rule file's table of results, and note the result in the log."""

    verb = "roll"
    also_called = "d20, d6, d100, 3d6, random"
    area = "Table"
    key = "r"
    apt = (Apt("table", 7, "Roll dice", "roll"),)
    noted = True
    title = "Roll dice"
    dice: Annotated[
        list[str],
        Arg(
            "3d6, d%, 3d+1, 2d20kh1, 4dF …",
            _result_tables,
            open=True,
            label="DICE",
            syntax=Syntax(shape="words", dice=True),
        ),
    ]
    open: Annotated[bool, Opt("the players see it too", title="Show the players")] = False
    roll: Total = None
    vs: Annotated[int | None, Opt("a total to reach", title="Against")] = None
    mod: Annotated[
        Number,
        Opt(
            "added to the roll",
            title="Modifier",
            syntax=Syntax(parse=sum_of_numbers),
            form=OnForm(offered=lambda session: bool(_result_tables(Scope(session)))),
        ),
    ] = 0

    def _on_result_table(self, draft: SessionDraft) -> Trial | None:
        """The roll on a table of results, if that is what is named."""
        tables: dict[str, Callable[[SessionDraft, int], Trial]] = {}
        for game in declared_games(draft.session):
            tables.update(game.play.tables)
        typed = "_".join(self.dice)
        if is_dice(typed) or not matching(typed, tables, str):
            return None
        if self.vs is not None:
            raise Refusal("A table has no total to reach. Leave out vs=.", "vs")
        return tables[pick(typed, tables, "table")](draft, self.mod)

    def _formula(self, session: Session) -> Formula:
        with about("dice"):
            return formula_for(games_of(session).rolls_under, " ".join(self.dice))

    def odds(self, draft: SessionDraft) -> Odds:
        if table := self._on_result_table(draft):
            return table.odds()
        formula = self._formula(draft.session)
        if self.mod:
            formula = formula.plus(f"{self.mod:+}")
        return odds_of_total(str(formula), formula.dice.ways(), self.vs)

    def apply(self, draft: SessionDraft) -> None:
        if table := self._on_result_table(draft):
            draft.value, heard = table.roll([] if self.roll is None else [str(self.roll)])
            if self.open:
                draft.tell(heard)
            return
        with about("dice"):
            rolled, working = self._formula(draft.session).roll_shown(draft, self.roll)
        draft.value = rolled + self.mod
        if self.mod:
            working += f" {signed(self.mod)} = {number(draft.value)}"
        draft.say(f"Rolled {number(rolled)}{working}{against(draft.value, self.vs)}.")
        if self.open:
            draft.tell(draft.lines[-1])
