"""Verbs that change who is in the cast, and who is out or benched."""

import re
from typing import Annotated, Any, NamedTuple

from tracker.cast import membership
from tracker.cast.fields import field_choices, write_fields
from tracker.cast.lifetimes import rested
from tracker.cast.numbering import highest_number
from tracker.core.commands.apt import Apt, with_no_cast
from tracker.core.commands.arguments import Arg, Choice, OnForm, Opt, Syntax
from tracker.core.commands.command import Action
from tracker.core.commands.common_arguments import Who, Whom, selected
from tracker.core.errors import Refusal
from tracker.core.names import fold, matching, suggestion
from tracker.core.order.going_out import holders_last, kill, set_out
from tracker.core.order.scores import seat_all
from tracker.core.sheet.health import names_of
from tracker.core.words import listed, quoted
from tracker.session import Member, SessionDraft, SessionScope
from tracker.verbs import scores, table_has

_COPIES = re.compile(r"[x×]?(?P<count>[0-9]{1,6})")
_NAME_AND_COPIES = re.compile(r"(?P<name>.+) (?P<copies>[x×][0-9]+)")
_COPIES_BEING_TYPED = re.compile(r" [x×][0-9]*$")


def _copies(text: str) -> int:
    found = _COPIES.fullmatch(text.lower())
    count = int(found["count"]) if found else 0
    if not count:
        raise Refusal(f'"{text}" is no number of copies, like x3. A name of several words needs quotes.')
    return count


def _stored_names(scope: SessionScope) -> list[Choice]:
    return [Choice(name, "library") for name in scope.library.names()] if scope.library else []


def _name_and_copies(text: str) -> str:
    """A form takes `Orc guard x3` in one box, where a command needs the name in quotes."""
    found = _NAME_AND_COPIES.fullmatch(text)
    if not found:
        return quoted(text)
    name = quoted(found["name"].strip())
    return f"{name} {found['copies']}"


def _latest_called(cast: dict[str, Member], name: str) -> Member | None:
    """The latest who has that name, with a number or without."""
    for who in reversed(cast.values()):
        if fold(name) in (fold(who.name), fold(who.copy_of or who.name)) or highest_number(name, [who.name]):
            return who
    return None


def _has_copies(scope: SessionScope) -> str:
    stem = _COPIES_BEING_TYPED.sub("", scope.values.get("name", ""))
    return "yes" if _latest_called(scope.session.cast, stem) else ""


class _SheetSource(NamedTuple):
    """What a new character starts with: a sheet from the library, a namesake's, or a blank one."""

    name: str
    sheet: dict[str, Any]
    in_words: str


class Add(Action):
    """Add a character, or numbered copies of one.

    A name is enough. One that is in your library brings its sheet along.
    """

    verb = "add"
    also_called = "new npc, new pc, player, monster, enemy, create, reinforcements, descendant"
    area = "Cast"
    key = "a"
    apt = (Apt("table", 1, "Add a character", "add", with_no_cast), Apt("table", 6, "Add a character", "add"))
    topic = "bookkeeping"
    title = "Add character"
    form_order = ("name", "copies", "hp", "pc")
    name: Annotated[
        str,
        Arg(
            "a new name, or one from your library",
            _stored_names,
            open=True,
            syntax=Syntax(spell=_name_and_copies),
            form=OnForm(is_new_name=True),
        ),
    ]
    copies: Annotated[
        int | None, Arg("how many numbered copies", label="xN", syntax=Syntax(parse=_copies))
    ] = None
    hp: Annotated[
        str | None, Opt("health; dice are rolled for each", title="Health", syntax=Syntax(dice=True))
    ] = None
    init: Annotated[
        str | None,
        Opt(
            "a place in the initiative order",
            scores.ways,
            open=True,
            title="Initiative",
            syntax=Syntax(spell=scores.with_usual_dice, dice=True),
        ),
    ] = None
    pc: Annotated[bool, Opt("a player's character", title="Player character")] = False
    hidden: Annotated[bool, Opt("kept from the players")] = False
    descendant: Annotated[
        bool, Opt("an item or the like", form=OnForm(offered=table_has.descendants, rare=True))
    ] = False
    together: scores.Together = False
    alike: Annotated[
        bool,
        Opt(
            "the same sheet as the latest of that name",
            suggest=_has_copies,
            title="Same sheet",
            form=OnForm(rare=True),
        ),
    ] = False
    fields: Annotated[
        dict[str, str],
        Arg(
            "any other fields of the sheet",
            lambda scope: field_choices(None, writable=True, session=scope.session),
            label="FIELD=VALUE",
            title="Other fields",
            syntax=Syntax(shape="pairs"),
            form=OnForm(rare=True),
        ),
    ] = {}

    def apply(self, draft: SessionDraft) -> None:
        source = self._source(draft)
        ticked = {flag: True for flag in ("pc", "hidden", "descendant") if getattr(self, flag)}
        sheet = source.sheet | ticked
        if self.copies:
            group = membership.enrol_copies(draft, source.name, self.copies, sheet)
        else:
            group = [membership.enrol(draft, source.name, sheet)]
        draft.say(f"Added {names_of(group)}{source.in_words}.")
        if source.sheet.get("origin"):
            from tracker.verbs.newcomers_rules import bring_their_rules  # A launch has no need of it.

            bring_their_rules(draft, group)

        values = list(self.fields.items())
        if self.hp:
            values.insert(0, ("hp", self.hp))
        for who in group:
            if self.hp and source.sheet:
                who.hp = None
                who.max_hp = None
            write_fields(draft, who, values)

        if self.init or self.together:
            calls = [(who, self.init or "auto") for who in group]
            seat_all(draft, "init", calls, together=self.together)
        draft.value = [who.name for who in group]

    def _source(self, draft: SessionDraft) -> _SheetSource:
        stored = draft.library.character(self.name) if draft.library else None
        model = _latest_called(draft.cast, self.name) if self.alike else None
        if model:
            spelling = model.name if fold(model.name) == fold(self.name) else self.name
            sheet: dict[str, Any] = rested(model) | {"notes": []}
            return _SheetSource(model.copy_of or spelling, sheet, f", like {model.name}")
        if stored:
            return _SheetSource(stored["name"], dict(stored), " from the library")
        if self.alike:
            hint = suggestion(self.name, (who.copy_of or who.name for who in draft.cast.values()))
            fix = f"{hint} For a blank sheet, leave out alike.".strip()
            raise Refusal(f'Nobody is called "{self.name}", so there is no sheet to copy. {fix}', "alike")
        # A few letters are a new name, but with copies they were more likely meant for the library's.
        if self.copies and draft.library and (meant := matching(self.name, draft.library.names(), str)):
            names = listed(meant, most=4)
            draft.remark(f"Their sheets are blank. For {names} from the library, give the whole name.")
        return _SheetSource(self.name, {}, "")


