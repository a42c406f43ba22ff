"""Putting rule files into play at a table, and taking them out of it.

This is imported only when one is chosen, so a table without them never loads the interpreter.
"""

from collections.abc import Iterable, Sequence
from itertools import combinations

from tracker.core.coerce import to_text
from tracker.core.dice.parser import parse_dice, split_damage
from tracker.core.errors import Refusal
from tracker.core.manifest.game import Game
from tracker.core.model import FileText
from tracker.core.names import of_the_first_release, suggestion
from tracker.core.order.scores import sort_afresh
from tracker.core.sheet.dues import due_names
from tracker.core.sheet.fields import assign
from tracker.core.sheet.waiting import drop_waiting
from tracker.core.words import listed
from tracker.games.rule_files.book import DAMAGE_LISTS, Book
from tracker.games.rule_files.changing import clock_for, refit_gauges
from tracker.games.rule_files.format.loader import check_rules, is_rule_file, name_given, read_rules, tidied
from tracker.games.rule_files.format.model import HostGame, RuleFile, Surroundings
from tracker.games.rule_files.game import book_of
from tracker.games.rule_files.leftovers import remark_on_leftovers
from tracker.games.rule_files.numbers import SheetNumbers, clock_of
from tracker.games.rule_files.shipped import SHIPPED, shipped_text
from tracker.games.rule_files.stored import KeptRuleFile
from tracker.ruleset import games_of, known_games, ruleset_of, texts_in_play
from tracker.session import Session, SessionDraft

# `is_rule_file` and `name_given` are passed on, since importing/ may not import a game.
__all__ = [
    "checked",
    "choose_games",
    "is_rule_file",
    "name_given",
    "put_in_play",
    "shipped_text_of",
    "take_rule_file",
]


def shipped_text_of(name: str) -> str:
    """The text of a rule file that comes with the program. Blank if there is none of that name."""
    return shipped_text(name) if name in SHIPPED else ""


def _text_of(session: Session, name: str) -> str:
    """The text of the rule file with that name: the save's own, or else the one that is shipped."""
    for kept in session.rule_files.kept:
        if kept.name == name:
            return kept.text
    return shipped_text(name)


def _as_host(game: Game) -> HostGame:
    """What a house rule may read and change of a built-in game."""
    without_keys = [field for field in game.fields if not field.keys]
    numbers = [field for field in without_keys if field.kind in ("number", "gauge", "switch")]
    changeable = [field.name for field in numbers if field.write and field.kind != "switch"]
    return HostGame([field.name for field in numbers], changeable)


def _surroundings(session: Session, own_name: str = "") -> Surroundings:
    """What a rule file must fit in with at that table. It replaces any that has its own name."""
    ruleset = ruleset_of(session)
    hosts = {game.name: _as_host(game) for game in ruleset.games}
    for name in dict.fromkeys([*SHIPPED, *(kept.name for kept in session.rule_files.kept)]):
        file = read_rules(_text_of(session, name))
        if not file.for_game and name != own_name:
            changeable = [*file.stats, *file.gauges, *file.conditions]
            hosts[name] = HostGame(file.numbers, changeable, checks=file.actions)

    def check_setting(name: str, value: str) -> None:
        if name not in ruleset.settings:
            raise Refusal(f'There is no setting "{name}". {suggestion(name, ruleset.settings)}')
        rules = session.rules.model_copy()
        assign(rules, name, value)
        parse_dice(rules.init_dice)  # It is stored as any text, so assigning it refuses nothing.

    taken = [field.name for field in ruleset.every_table.fields]
    return Surroundings(hosts, taken, check_setting)


def checked(text: str, file_name: str, session: Session) -> RuleFile:
    """Read a rule file for that table, or refuse it with every fault."""
    return check_rules(text, file_name, _surroundings(session, name_given(text, "name")))


def _games_now(session: Session) -> tuple[Game, ...]:
    """The games of a session that is being edited. `games_of` would remember its last answer for it."""
    return games_of(session.model_copy()).games


def _book(session: Session) -> Book:
    return book_of(texts_in_play(session), ruleset_of(session).games)


