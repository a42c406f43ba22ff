"""Putting things into the library, listing them, and taking them out."""

from typing import Any

from tracker.cast.lifetimes import rested
from tracker.core.commands.arguments import Choice
from tracker.core.errors import Refusal
from tracker.core.model import printable
from tracker.core.names import exactly, fold, named
from tracker.core.words import counted, listed, quoted
from tracker.library.file import personal_library
from tracker.ruleset import Ruleset, ruleset_of
from tracker.session import Member, PreparedScene


def store_characters(group: list[Member], name: str | None) -> str:
    """Store characters, rested, and say what was done.

    Copies are stored once, under the name that they were made from.
    """
    sheets: dict[str, Member] = {}
    for who in group:
        sheet = as_stored(who, name)
        sheets.setdefault(fold(sheet.name), sheet)

    originals = {fold(who.copy_of or who.name) for who in group}
    if name and len(originals) > 1:
        raise Refusal("as= names one character. Store them one at a time.", "as")

    kept = list(sheets.values())
    with personal_library(ruleset_of(group[0])).editing() as shelves:
        stored = shelve(shelves.characters, kept)
    return f"Stored {stored}. In any session: add {quoted(kept[0].name)}"


def as_stored(who: Member, name: str | None = None) -> Member:
    """Them as the library keeps them: rested, and under `name` or the one that they were made from."""
    called = _tidied(name or who.copy_of or who.name)
    # The library gives each an id of its own as it is written.
    return who.model_validate(rested(who) | {"id": "x", "name": called})


def store_map(board: Any, name: str | None, ruleset: Ruleset) -> str:
    """Store a map, under `name` or its own, and say what was done."""
    kept = ruleset.maps.for_library(board, name)
    with personal_library(ruleset).editing() as shelves:
        stored = shelve(shelves.boards, [kept])
    return f"Stored the map {stored}. In any session: import library map={quoted(kept.name)}"


def store_scene(scene: PreparedScene, name: str | None, ruleset: Ruleset) -> str:
    """Store a prepared scene, under `name` or its own, and say what was done."""
    kept = scene.unplayed(_tidied(name or scene.name), scene.id)
    with personal_library(ruleset).editing() as shelves:
        stored = shelve(shelves.scenes, [kept])
    return f"Stored the scene {stored}. In any session: import library scene={quoted(kept.name)}"


def _tidied(name: str) -> str:
    return " ".join(name.split())


def shelve(shelf: list[Any], kept: list[Any]) -> str:
    """Put things on a shelf in place of any namesakes. Returns words for what was stored and replaced."""
    names = listed(new.name for new in kept)
    folded = {fold(new.name) for new in kept}
    replaced = [old.name for old in shelf if fold(old.name) in folded]
    staying = [old for old in shelf if old.name not in replaced]
    shelf[:] = staying + kept
    return f"{names}, replacing the library's {listed(replaced)}" if replaced else names


def forget(typed: str, is_map: bool, ruleset: Ruleset, is_scene: bool) -> str:
    """Take one thing out of the library, and say how to bring it back.

    Unless the GM says which kind it is, a name means a character first, then a map, then a scene.
    """
    library = personal_library(ruleset)
    with library.editing() as (characters, boards, scenes):
        if not (is_map or is_scene or exactly(typed, characters)):
            is_map = exactly(typed, boards) is not None
            is_scene = not is_map and exactly(typed, scenes) is not None

        if is_scene:
            scene = named(typed, scenes, "stored scene")
            scenes.remove(scene)
            what = f"the scene {scene.name}"
            option = f"scene={quoted(scene.name)}"
        elif is_map:
            board = named(typed, boards, "stored map")
            boards.remove(board)
            what = f"the map {board.name}"
            option = f"map={quoted(board.name)}"
        else:
            who = named(typed, characters, "stored character")
            characters.remove(who)
            what = who.name
            option = f"only={quoted(who.name)}"
    back = f"import {quoted(printable(str(library.previous)))} {option}"
    return f"Forgot {what}. Until the library next changes, this brings it back: {back}"


def catalogue(ruleset: Ruleset) -> tuple[str, dict[str, list[str]]]:
    """What the library holds: as text for the GM, and as the names of each kind of thing."""
    library = personal_library(ruleset)
    stored = library.contents()
    characters = list(stored.cast.values())
    boards = ruleset.maps.worth_keeping(stored)
    scenes = list(stored.prepared.values())

    names = {"characters": [who.name for who in characters], "maps": [board.name for board in boards]}
    if scenes:
        names["scenes"] = [scene.name for scene in scenes]

    lines = [f"{who.name} (PC)" if who.pc else who.name for who in characters]
    lines += [f"{board.name} (a map of {counted(len(board.states), 'state')})" for board in boards]
    lines += [f"{scene.name} (a prepared scene)" for scene in scenes]
    if not lines:
        return "The library is empty. Fill it with: store WHO", names
    heading = f"In {printable(str(library.path))}:"
    return "\n  ".join([heading, *lines]), names


def stored_choices(ruleset: Ruleset) -> list[Choice]:
    """Everything in the library, to complete a name from. A broken library offers nothing."""
    try:
        _, names = catalogue(ruleset)
    except Refusal:
        return []
    choices = [Choice(name) for name in names["characters"]]
    choices += [Choice(name, "map") for name in names["maps"]]
    choices += [Choice(name, "scene") for name in names.get("scenes", ())]
    return choices
