"""Finding a character's fields by their typed names, and reading and writing them."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from tracker.core.commands.arguments import Choice
from tracker.core.errors import Mendable, Refusal, about
from tracker.core.names import close_matches, fold, matching, of_the_first_release, pick
from tracker.core.sheet.fields import Field, Slot
from tracker.core.sheet.gauges import change_in_words
from tracker.core.sheet.own_stats import PREFIX, known_stats
from tracker.core.words import listed
from tracker.ruleset import declared_games, games_of, ruleset_of
from tracker.session import Member, Session, SessionDraft


class SheetEntry(NamedTuple):
    """A field, with what stands for its `*` if it has one."""

    field: Field
    key: str = ""

    @property
    def name(self) -> str:
        return self.field.name.replace("*", self.key)

    @property
    def title(self) -> str:
        """Its name for people, such as Awe: Stress."""
        if not self.key:
            return self.field.title
        key = self.key[0].upper() + self.key[1:]
        return key if self.field.name == "stat.*" else f"{key}: {self.field.title}"

    def read(self, session: Session, who: Member) -> object:
        """Its value."""
        return self.field.read(Slot(session, who, self.key))

    def text(self, session: Session, who: Member) -> str:
        """Its value as `write` would take it."""
        return self.field.text(Slot(session, who, self.key))

    def shown(self, session: Session, who: Member) -> str:
        """Its value for reading."""
        return self.field.shown(Slot(session, who, self.key))

    def write(self, draft: SessionDraft, who: Member, text: str) -> None:
        """Set it from typed text. One that is derived refuses."""
        if not self.field.write:
            raise Refusal(f"{self.name} is worked out from other fields. Set those instead.")
        self.field.write(draft, Slot(draft.session, who, self.key), text)
        draft.given.add((who.id, self.field.stores))


def entries(who: Member | None, fields: Iterable[Field] | None = None) -> Iterator[SheetEntry]:
    """A character's entries in those fields, or in every game's. With nobody, those of a blank sheet."""
    who = who or Member(id="x", name="x")
    if fields is None:
        fields = ruleset_of(who).fields.values()
    for field in fields:
        if field.keys:
            for key in field.keys.of(who):
                yield SheetEntry(field, key)
        else:
            yield SheetEntry(field)


def offered_entries(session: Session, who: Member | None) -> Iterator[SheetEntry]:
    """A character's entries in the session's games. With nobody, those of a blank sheet."""
    return entries(who or ruleset_of(session).blank_sheet(), games_of(session).fields.values())


def field_choices(who: Member | None, session: Session, writable: bool = False) -> list[Choice]:
    """What completion offers for the name of a field."""
    return [
        Choice(entry.name, entry.field.hint).titled(entry.title)
        for entry in offered_entries(session, who)
        if entry.field.write or not writable
    ]


def declared_fields(session: Session | None) -> dict[str, Field]:
    """The fields of the rule files that are in play, by name."""
    return {field.name: field for game in declared_games(session) for field in game.fields} if session else {}


def find_field(
    who: Member, typed: str, cast: Iterable[Member] = (), to_write: bool = False, at: Session | None = None
) -> SheetEntry:
    """The entry that a typed name means.

    That is an exact name; else one with a key in it; else a unique prefix, or a stat of anyone in `cast`.
    The names that the rule files declare `at` a table come before all others.
    """
    fields = ruleset_of(who).fields
    spelt = fold(typed).replace(" ", "_").replace("-", "_")
    declared = declared_fields(at)
    if spelt in declared:
        return SheetEntry(declared[spelt])
    if spelt in fields and "*" not in spelt:
        return SheetEntry(fields[spelt])
    if keyed := _find_keyed(who, typed, fields.values()):
        return keyed

    if at and _is_short_for_declared(at, spelt, declared) and fold(typed) not in known_stats([*cast, who]):
        return SheetEntry(declared[pick(spelt, declared, "field")])
    names = [name for name, field in fields.items() if _may_be_abbreviated(field, to_write)]
    found = of_the_first_release(spelt, names, lambda name: fields[name].since)
    # An abbreviation from the first release goes on meaning its field, whatever stats there are.
    is_released = len(found) == 1 and fields[found[0]].since == 1
    if not is_released and (stat := known_stats([*cast, who]).get(fold(typed))):
        return SheetEntry(fields["stat.*"], stat)
    if found:
        return SheetEntry(fields[pick(spelt, found, "field")])
    raise _no_such_field(who, typed, declared)


def _is_short_for_declared(session: Session, spelt: str, declared: Collection[str]) -> bool:
    """Whether a word is short for a rule file's field, and for none of the table's other fields."""
    if not matching(spelt, declared, str):
        return False
    return all(name in declared for name in matching(spelt, games_of(session).fields, str))


def _may_be_abbreviated(field: Field, to_write: bool) -> bool:
    if "*" in field.name:
        return False
    # So that health=5 is offered as a stat, and not taken for health_word.
    return not to_write or field.write is not None or field.since == 1


def _find_keyed(who: Member, typed: str, fields: Iterable[Field]) -> SheetEntry | None:
    """The entry that a name with a key in it means, such as die.Awe.stress."""
    # The longest pattern is tried first, `die.*.stress` before any `die.*`, and those that open with * last.
    longest_first = sorted(fields, key=lambda field: len(field.name), reverse=True)
    for field in sorted(longest_first, key=lambda field: field.name.startswith("*")):
        if not field.keys:
            continue
        head, _, tail = field.name.partition("*")
        fits = typed[: len(head)].lower() == head and typed.lower().endswith(tail)
        key = typed[len(head) : len(typed) - len(tail)].strip()
        if not fits or not key:
            continue

        known = list(field.keys.of(who))
        if field.keys.open:
            same = [name for name in known if fold(name) == fold(key)]
            return SheetEntry(field, same[0] if same else key)
        kind = head.rstrip(".") or "entry"
        return SheetEntry(field, pick(key, known, f"{kind} on {who.name}'s sheet called"))
    return None


def _no_such_field(who: Member, typed: str, declared: Iterable[str]) -> Mendable:
    close = close_matches(typed, [*declared, *(entry.name for entry in entries(who))])
    hint = f" Did you mean {listed(close, 'or')}?" if close else ""
    message = f'There is no field "{typed}".{hint} For a stat of your own, write {PREFIX}{typed}.'
    return Mendable(message, "", f"make {typed} a stat", f" {typed}=", f" {PREFIX}{typed}=")


def field_to_show(who: Member, typed: str, session: Session) -> str:
    """The field that a name means when it is revealed or hidden. A stat's name is never an abbreviation."""
    cast = session.cast.values()
    if fold(typed) in declared_fields(session):
        return fold(typed)
    stat = known_stats([*cast, who]).get(fold(typed))
    is_a_field = fold(typed).replace(" ", "_") in ruleset_of(who).fields
    # Beside the field notes, only Notes as the GM spelt it means the stat.
    is_spelt_as_the_stat = typed == stat and not typed.islower()
    if stat and (is_spelt_as_the_stat or not is_a_field):
        return PREFIX + stat
    return find_field(who, typed, cast, at=session).name


