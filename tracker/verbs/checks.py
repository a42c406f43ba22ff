"""Rolling anything on a sheet by that sheet's game, and settling what is due."""

import re
from fractions import Fraction
from math import prod
from typing import Annotated, Any, NamedTuple

from tracker.cast.fields import SheetEntry, declared_fields
from tracker.core.coerce import whole_number
from tracker.core.commands.apt import Apt, AptMoment
from tracker.core.commands.arguments import Arg, Choice, FormRows, OnForm, Opt, Scope, Syntax
from tracker.core.commands.command import FormLayout
from tracker.core.commands.common_arguments import Mod, Whom, other_names
from tracker.core.commands.rolls import Rolling, share_rolls
from tracker.core.dice.odds import Odds
from tracker.core.errors import Refusal, about, for_each
from tracker.core.manifest.hooks import Checkable, CheckTerms, FightTerms, Trial
from tracker.core.names import exactly
from tracker.core.sheet.dues import anything_waits_on, checks_due, due_called
from tracker.core.sheet.health import knockout
from tracker.core.sheet.waiting import answer_waiting
from tracker.core.stored.waiting import Waiting
from tracker.core.words import listed, percent, quoted
from tracker.ruleset import declared_games, games_of, ruleset_of
from tracker.session import Member, Session, SessionDraft, SessionScope
from tracker.verbs import fight_options, table_has
from tracker.verbs.checkables import check_rules, find_option, ready_to_roll
from tracker.verbs.health import WhichHit, locations_on

MOST_SHOWN = 6
_SPACE_AFTER_A_WORD = "[a-zA-Z] "
_NUMBER_WITH_SOURCE = r"(?P<number>[+−-]?[0-9]+) ?[(\[].*[)\]]"
_STARTS_WITH_A_NUMBER = r"[+−-]?[0-9]"
_A_CHECK = Apt("does", 4, "{who} makes a check[ against {target}]", "check", key_goes_by_selection=True)
_ROLL_ABOVE_THE_ASKS = FormLayout(("who", "what", "target", "open", "mod", "vs", "roll"))
"""What an action asks comes after every other field, so the roll goes last to be one Tab from that."""


class _Attempt(NamedTuple):
    """One character's part in a check."""

    who: Member
    what: Checkable
    trial: Trial


def _checkables(scope: SessionScope) -> list[Choice]:
    """What the form's characters could roll, with whatever is due first."""
    group = scope.group()[:MOST_SHOWN]
    due_names = {due.name for who in group for due in checks_due(scope.session, who.id)}
    details = {}
    for who in group:
        for what in ready_to_roll(scope.session, who):
            details[what.name] = what.detail if len(group) == 1 else ""
    names = sorted(details, key=lambda name: name not in due_names)
    return [Choice(name, details[name]) for name in names]


def _likely_roll(scope: SessionScope) -> str:
    """The oldest roll that is due from them, or else whatever their game expects."""
    who = scope.who()
    if who is None:
        return ""
    if dues := checks_due(scope.session, who.id):
        return dues[0].name
    for checks in check_rules(ruleset_of(who).ranked):
        if name := checks.likely(scope, who):
            return name
    return ""


def _attacks_by_check(moment: AptMoment) -> bool:
    rules = check_rules(ruleset_of(moment.who).ranked)
    return any(checks.is_how_they_attack(moment.who) for checks in rules)


def _asked_at(session: Session) -> set[str]:
    """Every NAME that a check may be given as NAME=VALUE, by the rule files in play."""
    return {name for checks in check_rules(declared_games(session)) for name in checks.asked}


def _ask_rows(scope: SessionScope) -> list[tuple[str, str, str]]:
    """A row for each thing that the form's check asks."""
    group = scope.group() if declared_games(scope.session) else []
    typed = scope.values.get("what")
    if not group or not typed:
        return []
    try:
        asks = find_option(scope.session, group[0], typed).what.asks
    except Refusal:
        return []
    return [(ask.name, ask.default, ask.hint) for ask in asks if ask.is_shown]


def _ask_choices(scope: SessionScope) -> list[Choice]:
    return [Choice(name, hint, name.replace("_", " ")) for name, _, hint in _ask_rows(scope)]


def _levels(scope: SessionScope) -> list[str]:
    return [level for checks in check_rules(games_of(scope.session).games) for level in checks.levels]


def _roll_hint(session: Session) -> str:
    for checks in check_rules(games_of(session).games):
        if checks.roll_hint:
            return checks.roll_hint
    return ""