class Rename(Action):
    """Give a character another name."""

    verb = "rename"
    also_called = "change name"
    area = "Cast"
    topic = "bookkeeping"
    title = "Rename"
    who: Who
    name: Annotated[str, Arg("the new name", suggest=selected("who"), title="New name")]

    def apply(self, draft: SessionDraft) -> None:
        who = draft.who(self.who, benched=True)
        old = who.name
        membership.rename(draft, who, self.name)
        draft.say(f"{old} is now called {who.name}.")


class Remove(Action):
    """Take characters out of the session altogether."""

    verb = "remove"
    also_called = "delete character, delete npc"
    area = "Cast"
    topic = "bookkeeping"
    title = "Remove character"
    who: Whom

    def apply(self, draft: SessionDraft) -> None:
        group = draft.everyone(self.who, benched=True)
        draft.say(f"Removed {names_of(group)}.")
        for who in holders_last(draft, group):
            membership.remove(draft, who)


def _they_are(group: list[Member]) -> str:
    verb = "is" if len(group) == 1 else "are"
    return f"{names_of(group)} {verb}"


class Out(Action):
    """Knock characters out: they keep their places, and their turns are passed over."""

    verb = "out"
    also_called = "unconscious, ko, kill, dead, faint, asleep, defeated"
    area = "Cast"
    topic = "story"
    title = "Knock out"
    who: Whom
    dead: Annotated[bool, Opt("they are dead")] = False

    def apply(self, draft: SessionDraft) -> None:
        group = draft.everyone(self.who)
        for who in group:
            draft.recount(who, "is dead" if self.dead else "is out")
        if self.dead:
            draft.say(f"{_they_are(group)} dead.")
            kill(draft, group)
        else:
            draft.say(f"{_they_are(group)} out.")
            set_out(draft, group, True)


class In(Action):
    """Bring knocked-out characters back."""

    verb = "in"
    also_called = "wake up, revive, resurrect, conscious"
    area = "Cast"
    topic = "story"
    title = "Bring back"
    who: Whom

    def apply(self, draft: SessionDraft) -> None:
        group = draft.everyone(self.who)
        draft.say(f"{_they_are(group)} back in.")
        set_out(draft, group, False)


class Bench(Action):
    """Keep characters' sheets, but take them out of play."""

    verb = "bench"
    also_called = "absent, away, offstage"
    area = "Cast"
    topic = "bookkeeping"
    title = "Bench"
    who: Whom
    off: Annotated[bool, Opt("bring them back", title="Bring back")] = False

    def apply(self, draft: SessionDraft) -> None:
        group = draft.everyone(self.who, benched=True)
        deed = "Brought back" if self.off else "Benched"
        draft.say(f"{deed} {names_of(group)}.")
        for who in holders_last(draft, group):
            membership.set_benched(draft, who, benched=not self.off)
