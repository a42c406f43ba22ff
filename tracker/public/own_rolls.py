"""Finding a roll on a player's own sheet by its name."""

from tracker.core.names import fold
from tracker.public.own import OwnLine, own_sheet
from tracker.session import Session


def lines_on_sheet(session: Session, who: str) -> dict[str, OwnLine]:
    """All that a player can roll from their own sheet, by each folded name that it has."""
    sheet = own_sheet(session, who)
    if sheet is None:
        return {}
    by_label: dict[str, OwnLine] = {}
    by_name: dict[str, OwnLine] = {}
    for group in sheet.groups:
        for line in group.lines:
            if line.roll:
                for other_name in (*dict(line.roll.given).values(), line.label):
                    by_label.setdefault(fold(other_name), line)
                by_name.setdefault(fold(line.roll.title), line)
    return by_label | by_name


def name_on_sheet(session: Session, who: str, skill: str) -> str:
    """The one name of a roll that goes by two, as Per and Perception do. Any other name is left as it is."""
    line = lines_on_sheet(session, who).get(fold(skill))
    return line.roll.title if line and line.roll else skill
