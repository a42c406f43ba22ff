"""Parsing a GCA file, and reading the values in it."""

import math
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError, TreeBuilder, XMLParser

from tracker.core.errors import Refusal
from tracker.core.names import fold
from tracker.games.gurps.imported.values import text_in, usable_number

MOST_TAGS = 1_000_000
_RESAVE = "Open the character in GCA 5, and save it again."


class _WithoutDoctype(TreeBuilder):
    """Stops at a DOCTYPE, whose entities could swell a small file without limit."""

    def doctype(self, *_: str | None) -> None:
        raise Refusal(f"It holds a DOCTYPE, which GCA never writes. {_RESAVE}")


def read_character(text: str) -> Element:
    """The file's character, with no namespace on any tag. Anything but one character is refused."""
    root = _parse(text.lstrip())
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    characters = root.findall("character")
    if root.tag != "gca5" or not characters:
        raise Refusal("This is not a GCA character. Import the .gca5 file that GCA 5 saves for one.")
    if len(characters) > 1:
        raise Refusal(f"It holds {len(characters):,} characters. In GCA, save each in a file of its own.")
    return characters[0]


def _parse(text: str) -> Element:
    if not text:
        raise Refusal(f"The file is empty. {_RESAVE}")
    if not text.startswith("<"):
        raise Refusal(f"This is not XML, as a GCA 5 character is. {_RESAVE}")
    if text.count("<") > MOST_TAGS:
        raise Refusal(f"A sheet stops at {MOST_TAGS:,} tags. Check that it is the right file.")
    parser = XMLParser(target=_WithoutDoctype())
    try:
        parser.feed(text)
        root: Element = parser.close()
    except ParseError as error:
        line, _ = error.position
        cause, _, _ = error.msg.partition(":")
        raise Refusal(f"It is damaged on line {line} ({cause}). {_RESAVE}") from None
    return root


def text_at(holder: Element, path: str) -> str:
    """The text at that path, on one line. Blank if there is none."""
    return text_in(holder.findtext(path))


def number_at(holder: Element, path: str, what: str) -> float | None:
    """The number at that path, or None if it is blank. `what` names it in a refusal."""
    text = text_at(holder, path)
    return usable_number(text, what, "GCA") if text else None


def whole_at(holder: Element, path: str, what: str) -> int:
    """The number at that path, rounded down; 0 if it is blank."""
    return math.floor(number_at(holder, path, what) or 0)


def traits_in(character: Element, *lists: str) -> Iterator[Element]:
    """The rows of those lists. To GCA, an attribute, a skill and a piece of gear are traits too."""
    for name in lists:
        yield from character.iterfind(f"traits/{name}/trait")


def full_name(trait: Element) -> str:
    """Its name, with its extension in brackets: Enemy (Police)."""
    name = text_at(trait, "name")
    extension = text_at(trait, "nameext")
    return f"{name} ({extension})" if extension else name


def attribute_named(character: Element, name: str) -> Element | None:
    """The row of the attribute with that name."""
    for row in traits_in(character, "attributes"):
        if fold(text_at(row, "name")) == fold(name):
            return row
    return None


def score_of(character: Element, name: str) -> float | None:
    """An attribute's value. Its `level` is only how many steps were bought."""
    row = attribute_named(character, name)
    return None if row is None else number_at(row, "score", name)


def current_loadout(character: Element) -> Element | None:
    """What they wear and carry now, if the sheet says."""
    name = fold(text_at(character, "currentloadout"))
    for loadout in character.iterfind("loadouts/loadout"):
        if name and fold(text_at(loadout, "name")) == name:
            return loadout
    return None
