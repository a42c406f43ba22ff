"""A T13 character's fields. They are in the order in which writing them rebuilds a sheet."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from tracker.core.coerce import choices_of, join_items, split_items, split_pairs, whole_number
from tracker.core.errors import Refusal
from tracker.core.fields import (
    Column,
    Field,
    Kind,
    Lifetime,
    Listing,
    Slot,
    Write,
    assign,
    section,
    since,
    stored,
)
from tracker.core.names import exactly, fold, named, pick
from tracker.games.t13 import status, stress
from tracker.games.t13.arguments import die_of, handicap_of, typed_number
from tracker.games.t13.lookups import (
    CORE_AND_PERSONALITY,
    HANDICAP_TYPES,
    TOP_BOON,
    bane_and_ruins,
    facet_called,
    notation,
    usual_die,
)
from tracker.games.t13.model import Cue, Die, Handicap, Landing, T13Draft, T13Sheet, Use, check_amount
from tracker.games.t13.notation import FIGURES, read_boon, read_resolution, read_type

_HANDICAP = rf"(?i)(?P<name>.+) [x×]{FIGURES},? (?P<facet>[a-z]+),? (?P<type>.+)"
_USE_PARTS = (*status.PERIODS, "tier")
_USE = " ".join(f"{part} (?P<{part}>[0-9]+)" for part in _USE_PARTS)


def _write_facets(draft: T13Draft, slot: Slot, text: str) -> None:
    pairs = split_pairs(text, "Awe=14; Fury=9")
    slot.who.facets = {pick(name, CORE_AND_PERSONALITY, "Facet"): read_boon(boon) for name, boon in pairs}


def _write_dice(draft: T13Draft, slot: Slot, text: str) -> None:
    who: T13Sheet = slot.who
    dice = [stress.fit_die(who, *pair) for pair in split_pairs(text, "Awe=2d6; Sword=1d6+2")]
    if dice != who.dice:
        who.dice, who.last_gain = dice, []


def _write_last_gain(draft: T13Draft, slot: Slot, text: str) -> None:
    landings = []
    for name, amounts in split_pairs(text, "Awe=3, or Awe=3+2 if 2 more became Shock"):
        held, _, shock = amounts.partition("+")
        die = die_of(slot.who, name).name
        landings.append(Landing(die=die, stress=whole_number(held), shock=whole_number(shock or "0")))
    slot.who.last_gain = landings


def _spell_last_gain(slot: Slot) -> str:
    return join_items(
        f"{at.die}={at.stress}" + (f"+{at.shock}" if at.shock else "") for at in slot.who.last_gain
    )


def _write_cues(draft: T13Draft, slot: Slot, text: str) -> None:
    slot.who.cues = []
    for item in split_items(text):
        name, _, summary = item.rpartition("=") if "=" in item else (item, "", "")
        words = summary.lower().split()
        relief = words.pop(0) == "relief" if words and words[0] in ("stress", "relief") else False
        cue = Cue(name=name.strip(), relief=relief)
        if words and words[-1] in ("present", "future"):
            assign(cue, "hexagram", words.pop())
        cue.amount = check_amount(" ".join(words) or "1")
        slot.who.cues.append(cue)


def _write_handicaps(draft: T13Draft, slot: Slot, text: str) -> None:
    who: T13Sheet = slot.who
    handicaps = []
    for item in split_items(text):
        if not (found := re.fullmatch(_HANDICAP, item)):
            raise Refusal(f'"{item}" is not a Handicap. Write it like Arachnophobia x13 Awe psychological.')
        name, boon, kind = found["name"].strip(), read_boon(found["boon"]), read_type(who, found["type"])
        facet = pick(found["facet"], CORE_AND_PERSONALITY, "Facet")
        handicap = exactly(name, who.handicaps) or Handicap(name=name, boon=boon, facet=facet, type=kind)
        handicap.name, handicap.boon, handicap.facet, handicap.type = name, boon, facet, kind
        handicaps.append(handicap)
    who.handicaps = handicaps


def _spell_handicaps(slot: Slot) -> str:
    who: T13Sheet = slot.who
    return join_items(f"{h.name} {notation(h.boon, who.tier(h))} {h.facet} {h.type}" for h in who.handicaps)


def _list_field(name: str, hint: str, read: Callable[[Slot], Any], write: Write, **described: Any) -> Field:
    return Field(name, hint, read, write, kind="list", stores=name, **described)


def _die(slot: Slot) -> Die:
    return die_of(slot.who, slot.key)


def _die_field(
    name: str, hint: str, kind: Kind = "number", lifetime: Lifetime = "sheet", label: str = ""
) -> Field:
    def write(draft: T13Draft, slot: Slot, text: str) -> None:
        die = _die(slot)
        earlier = getattr(die, name)
        assign(die, name, text)
        if name == "first":
            stress.mark_first(slot.who, die, die.first)
        elif getattr(die, name) != earlier:
            slot.who.last_gain = []

    return Field(
        f"die.*.{name}",
        hint,
        lambda slot: getattr(_die(slot), name),
        write if name in Die.model_fields else None,
        lambda who: [die.name for die in who.dice],
        kind=kind,
        lifetime=lifetime,
        stores=f"dice.{name}",
        label=label,
    )


def _handicap(slot: Slot) -> Handicap:
    return handicap_of(slot.who, slot.key)


def _handicap_field(
    name: str,
    hint: str,
    read: Callable[[Slot], Any] | None = None,
    write: Write | None = None,
    **described: Any,
) -> Field:
    """Unless told otherwise, it reads and writes the attribute of that name."""
    info = Handicap.model_fields.get(name)
    return Field(
        f"handicap.*.{name}",
        hint,
        read or (lambda slot: getattr(_handicap(slot), name)),
        write or ((lambda draft, slot, text: assign(_handicap(slot), name, text)) if info else None),
        lambda who: [handicap.name for handicap in who.handicaps],
        choices=choices_of(info.annotation) if info else (),
        stores=f"handicaps.{name}",
        **described,
    )


def _write_type(draft: T13Draft, slot: Slot, text: str) -> None:
    _handicap(slot).type = read_type(slot.who, text)


def _write_resolved(draft: T13Draft, slot: Slot, text: str) -> None:
    handicap = _handicap(slot)
    handicap.resolved = read_resolution(handicap, text) if text.strip() else None


def _read_uses(slot: Slot) -> list[str]:
    return [" ".join(f"{part} {getattr(use, part)}" for part in _USE_PARTS) for use in _handicap(slot).uses]


def _write_uses(draft: T13Draft, slot: Slot, text: str) -> None:
    uses = []
    for item in split_items(text):
        if not (found := re.fullmatch(_USE, fold(item))):
            raise Refusal(f'"{item}" is not a use. Write it like scene 4 session 2 act 1 story 1 tier 2.')
        uses.append(Use(**{part: whole_number(found[part]) for part in _USE_PARTS}))
    _handicap(slot).uses = uses


def _find_owner(draft: T13Draft, thing: T13Sheet) -> None:
    if thing.owner:
        others = [who for who in draft.cast.values() if who is not thing and not who.descendant]
        thing.owner, thing.descendant = named(thing.owner, others, "character").name, True


def _plain(amount: Fraction) -> float:
    return int(amount) if amount.denominator == 1 else float(amount)


def _usual_die(who: T13Sheet, facet: Sequence[str]) -> Sequence[str]:
    name, boon = facet_called(facet[0]), typed_number(facet[1])
    dice = usual_die(boon) if boon and not who.descendant else None
    return (name, dice) if name and dice else ()


def _split_handicap(item: str) -> Sequence[str]:
    found = re.fullmatch(_HANDICAP, item)
    return found.group("name", "boon", "facet", "type") if found else (item, "", "", "")


_FACET = Column("Facet", "one of the 24", choices=tuple(CORE_AND_PERSONALITY))
_FACET_LIST = Listing(
    (_FACET, Column("Boon", f"1 to {TOP_BOON}; a new Facet gets its usual die", "number")),
    feeds="dice",
    brings=_usual_die,
)
_DICE_LIST = Listing((Column("Die", "a Facet or an Annex"), Column("Rolls", "like 2d6 or 1d6+2", width=8)))
_CUE_LIST = Listing(
    (
        Column("Stressor or relief", "such as Crowds"),
        Column("Effect", "like stress 1, or relief 1d4", needed=False),
    )
)
_HANDICAP_LIST = Listing(
    (
        Column("Handicap", "such as Vertigo"),
        Column("Boon", f"1 to {TOP_BOON}", "number", field="handicap.*.boon"),
        replace(_FACET, field="handicap.*.facet"),
        Column("Type", "what kind of effects it has", choices=HANDICAP_TYPES, field="handicap.*.type"),
    ),
    _split_handicap,
    lambda parts: "{} x{} {} {}".format(*parts),
)
_CHARACTER = section(
    "Character",
    stored(T13Sheet, "type", "T13 character type, which sets a trigger's pay", label="Character type"),
    stored(T13Sheet, "experience", "sets how many Handicaps to expect"),
    stored(T13Sheet, "descendant", "an item or the like, with Annex dice only"),
    stored(T13Sheet, "embodiment", "a Plot's Embodiment"),
    stored(T13Sheet, "chi", "Chi in hand", lifetime="earned"),
    stored(T13Sheet, "yarn", "Yarn in hand", lifetime="earned"),
    stored(T13Sheet, "twists", "Twists in hand", lifetime="earned"),
    stored(T13Sheet, "grt", "Global Reaction Time still to wait", label="GRT", lifetime="session"),
    stored(T13Sheet, "hexagram", "the active Hexagram", lifetime="earned"),
)
_DICE = section(
    "Facets and Stress",
    _list_field(
        "facets",
        "Facet Boons, like Awe=14; Fury=9",
        lambda slot: dict(slot.who.facets),
        _write_facets,
        listing=_FACET_LIST,
    ),
    _list_field(
        "dice",
        "like Awe=2d6; Sword=1d6+2",
        lambda slot: {d.name: d.dice for d in slot.who.dice},
        _write_dice,
        listing=_DICE_LIST,
    ),
    _die_field("stress", "the Stress on that die", "gauge", "play"),
    _die_field("strain", "its Strains", lifetime="play", label="Strains"),
    _die_field("shock", "its Shocks", lifetime="play", label="Shocks"),
    _die_field("first", "gains fill it first", "switch", label="Fills first"),
    _die_field("limit", "its Stress Limit"),
    _die_field("strain_limit", "its Stress-Strain Limit"),
    Field(
        "last_gain",
        "what Chi can still cancel, like Awe=3",
        lambda slot: _spell_last_gain(slot) or None,
        _write_last_gain,
        lifetime="session",
        stores="last_gain",
        rare=True,
    ),
    Field("stress", "total Stress", lambda slot: slot.who.stress),
    Field(
        "emphatic",
        "above the Dramatic Stress Limit",
        lambda slot: status.emphatic(slot.session.drama, slot.who),
        kind="switch",
    ),
    Field(
        "reserved",
        "below half of that limit",
        lambda slot: status.reserved(slot.session.drama, slot.who),
        kind="switch",
    ),
    Field(
        "histrionic",
        "a die at a limit, and someone calmer about",
        lambda slot: slot.who.at_a_limit and status.histrionic(slot.who, status.least_stress(slot.session)),
        kind="switch",
    ),
    Field("shocked", "has a Shocked die", lambda slot: slot.who.shocked, kind="switch"),
    _list_field(
        "cues",
        "like Crowds=stress 1; Music=relief 1d4",
        lambda slot: {c.name: c.summary for c in slot.who.cues},
        _write_cues,
        label="Stressors, reliefs",
        listing=_CUE_LIST,
    ),
    stored(
        T13Sheet, "stress_effects", "Stress Effects left by cards", label="Stress Effects", lifetime="play"
    ),
    stored(T13Sheet, "traumas", "Traumas left by cards", lifetime="earned"),
)
_HANDICAPS = section(
    "Handicaps",
    _list_field(
        "handicaps",
        "like Arachnophobia x13 Awe psychological",
        lambda slot: [handicap.name for handicap in slot.who.handicaps],
        _write_handicaps,
        spell=_spell_handicaps,
        listing=_HANDICAP_LIST,
    ),
    _handicap_field("boon", "its Boon, 1 to 82", kind="number"),
    _handicap_field("facet", "its Facet"),
    _handicap_field("type", "its type", write=_write_type),
    _handicap_field("trigger", "what sets it off"),
    _handicap_field("gnarl", "it also adds Stress", kind="switch"),
    _handicap_field("triggered", "it is in effect now", kind="switch", lifetime="play", label="Active"),
    _handicap_field(
        "triggers",
        "how often it has triggered",
        kind="number",
        lifetime="play",
        rare=True,
        label="Times triggered",
    ),
    _handicap_field(
        "uses", "when it triggered, and at what tier", _read_uses, _write_uses, lifetime="session", rare=True
    ),
    _handicap_field(
        "resolved",
        "core or personality",
        lambda slot: status.resolved_as(_handicap(slot)),
        _write_resolved,
        lifetime="earned",
        rare=True,
    ),
    _handicap_field("tier", "1 Nuisance, 2 Flaw, 3 Woe", lambda slot: slot.who.tier(_handicap(slot))),
    _handicap_field("bane", "its Bane points", lambda slot: _plain(bane_and_ruins(_handicap(slot).boon)[0])),
    _handicap_field("ruins", "its Ruins", lambda slot: _plain(bane_and_ruins(_handicap(slot).boon)[1])),
    Field(
        "rt",
        "Reaction Time added by triggered Flaws",
        lambda slot: slot.who.reaction_time,
        label="RT",
        kind="number",
    ),
)
_BELONGINGS = since(
    2,
    stored(
        T13Sheet, "wounds", "drawn by their Handicaps, until cleared", section="Handicaps", lifetime="play"
    ),
    stored(
        T13Sheet,
        "owner",
        "the character whose Descendant this is",
        then=_find_owner,
        section="Character",
        in_rosters=False,
    ),
)
FIELDS = (*_CHARACTER, *_DICE, *_HANDICAPS, *_BELONGINGS)
