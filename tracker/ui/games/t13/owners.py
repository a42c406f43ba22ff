"""Listing Descendants under their owners."""

from tracker.core.names import exactly
from tracker.session import Member


def under_owners(group: list[Member]) -> list[Member]:
    places = {who.id: index for index, who in enumerate(group)}

    def place(who: Member) -> tuple[int, bool]:
        owner = exactly(who.owner, group) if who.owner else None
        return places[(owner or who).id], owner is not None

    return sorted(group, key=place)
