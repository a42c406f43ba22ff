"""Every field of a character, whatever its game, and finding one by a typed name."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tracker.core.character import Effect
from tracker.core.coerce import from_text, split_items, to_text
from tracker.core.command import Choice
from tracker.core.dice import parse_dice
from tracker.core.errors import Refusal, about
from tracker.core.fields import Field, Slot, assign, stored
from tracker.core.names import exactly, fold, matching, pick, suggestion
from tracker.session import Member, Session, SessionDraft
from tracker.table import roster
from tracker.table.games import GAMES


def _flag(text: str) -> bool:
    return bool(text.strip() and from_text(bool, text))


def _write_hp(draft: SessionDraft, slot: Slot, text: str) -> None:
    who: Member = slot.who
    first = who.hp is None and who.max_hp is None
    if text.strip():
        health = draft.roll(text)
        text = str(max(health, 1) if parse_dice(text).pools else health)
    assign(who, "hp", text)
    if first and who.hp and who.hp > 0:
        who.max_hp = who.hp


def _spell_max_hp(slot: Slot) -> str:
    # With a wound and no maximum written down, the wounded figure would be read back as the maximum.
    return to_text(slot.who.max_hp if slot.who.hp is None else slot.who.full_health)


def _write_effects(draft: SessionDraft, slot: Slot, text: str) -> None:
    slot.who.effects = [exactly(name, slot.who.effects) or Effect(name=name) for name in split_items(text)]


def _write_revealed(draft: SessionDraft, slot: Slot, text: str) -> None:
    slot.who.revealed = [find_field(slot.who, name).name for name in split_items(text)]


COMMON = (
    Field(
        "name", "what they are called", lambda s: s.who.name, lambda d, s, text: roster.rename(d, s.who, text)
    ),
    stored(Member, "pc", "a player's character"),
    stored(Member, "hidden", "kept from the players"),
    Field(
        "out", "knocked out", lambda s: s.who.out, lambda d, s, text: roster.set_out(d, [s.who], _flag(text))
    ),
    Field(
        "benched",
        "off every track and map",
        lambda s: s.who.benched,
        lambda d, s, text: roster.set_benched(d, s.who, _flag(text)),
    ),
    Field(
        "max_hp",
        "full health",
        lambda s: s.who.full_health,
        lambda d, s, text: assign(s.who, "max_hp", text),
        spell=_spell_max_hp,
    ),
    Field(
        "hp",
        "health now; dice are rolled, and give at least 1",
        lambda s: s.who.health,
        _write_hp,
        spell=lambda s: to_text(s.who.hp),
    ),
    Field(
        "effects", "names, parted by semicolons", lambda s: [e.name for e in s.who.effects], _write_effects
    ),
    stored(Member, "notes", "the GM's notes, parted by semicolons"),
    Field("revealed", "fields that the players see", lambda s: s.who.revealed, _write_revealed),
)
SECTIONS = {"Anyone": COMMON, **{game.title: tuple(game.fields) for game in GAMES}}
FIELDS = {field.name: field for fields in SECTIONS.values() for field in fields}


class Entry(NamedTuple):
    """A field, with what stands for its `*` if it has one."""

    field: Field
    key: str = ""

    @property
    def name(self) -> str:
        return self.field.name.replace("*", self.key)

    def read(self, session: Session, who: Member) -> object:
        return self.field.read(Slot(session, who, self.key))

    def text(self, session: Session, who: Member) -> str:
        return self.field.text(Slot(session, who, self.key))

    def write(self, draft: SessionDraft, who: Member, text: str) -> None:
        if not self.field.write:
            raise Refusal(f"{self.name} is worked out from other fields. Set those instead.")
        self.field.write(draft, Slot(draft.session, who, self.key), text)


def entries(who: Member | None, fields: Iterable[Field] = FIELDS.values()) -> Iterator[Entry]:
    """With nobody, those of a blank sheet."""
    who = who or Member(id="x", name="x")
    for field in fields:
        for key in field.keys(who) if field.keys else ("",):
            yield Entry(field, key)


def field_choices(who: Member | None, writable: bool = False) -> list[Choice]:
    found = entries(who)
    return [Choice(entry.name, entry.field.hint) for entry in found if entry.field.write or not writable]


def find_field(who: Member, typed: str) -> Entry:
    """An exact name; else one with a key in it; else a unique prefix."""
    plain = [field for field in FIELDS.values() if "*" not in field.name]
    spelt = fold(typed).replace(" ", "_").replace("-", "_")
    if spelt in FIELDS and "*" not in spelt:
        return Entry(FIELDS[spelt])
    # The longest pattern first, so that `die.*.stress` is tried before any `die.*`.
    for field in sorted(FIELDS.values(), key=lambda field: -len(field.name)):
        head, star, tail = field.name.partition("*")
        fits = typed[: len(head)].lower() == head and typed.lower().endswith(tail)
        if star and fits and (key := typed[len(head) : len(typed) - len(tail)].strip()):
            known = list(field.keys(who)) if field.keys else []
            if field.any_key:
                return Entry(field, next((name for name in known if fold(name) == fold(key)), key))
            return Entry(
                field, pick(key, known, f"{head.rstrip('.') or 'entry'} on {who.name}'s sheet called")
            )
    if matching(spelt, plain, lambda field: field.name):
        return Entry(pick(spelt, plain, "field", lambda field: field.name))
    names = [entry.name for entry in entries(who)]
    raise Refusal(f'There is no field "{typed}". {suggestion(typed, names)}')


def write_fields(draft: SessionDraft, who: Member, values: Iterable[tuple[str, str]]) -> list[Entry]:
    written = []
    for typed, text in values:
        with about(typed):
            entry = find_field(who, typed)
        try:
            entry.write(draft, who, text)
        except Refusal as refusal:
            if type(refusal) is not Refusal:
                raise
            raise Refusal(f"{entry.name}: {refusal}", typed) from None
        written.append(entry)
    return written


def filled(session: Session, who: Member, fields: Iterable[Field]) -> Iterator[tuple[Entry, str]]:
    """The stored entries that differ from a blank sheet, with their text."""
    blank = Member(id=who.id, name=who.name)
    for entry in entries(who, fields):
        if entry.field.write and (text := entry.text(session, who)):
            untouched = ("0", "false") if entry.key else (entry.text(Session(), blank),)
            if text not in untouched:
                yield entry, text
