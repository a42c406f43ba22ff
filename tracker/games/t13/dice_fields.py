"""The fields for a T13 character's Facets, dice and Stress."""

from collections.abc import Callable, Sequence
from typing import Any, get_args

from tracker.core.coerce import join_items, split_items, split_pairs, whole_number
from tracker.core.names import pick
from tracker.core.sheet.fields import (
    RARE,
    Field,
    InEditor,
    Keys,
    Kind,
    ListColumn,
    Listing,
    Slot,
    Write,
    assign,
    section,
    stored,
)
from tracker.core.sheet.gauges import Gauge
from tracker.core.words import counted
from tracker.games.t13 import status, stress
from tracker.games.t13.arguments import die_of, typed_number
from tracker.games.t13.lookups import (
    CORE_AND_PERSONALITY,
    TOP_BOON,
    facet_called,
    usual_die,
)
from tracker.games.t13.model import T13Draft, T13Sheet
from tracker.games.t13.notation import read_boon
from tracker.games.t13.parts import Cue, Die, Hexagram, Landing, check_amount

FACET = ListColumn("Facet", "one of the 24", choices=tuple(CORE_AND_PERSONALITY))
_HOLDINGS = ("stress", "strain", "shock")


def list_field(name: str, hint: str, read: Callable[[Slot], Any], write: Write, **described: Any) -> Field:
    """The field for a list that the sheet stores under the same name."""
    return Field(name, hint, read, write, kind="list", stores=name, **described)


def _write_facets(draft: T13Draft, slot: Slot, text: str) -> None:
    pairs = split_pairs(text, "Awe=14; Fury=9")
    slot.who.facets = {pick(name, CORE_AND_PERSONALITY, "Facet"): read_boon(boon) for name, boon in pairs}


def _write_dice(draft: T13Draft, slot: Slot, text: str) -> None:
    who: T13Sheet = slot.who
    pairs = split_pairs(text, "Awe=2d6; Sword=1d6+2")
    shocks_before = {die.name: die.shock for die in who.dice}
    dice = [stress.fit_die(who, name, rolls) for name, rolls in pairs]
    for die in dice:
        if spilt := die.shock - shocks_before.get(die.name, 0):
            draft.say(f"What no longer fits {who.name}'s {die.name} becomes {counted(spilt, 'Shock')}.")
    if dice != who.dice:
        who.dice = dice
        who.last_gain = []


def _write_last_gain(draft: T13Draft, slot: Slot, text: str) -> None:
    landings = []
    for name, amounts in split_pairs(text, "Awe=3, or Awe=3+2 if 2 more became Shock"):
        held, _, shock = amounts.partition("+")
        die = die_of(slot.who, name).name
        landings.append(Landing(die=die, stress=whole_number(held), shock=whole_number(shock or "0")))
    slot.who.last_gain = landings


def _read_last_gain(slot: Slot) -> str | None:
    items = []
    for landing in slot.who.last_gain:
        item = f"{landing.die}={landing.stress}"
        items.append(f"{item}+{landing.shock}" if landing.shock else item)
    return join_items(items) or None


def _parse_cue(item: str) -> Cue:
    """Read a cue such as `Music=relief 1d4 future`. Everything after its name is optional."""
    name = item
    summary = ""
    if "=" in item:
        name, _, summary = item.rpartition("=")

    cue = Cue(name=name.strip())
    words = summary.lower().split()
    if words and words[0] in ("stress", "relief"):
        cue.relief = words.pop(0) == "relief"
    if words and words[-1] in get_args(Hexagram):
        assign(cue, "hexagram", words.pop())
    cue.amount = check_amount(" ".join(words) or "1")
    return cue


def _write_cues(draft: T13Draft, slot: Slot, text: str) -> None:
    slot.who.cues = [_parse_cue(item) for item in split_items(text)]


def _die(slot: Slot) -> Die:
    return die_of(slot.who, slot.key)


