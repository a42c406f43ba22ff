"""Verbs that read and write a character's sheet."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated

from tracker.cast.fields import (
    SheetEntry,
    field_choices,
    filled,
    find_field,
    keep_within_maxima,
    offered_entries,
    titles_of,
    write_fields,
)
from tracker.core.coerce import split_items, to_text
from tracker.core.commands.arguments import Arg, Choice, FormRows, Syntax
from tracker.core.commands.command import Action, Query
from tracker.core.commands.common_arguments import Whom, cast_names, selected
from tracker.core.errors import Refusal
from tracker.core.names import fold, matching, named, suggestion
from tracker.core.stored.base_session import find_many, find_one, group_called
from tracker.core.words import listed
from tracker.ruleset import games_of, ruleset_of
from tracker.session import Member, Session, SessionDraft, SessionScope

CLOCK_PREFIX = "clock."


def _in_words(value: object) -> str:
    text = to_text(value)
    if isinstance(value, list | dict):
        text = "; ".join(split_items(text))
    return text or "none"


def _sheet_rows(scope: SessionScope) -> Iterator[tuple[str, str, str]]:
    """A row for each field that can be set. The values are blank for a group, whose sheets differ."""
    who = scope.who()
    for entry in offered_entries(scope.session, who):
        if entry.field.write:
            yield entry.name, entry.text(scope.session, who) if who else "", entry.field.hint


def _takes_slash(row: str) -> bool:
    return row == "init_dice" or (row.startswith("stat.") and not row.endswith(".max"))


def _as_written(session: Session, who: Member, entry: SheetEntry, typed: str) -> str:
    if entry.name in ("revealed", "withheld"):
        titles = titles_of(who, getattr(who, entry.name), session)
        return f"{entry.title} {_in_words(titles)}"
    # What has been renamed is no longer found under the name in its field.
    is_renaming = entry.field.name.endswith("*.name")
    value = typed if is_renaming else entry.shown(session, who)
    if entry.field.kind == "gauge" and typed.strip() and not value:  # At its start, it is not stored.
        value = to_text(entry.read(session, who))
    return f"{entry.title} {_in_words(value)}"


class Set(Action):
    """Edit a character's sheet. Any stored field can be set, and a blank value unsets it."""

    verb = "set"
    also_called = "change stats, attributes, max hp, armour"
    area = "Cast"
    topic = "bookkeeping"
    title = "Edit sheet"
    who: Whom
    fields: Annotated[
        dict[str, str],
        Arg(
            "like hp=12",
            lambda scope: field_choices(scope.who(), writable=True, session=scope.session),
            label="FIELD=VALUE",
            syntax=Syntax(shape="pairs", dice=True),
            rows=FormRows(of=_sheet_rows, takes_slash=_takes_slash),
        ),
    ]

    def apply(self, draft: SessionDraft) -> None:
        for who in draft.everyone(self.who, benched=True):
            headline = len(draft.lines)
            name = who.name
            written = write_fields(draft, who, self.fields.items())
            keep_within_maxima(draft, who)
            pairs = zip(written, self.fields.values(), strict=True)
            now = "; ".join(_as_written(draft.session, who, entry, text) for entry, text in pairs)
            draft.lines.insert(headline, f"{name}: {now}.")


def _table_value(key: str) -> Choice:
    words = key.replace(".", " ").replace("_", " ").replace("init ", "initiative ").replace("hp ", "health ")
    return Choice(key).titled(words.capitalize())


def _table_values(scope: SessionScope) -> list[Choice]:
    """The keys of the table. Every table counts Acts and Stories, but only some games offer them."""
    played = games_of(scope.session)
    unused = {"act", "story"} - {period for game in played.games for period in game.play.periods}
    return [_table_value(key) for key in played.values if key not in unused]


def _read_table(session: Session, key: str) -> object:
    values = ruleset_of(session).values
    if key in values:
        return values[key](session)
    return named(key.removeprefix(CLOCK_PREFIX), session.chronicle.clocks, "clock").ticks


