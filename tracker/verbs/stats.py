"""The GM's own numbers: stats and gauges."""

import re
from collections.abc import Iterable
from typing import Annotated, Literal

from tracker.cast.fields import SheetEntry, declared_fields, field_choices, find_field, keep_within_maxima
from tracker.core.commands.arguments import Arg, Choice, Opt, Syntax
from tracker.core.commands.command import Action
from tracker.core.commands.common_arguments import Totals, Whom
from tracker.core.commands.rolls import share_rolls
from tracker.core.dice.parser import is_dice
from tracker.core.errors import Lacking, Refusal, about, for_each
from tracker.core.names import fold, matching, named, pick
from tracker.core.sheet.gauges import change_in_words
from tracker.core.sheet.own_stats import PREFIX, give_stat, known_stats, set_start
from tracker.core.stored.character import OwnStat
from tracker.core.words import listed, number, quoted, signed
from tracker.ruleset import games_of, ruleset_of
from tracker.session import Member, Session, SessionDraft, SessionScope

_GAUGE_BEING_TYPED = re.compile(r"[0-9 /]*")
_EMPTY_GAUGE = re.compile(r"0 ?/ ?[0-9]+")
_STARTS_LIKE_DICE = re.compile(r"(?i)[0-9]*d[0-9%]")


def _label(entry: SheetEntry) -> str:
    return entry.key if entry.field.name == "stat.*" else entry.title


def _any_stats(scope: SessionScope) -> Iterable[str]:
    return known_stats(scope.session.cast.values()).values()


def _own_stats(scope: SessionScope) -> list[Choice]:
    if who := scope.who():
        return [Choice(stat.name, str(stat)) for stat in who.stats]
    return [Choice(name) for name in _any_stats(scope)]


def _present(scope: SessionScope) -> OwnStat | None:
    who = scope.who()
    return who.stat(scope.values.get("name", "")) if who else None


def _present_refill(scope: SessionScope) -> str:
    stat = _present(scope)
    stays_a_gauge = _GAUGE_BEING_TYPED.fullmatch(scope.values.get("value", ""))
    return stat.refill if stat and stat.refill and stays_a_gauge else ""


def _is_rising(scope: SessionScope) -> str:
    """Ticks a gauge that rises already, or a new one that is given at 0."""
    typed = scope.values.get("value", "")
    stat = _present(scope)
    if stat and stat.full:
        return "yes" if stat.start == 0 and _GAUGE_BEING_TYPED.fullmatch(typed) else ""
    return "yes" if _EMPTY_GAUGE.fullmatch(typed) else ""


def _stat_of(who: Member, typed: str) -> OwnStat:
    name = typed if who.stat(typed) else typed.removeprefix(PREFIX)
    fix = f"Add it with: stat {quoted(who.name)} NAME VALUE"
    try:
        return named(name, who.stats, f"stat of {who.name}'s called", fix)
    except Refusal as refusal:
        raise Lacking(str(refusal), who.name, typed, "name") from None


def _is_built_in(who: Member, name: str) -> bool:
    try:
        return not find_field(who, name).name.startswith(PREFIX)
    except Refusal:
        return True


class SetStat(Action):
    """Give characters a number, a gauge or some text of your own.

    Text that is dice can be rolled with `check`.
    """

    verb = "stat"
    area = "Your own numbers"
    key = "#"
    panel = "order"
    topic = "bookkeeping"
    title = "Give stat"
    who: Whom
    name: Annotated[str, Arg("such as AC or Luck", _any_stats, open=True, title="Stat")]
    value: Annotated[
        str,
        Arg(
            "16, a gauge like 2/3, or text",
            suggest=lambda scope: str(_present(scope) or ""),
            syntax=Syntax(dice=True),
        ),
    ]
    refill: Annotated[
        Literal["turn", "round", "scene", "session", "break", "day", "never"] | None,
        Opt(
            "own turn, round, scene, session, break (1h of rest), day (8h)",
            suggest=_present_refill,
            title="Refills each",
        ),
    ] = None
    rising: Annotated[bool, Opt("a gauge that counts up: a refill empties it", suggest=_is_rising)] = False

    def apply(self, draft: SessionDraft) -> None:
        for who in draft.everyone(self.who, benched=True):
            draft.mind_namesakes(f"stat of {who.name}'s", self.name, (stat.name for stat in who.stats))
            stat = give_stat(draft, who, self.name, self.value)
            if self.was_given("rising"):
                set_start(stat, 0 if self.rising else None)
            if self.refill == "never":
                stat.refill = None
            elif self.refill and not stat.full:
                raise Refusal(f"Only a gauge refills. Write {stat.name} like 3/3.", "refill")
            elif self.refill:
                stat.refill = self.refill
            _refuse_another_size(draft.session, who, stat)
            if _STARTS_LIKE_DICE.match(stat.text) and not is_dice(stat.text):
                draft.remark(f'"{stat.text}" does not read as dice, so it is text and cannot be rolled.')
            if fold(stat.name) not in declared_fields(draft.session) and _is_built_in(who, stat.name):
                draft.remark(f"{stat.name} alone means a built-in field. This one is {PREFIX}{stat.name}.")
            refills = f", refilled each {stat.refill}" if stat.refill else ""
            rising = ", rising" if stat.start == 0 else ""
            draft.say(f"{who.name}: {stat.name} {stat}{rising}{refills}.")