def _keep(draft: SessionDraft, name: str, text: str, path: str = "") -> None:
    """Put a file's text in the save, in the place of any of that name."""
    kept = draft.edit(draft.session.rule_files).kept
    copy = KeptRuleFile(name=name, text=FileText(text), file=path)
    names = [other.name for other in kept]
    if name in names:
        kept[names.index(name)] = copy
    else:
        kept.append(copy)


def _refuse_in_a_scene(session: Session) -> None:
    if session.chronicle.preparing:
        raise Refusal("Rule files belong to the table, and not to a scene. Go back with: prepare off")


def take_rule_file(draft: SessionDraft, text: str, file_name: str, path: str, switch_on: bool = True) -> str:
    """Copy a rule file into the save, in place of any of its name. Returns the words for that.

    Without `switch_on`, it is in play only if it was before.
    """
    _refuse_in_a_scene(draft.session)
    file = checked(text, file_name, draft.session)
    old = next((kept for kept in draft.session.rule_files.kept if kept.name == file.name), None)
    earlier = _Earlier(draft.session)
    _keep(draft, file.name, tidied(text), path)
    for kept in draft.session.rule_files.kept:  # Its house rules must still fit it.
        if read_rules(kept.text).for_game == file.name:
            checked(kept.text, f"The house rule {kept.name}", draft.session)
    chosen = draft.session.chronicle.games
    _choose(draft, [*chosen, file.name] if switch_on else chosen, earlier)
    remark_on_leftovers(draft, _book(draft.session), earlier.book)
    if old is None:
        return f"Imported the rules of {file.title} ({file.name}) from {file_name}."
    if old.text == tidied(text):
        return f"The rules of {file.title} are as in {file_name} already."
    return f"Replaced the rules of {file.title} ({file.name}) from {file_name}. Everyone keeps their numbers."


def choose_games(draft: SessionDraft, names: Sequence[str]) -> None:
    """Make those the table's chosen games. A house rule brings the game that it is for."""
    _refuse_in_a_scene(draft.session)
    _choose(draft, names, _Earlier(draft.session))


def put_in_play(draft: SessionDraft, name: str) -> None:
    """Add a shipped or imported rule file to the chosen games, unless it is among them.

    This works in a prepared scene too, for the table behind it.
    """
    if name not in draft.session.chronicle.games:
        _choose(draft, [*draft.session.chronicle.games, name], _Earlier(draft.session))
        draft.remark(f"This table now plays {read_rules(_text_of(draft.session, name)).title}.")


class _Earlier:
    """What a table played before its rule files changed."""

    def __init__(self, session: Session) -> None:
        self.book = _book(session)
        self.games = _games_now(session)


def _choose(draft: SessionDraft, names: Sequence[str], earlier: _Earlier) -> None:
    """Make those the chosen games, refuse any clash, and bring the table in line with their rules."""
    session = draft.session
    built_in = ruleset_of(session).names
    hosts = [read_rules(_text_of(session, name)).for_game for name in names if name not in built_in]
    wanted = {*names, *filter(None, hosts)}
    for name in SHIPPED:
        if name in wanted and all(kept.name != name for kept in session.rule_files.kept):
            _keep(draft, name, shipped_text(name))
    files = [read_rules(kept.text) for kept in session.rule_files.kept if kept.name in wanted]
    files.sort(key=lambda file: file.for_game is not None)  # A house rule comes last, and so overrules.
    chosen = [name for name in built_in if name in wanted] + [file.name for file in files]
    draft.edit(session.chronicle).games = chosen

    book = _book(session)
    _refuse_clashes_among(files)
    for game in _games_now(session):
        if game in earlier.games and not game.is_declared:
            _refuse_clashes_with(session, game, book, earlier.book)
    draft.scorers = known_games(session).scorings  # The same step may go on to roll initiative.
    _follow_settings(draft, book, earlier.book)
    _follow_gauges(draft, book, earlier.book)
    _follow_actions(draft, book, earlier.book)