def titles_of(who: Member, names: Iterable[str], session: Session) -> list[str]:
    """The labels of fields that are known by their names. One that has left the sheet keeps its name."""
    titles = []
    for name in names:
        try:
            titles.append(find_field(who, name, at=session).title)
        except Refusal:
            titles.append(name)
    return titles


def write_fields(draft: SessionDraft, who: Member, values: Iterable[tuple[str, str]]) -> list[SheetEntry]:
    """Write each pair of a typed name and a text, and return the entries that they meant."""
    # A rule file's gauge comes last, since its size may be worked out from the others.
    gauges = [name for name, field in declared_fields(draft.session).items() if field.kind == "gauge"]
    gauges_last = sorted(values, key=lambda pair: fold(pair[0]) in gauges)
    written = []
    for typed, text in gauges_last:
        with about(typed):
            entry = find_field(who, typed, draft.cast.values(), to_write=True, at=draft.session)
        try:
            entry.write(draft, who, text)
        except Refusal as refusal:
            if type(refusal) is not Refusal:
                raise
            raise Refusal(f"{entry.name}: {refusal}", typed) from None
        written.append(entry)
    return written


def keep_within_maxima(draft: SessionDraft, who: Member) -> None:
    """Bring down each gauge whose maximum this step has put below it, unless the step set the gauge too."""
    earlier = draft.before.cast[who.id]
    for field in ruleset_of(who).fields.values():
        if field.gauge is None or field.keys:
            continue
        level = getattr(who, field.stores)
        most = field.gauge.most(who, "")
        if level is None or most is None or level <= most:
            continue
        if level == getattr(earlier, field.stores) and most != field.gauge.most(earlier, ""):
            setattr(who, field.stores, most)
            draft.say(f"{who.name}'s {field.title} no longer fits: {change_in_words(level, most)}.")


def filled(session: Session, who: Member, fields: Iterable[Field]) -> Iterator[tuple[SheetEntry, str]]:
    """The stored entries that differ from a blank sheet, with their text."""
    blank = type(who)(id=who.id, name=who.name)
    bare_session = type(session)()
    for entry in entries(who, fields):
        text = entry.text(session, who) if entry.field.write else ""
        if not text:
            continue
        if entry.field.any_key:
            is_filled = True
        elif entry.key:
            is_filled = text not in ("0", "false")
        else:
            is_filled = text != entry.text(bare_session, blank)
        if is_filled:
            yield entry, text