def _refuse_another_size(session: Session, who: Member, stat: OwnStat) -> None:
    """A rule file's gauge has the size that the file gives it."""
    field = declared_fields(session).get(fold(stat.name))
    if field is None or field.kind != "gauge" or field.gauge is None or stat.full is None:
        return
    size = field.gauge.most(who, "")
    if size and size != stat.full:
        raise Refusal(
            f"The rule file gives {who.name}'s {field.name} a size of {size}. Give only its level.", "value"
        )


class Unstat(Action):
    """Take a stat of your own off a sheet."""

    verb = "unstat"
    area = "Your own numbers"
    topic = "bookkeeping"
    title = "Delete stat"
    who: Whom
    name: Annotated[str, Arg("one of their stats", _own_stats, title="Stat")]

    def apply(self, draft: SessionDraft) -> None:
        group = draft.everyone(self.who, benched=True)
        for who, stat in for_each(group, lambda who: (who, _stat_of(who, self.name))):
            who.stats.remove(stat)
            draft.say(f"{who.name} no longer has {stat.name}, which was {stat}.")


def _adjustable(scope: SessionScope) -> list[Choice]:
    declared = declared_fields(scope.session)
    choices = [choice for choice in _own_stats(scope) if fold(choice.value) not in declared]
    for field in games_of(scope.session).fields.values():
        if field.gauge and field.gauge.change:
            choices.append(Choice(field.name, field.hint).titled(field.title))
    return choices


class Adjust(Action):
    """Add to a stat or a gauge, or take from it. A gauge stays between 0 and full.

    It also takes any number on the sheet. Dice are rolled for each character.
    """

    verb = "adjust"
    also_called = "fatigue, fp, ammo, mana, money, resource"
    area = "Your own numbers"
    title = "Adjust stat"
    who: Whom
    name: Annotated[str, Arg("a stat, or a number on the sheet", _adjustable, title="Stat")]
    change: Annotated[str, Arg("like 2, -1 or -1d4", syntax=Syntax(dice=True))]
    roll: Totals = []

    def apply(self, draft: SessionDraft) -> None:
        group = draft.everyone(self.who, benched=True)
        entries = for_each(group, lambda who: (who, self._entry(draft, who)))
        takes_away = self.change.lstrip().startswith(("-", "−"))
        for (who, entry), roll in share_rolls(draft, entries, self.roll, one_for_all=True):
            # The real dice for -1d4 are typed as they fell, with no sign.
            total = -abs(roll) if takes_away and roll else roll
            with about("change"):
                amount, working = draft.roll_shown(self.change, total)
            headline = len(draft.lines)
            result = _changed(draft, who, entry, amount)
            draft.lines.insert(headline, f"{who.name}: {_label(entry)} {signed(amount)}{working}, {result}.")

    def _entry(self, draft: SessionDraft, who: Member) -> SheetEntry:
        fields = ruleset_of(who).fields
        declared = declared_fields(draft.session)
        if fold(self.name) in declared:
            return SheetEntry(declared[fold(self.name)])
        is_field = fold(self.name) in fields or "." in self.name
        if not is_field and not who.stat(self.name) and matching(self.name, declared, str):
            return SheetEntry(declared[pick(self.name, declared, "field")])
        if who.stat(self.name) or not is_field:
            return SheetEntry(fields["stat.*"], _stat_of(who, self.name).name)
        return find_field(who, self.name, draft.cast.values())


def _changed(draft: SessionDraft, who: Member, entry: SheetEntry, amount: int) -> str:
    """Move a number, within its bounds if it is a gauge, and word the change."""
    gauge = entry.field.gauge
    if gauge and gauge.change:
        return gauge.change(draft, who, amount)

    old = entry.read(draft.session, who)
    if isinstance(old, bool) or not isinstance(old, int | float):
        label = _label(entry)
        cause = "has no" if old is None else "has no number for"
        raise Lacking(f"{who.name} {cause} {label}. Give it one with stat or set.", who.name, label, "name")

    level = gauge.level(who, entry.key) if gauge else None
    new = level.moved_by(amount) if level else old + amount
    entry.write(draft, who, str(new))
    keep_within_maxima(draft, who)

    if entry.name.startswith(PREFIX):
        return f"{number(old)} → {who.stat(entry.key)}"
    # The field's own rules may have kept another number.
    kept = entry.read(draft.session, who)
    return change_in_words(old, kept if isinstance(kept, int | float) else new)


def _column_choices(scope: SessionScope) -> list[Choice]:
    declared = declared_fields(scope.session)  # These are held as stats, but offered as fields.
    stats = (
        Choice(PREFIX + name if fold(name) in ruleset_of(scope.session).fields else name)
        for name in _any_stats(scope)
        if fold(name) not in declared
    )
    return [
        *stats,
        *field_choices(None, session=scope.session),
        Choice("usual", "let the table's games decide"),
    ]


class Columns(Action):
    """Choose which stats and fields are columns in the Order panel."""

    verb = "columns"
    area = "Your own numbers"
    key = "|"
    panel = "order"
    topic = "bookkeeping"
    title = "Choose columns"
    fields: Annotated[
        list[str],
        Arg(
            "stats and parts of the sheet; or usual",
            _column_choices,
            lambda scope: ",".join(scope.session.chronicle.columns),
            label="FIELD,…",
            title="Columns",
        ),
    ]

    def apply(self, draft: SessionDraft) -> None:
        blank = ruleset_of(draft.session).blank_sheet()
        with about("fields"):
            found = [
                find_field(blank, typed, draft.cast.values(), at=draft.session)
                for typed in self.fields
                if fold(typed) != "usual"
            ]
        draft.edit(draft.session.chronicle).columns = list(dict.fromkeys(entry.name for entry in found))
        shown = listed(map(_label, found)) or "its usual columns"
        draft.say(f"Order shows {shown}.")