def _die_field(name: str, hint: str, kind: Kind = "number", **described: Any) -> Field:
    """The field for one attribute of every die. It can be written if the die stores that attribute."""

    def write(draft: T13Draft, slot: Slot, text: str) -> None:
        die = _die(slot)
        earlier = getattr(die, name)
        assign(die, name, text)
        if name == "first":
            stress.mark_first(slot.who, die, die.first)
        elif name in _HOLDINGS and getattr(die, name) != earlier:
            slot.who.last_gain = []

    return Field(
        f"die.*.{name}",
        hint,
        lambda slot: getattr(_die(slot), name),
        write if name in Die.model_fields else None,
        kind=kind,
        stores=f"dice.{name}",
        keys=Keys(lambda who: [die.name for die in who.dice]),
        **described,
    )


def _die_gauge(name: str, limit: str) -> Gauge:
    return Gauge(
        now=lambda who, key: getattr(die_of(who, key), name),
        most=lambda who, key: getattr(die_of(who, key), limit),
        most_from=("dice", "die.*.limit", f"die.*.{limit}"),
    )


def _usual_die(who: T13Sheet, facet_row: Sequence[str]) -> Sequence[str]:
    """The row of the list of dice that a row of Facets brings with it, if any."""
    typed_name, typed_boon = facet_row
    name = facet_called(typed_name)
    boon = typed_number(typed_boon)
    if who.descendant or not name or not boon:
        return ()
    dice = usual_die(boon)
    return (name, dice) if dice else ()


def _is_histrionic(slot: Slot) -> bool:
    if not slot.who.at_a_limit:  # This spares a look through the whole cast.
        return False
    return status.histrionic(slot.who, than=status.least_stress(slot.session))


_FACET_LIST = Listing(
    (FACET, ListColumn("Boon", f"1 to {TOP_BOON}; a new Facet gets its usual die", "number")),
    feeds="dice",
    brings=_usual_die,
)
_DICE_LIST = Listing(
    (ListColumn("Die", "a Facet or an Annex"), ListColumn("Rolls", "like 2d6 or 1d6+2", width=8))
)
_CUE_LIST = Listing(
    (
        ListColumn("Stressor or relief", "such as Crowds"),
        ListColumn("Effect", "like stress 1, or relief 1d4", needed=False),
    )
)
DICE_FIELDS = section(
    "Facets and Stress",
    list_field(
        "facets",
        "Facet Boons, like Awe=14; Fury=9",
        lambda slot: dict(slot.who.facets),
        _write_facets,
        editor=InEditor(listing=_FACET_LIST),
    ),
    list_field(
        "dice",
        "like Awe=2d6; Sword=1d6+2",
        lambda slot: {die.name: die.dice for die in slot.who.dice},
        _write_dice,
        editor=InEditor(listing=_DICE_LIST),
    ),
    _die_field(
        "stress", "the Stress on that die", "gauge", lifetime="play", gauge=_die_gauge("stress", "limit")
    ),
    _die_field(
        "strain", "its Strains", lifetime="play", label="Strains", gauge=_die_gauge("strain", "strain_limit")
    ),
    _die_field("shock", "its Shocks", lifetime="play", label="Shocks"),
    _die_field("first", "gains fill it first", "switch", label="Fills first"),
    _die_field("bonus", "what Stress spent adds to its next check", lifetime="session", editor=RARE),
    _die_field("chi_bonus", "what Chi spent adds to its next check", lifetime="session", editor=RARE),
    _die_field("limit", "its Stress Limit"),
    _die_field("strain_limit", "its Stress-Strain Limit"),
    Field(
        "last_gain",
        "what Chi can still cancel, like Awe=3",
        _read_last_gain,
        _write_last_gain,
        lifetime="session",
        stores="last_gain",
        editor=RARE,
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
        _is_histrionic,
        kind="switch",
    ),
    Field("shocked", "has a Shocked die", lambda slot: slot.who.shocked, kind="switch"),
    list_field(
        "cues",
        "like Crowds=stress 1; Music=relief 1d4",
        lambda slot: {cue.name: cue.summary for cue in slot.who.cues},
        _write_cues,
        label="Stressors, reliefs",
        editor=InEditor(listing=_CUE_LIST),
    ),
    stored(
        T13Sheet, "stress_effects", "Stress Effects left by cards", label="Stress Effects", lifetime="play"
    ),
    stored(T13Sheet, "traumas", "Traumas left by cards", lifetime="earned"),
)
