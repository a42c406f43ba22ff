"""Checking all that was read of a sheet, and summing it up."""

from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import ValidationError

from tracker.core.coerce import refusal_for
from tracker.core.errors import Refusal
from tracker.core.manifest.importing import ImportedSheet
from tracker.core.words import counted
from tracker.games.gurps.fight.model import FightSheet
from tracker.games.gurps.imported.values import Fields


@contextmanager
def changed_in(program: str) -> Iterator[None]:
    """Refuses a value that our sheet cannot hold, and says in which program to change it."""
    try:
        yield
    except ValidationError as error:
        raise Refusal(f"{refusal_for(error)} Change it in {program}.") from None


def checked_sheet(name: str, fields: Fields, remarks: list[str]) -> ImportedSheet:
    """The character, once it is known that their fields fit our sheet."""
    FightSheet.model_validate(fields | {"id": "x", "name": name})
    return ImportedSheet(name, fields, _summary(fields), remarks)


def _summary(fields: Fields) -> str:
    parts = [counted(len(fields["skills"]), "skill"), counted(len(fields["disadvantages"]), "disadvantage")]
    if fields["weapons"]:
        parts.append(counted(len(fields["weapons"]), "weapon"))
    if fields["spells"]:
        parts.append(counted(len(fields["spells"]), "spell"))
    if "tolerance" in fields:
        parts.append(fields["tolerance"])
    return ", ".join(parts)