def _read_sheet(draft: SessionDraft, who: Member) -> dict[str, object]:
    """Say all that is filled in on a sheet, and return it by field."""
    session = draft.session
    every_field = ruleset_of(who).fields.values()
    # What a newer rule leaves behind in play would change the value of a released script.
    fields = [field for field in every_field if field.since == 1 or field.lifetime != "session"]
    lines = [who.name]
    values: dict[str, object] = {"name": who.name}
    for entry, _ in filled(session, who, fields):
        lines.append(f"  {entry.name}: {entry.shown(session, who)}")
        values[entry.name] = entry.read(session, who)
    draft.say("\n".join(lines))
    return values


class Get(Query):
    """Read one value of the table or of a character; with a name alone, their whole sheet.

    For several characters it gives a table from name to value.
    """

    verb = "get"
    area = "Table"
    title = "Look up"
    subject: Annotated[
        str,
        Arg(
            "a character, or a key of the table",
            lambda scope: [*cast_names(scope), *_table_values(scope)],
            selected("who"),
            label="WHO|KEY",
            title="Of",
        ),
    ]
    field: Annotated[
        str | None,
        Arg(
            "which field",
            lambda scope: field_choices(scope.who("subject"), session=scope.session),
            title="Value",
        ),
    ] = None

    @classmethod
    def preview(cls, scope: SessionScope) -> list[str]:
        """The value under its label, for a form. The reply is for scripts, and gives the field's name."""
        if (who := scope.who("subject")) is None:
            return []
        if not (typed := scope.values.get("field")):
            return [f"Choose a value, or leave it blank for all of {who.name}'s."]
        with suppress(Refusal):
            entry = find_field(who, typed, scope.session.cast.values(), at=scope.session)
            return [f"{who.name}'s {entry.title}: {_in_words(entry.read(scope.session, who))}"]
        return []

    def apply(self, draft: SessionDraft) -> None:
        session = draft.session
        key = fold(self.subject)
        table_values = ruleset_of(session).values
        if self.field is None and (key in table_values or key.startswith(CLOCK_PREFIX)):
            draft.value = _read_table(session, key)
            draft.say(f"{key}: {_in_words(draft.value)}")
            return

        words = [word.strip() for word in self.subject.split(",")]
        is_a_name = matching(key, session.cast.values(), lambda who: who.name)
        if not is_a_name and (len(words) > 1 or group_called(session.cast, self.subject)):
            draft.value = self._read_group(draft, words)
            return
        if not is_a_name and self.field is None and key != ".":
            known = [*table_values, *(who.name for who in session.cast.values())]
            raise Refusal(f'There is no key or character "{self.subject}". {suggestion(key, known)}')
        draft.value = self._read(draft, find_one(session, session.cast, self.subject))

    def _read_group(self, draft: SessionDraft, words: list[str]) -> dict[str, object]:
        """Each one's value, by name. A die or a Handicap that only some have is read from those."""
        session = draft.session
        values = {}
        refusals = {}
        spelt_out = [word for word in words if group_called(session.cast, word) is None]
        typed_out = {who.id for who in find_many(session, session.cast, spelt_out)}
        for who in find_many(session, session.cast, words):
            try:
                values[who.name] = self._read(draft, who)
            except Refusal as refusal:
                if who.id in typed_out:
                    raise
                refusals[who.name] = refusal
        if not values:
            raise next(iter(refusals.values()))
        if refusals:
            draft.say(f"Passed over, with no {self.field}: {listed(refusals, most=40)}.")
        return values

    def _read(self, draft: SessionDraft, who: Member) -> object:
        session = draft.session
        if self.field is None:
            return _read_sheet(draft, who)
        entry = find_field(who, self.field, session.cast.values(), at=session)
        value = entry.read(session, who)
        draft.say(f"{who.name}'s {entry.name}: {_in_words(value)}")
        return value
