"""Verbs that read and write a character's sheet."""

import re
from collections.abc import Callable, Iterator
from typing import Annotated, Any

from tracker.core.character import TRACKS, TrackName
from tracker.core.coerce import to_text, whole_number
from tracker.core.command import Action, Arg, Choice, Opt, Query, Whom, cast_names, selected
from tracker.core.errors import Refusal
from tracker.core.names import fold, matching, suggestion
from tracker.core.table import Moment, find_one, track_of
from tracker.games.willpower.model import Skill, Stat
from tracker.session import Rules, Session, SessionDraft, SessionScope
from tracker.table.fields import FIELDS, entries, field_choices, filled, find_field, write_fields
from tracker.table.games import GAMES

Reader = Callable[[Session], Any]


def _track_values(name: TrackName) -> dict[str, Reader]:
    def turn(session: Session) -> str | None:
        holder = track_of(session, name).turn
        return session.cast[holder].name if holder else None

    return {
        f"{name}.order": lambda s: [s.cast[seat.who].name for seat in track_of(s, name).present],
        f"{name}.turn": turn,
        f"{name}.round": lambda s: track_of(s, name).round,
    }


def _attribute(part: Callable[[Session], Any], name: str) -> Reader:
    return lambda session: getattr(part(session), name)


VALUES: dict[str, Reader] = {
    "cast": lambda s: [who.name for who in s.cast.values()],
    "title": lambda s: s.chronicle.title,
    "notes": lambda s: s.chronicle.scene().notes,
    **{name: _attribute(lambda s: s.chronicle.now, name) for name in Moment.model_fields},
    **{key: read for name in TRACKS for key, read in _track_values(name).items()},
    **{key: read for game in GAMES for key, read in game.values.items()},
    **{name: _attribute(lambda s: s.rules, name) for name in Rules.model_fields},
}


def shown(value: object) -> str:
    return to_text(value) or "none"


def _sheet_rows(scope: SessionScope) -> Iterator[tuple[str, str, str]]:
    """Blank for a group, whose sheets differ."""
    who = scope.who()
    for entry in entries(who):
        if entry.field.write:
            yield entry.name, entry.text(scope.session, who) if who else "", entry.field.hint


class Set(Action):
    """Edit a character's sheet. Any stored field can be set, and a blank value unsets it."""

    verb, area = "set", "Cast"
    who: Whom
    fields: Annotated[
        dict[str, str],
        Arg(
            "hp=12 soul=60 …",
            lambda scope: field_choices(scope.who(), writable=True),
            shape="pairs",
            label="FIELD=VALUE",
            rows=_sheet_rows,
        ),
    ]

    def apply(self, draft: SessionDraft) -> None:
        for who in draft.everyone(self.who, benched=True):
            headline, name = len(draft.lines), who.name
            written = write_fields(draft, who, self.fields.items())
            now = "; ".join(f"{entry.name} {shown(entry.text(draft.session, who))}" for entry in written)
            draft.lines.insert(headline, f"{name}: {now}.")


class Get(Query):
    """Read one value of the table or of a character; with a name alone, their whole sheet."""

    verb, area = "get", "Table"
    subject: Annotated[
        str,
        Arg(
            "a character, or a key of the table",
            lambda s: [*cast_names(s), *VALUES],
            selected("who"),
            label="WHO|KEY",
        ),
    ]
    field: Annotated[str | None, Arg("which field", lambda scope: field_choices(scope.who("subject")))] = None

    def apply(self, draft: SessionDraft) -> None:
        session, key = draft.session, fold(self.subject)
        if self.field is None and key in VALUES:
            draft.value = VALUES[key](session)
            draft.say(f"{key}: {shown(draft.value)}")
            return
        if self.field is None and key != "." and not matching(key, session.cast.values(), lambda w: w.name):
            known = [*VALUES, *(who.name for who in session.cast.values())]
            raise Refusal(f'There is no key or character "{self.subject}". {suggestion(key, known)}')
        who = find_one(session, session.cast, self.subject)
        if self.field is None:
            sheet = list(filled(session, who, FIELDS.values()))
            draft.value = {"name": who.name} | {entry.name: entry.read(session, who) for entry, _ in sheet}
            draft.say("\n".join([who.name, *(f"  {entry.name}: {text}" for entry, text in sheet)]))
        else:
            entry = find_field(who, self.field)
            draft.value = entry.read(session, who)
            draft.say(f"{who.name}'s {entry.name}: {shown(draft.value)}")


def _known_skills(scope: SessionScope) -> list[Choice]:
    cast = scope.session.cast.values()
    return [Choice(name) for name in dict.fromkeys(n for who in cast for n in (*who.ua_skills, *who.skills))]


class SetSkill(Action):
    """Give characters a skill: a level for GURPS, a percentage for Unknown Armies."""

    verb, area, key, panel = "skill", "Cast", "K", "order"
    who: Whom
    name: Annotated[str, Arg("the skill", _known_skills, open=True)]
    level: Annotated[str, Arg("12 (GURPS), 55% (Unknown Armies) or off")]
    stat: Annotated[Stat | None, Opt("what a percentage hangs on; SOUL if blank")] = None

    def apply(self, draft: SessionDraft) -> None:
        for who in draft.everyone(self.who, benched=True):
            spelt = {fold(name): name for name in (*who.skills, *who.ua_skills)}
            name = spelt.get(fold(self.name), self.name)
            draft.mind_namesakes(f"skill of {who.name}'s", name, spelt.values())
            if self.level.lower() == "off":
                if fold(name) not in spelt:
                    raise Refusal(
                        f'{who.name} has no skill "{name}". {suggestion(name, spelt.values())}', "name"
                    )
                who.skills.pop(name, None)
                who.ua_skills.pop(name, None)
                draft.say(f"{who.name} no longer has {name}.")
            elif not re.fullmatch(r"[0-9]+%?", self.level):
                raise Refusal(
                    f'"{self.level}" is no level. Write 12 for GURPS, 55% for Unknown Armies.', "level"
                )
            elif self.level.endswith("%") or self.stat:
                stat = self.stat or (who.ua_skills[name].stat if name in who.ua_skills else "soul")
                skill = who.ua_skills[name] = Skill(rating=whole_number(self.level.rstrip("%")), stat=stat)
                draft.say(f"{who.name} has {name} {skill.rating}%, on {stat.upper()}.")
            else:
                who.skills[name] = whole_number(self.level)
                draft.say(f"{who.name} has {name} {who.skills[name]}.")
