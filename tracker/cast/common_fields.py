"""The fields that every character has, whatever the game."""

import re

from tracker.cast import membership
from tracker.cast.fields import field_to_show
from tracker.core.coerce import from_text, join_items, split_items, sum_of_numbers, to_text, whole_number
from tracker.core.commands.advantage import Formula
from tracker.core.dice.parser import parse_dice
from tracker.core.errors import Refusal
from tracker.core.names import exactly, named
from tracker.core.notes import read_note, spell_note
from tracker.core.order.going_out import set_out
from tracker.core.sheet.dues import drop_with_effects, dues_of
from tracker.core.sheet.fields import (
    NOT_IN_ROSTERS,
    RARE,
    Field,
    InEditor,
    InRosters,
    Keys,
    ListColumn,
    Listing,
    Slot,
    assign,
    section,
    since,
    stored,
    with_default,
)
from tracker.core.sheet.gauges import Gauge, attribute
from tracker.core.sheet.health import HEALTH
from tracker.core.sheet.waiting import change_waiting
from tracker.core.stored.character import Effect
from tracker.session import Member, SessionDraft

_LEVEL_OF_FULL = r"(?P<level>[+−-]?[0-9]+) ?/ ?(?P<full>[0-9]+)"
_HAS_DICE = r"(?i)[0-9]d|d[0-9%]"


def _write_hp(draft: SessionDraft, slot: Slot, text: str) -> None:
    """Takes a number, dice or 7/12. The first health that someone is given is also their full health."""
    who: Member = slot.who
    sets_full_health = who.hp is None and who.max_hp is None
    draft.formulas["hp", who.id] = text.strip() if "d" in text.lower() else ""

    wound = re.fullmatch(_LEVEL_OF_FULL, text.strip())
    # 7/12 is a wound, though 28/2 is a sum.
    if wound and whole_number(wound["level"]) <= whole_number(wound["full"]):
        text = wound["level"]
        who.max_hp = whole_number(wound["full"])
        sets_full_health = False
    elif wound and whole_number(wound["level"]) < 2 * whole_number(wound["full"]):
        # As a sum this comes to 1, which nobody means.
        raise Refusal(f"{text.strip()} is more than full health. Put what is over in temp_hp.")
    elif text.strip():
        health = draft.roll(text)
        text = str(max(health, 1) if parse_dice(text).terms else health)

    assign(who, "hp", text)
    if sets_full_health and who.hp and who.hp > 0:
        who.max_hp = who.hp


def _write_temp_hp(draft: SessionDraft, slot: Slot, text: str) -> None:
    if re.search(_HAS_DICE, text):
        text = str(max(draft.roll(text), 0))
    assign(slot.who, "temp_hp", text)


def _write_init_dice(draft: SessionDraft, slot: Slot, text: str) -> None:
    slot.who.init_dice = str(Formula(text, draft.session.rules.low_first)) if text.strip() else None


def _spell_max_hp(slot: Slot) -> str:
    # With a wound and no maximum written down, the wounded figure would be read back as the maximum.
    return to_text(slot.who.max_hp if slot.who.hp is None else slot.who.full_health)


def _write_effects(draft: SessionDraft, slot: Slot, text: str) -> None:
    slot.who.effects = [exactly(name, slot.who.effects) or Effect(name=name) for name in split_items(text)]
    causes = (due.effect for due in dues_of(draft.session, slot.who.id) if due.effect)
    drop_with_effects(draft, slot.who, [name for name in causes if not slot.who.effect(name)])


def _effect(slot: Slot) -> Effect:
    effect: Effect = named(slot.key, slot.who.effects, f"effect on {slot.who.name} called")
    return effect


def _rename_effect(draft: SessionDraft, slot: Slot, text: str) -> None:
    effect = _effect(slot)
    name = text.strip()
    if slot.who.effect(name) not in (None, effect):
        raise Refusal(f'{slot.who.name} already has an effect called "{name}". Choose another name.')
    for due in dues_of(draft.session, slot.who.id):
        if due.effect == effect.name:
            change_waiting(draft, due, effect=name, name=name if due.damage else due.name)
    slot.who.rename_withheld("effect", effect.name, name)
    effect.name = name


def _read_effect_mod(slot: Slot) -> int | None:
    effect = slot.who.effect(slot.key)
    return effect.mod if effect and effect.mod else None


def _spell_effect_mod(slot: Slot) -> str:
    mod = _read_effect_mod(slot)
    return f"{mod:+}" if mod else ""


def _write_effect_mod(draft: SessionDraft, slot: Slot, text: str) -> None:
    _effect(slot).mod = sum_of_numbers(text) if text.strip() else 0


_EFFECT_LIST = Listing((ListColumn("Effects"),), lambda item: [item], "".join, renames="effect.*.name")


def _write_notes(draft: SessionDraft, slot: Slot, text: str) -> None:
    slot.who.notes = list(filter(None, map(read_note, split_items(text))))


def _write_revealed(draft: SessionDraft, slot: Slot, text: str) -> None:
    slot.who.revealed = [field_to_show(slot.who, name, draft.session) for name in split_items(text)]


def _write_withheld(draft: SessionDraft, slot: Slot, text: str) -> None:
    slot.who.withheld = [field_to_show(slot.who, name, draft.session) for name in split_items(text)]


def _is_yes(text: str) -> bool:
    return bool(text.strip() and from_text(bool, text))


def _write_out(draft: SessionDraft, slot: Slot, text: str) -> None:
    set_out(draft, [slot.who], _is_yes(text))


