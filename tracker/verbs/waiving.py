"""Dropping something that is waiting, unanswered."""

from typing import Annotated

from tracker.cast.waiting import all_waiting, entries_of
from tracker.core.commands.arguments import Arg
from tracker.core.commands.command import Action
from tracker.core.commands.common_arguments import Whom
from tracker.core.errors import Lacking, Refusal, for_each
from tracker.core.names import pick
from tracker.core.sheet.waiting import answer_waiting
from tracker.core.stored.waiting import Waiting
from tracker.core.words import counted
from tracker.ruleset import ruleset_of
from tracker.session import Member, Session, SessionDraft, SessionScope
from tracker.verbs.health import WhichHit


def _names_of(session: Session, who: Member) -> list[str]:
    return list(dict.fromkeys(entry.name for entry in entries_of(session, who.id)))


def _names(scope: SessionScope) -> list[str]:
    who = scope.who()
    return _names_of(scope.session, who) if who else []


def _first_name(scope: SessionScope) -> str:
    return next(iter(_names(scope)), "")


class Waive(Action):
    """Drop a roll that is due, a hit, or anything else that is waiting."""

    verb = "waive"
    also_called = "skip roll, ignore"
    area = "Checks"
    topic = "bookkeeping"
    title = "Waive"
    who: Whom
    name: Annotated[
        str, Arg("which; the oldest roll of that name, or the latest hit", _names, _first_name, title="What")
    ]
    hit: WhichHit = None

    @classmethod
    def unavailable(cls, session: Session) -> str:
        return "" if all_waiting(session) else "Nothing is waiting."

    def apply(self, draft: SessionDraft) -> None:
        group = draft.everyone(self.who, benched=True)
        meant = for_each(group, lambda who: self._meant(draft.session, who))
        for who, entry in zip(group, meant, strict=True):
            _drop(draft, who, entry)
            draft.say(f"Waived {_named(who, entry)}.")

    def _meant(self, session: Session, who: Member) -> Waiting:
        try:
            name = pick(self.name, _names_of(session, who), f"roll due from {who.name} called")
        except Refusal as refusal:
            raise Lacking(str(refusal), who.name, f"{self.name} due", "name") from None
        namesakes = [entry for entry in entries_of(session, who.id) if entry.name == name]
        place = self.hit or 1
        if place > len(namesakes):
            raise Refusal(f"{who.name} has {counted(len(namesakes), name)} waiting. See: get waiting", "hit")
        return namesakes[place - 1]


def _named(who: Member, entry: Waiting) -> str:
    """An entry in a few words. A hit that they took is not one that they made."""
    if entry.kind == "blow" and entry.who == who.id:
        return f"the {entry.name} on {who.name}"
    return f"{who.name}'s {entry.name}"


def _drop(draft: SessionDraft, who: Member, entry: Waiting) -> None:
    for game in ruleset_of(draft.session).games:
        if game.play.queue and entry in game.play.queue.entries(draft.session):
            game.play.queue.drop(draft, entry)
            return
    answer_waiting(draft, entry, who.id)
