"""The base of every stored model, and the kinds of value they hold."""

import re
from collections.abc import Iterable
from typing import Annotated, Any, NewType, TypeVar

from pydantic import BaseModel, ConfigDict, Field, GetPydanticSchema
from pydantic_core.core_schema import CoreSchema, int_schema, str_schema

from tracker.core import limits

# Control characters would reach the terminal as escapes; direction overrides would scramble a row.
_UNPRINTABLE = r"\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069"
UNPRINTABLE = re.compile(rf"[{_UNPRINTABLE}\ud800-\udfff]")

# Compiled once here. Given a pattern as text, pydantic keeps a compiled copy for every field that has it.
_ONE_LINE = re.compile(rf"\A[^{_UNPRINTABLE}]*\Z")
_LINES = re.compile(rf"\A(?:\n|[^{_UNPRINTABLE}])*\Z")
_NAME = re.compile(rf"\A(?!\s)[^{_UNPRINTABLE}]+\Z")


def _checked_by(schema: CoreSchema) -> GetPydanticSchema:
    """A type's schema, ready made. From `Field`, pydantic would work it out again for each attribute."""
    return GetPydanticSchema(lambda source, handler: dict(schema))


def _text(pattern: re.Pattern[str], longest: int, shortest: int = 0) -> GetPydanticSchema:
    return _checked_by(str_schema(pattern=pattern, min_length=shortest, max_length=longest))


def _whole(least: int, most: int = limits.NUMBER) -> GetPydanticSchema:
    return _checked_by(int_schema(strict=True, ge=least, le=most))


T = TypeVar("T")
Text = Annotated[str, _text(_ONE_LINE, limits.TEXT)]
NoteText = Annotated[str, _text(_LINES, limits.TEXT)]
"""The one kind of text that keeps several lines."""
FileText = NewType("FileText", str)
"""The copy of a whole file, which is kept exactly as it is."""
Name = Annotated[str, _text(_NAME, limits.NAME, shortest=1)]
Id = Annotated[Name, "id"]
"""The mark lets the loader tell a reference from a name."""
Number = Annotated[int, _whole(-limits.NUMBER)]
Count = Annotated[int, _whole(0)]
Positive = Annotated[int, _whole(1)]
Penalty = Annotated[int, _whole(-limits.NUMBER, most=0)]
Decimal = Annotated[float, Field(strict=True, ge=-limits.NUMBER, le=limits.NUMBER)]
Items = Annotated[list[T], Field(max_length=limits.ITEMS)]


class Model(BaseModel):
    """The base of every stored model. It refuses a field that it does not know."""

    # Schemas are built on first use: most classes are never validated alone, and launch time counts.
    model_config = ConfigDict(extra="forbid", defer_build=True, protected_namespaces=())


def printable(text: str) -> str:
    """Text from outside (a path, an error, a file's cell), made safe to show on one line."""
    return UNPRINTABLE.sub(lambda found: " " if found[0].isspace() else "�", text)


def printable_lines(text: str) -> str:
    """Like `printable`, but keeping the line breaks."""
    return "\n".join(map(printable, text.split("\n")))


def first_repeat(names: Iterable[str]) -> str | None:
    """The first name that comes a second time, if any does."""
    seen = set()
    for name in names:
        if name in seen:
            return name
        seen.add(name)
    return None


def switch(
    default: bool, when_true: str, when_false: str, since: int = 1, title: str | None = None, words: str = ""
) -> Any:
    """A setting that is true or false, with what each means, and the release that brought it.

    `words` are what else a GM might type in search of it, parted by commas.
    """
    return Field(
        default=default,
        title=title,
        description=when_true,
        json_schema_extra={"when_false": when_false, "since": since, "words": words},
    )


def release_of(settings: BaseModel, name: str) -> int:
    """The number of the release that brought a setting."""
    extra = type(settings).model_fields[name].json_schema_extra
    return int(str(extra["since"])) if isinstance(extra, dict) else 1


def setting_title(settings: BaseModel, name: str) -> str:
    """What the screen calls a setting."""
    return type(settings).model_fields[name].title or name.replace("_", " ").capitalize()


def setting_words(settings: BaseModel, name: str) -> str:
    """What else a GM might type in search of a setting."""
    extra = type(settings).model_fields[name].json_schema_extra
    return str(extra["words"]) if isinstance(extra, dict) else ""


def meaning(settings: BaseModel, name: str) -> str:
    """What a setting means at its present value."""
    info = type(settings).model_fields[name]
    if getattr(settings, name) is False and isinstance(info.json_schema_extra, dict):
        return str(info.json_schema_extra["when_false"])
    return info.description or ""