def _refuse_clashes_among(files: Sequence[RuleFile]) -> None:
    """Two files cannot share a number. Only a house rule may replace its own game's actions and the like."""
    for first, later in combinations(files, 2):
        shared = [name for name in later.numbers if name in first.numbers]
        if later.for_game != first.name:
            shared += [name for name in later.actions if name in first.actions]
            shared += [name for name in later.tables if name in first.tables]
            if later.damage and first.damage:
                shared.append("[damage]")
            if later.initiative and first.initiative:
                shared.append("[initiative]")
        if later.title == first.title:
            shared.append("their title")
        if shared:
            fix = "Rename that in one of them, or leave one out with games."
            raise Refusal(f"{first.title} and {later.title} clash over {listed(shared)}. {fix}")


def _field_names(book: Book) -> list[str]:
    """The fields that the book adds to every sheet."""
    on_sheets = [name for name, gauge in book.gauges.items() if not gauge.of_table]
    lists = DAMAGE_LISTS if book.damage.types else ()
    return [*book.stats, *on_sheets, *book.conditions, *lists]


def _refuse_clashes_with(session: Session, game: Game, book: Book, earlier: Book) -> None:
    """Refuse new names that would take a word away from a game that the table plays."""
    fields = {name: field for name, field in ruleset_of(session).fields.items() if "*" not in name}
    clashes = []
    for name in _new(_field_names(book), _field_names(earlier)):
        meant = of_the_first_release(name, fields, lambda other: fields[other].since)
        if len(meant) == 1 and fields[meant[0]] in game.fields:
            clashes.append(f"{name} (its field {meant[0]})")
    if game.play.blows:
        for kind in _new(book.damage.types, earlier.damage.types):
            if split_damage(f"1 {kind}").type:
                clashes.append(f"{kind} (its damage type)")
    if clashes:
        fix = "Rename that in the rule file, or use it in another session."
        raise Refusal(f"This table plays {game.title}, which already has {listed(clashes)}. {fix}")


def _new(names: Iterable[str], earlier: Sequence[str]) -> list[str]:
    return [name for name in names if name not in earlier]


def _follow_settings(draft: SessionDraft, book: Book, earlier: Book) -> None:
    """Give each ruling the files' default, unless the GM has chosen otherwise."""
    old = {name: text for file in earlier.files for name, text in file.settings.items()}
    new = {name: text for file in book.files for name, text in file.settings.items()}
    for name in old | new:
        old_defaults = draft.session.rules.model_copy()
        assign(old_defaults, name, old.get(name, ""))  # A blank is the program's own default.
        was = getattr(draft.session.rules, name)
        if was == getattr(old_defaults, name):
            assign(draft.edit(draft.session.rules), name, new.get(name, ""))
        now = getattr(draft.session.rules, name)
        if now != was:
            draft.remark(f"The ruling {name} is now {to_text(now)}.")
    if draft.session.rules.low_first != draft.before.rules.low_first:
        sort_afresh(draft, "init")


def _follow_actions(draft: SessionDraft, book: Book, earlier: Book) -> None:
    """Drop the rolls that are due for actions which have gone."""
    gone = earlier.actions.keys() - book.actions.keys()
    dropped = drop_waiting(draft, lambda due: due.kind == "roll" and not due.rule and due.name in gone)
    if dropped:
        draft.remark(f"No longer due: {due_names(dropped)}.")


def _follow_gauges(draft: SessionDraft, book: Book, earlier: Book) -> None:
    """Start the table's clocks, and fit them and everyone's gauges to the files. A secret clock stays so."""
    for name, gauge in book.gauges.items():
        if not gauge.of_table:
            continue
        old = earlier.gauges.get(name)
        is_unchanged = old is not None and old.size.text == gauge.size.text and old.seen == gauge.seen
        if is_unchanged and clock_of(draft.session, name):
            continue
        clock = clock_for(draft, book, gauge)
        clock.size = max(SheetNumbers(book, None, None).size(gauge), 1)
        clock.ticks = min(clock.ticks, clock.size)
        if old and old.seen != gauge.seen:
            clock.open = gauge.seen == "all"
    for who in list(draft.cast.values()):
        is_out_of_reach = who.pc and draft.session.chronicle.preparing
        if who.stats and book.gauges and not is_out_of_reach:
            refit_gauges(draft, book, draft.character(who.id))
