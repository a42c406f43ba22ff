"""Verbs that change who and what the players can see."""

from typing import Annotated

from tracker.cast.fields import field_choices, field_to_show, titles_of
from tracker.cast.numbering import number_revealed_copies
from tracker.core.commands.arguments import Arg, Choice, OnForm, Syntax
from tracker.core.commands.command import Action
from tracker.core.commands.common_arguments import names_and_groups, selected
from tracker.core.words import listed
from tracker.ruleset import games_of
from tracker.session import SessionDraft, SessionScope


def _fields(scope: SessionScope) -> list[Choice]:
    return field_choices(scope.who(), session=scope.session)


def _names_and_secrets(scope: SessionScope) -> list[Choice]:
    secrets = games_of(scope.session).secrets
    return [*names_and_groups(scope), *(Choice(secret.word, secret.title) for secret in secrets)]


_Concealable = Annotated[
    list[str],
    Arg(
        "one or several: Ada,Bo or Thug* or party",
        _names_and_secrets,
        selected("who"),
        form=OnForm(is_subject=True, takes_marks=True),
    ),
]


class Hide(Action):
    """Hide characters from the players, or take back fields that you revealed.

    A hidden field also leaves the sheet on their own player's phone, until `set WHO withheld=`.
    In a game that has a Drama, `hide drama` takes that back.
    """

    verb = "hide"
    also_called = "invisible, secret, conceal"
    area = "Cast"
    topic = "bookkeeping"
    title = "Hide"
    who: _Concealable
    fields: Annotated[
        list[str],
        Arg("only these fields", _fields, label="FIELD", title="Only", syntax=Syntax(shape="words")),
    ] = []

    def apply(self, draft: SessionDraft) -> None:
        from tracker.verbs.table_secrets import show_table_secrets  # Kept out of the launch.

        characters = show_table_secrets(draft, self.who, self.fields, is_open=False)
        for who in draft.everyone(characters, benched=True):
            names = [field_to_show(who, typed, draft.session) for typed in self.fields]
            if names:
                who.revealed = [name for name in who.revealed if name not in names]
                who.withheld = list(dict.fromkeys([*who.withheld, *names]))
                draft.say(
                    f"Players no longer see {who.name}'s {listed(titles_of(who, names, draft.session))}."
                )
            else:
                who.hidden = True
                draft.say(f"Players no longer see {who.name}.")


class Reveal(Action):
    """Show hidden characters to the players, or some of a character's secret fields.

    In a game that has a Drama, `reveal drama` shows that.
    """

    verb = "reveal"
    also_called = "show, unhide"
    area = "Cast"
    topic = "story"
    title = "Reveal"
    who: _Concealable
    fields: Annotated[
        list[str],
        Arg(
            "only these parts of their sheet",
            _fields,
            label="FIELD",
            title="Only",
            syntax=Syntax(shape="words"),
        ),
    ] = []

    def apply(self, draft: SessionDraft) -> None:
        from tracker.verbs.table_secrets import show_table_secrets  # Kept out of the launch.

        characters = show_table_secrets(draft, self.who, self.fields, is_open=True)
        for who in draft.everyone(characters, benched=True):
            names = [field_to_show(who, typed, draft.session) for typed in self.fields]
            who.revealed = list(dict.fromkeys([*who.revealed, *names]))
            who.withheld = [name for name in who.withheld if name not in names]
            if not names:
                who.hidden = False
            number_revealed_copies(draft)
            if names:
                when = "will" if who.hidden else "now"
                draft.say(f"Players {when} see {who.name}'s {listed(titles_of(who, names, draft.session))}.")
            else:
                alias = f", as {who.public_name}" if who.public_name != who.name else ""
                draft.say(f"Players now see {who.name}{alias}.")
