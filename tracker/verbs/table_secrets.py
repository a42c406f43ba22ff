"""What `reveal` and `hide` take in place of a character, such as T13's Drama."""

from tracker.core.errors import Refusal
from tracker.core.manifest.public import TableSecret
from tracker.core.names import exactly, fold, matching
from tracker.ruleset import games_of, ruleset_of
from tracker.session import Session, SessionDraft


def show_table_secrets(draft: SessionDraft, typed: list[str], fields: list[str], is_open: bool) -> list[str]:
    """Reveal or hide the table's secrets among those words, and return the words that are left."""
    others = []
    for word in typed:
        secret = _secret_called(draft.session, word)
        if secret is None:
            others.append(word)
            continue
        if fields:
            raise Refusal(f"The {secret.word} is shown or hidden whole. Leave out {fields[0]}.", "fields")
        draft.edit(getattr(draft.session, secret.part)).open = is_open
        when = "now" if is_open else "no longer"
        draft.say(f"Players {when} see {secret.title}.")
    return others


def _secret_called(session: Session, word: str) -> TableSecret | None:
    """The secret that a word means, if any.

    A character of just that name comes first. Outside the secret's game, so does one whose name starts so.
    """
    cast = session.cast.values()
    for secret in ruleset_of(session).secrets:
        if fold(word) == secret.full_name:
            return secret
        if fold(word) != secret.word or exactly(word, cast):
            continue
        if secret in games_of(session).secrets or not matching(word, cast, lambda who: who.name):
            return secret
    return None