def _rolls(text: str) -> str:
    """Spell a form's rolls as a command takes them. A space parts two, unless in words like "made by 3"."""
    has_words = re.search(_SPACE_AFTER_A_WORD, text)
    rolls = text.split(",") if has_words else text.replace(",", " ").split()
    return ",".join(map(quoted, rolls))


def _without_source(stat: str) -> str:
    """The number alone, of a stat that is printed like 14 (natural armour)."""
    printed = re.fullmatch(_NUMBER_WITH_SOURCE, stat)
    return printed["number"] if printed else stat


def _may_be_named(who: Member, name: str, due: Waiting | None) -> bool:
    """Whether players may hear what was rolled.

    Not a bare number, which is a level; nor an effect that is secret, or has ended and may have been.
    """
    if effect := who.effect(name):
        return not effect.secret
    if due and due.damage:
        return False
    return not re.match(_STARTS_WITH_A_NUMBER, name)


class MakeCheck(Rolling):
    """Roll anything on a sheet by that sheet's game, or settle a roll that is due.

    It is secret unless open. For a group, its value is a table from name to outcome.
    """

    verb = "check"
    also_called = "skill roll, test, saving throw, fright check, self-control, attribute, cast a spell"
    area = "Checks"
    key = "'"
    apt = (_A_CHECK._replace(rank=2, when=_attacks_by_check), _A_CHECK)
    title = "Check"
    form_order = ("who", "what", "roll", "mod", "target", "at")
    form_order_for_several = ("who", "what", "roll", "vs", "mod")
    keeps_marks = True
    who: Whom
    what: Annotated[
        str,
        Arg(
            "a skill, or anything else that they can roll",
            _checkables,
            _likely_roll,
            open=True,
            title="Skill",
            form=OnForm(letters_from=("roll",)),
        ),
    ]
    roll: Annotated[
        list[str],
        Opt(
            "the real total, one each; blank rolls for you",
            syntax=Syntax(spell=_rolls),
            form=OnForm(is_roll=True, hint=_roll_hint),
        ),
    ] = []
    mod: Mod = 0
    open: Annotated[bool, Opt("the players hear the outcome", title="Tell the players")] = False
    target: Annotated[str | None, Opt("whom it attacks", other_names)] = None
    vs: Annotated[str | None, Opt("a total to reach, or a stat: the target's, if any", title="Against")] = (
        None
    )
    at: Annotated[
        str | None,
        Opt(
            "the location aimed at",
            locations_on("target"),
            label="LOCATION",
            title="Location",
            form=OnForm(offered=table_has.armour),
        ),
    ] = None
    check: Annotated[
        str | None,
        Opt(
            "this roll's level; blank is the scene's",
            _levels,
            title="Check level",
            form=OnForm(offered=table_has.check_levels, rare=True),
        ),
    ] = None
    hit: WhichHit = None
    range: fight_options.Range = None
    fire: fight_options.Fire = None
    maneuver: fight_options.Maneuver = None
    deceptive: fight_options.Deceptive = 0
    retreat: fight_options.Retreat = False
    with_: fight_options.ParryWith = None
    asked: Annotated[
        dict[str, str],
        Arg(
            "what a rule file's action asks, such as faces=6,6,1",
            _ask_choices,
            label="NAME=VALUE",
            syntax=Syntax(shape="pairs", dice=True, names=_asked_at),
            rows=FormRows(of=_ask_rows, has_ticks=True),
        ),
    ] = {}

    @classmethod
    def form_layout(cls, scope: Scope[Any, Any]) -> FormLayout | None:
        """An attack, a defence and a rule file's action each have fields of their own."""
        return _ROLL_ABOVE_THE_ASKS if _ask_rows(scope) else fight_options.layout_for(scope)

    @classmethod
    def form_title(cls, scope: Scope[Any, Any]) -> str:
        """Who attacks whom, or else who rolls what."""
        group = scope.group()
        if len(group) != 1:
            return cls.title_for(group)
        what = exactly(scope.values.get("what", ""), ready_to_roll(scope.session, group[0]))
        target = scope.who("target")
        if what and what.title:
            return f"{group[0].name}: {what.title}" + (f" on {target.name}" if target else "")
        if target:
            does = "attacks" if what and what.may_attack else "rolls against"
            return f"{group[0].name} {does} {target.name}"
        return f"{group[0].name} rolls {what.name}" if what else cls.title_for(group)

    def _attempts(self, draft: SessionDraft) -> list[_Attempt]:
        target = draft.who(self.target) if self.target else None
        fight = FightTerms(
            range=self.range,
            fire=self.fire,
            deceptive=self.deceptive,
            maneuver=self.maneuver,
            retreat=self.retreat,
            with_=self.with_,
        )
        terms = CheckTerms(
            mod=self.mod, level=self.check, at=self.at, target=target, hit=self.hit, fight=fight
        )

        def attempt_of(who: Member) -> _Attempt:
            option = find_option(draft.session, who, self.what)
            name = option.what.name
            needed = self._needed(draft.session, who, target)
            their_terms = terms._replace(vs=needed, asked=self._asked_of(option.what))
            trial = option.trial(draft, who, name, their_terms)
            fight_options.refuse_unused(fight, name, trial)
            return _Attempt(who, option.what, trial)

        return for_each(draft.everyone(self.who), attempt_of)

    def _asked_of(self, what: Checkable) -> dict[str, str]:
        """The pairs that were given, once it is known that this check takes them."""
        asked = {name.lower(): text for name, text in self.asked.items()}
        known = [ask.name for ask in what.asks]
        for name in asked:
            if name not in known:
                fix = f"It takes {listed(known)}." if known else "Leave that out."
                raise Refusal(f"{what.name} takes no {name}=. {fix}", name)
        return asked

    def _needed(self, session: Session, who: Member, target: Member | None) -> int | None:
        """The total to reach: the number typed as `vs`, or the stat that it names."""
        if not self.vs:
            return None
        declared = declared_fields(session).get(self.vs.lower())
        if declared:
            with about("vs"):
                return whole_number(str(SheetEntry(declared).read(session, target or who)))
        stat = target.stat(self.vs) if target else None
        with about("vs"):
            return whole_number(_without_source(str(stat.now)) if stat else self.vs)

    def odds(self, draft: SessionDraft) -> Odds:
        """The odds of the check. For a group, the chance is that everyone succeeds."""
        each = [attempt.trial.odds() for attempt in self._attempts(draft)]
        if len(each) == 1:
            return each[0]
        lines = [odds.lines[0] for odds in each]
        if len(lines) > MOST_SHOWN:
            lines = lines[: MOST_SHOWN - 1]
            lines.append(f"and {len(each) - len(lines)} more")

        chances = [odds.chance for odds in each if odds.chance is not None]
        if len(chances) < len(each):
            return Odds(None, lines)
        everyone = prod(chances, start=Fraction(1))
        nobody = prod((1 - chance for chance in chances), start=Fraction(1))
        return Odds(everyone, [*lines, f"Everyone {percent(everyone)} · at least one {percent(1 - nobody)}"])

    def apply(self, draft: SessionDraft) -> None:
        attempts = self._attempts(draft)
        draft.is_event = True
        typed_rolls = self._typed_rolls(draft, attempts)
        outcomes = {}
        for attempt in attempts:
            outcomes[attempt.who.name] = self._roll(draft, attempt, typed_rolls[attempt.who.id])

        group = [attempt.who for attempt in attempts]
        draft.value = outcomes if len(group) > 1 or draft.grouped else outcomes[group[0].name]
        wounded = (who for who in group if who.hp != draft.before.cast[who.id].hp)
        if not draft.offer and not anything_waits_on(draft.session, group):
            draft.offer = knockout(wounded)

    def _typed_rolls(self, draft: SessionDraft, attempts: list[_Attempt]) -> dict[str, list[str]]:
        """The real dice, by character. Someone who rolls twice takes two, unless there is one for each."""
        one_each = len(self.roll) <= len(attempts) + len(draft.gaps)
        places = []
        for attempt in attempts:
            count = 1 if one_each else attempt.trial.rolls
            places += [attempt.who.id] * count

        rolls: dict[str, list[str]] = {attempt.who.id: [] for attempt in attempts}
        for key, roll in share_rolls(draft, places, self.roll):
            if roll:
                rolls[key].append(roll)
        return rolls

    def _roll(self, draft: SessionDraft, attempt: _Attempt, typed: list[str]) -> object:
        """Make one character's roll, which settles any that is due by that name. Returns the outcome."""
        who, what, trial = attempt
        name = what.name
        due = due_called(draft.session, who.id, name)
        with about("roll"):
            outcome, heard = trial.roll(typed)
        if self.vs and isinstance(outcome, str) and not what.takes_vs:
            draft.remark(f"{name} is rolled against its own level, so vs= was not used.")
        if due:
            answer_waiting(draft, due)
        if self.open:
            named = f", {what.title or name}" if _may_be_named(who, name, due) else ""
            draft.tell(f"{who.public_name}{named}: {heard}.", who)
        return outcome
