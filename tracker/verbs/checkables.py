"""What a character could roll, and finding it by a typed name."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from tracker.cast.fields import declared_fields
from tracker.core.coerce import whole_number
from tracker.core.commands.advantage import formula_for
from tracker.core.dice.dice import Ways
from tracker.core.dice.odds import Odds
from tracker.core.dice.parser import is_dice, parse_dice
from tracker.core.dice.totals import against, odds_of_total
from tracker.core.errors import Lacking, Refusal
from tracker.core.manifest.game import Game
from tracker.core.manifest.hooks import Checkable, Checks, CheckTerms, Trial
from tracker.core.names import close_matches, exactly, fold, matching, pick
from tracker.core.sheet.dues import checks_due
from tracker.core.stored.modifiers import EVERY_ROLL
from tracker.core.stored.waiting import Waiting
from tracker.core.words import listed, number, quoted
from tracker.ruleset import declared_games, games_of, known_games, ruleset_of
from tracker.session import Member, Session, SessionDraft
from tracker.verbs.health import deal_damage, dice_of_damage, roll_blow


class CheckOption(NamedTuple):
    """Something that one character could roll, and how."""

    what: Checkable
    trial: Callable[[SessionDraft, Member, str, CheckTerms], Trial]


def _total(typed: list[str]) -> int | None:
    return whole_number(typed[0]) if typed else None


def _due_damage(draft: SessionDraft, who: Member, name: str, terms: CheckTerms) -> Trial:
    dice = next(due.damage for due in checks_due(draft.session, who.id) if due.name == name and due.damage)

    def roll(typed: list[str]) -> tuple[int, str]:
        blow = roll_blow(draft, dice, _total(typed))
        blow = blow._replace(
            amount=max(blow.amount + terms.mod, 0),
            working=f" from {name}{blow.working}",
        )
        if blow.parts:
            (amount, kind), *others = blow.parts
            blow = blow._replace(parts=((max(amount + terms.mod, 0), kind), *others))
        return deal_damage(draft, [who], blow).get(who.name, blow.amount), f"{blow.amount} damage"

    def odds() -> Odds:
        whole = parse_dice("+".join(f"({part})" for part in dice_of_damage(draft.session, dice)))
        ways: Ways = Counter()
        for total, count in whole.ways().items():
            ways[max(max(total, 0) + terms.mod, 0)] += count
        return odds_of_total(f"{who.name}'s {name}", ways, terms.vs)

    return Trial(odds, roll)


def _own_dice(draft: SessionDraft, who: Member, name: str, terms: CheckTerms) -> Trial:
    text = next(stat.text for stat in who.stats if stat.name == name)
    modifiers = draft.in_force.collect(who, [EVERY_ROLL])
    formula = formula_for(games_of(draft.session).rolls_under, text).plus(f"{terms.mod:+}")

    def roll(typed: list[str]) -> tuple[int, str]:
        total, working = formula.roll_shown(draft, _total(typed))
        rolled = f"{number(total)}{working}"
        total += modifiers.total
        if modifiers:
            rolled += f"{modifiers.working} = {number(total)}"
        draft.say(f"{who.name}: {name} {rolled}{against(total, terms.vs)}.")
        if terms.target:
            draft.recount(who, f"uses {name} on {terms.target.name}")
        return total, number(total - modifiers.secret_total)

    def odds() -> Odds:
        ways = Counter({total + modifiers.total: count for total, count in formula.dice.ways().items()})
        return odds_of_total(f"{who.name}: {name} {formula}{modifiers.working}", ways, terms.vs)

    return Trial(odds, roll)


def _own_options(who: Member, dues: list[Waiting]) -> Iterator[CheckOption]:
    """What belongs to no game: damage that is due, and the GM's own stats that are dice."""
    due_damage = {due.name: due.damage for due in dues if due.damage}
    for name, damage in due_damage.items():
        yield CheckOption(Checkable(name, f"due: {damage} damage"), _due_damage)
    for stat in who.stats:
        if is_dice(stat.text):
            yield CheckOption(Checkable(stat.name, stat.text), _own_dice)


def _game_options(
    session: Session, who: Member, dues: list[Waiting]
) -> tuple[list[CheckOption], list[CheckOption]]:
    """Those of the games that the sheet has numbers for, and then those of the rest."""
    owed = {due.name for due in dues}
    played = []
    unplayed = []
    for checks in check_rules(known_games(session).ranked):
        options = []
        for what in checks.names(who):
            if what.name in owed:
                what = what._replace(ready=True)
            options.append(CheckOption(what, checks.trial))
        if any(option.what.ready for option in options):
            played += options
        else:
            unplayed += options
    return played, unplayed


