"""The fields for a GURPS character's traits, senses and spells."""

from collections.abc import Sequence
from dataclasses import replace

from tracker.core.coerce import split_items, split_pairs, whole_number
from tracker.core.names import matching
from tracker.core.sheet.fields import (
    Field,
    InEditor,
    InRosters,
    Keys,
    ListColumn,
    Listing,
    Slot,
    Write,
    levels,
    section,
    since,
    stored,
)
from tracker.games.gurps.fight.model import FightDraft, FightSheet
from tracker.games.gurps.fight.traits import split_traits


def _by_name(name: str, hint: str, write: Write, listing: Listing) -> Field:
    """A field that holds something under each of several names."""

    def read(slot: Slot) -> dict[str, object]:
        return dict(getattr(slot.who, name))

    return Field(name, hint, read, write, kind="list", stores=name, editor=InEditor(listing=listing))


def _levels(name: str, hint: str, example: str, column: str) -> Field:
    """A field that holds a level for each name."""

    def write(draft: FightDraft, slot: Slot, text: str) -> None:
        setattr(slot.who, name, {key: whole_number(level) for key, level in split_pairs(text, example)})

    return _by_name(name, f"{hint}, like {example}", write, levels(column))


def trait_list(name: str, hint: str, headings: tuple[str, ...] = ()) -> Field:
    """A list of traits, each of which may hold commas within its brackets."""

    def write(draft: FightDraft, slot: Slot, text: str) -> None:
        setattr(slot.who, name, split_traits(text))

    return replace(stored(FightSheet, name, hint, rosters=InRosters(headings=headings)), write=write)


def _split_note(item: str) -> Sequence[str]:
    name, _, note = item.partition("=")
    return name, note


def _notes(name: str, hint: str, column: str, detail: str = "Note") -> Field:
    """A field that holds a text for each name."""

    def write(draft: FightDraft, slot: Slot, text: str) -> None:
        # The commas of a lone note, such as Light=cost 1, 1 sec, part nothing.
        is_one_note = text.count("=") == 1 and ";" not in text
        pairs = map(_split_note, [text] if is_one_note else split_items(text))
        setattr(slot.who, name, {key.strip(): note.strip() for key, note in pairs})

    return _by_name(
        name, hint, write, Listing((ListColumn(column), ListColumn(detail, needed=False)), _split_note)
    )


def _trait(slot: Slot) -> str:
    """The disadvantage that the slot's key means; or the key as typed, unless it means just one."""
    found = matching(slot.key, dict.fromkeys([*slot.who.disadvantages, *slot.who.self_control]), str)
    return found[0] if len(found) == 1 else slot.key


def _write_self_control(draft: FightDraft, slot: Slot, text: str) -> None:
    if text.strip():
        slot.who.self_control[_trait(slot)] = whole_number(text)
    else:
        slot.who.self_control.pop(_trait(slot), None)


TRAIT_FIELDS = section(
    "Skills and traits",
    trait_list("advantages", "like: High Pain Threshold; Hard to Kill 2"),
    *since(3, trait_list("other_traits", "any others, like: Unliving", ("traits",))),
    _levels("trait_levels", "levels of traits", "Hard to Kill=2", "Trait"),
    *since(3, _notes("trait_modifiers", "like Vulnerability=Silver, Wounding x2", "Trait", "Modifiers")),
    Field(
        "self_control.*",
        "the self-control number of a disadvantage",
        lambda slot: slot.who.self_control.get(_trait(slot)),
        _write_self_control,
        label="Self-control",
        kind="number",
        stores="self_control",
        keys=Keys(lambda who: list(who.self_control), open=True, label="Disadvantage"),
    ),
    _notes("trait_notes", "notes on traits, like Enemy=The harbour guild", "Trait"),
    stored(
        FightSheet,
        "reactions",
        "shown beside a social roll, like: +2 from sailors",
        label="Reaction modifiers",
    ),
    _levels("senses", "those that differ from Per", "Vision=14", "Sense"),
    stored(FightSheet, "fright_check", "Will if blank", label="Fright Check"),
    _levels("spells", "their levels", "Light=14", "Spell"),
    _notes("spell_notes", "costs and casting times, like Light=cost 1, 1 sec", "Spell"),
)
