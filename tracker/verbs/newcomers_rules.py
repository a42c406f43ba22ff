"""Switching on the rule file that a newcomer's sheet was made for."""

from random import Random

from tracker.core.commands.draft import Draft
from tracker.core.errors import Refusal
from tracker.ruleset import declared_games, rule_file_titles
from tracker.session import Member, SessionDraft


def bring_their_rules(draft: SessionDraft, newcomers: list[Member]) -> None:
    """Put in play the shipped rules that they were made for, or say why those are not in play."""
    wanted = [who.origin.rules for who in newcomers if who.origin and who.origin.rules]
    for rules in dict.fromkeys(wanted):
        # The GM's own copy of the rules, or any file that deals damage, serves as well.
        is_served = any(game.play.damage for game in declared_games(draft.session))
        if not is_served and rules in rule_file_titles(draft.session):
            _switch_on(draft, rules)


def _switch_on(draft: SessionDraft, rules: str) -> None:
    from tracker.table_rules import put_in_play  # It loads the interpreter.

    session = draft.session
    only_text = f"Their attacks and abilities are only text until {rules} is played."
    if any(kept.name == rules for kept in session.rule_files.kept):
        draft.remark(f"{only_text} It was switched off here; choose it again in games.")
        return
    try:
        # A clash is found only after the session has been changed, so it is sought in a copy.
        put_in_play(Draft(draft.before, Random()), rules)
    except Refusal as refusal:
        clash, _, _ = str(refusal).partition(". ")
        draft.remark(f"{only_text} {clash}, so start another session for it.")
    else:
        put_in_play(draft, rules)
