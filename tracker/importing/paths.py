"""Paths as a GM types them, or drags them into a terminal."""

import os
import re
import shlex
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fnmatch import fnmatch
from itertools import islice
from pathlib import Path

from tracker.core.commands.arguments import Choice
from tracker.core.errors import Refusal
from tracker.core.model import UNPRINTABLE
from tracker.library.file import personal_library
from tracker.storage import places
from tracker.storage.places import expanded

LIBRARY = "library"
WORKBOOKS = (".xlsx", ".xlsm", ".ods")
KINDS = {
    ".gcs": "GCS sheet",
    ".gca5": "GCA sheet",
    ".json": "bestiary or sheet",
    **dict.fromkeys((".csv", ".tsv", ".txt"), "roster"),
    **dict.fromkeys(WORKBOOKS, "workbook"),
    places.SUFFIX: "rule file or save",
}
MOST_SPACES = 16
MOST_ENTRIES = 5000
_ENDS_IN_A_SUFFIX = re.compile(r"\.\w+$")
_BETWEEN_PATHS = re.compile("[ ,]")


def paths_meant(words: Sequence[str]) -> list[Path]:
    """The files and folders that those words name. Refuses if some of them name none.

    The command line parts words at every space outside double quotes, so a path may span several.
    """
    paths: list[Path] = []
    while words:
        found, words = _first_path(words)
        paths += found
    return list(dict.fromkeys(paths))


def _first_path(words: Sequence[str]) -> tuple[list[Path], Sequence[str]]:
    """What the longest run of leading words names, and the words that are left."""
    most_words = min(len(words), MOST_SPACES + 1)
    for count in range(most_words, 0, -1):
        if found := _existing(" ".join(words[:count])):
            return found, words[count:]
    # A comma parts two paths only where it is not part of a name.
    for place, word in enumerate(words[:most_words]):
        end, comma, following = word.partition(",")
        if end and comma and (found := _existing(" ".join([*words[:place], end]))):
            rest = words[place + 1 :]
            return found, [following, *rest] if following else rest
    typed = " ".join(words[: _dragged_length(words)])
    fix = "Check the name and the folder, and put a path with spaces in double quotes."
    raise Refusal(f"There is no file, folder or save {typed}. {fix}", "files")


def names_a_path(typed: str) -> bool:
    """Whether there is a file, a folder or a save by that name."""
    return bool(_existing(typed))


def path_to_write(words: Sequence[str], suffix: str) -> Path:
    """The file that those words name for an export. `suffix` is for a name that has none."""
    typed = " ".join(words)
    dragged = typed.startswith(("'", "file://")) or "\\ " in typed
    # Else a misspelt `players` would become part of the name, and the secrets would go out under it.
    if not dragged and len(words) > 1 and not _ENDS_IN_A_SUFFIX.search(typed):
        fix = "The flags are players and csv; a name with spaces needs quotes."
        raise Refusal(f'"{words[-1]}" is one word too many. {fix}', "file")
    path = expanded(_spellings(typed)[-1] if dragged else typed)
    if is_folder(path):
        example = "cast.csv" if suffix == ".csv" else "recap.md"
        raise Refusal(f"{typed} is a folder. Name a file in it, such as {example}.", "file")
    return path if path.suffix else path.with_name(path.name + suffix)


def entries_of(folder: Path) -> list[Path]:
    """What a folder holds, without what is hidden, such as the `._` twins that a Mac leaves."""
    entries = islice(folder.iterdir(), MOST_ENTRIES)
    return sorted(entry for entry in entries if not entry.name.startswith("."))


def is_folder(path: Path) -> bool:
    """Whether a folder is there. Never raises."""
    return os.path.isdir(path)  # noqa: PTH112 (Path's raises on a name that is too long)


def _existing(typed: str) -> list[Path]:
    """What `typed` names: the library, a path, all that match a `*`, or a save. Otherwise nothing."""
    if typed.lower() == LIBRARY:
        return [personal_library().path]
    for spelling in _spellings(typed):
        path = expanded(spelling)
        if os.path.lexists(path):
            return [path]
        if "*" in path.name:
            with suppress(OSError, ValueError):
                if found := [entry for entry in entries_of(path.parent) if fnmatch(entry.name, path.name)]:
                    return found
    with suppress(Refusal):
        save = places.find_save(typed)
        if os.path.lexists(save):
            return [save]
    return []


def _spellings(typed: str) -> list[str]:
    """As typed; then without a shell's quotes and backslashes; then as a file manager's address."""
    spellings = [typed]
    with suppress(ValueError):
        unquoted = shlex.split(typed)
        if len(unquoted) == 1 and unquoted[0]:
            spellings += unquoted
    if spellings[-1].startswith("file://"):
        # Slow to load, and few terminals paste a file as an address.
        from urllib.parse import urlsplit
        from urllib.request import url2pathname

        with suppress(ValueError, OSError):
            spellings.append(url2pathname(urlsplit(spellings[-1]).path))
    return spellings


def _dragged_length(words: Sequence[str]) -> int:
    """How many words the first path spans, going by its quotes and backslashes."""
    is_quoted = words[0].startswith("'")
    for count, word in enumerate(words, 1):
        is_last = word.endswith("'") if is_quoted else not word.endswith("\\")
        if is_last:
            return count
    return 1


def path_choices(typed: str) -> list[Choice]:
    """Completions of the last path in `typed`, each spelt from the start of that path."""
    starts = [0, *(found.end() for found in _BETWEEN_PATHS.finditer(typed))]
    for start in starts[-MOST_SPACES:]:
        begun = typed[start:].strip("\"'").replace("\\ ", " ")
        if choices := list(_completions(begun)):
            return choices
    return []


def _completions(typed: str) -> Iterator[Choice]:
    name_start = max(typed.rfind("/"), typed.rfind(os.sep)) + 1
    folder = typed[:name_start]
    begun = typed[name_start:].lower()
    offers = []
    with suppress(OSError, ValueError):
        for entry in entries_of(expanded(folder)):
            if entry.name.lower().startswith(begun):
                if is_folder(entry):
                    offers.append(Choice(f"{folder}{entry.name}/", "folder"))
                elif kind := KINDS.get(entry.suffix.lower()):
                    offers.append(Choice(folder + entry.name, kind))
    if not folder:
        named = [
            Choice(LIBRARY, "what you have stored"),
            Choice("update", "everyone, each from their own file"),
            *(Choice(save.stem, "save") for save in places.known_saves()),
        ]
        offers += (choice for choice in named if choice.value.lower().startswith(begun))
    return (choice for choice in offers if not UNPRINTABLE.search(choice.value))
