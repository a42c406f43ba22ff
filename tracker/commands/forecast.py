"""What a command would do, worked out while it is still being typed."""

from collections.abc import Mapping
from fractions import Fraction
from random import Random
from typing import Any, NamedTuple, NoReturn

from tracker.commands.registry import parse
from tracker.commands.spec import Spec
from tracker.core.command import Action, Query
from tracker.core.errors import Forbidden, Missing, Refusal
from tracker.engine import Engine
from tracker.session import SessionScope


class Forecast(NamedTuple):
    lines: list[str]
    result: list[str] = []
    """What the log would say, once no dice are left to roll."""
    warning: str = ""
    reach: Mapping[str, Fraction] = {}


class _WouldRoll(Exception):
    pass


class _NoDice(Random):
    def choice(self, seq: Any) -> NoReturn:
        raise _WouldRoll


def forecast(engine: Engine, spec: Spec, scope: SessionScope, line: str) -> Forecast:
    found = Forecast(spec.command.preview(scope))
    try:
        command = parse(line, engine.session)
    except Refusal:
        return found
    if not isinstance(command, Action | Query):
        return found
    draft = engine.draft(command, _NoDice())
    try:
        if isinstance(command, Query):
            command.apply(draft)
            return found._replace(result=draft.lines)
        odds = engine.odds(command)
        if odds:
            found = Forecast(odds.lines, reach=odds.reach)
        engine.rehearse(command.apply, draft)
    except _WouldRoll:
        return found
    except Missing as missing:
        return found._replace(warning=f"You will be asked for {missing.question}.")
    except Refusal as refusal:
        return found._replace(warning=refusal.reason if isinstance(refusal, Forbidden) else str(refusal))
    return found._replace(result=draft.lines) if odds or not found.lines else found
