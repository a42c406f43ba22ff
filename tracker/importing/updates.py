"""Refreshing characters from newer sheets, and telling the GM what that changed."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress

from tracker.cast.lifetimes import Stored, refreshed
from tracker.changes import Misfit, applied
from tracker.core import limits
from tracker.core.commands.draft import Offer
from tracker.core.errors import Refusal
from tracker.core.history import Record
from tracker.core.words import listed, number
from tracker.importing.differences import SheetItem, compare, cut_to_fit, with_parts
from tracker.session import Member, SessionDraft

KEEP = Offer("keeps what was dropped", "import keep_dropped")


class Updates:
    """Refreshes characters in one draft, and gathers the report of what changed."""

    def __init__(self, draft: SessionDraft, keeps_dropped: bool) -> None:
        self.updated: list[Member] = []
        self._draft = draft
        self._keeps_dropped = keeps_dropped
        self._news: dict[str, list[str]] = defaultdict(list)

    def refresh(self, old: Member, sheet: Stored) -> Member:
        """Give a character a newer sheet, keeping what has happened to them in play. Returns them."""
        draft = self._draft
        new = refreshed(old, sheet)
        if draft.session.rules.hp_floor and new.hp is not None and old.hp is not None:
            new.hp = max(new.hp, min(old.hp, 0))

        found = compare(draft.session, old, new)
        kept_before = set(old.origin.kept) if old.origin else set()
        kept = [item for item in found.dropped if self._keeps_dropped or item.key in kept_before]
        found.dropped = [item for item in found.dropped if item not in kept]
        new = _keeping(new, old, kept)
        draft.cast[old.id] = new
        draft.given.update((old.id, attribute) for attribute in sheet)
        who = draft.character(old.id)
        self.updated.append(who)

        clauses = [str(found) or "no change"]
        if kept:
            clauses.append(f"kept {found.names(kept)}")
        if sheet.get("alias") and not old.alias:
            clauses.append(f"not given the alias {sheet['alias']}, which only set changes")
        news = "; ".join(clauses) + "." + _wound(old, new)
        if cuts := cut_to_fit(old, new):
            news += f" Lowered to fit: {listed(cuts)}."
        self._news[news].append(old.name)
        if found.dropped:
            draft.offer = KEEP
        return who

    def report(self) -> Iterator[str]:
        """A line for each character who was refreshed. Copies that changed alike share one."""
        for news, names in self._news.items():
            yield f"{listed(names)}: {news}"
        if self._draft.offer == KEEP:
            yield f"To keep what was dropped: {KEEP.command}"


def keep_dropped(draft: SessionDraft, latest: Record | None) -> None:
    """Put back what the latest step dropped, if it was an update."""
    before = draft.before
    if latest and latest.command.startswith("import "):
        with suppress(Misfit):
            before = applied(before, latest.changes, backwards=True)
    for old in before.cast.values():
        new = draft.cast.get(old.id, old)
        if new is not old:
            found = compare(draft.session, old, new)
            if found.dropped:
                draft.cast[old.id] = _keeping(new, old, found.dropped)
                draft.say(f"{draft.character(old.id).name} keeps {found.names(found.dropped)}.")
    if not draft.lines:
        fix = "To update and drop nothing, write: import update keep_dropped"
        raise Refusal(f"The latest step was not an update that dropped something. {fix}")


def _keeping(new: Member, old: Member, parts: list[SheetItem]) -> Member:
    """`new`, with those parts of `old` put back and marked, so that later updates leave them too."""
    who = with_parts(new, old, parts)
    if who.origin:
        keys = [*who.origin.kept, *(part.key for part in parts)]
        distinct = list(dict.fromkeys(keys))
        who.origin = who.origin.model_copy(update={"kept": distinct[: limits.ITEMS]})
    return who


def _wound(old: Member, new: Member) -> str:
    if new.health is None or new.health in (old.health, new.full_health):
        return ""
    return f" The wound stays: {number(new.health)} of {new.full_health}."
