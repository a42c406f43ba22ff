"""The manifests of the rule files that are in play. They add nothing to the session's models."""

from functools import lru_cache, partial
from pkgutil import resolve_name

from tracker.core.commands.events import Event
from tracker.core.manifest.game import Game, Play, Stored, Vocabulary
from tracker.core.manifest.hooks import Respite, Resting, TypedDamage
from tracker.core.sheet.refilling import MINUTES_OF_REST
from tracker.core.stored.character import Character
from tracker.core.words import listed
from tracker.games.rule_files import damage
from tracker.games.rule_files.abilities import abilities_of
from tracker.games.rule_files.book import Book, RuleDraft, label_of
from tracker.games.rule_files.checks import checks_of
from tracker.games.rule_files.fields import fields_of
from tracker.games.rule_files.format.loader import read_rules
from tracker.games.rule_files.format.model import REST, RuleFile
from tracker.games.rule_files.initiative import scoring_of
from tracker.games.rule_files.tables import table_trial

BEFORE_ANY_BUILT_IN_GAME = -1
_SCREEN = "tracker.ui.games.rule_files.screen:screen_for"


@lru_cache(maxsize=16)
def book_of(texts: tuple[str, ...], built_in: tuple[Game, ...]) -> Book:
    """The book of the rule files with those texts."""
    return Book([read_rules(text) for text in texts], built_in)


@lru_cache(maxsize=16)
def manifests(texts: tuple[str, ...], built_in: tuple[Game, ...]) -> tuple[Game, ...]:
    """A manifest for each of those rule files. The first plays for them all, since they are one book."""
    book = book_of(texts, built_in)
    return tuple(_manifest(book, file) for file in book.files)


def _manifest(book: Book, file: RuleFile) -> Game:
    is_first = file is book.files[0]
    fields = tuple(fields_of(book, file))

    def load() -> Vocabulary:
        from tracker.games.rule_files.weapons import weapon_command  # A launch does without it.

        commands = [weapon_command(book)] if is_first and book.damage.attack else []
        return Vocabulary(help_topics=_help(file), stand_ins=commands)

    return Game(
        title=file.title,
        name=file.name,
        covers=f"A house rule for {file.for_game}" if file.for_game else "A rule file",
        rank=BEFORE_ANY_BUILT_IN_GAME,
        is_declared=True,
        stored=Stored(load_fields=lambda: fields),
        play=_play(book) if is_first else Play(),
        load=load,
        screen=lambda: resolve_name(_SCREEN)(book, file, fields),
    )


def _listen(book: Book, draft: RuleDraft, event: Event) -> None:
    from tracker.games.rule_files.rules import listen  # A launch does without it.

    listen(book, draft, event)


def _take_rest(book: Book, draft: RuleDraft, respite: Respite) -> None:
    from tracker.games.rule_files.rules import take_rest  # A launch does without it.

    take_rest(book, draft, respite)


def _is_hurt(who: Character) -> bool:
    return (who.health or 0) < (who.full_health or 0)


def _play(book: Book) -> Play:
    typed_damage = TypedDamage(
        partial(damage.continues, book),
        partial(damage.dice_if_ours, book),
        partial(damage.roll_if_ours, book),
        partial(damage.land, book),
        partial(damage.typed_as, book),
        book.damage.types,
    )
    refills_by_rest = any(gauge.refill in MINUTES_OF_REST for gauge in book.gauges.values())
    has_use_for_rest = REST in book.triggers or book.damage.recharge or refills_by_rest
    return Play(
        listen=partial(_listen, book),
        scoring=scoring_of(book),
        checks=checks_of(book),
        damage=typed_damage if book.damage.types or book.damage.taken else None,
        rest=Resting(partial(_take_rest, book), _is_hurt) if has_use_for_rest else None,
        abilities=abilities_of(book),
        tables={name: partial(table_trial, table) for name, table in book.tables.items()},
        conditions={label_of(name): condition.text for name, condition in book.conditions.items()},
    )


def _help(file: RuleFile) -> dict[str, str]:
    """A topic for its credit, and for each action, condition and table."""
    topics = {"Credit": " ".join(file.credit.split())} if file.credit else {}
    for action in file.actions.values():
        lines = [action.text, f"Type it like: check WHO {action.name}"]
        if action.ask:
            lines.insert(1, f"It asks for {listed(map(label_of, action.ask))}.")
        topics[action.title] = "\n".join(filter(None, lines))
    for name, condition in file.conditions.items():
        topics.setdefault(label_of(name).capitalize(), condition.text or "A condition.")
    for name, table in file.tables.items():
        topics.setdefault(label_of(name).capitalize(), f"roll {name}\nA table of results, on {table.dice}.")
    return topics