def _write_benched(draft: SessionDraft, slot: Slot, text: str) -> None:
    membership.set_benched(draft, slot.who, _is_yes(text))


_NAME_HEADINGS = (
    "character",
    "character name",
    "char name",
    "names",
    "full name",
    "combatant",
    "creature",
    "monster",
    "who",
)
_HP_HEADINGS = (
    "hit points",
    "hitpoints",
    "hits",
    "wound points",
    "current hp",
    "hp current",
    "hp now",
    "cur hp",
)
_MAX_HP_HEADINGS = ("hp max", "maximum hp", "max hit points", "max health", "full hp", "total hp")
_NOTE_HEADINGS = ("note", "comments", "comment", "description", "gm notes", "remarks")
_PC_HEADINGS = ("player character", "is pc", "pc npc", "npc pc", "pc or npc")
_TEMP_HP_HEADINGS = ("temporary hp", "temporary hit points", "temp hit points", "temporary health")

_FIRST_FIELDS = (
    Field(
        "name",
        "what they are called",
        lambda slot: slot.who.name,
        lambda draft, slot, text: membership.rename(draft, slot.who, text),
        stores="name",
        rosters=InRosters(headings=_NAME_HEADINGS),
    ),
    stored(
        Member,
        "pc",
        "a player's character",
        label="Player character",
        rosters=InRosters(headings=_PC_HEADINGS),
    ),
    stored(
        Member, "hidden", "kept from the players", lifetime="play", rosters=InRosters(headings=("secret",))
    ),
    stored(Member, "out", "knocked out", write=_write_out, lifetime="play"),
    stored(Member, "benched", "kept, but out of play", write=_write_benched, lifetime="session"),
    stored(
        Member,
        "max_hp",
        "full health",
        read="full_health",
        spell=_spell_max_hp,
        label="Full health",
        rosters=InRosters(headings=_MAX_HP_HEADINGS),
    ),
    with_default(
        Member,
        "hp",
        "health now; dice are rolled, and give at least 1",
        read="health",
        write=_write_hp,
        label="Health",
        kind="gauge",
        gauge=HEALTH,
        lifetime="play",
        rosters=InRosters(headings=_HP_HEADINGS),
    ),
    Field(
        "effects",
        "such as stunned",
        lambda slot: [effect.name for effect in slot.who.effects],
        _write_effects,
        kind="list",
        lifetime="play",
        stores="effects",
        editor=InEditor(listing=_EFFECT_LIST),
        rosters=InRosters(headings=("effect", "conditions", "condition")),
    ),
    stored(
        Member,
        "notes",
        "players never see them",
        write=_write_notes,
        spell=lambda slot: join_items(map(spell_note, slot.who.notes)),
        rosters=InRosters(headings=_NOTE_HEADINGS),
    ),
    stored(
        Member,
        "revealed",
        "fields that the players see",
        write=_write_revealed,
        label="Shown to players",
        lifetime="session",
        editor=RARE,
    ),
)
_LATER_FIELDS = since(
    2,
    stored(
        Member,
        "temp_hp",
        "takes damage first, and is not healed; dice are rolled",
        write=_write_temp_hp,
        label="Temporary health",
        gauge=Gauge(attribute("temp_hp")),
        lifetime="play",
        rosters=InRosters(headings=_TEMP_HP_HEADINGS),
    ),
    stored(
        Member, "init_dice", "what they roll for initiative", write=_write_init_dice, label="Initiative dice"
    ),
    stored(
        Member,
        "alias",
        "the only name that players see",
        write=lambda draft, slot, text: membership.set_alias(slot.who, text),
        lifetime="earned",  # So that an update from a roster never unmasks anyone.
        rosters=NOT_IN_ROSTERS,
    ),
    Field(
        "effect.*.name",
        "renames that effect, and keeps the rest of it",
        lambda slot: getattr(slot.who.effect(slot.key), "name", None),
        _rename_effect,
        keys=Keys(lambda who: (), open=True),  # A sheet lists the names once, under effects.
        label="Effect's name",
        lifetime="play",
        stores="effects",
        editor=RARE,
        rosters=NOT_IN_ROSTERS,
    ),
    Field(
        "health_word",
        "unhurt, hurt, badly hurt or down; for reveal",
        lambda slot: slot.who.health_word,
        label="Health in a word",
        lifetime="play",
        rosters=NOT_IN_ROSTERS,
    ),
    Field(
        "due",
        "the rolls that they owe, oldest first",
        lambda slot: [due.name for due in dues_of(slot.session, slot.who.id)],
        kind="list",
        lifetime="session",
    ),
)
_EFFECT_MOD = Field(
    "effect.*.mod",
    "added to their every roll, such as +1 or -10",
    _read_effect_mod,
    _write_effect_mod,
    spell=_spell_effect_mod,
    keys=Keys(lambda who: [effect.name for effect in who.effects if effect.mod], open=True),
    label="Modifier",
    kind="number",
    lifetime="play",
    stores="effects",
    since=4,
    rosters=NOT_IN_ROSTERS,
)
_WITHHELD = stored(
    Member,
    "withheld",
    "fields that not even their own player sees",
    write=_write_withheld,
    label="Kept from their player",
    lifetime="earned",  # So that an update from a file never shows one.
    since=4,
    editor=RARE,
)
COMMON_FIELDS = section("Basics", *_FIRST_FIELDS, *_LATER_FIELDS, _EFFECT_MOD, _WITHHELD)
