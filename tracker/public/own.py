"""What a seated player may see of their own character. Like the public view, it is built field by field."""

from tracker.core.manifest.own_sheet import OwnGauge, OwnGroup, OwnLine, OwnRoll, OwnSheet
from tracker.ruleset import games_of
from tracker.session import Session

__all__ = ["OwnGauge", "OwnGroup", "OwnLine", "OwnRoll", "OwnSheet", "own_sheet", "sources_of_sheet"]


def sources_of_sheet(session: Session, who_id: str) -> tuple[object, ...]:
    """All that a sheet is made from. While these are equal, so is the sheet."""
    session = session.table
    return session.cast.get(who_id), session.chronicle.games


def own_sheet(session: Session, who_id: str) -> OwnSheet | None:
    """The sheet of that PC, as their player sees it. Nobody else has one."""
    session = session.table
    who = session.cast.get(who_id)
    if who is None or not who.pc:
        return None
    groups = [group for game in games_of(session).games for group in game.play.own_part(who)]
    return OwnSheet(who.public_name, tuple(group for group in groups if group.lines))
