"""The fields that a fight adds to a GURPS sheet."""

from dataclasses import replace

from tracker.core.coerce import whole_number
from tracker.core.dice.parser import split_damage
from tracker.core.errors import Refusal
from tracker.core.names import fold
from tracker.core.sheet.fields import (
    NOT_IN_ROSTERS,
    RARE,
    Field,
    InRosters,
    Keys,
    Slot,
    section,
    stored,
    with_default,
)
from tracker.core.sheet.gauges import Gauge, attribute
from tracker.games.gurps.fight import printed
from tracker.games.gurps.fight.injury import FATIGUE
from tracker.games.gurps.fight.list_fields import HIT_TABLE_FIELD, WEAPONS_FIELD
from tracker.games.gurps.fight.locations import named_location
from tracker.games.gurps.fight.model import FightDraft, FightSheet
from tracker.games.gurps.fight.trait_fields import TRAIT_FIELDS
from tracker.games.gurps.fight.wounding import armour_at


def _part_of_another(name: str, label: str, hint: str) -> Field:
    """A field that is stored apart, but shown and usually written with the one that it belongs to."""
    return stored(FightSheet, name, hint, label=label, since=3, editor=RARE, rosters=NOT_IN_ROSTERS)


def _remembered(name: str, hint: str) -> Field:
    """A field that only play writes."""
    return Field(name, hint, lambda slot: getattr(slot.who, name), lifetime="session", stores=name, since=3)


def _armour_key(slot: Slot) -> tuple[str, str]:
    """The part that a key such as torso.cr names, and its damage type, which may be blank."""
    place, _, last = slot.key.replace(".", " ").rpartition(" ")
    kind = split_damage(f"1 {last}").type if place else ""
    typed = place if kind else slot.key
    stored_parts = {key.partition(" ")[0] for key in slot.who.dr_at}
    if fold(typed) in stored_parts:
        return fold(typed), kind
    return named_location(slot.who, typed).part, kind


def _write_armour(draft: FightDraft, slot: Slot, text: str) -> None:
    part, kind = _armour_key(slot)
    key = f"{part} {kind}".strip()
    if not text.strip():
        slot.who.dr_at.pop(key, None)
    elif kind:
        slot.who.dr_at[key] = whole_number(text)
    else:
        slot.who.dr_at[key], crushing = printed.take_armour(draft, slot.who, text)
        if crushing is not None:
            slot.who.dr_at[f"{part} cr"] = crushing


def _read_shots(slot: Slot) -> int:
    who: FightSheet = slot.who
    return who.shots_left(slot.key)


def _write_shots(draft: FightDraft, slot: Slot, text: str) -> None:
    full = slot.who.weapons[slot.key].shots
    left = whole_number(text) if text.strip() else full
    if not 0 <= left <= full:
        raise Refusal(f"{slot.key} holds from 0 to {full} shots.")
    slot.who.fired.pop(slot.key, None)
    if left < full:
        slot.who.fired[slot.key] = full - left


_DEFENCES = section(
    "Fighting",
    with_default(FightSheet, "max_fp", "full Fatigue Points; HT if blank", "full_fp", label="Full FP"),
    replace(
        with_default(FightSheet, "fp", "Fatigue Points now, like 7 or 7/12", "fp_now", label="FP"),
        write=printed.write_fp,
        kind="gauge",
        lifetime="play",
        gauge=FATIGUE,
    ),
    with_default(FightSheet, "move", "unhurt, with their load; from Basic Speed if blank", "move_level"),
    with_default(FightSheet, "dodge", "unhurt, with their load; from Basic Speed if blank", "dodge_level"),
    replace(
        stored(FightSheet, "parry", "their best Parry, like 11, 11U, 11F or No"),
        write=printed.write_parry,
        spell=lambda slot: printed.spell_parry(slot.who),
        gauge=Gauge(attribute("parry"), least=None, change=printed.adjust_parry),
    ),
    _part_of_another("parry_mark", "Kind of Parry", "the U, F or No of their Parry"),
    replace(stored(FightSheet, "block", "their Block"), write=printed.write_block),
    stored(FightSheet, "encumbrance", "from 0 for none to 4 for extra-heavy", since=3),
    with_default(
        FightSheet,
        "size_modifier",
        "added to attacks on them",
        "size_level",
        label="Size Modifier",
        since=3,
        rosters=InRosters(headings=("sm",)),
    ),
    WEAPONS_FIELD,
    Field(
        "shots.*",
        "the shots left in a weapon",
        _read_shots,
        _write_shots,
        label="Shots left",
        kind="number",
        lifetime="play",
        stores="fired",
        since=3,
        keys=Keys(FightSheet.counted_weapons, label="Weapon"),
        editor=RARE,
    ),
    Field(
        "maneuver",
        "what they have chosen to do, until their next turn starts",
        lambda slot: slot.who.footing_now.maneuver,
        label="Manoeuvre",
        lifetime="session",
        stores="footing",
        since=3,
    ),
    stored(
        FightSheet,
        "last_weapon",
        "what they attacked with last",
        lifetime="session",
        editor=RARE,
        rosters=NOT_IN_ROSTERS,
    ),
    _remembered("last_spell", "what they cast last"),
    _remembered("spell_energy", "what they last put into each spell with no fixed cost"),
    _remembered("missiles", "the missile spell that they hold, and its damage"),
    _remembered("first_aid_dice", "what their first aid healed last"),
)
_BODY = section(
    "Armour and injury",
    replace(
        stored(FightSheet, "dr", "Damage Resistance, like 4; or 4/2, with 2 against crushing", label="DR"),
        write=printed.write_dr,
        spell=lambda slot: printed.spell_dr(slot.who),
        gauge=Gauge(attribute("dr"), least=None, change=printed.adjust_dr),
    ),
    _part_of_another("dr_crushing", "DR against crushing", "the second figure of a DR such as 4/2"),
    # A location can be named only once the table that has it is there.
    HIT_TABLE_FIELD,
    Field(
        "dr.*",
        "the DR at a location; torso.cr is against one type",
        lambda slot: armour_at(slot.who, *_armour_key(slot)),
        _write_armour,
        label="DR by location",
        kind="number",
        stores="dr_at",
        keys=Keys(lambda who: [key.replace(" ", ".") for key in who.dr_at], open=True, label="Location"),
    ),
    stored(FightSheet, "flexible", "their armour lets blunt trauma through", label="Flexible armour"),
    with_default(
        FightSheet, "tolerance", "as their traits say if blank", "tolerance_now", label="Injury Tolerance"
    ),
    stored(
        FightSheet,
        "shock_penalty",
        "taken off DX, IQ and skills until their next turn ends",
        label="Shock",
        lifetime="session",
        rosters=NOT_IN_ROSTERS,
    ),
    Field(
        "fresh_shock",
        "the part of that which outlasts a turn in progress",
        lambda slot: slot.who.fresh_shock,
        kind="number",
        lifetime="session",
        stores="fresh_shock",
    ),
    stored(FightSheet, "crippled", "such as left arm", lifetime="play"),
)


FIELDS = tuple(replace(field, since=max(field.since, 2)) for field in (*_DEFENCES, *_BODY, *TRAIT_FIELDS))