def check_rules(games: Iterable[Game]) -> list[Checks]:
    """The rules for checks, of each of those games that has any."""
    return [game.play.checks for game in games if game.play.checks]


def ready_to_roll(session: Session, who: Member) -> list[Checkable]:
    """All that their sheet has the numbers for, starting with what the scene calls for."""
    dues = checks_due(session, who.id)
    played, _ = _game_options(session, who, dues)
    ready = [option.what for option in (*_own_options(who, dues), *played) if option.what.ready]
    rules = check_rules(ruleset_of(who).ranked)
    leading = [name for checks in rules for name in checks.leading(session, who)]
    places = {name: place for place, name in enumerate(leading)}
    return sorted(ready, key=lambda what: places.get(what.name, len(leading)))


def _number_option(session: Session, who: Member, typed: str) -> CheckOption | None:
    """A number typed in place of a name. A table whose games roll only percentages needs no % sign."""
    at_the_table = check_rules(games_of(session).ranked)
    readings = [
        (at_the_table, typed),
        (at_the_table, f"{typed}%"),
        (check_rules(ruleset_of(who).ranked), typed),
    ]
    for rules, reading in readings:
        for checks in rules:
            if checks.takes_number(who, reading):
                return CheckOption(Checkable(reading), checks.trial)
    return None


def _is_kind_of(name: str, whole: str) -> bool:
    """Whether the name is that one, or a specialty or a use of it: Guns (Pistol), Guns/TL8, Axe (Swung)."""
    rest = fold(name).removeprefix(fold(whole))
    return not rest or rest.startswith((" (", "/"))


def _named_in_brackets(typed: str, options: list[CheckOption]) -> CheckOption | None:
    """The one whose use or specialty is that word, as Kick is that of Natural Attacks (Kick)."""
    found = [option for option in options if fold(option.what.name).endswith(f" ({fold(typed)})")]
    if len(found) > 1:
        names = listed((option.what.name for option in found), "or")
        raise Refusal(f'"{typed}" could be {names}. Type more of the name.', "what")
    return found[0] if found else None


def find_option(session: Session, who: Member, typed: str) -> CheckOption:
    """What a typed name means on that sheet. What it has the numbers for comes first."""
    if bare_number := _number_option(session, who, typed):
        return bare_number

    dues = checks_due(session, who.id)
    trying = [checks for checks in check_rules(ruleset_of(who).ranked) if checks.tries_unknown(who)]
    is_whole = any(checks.is_whole_name(session, typed) for checks in trying)
    played, unplayed = _game_options(session, who, dues)
    if exactly(typed.replace(" ", "_"), (option.what for option in (*played, *unplayed))):
        typed = typed.replace(" ", "_")  # A rule file's names have no spaces.
    is_declared = fold(typed).replace(" ", "_") in declared_fields(session)
    for options in ([*_own_options(who, dues), *played], unplayed):
        found = matching(typed, options, lambda option: option.what.name)
        if is_whole:
            found = [option for option in found if _is_kind_of(option.what.name, typed)]
        if is_declared:  # A stat's whole name is short for nothing that they cannot roll.
            found = [option for option in found if option.what.ready or exactly(typed, [option.what])]
        found = [option for option in found if option.what.ready] or found
        if found and fold(found[0].what.name) == fold(typed):
            return found[0]
        if found:
            return pick(typed, found, "check", lambda option: option.what.name)

    if not is_whole and (option := _named_in_brackets(typed, played)):
        return option
    if trying:
        return CheckOption(Checkable(typed), trying[0].trial)
    if is_declared or (declared_games(session) and who.stat(typed)):
        hint = "It is a number on their sheet, and the rule file has no action of that name."
    elif close := close_matches(typed, (what.name for what in ready_to_roll(session, who))):
        hint = f"Did you mean {listed(close, 'or')}?"
    elif any(game.play.skills and game.play.checks for game in games_of(session).ranked):
        hint = f"Give a number in its place, or add it with: skill {quoted(who.name)} {quoted(typed)} LEVEL"
    else:
        hint = f"Add it with skill, or as dice: stat {quoted(who.name)} {quoted(typed)} 1d20+5"
    raise Lacking(f'{who.name} has no "{typed}" to roll. {hint}', who.name, typed, "what")
