"""Adding, changing, removing and resolving Handicaps."""

from typing import Annotated, Literal

from tracker.core.commands.apt import Apt, AptMoment
from tracker.core.commands.arguments import Arg, Choice, Opt, Syntax
from tracker.core.commands.common_arguments import Who, Whom
from tracker.core.errors import Refusal, about
from tracker.core.model import Count
from tracker.core.names import exactly, matching
from tracker.core.sheet.waiting import answer_waiting
from tracker.core.words import quoted
from tracker.games.t13 import stress
from tracker.games.t13.arguments import (
    HandicapAction,
    OnHandicap,
    WhichHandicap,
    handicap_of,
    present,
    typed_handicap,
)
from tracker.games.t13.lookups import (
    CORE_AND_PERSONALITY,
    HANDICAP_TYPES,
    TIER_NAMES,
    USUAL_TOP_BOON,
    Facet,
    bane_and_ruins,
    notation,
    shown,
    tier_of,
)
from tracker.games.t13.model import T13Draft, T13Scope, T13Sheet
from tracker.games.t13.notation import read_resolution, read_type, read_written
from tracker.games.t13.parts import Handicap
from tracker.games.t13.status import count_note, resolved_as
from tracker.games.t13.waiting import CATCHING, rename_waiting, waiting_called

_HIGH_BOON = f"A Boon above {USUAL_TOP_BOON} is beyond most characters."


def _types(scope: T13Scope) -> tuple[str, ...]:
    return HANDICAP_TYPES


def _announce(draft: T13Draft, who: T13Sheet, handicap: Handicap) -> None:
    tier = who.tier(handicap)
    kind = f"{handicap.type} {TIER_NAMES[tier]} of {handicap.facet}"
    if handicap.gnarl:
        kind += ", a Stress Gnarl"
    draft.say(f"{who.name}: {handicap.name} {notation(handicap.boon, tier)}, {kind}.")
    if handicap.boon > USUAL_TOP_BOON:
        draft.say(_HIGH_BOON)


def _note_count(draft: T13Draft, who: T13Sheet) -> None:
    if note := count_note(who):
        draft.say(f"{who.name} has {note}.")


def _boon_preview(scope: T13Scope, name: str, boon_text: str, facet_text: str) -> list[str]:
    """What the Boon and Facet typed so far come to. Nothing, while the Boon cannot be read."""
    try:
        boon = read_written(name or "unnamed", boon_text.strip()).boon
    except Refusal:
        return []

    who = scope.who()
    facets = matching(facet_text, CORE_AND_PERSONALITY, str)
    facet_boon = who.facets.get(facets[0]) if who and len(facets) == 1 else None
    tier = tier_of(boon, facet_boon)
    bane, ruins = bane_and_ruins(boon)
    against = f"against {facets[0]} {facet_boon}" if facet_boon else "with no Facet Boon"
    derived = f"Bane points {shown(bane)}, Ruins {shown(ruins)}"
    line = f"{notation(boon, tier)}: {derived}, a {TIER_NAMES[tier]} {against}"
    return [line, _HIGH_BOON] if boon > USUAL_TOP_BOON else [line]


def _lacks_handicaps(moment: AptMoment) -> bool:
    return bool(moment.who.facets) and not moment.who.handicaps


class AddHandicap(HandicapAction):
    """Give someone a Handicap.

    The Boon may be bare, or pasted as on a sheet: Arachnophobia x13/4/1 (II). Bane points, Ruins and tier
    are always worked out. A Descendant's Handicap may have any words as its type.
    """

    verb = "handicap"
    also_called = "phobia, flaw, disadvantage, weakness"
    topic = "bookkeeping"
    title = "Give Handicap"
    apt = (Apt("done to", 4, "Give {who} a Handicap", "handicap", _lacks_handicaps),)
    key = "j"

    who: Whom
    name: Annotated[str, Arg("its name, or the whole notation")]
    boon: Annotated[list[str], Arg("1 to 82, or like x13/4/1 (II)", syntax=Syntax(shape="words"))] = []
    facet: Annotated[Facet, Opt("the Facet that it belongs to")]
    type: Annotated[str, Opt("what kind of effects it has", _types, open=True)]
    trigger: Annotated[str, Opt("what sets it off, in words")] = ""
    gnarl: Annotated[bool, Opt("a Stress Gnarl: it also adds Stress", title="Stress Gnarl")] = False

    def apply(self, draft: T13Draft) -> None:
        written = read_written(self.name, " ".join(self.boon).strip())
        for who in draft.everyone(self.who, benched=True):
            if known := exactly(written.name, who.handicaps):
                fix = f"rehandicap {quoted(who.name)} {quoted(known.name)}"
                raise Refusal(f"{who.name} already has {known.name}. Change it with: {fix}", "name")
            with about("type"):
                kind = read_type(who, self.type)
            handicap = Handicap(name=written.name, boon=written.boon, facet=self.facet, type=kind)
            handicap.trigger = self.trigger.strip()
            handicap.gnarl = self.gnarl
            who.handicaps.append(handicap)
            _announce(draft, who, handicap)
            for entry in waiting_called(draft.session, who.id, CATCHING, handicap.name):
                answer_waiting(draft, entry)
            if written.differs_from(who.tier(handicap)):
                draft.say("That differs from the notation typed. Check the Boon, and the Facet's Boon.")
            _note_count(draft, who)

    @classmethod
    def preview(cls, scope: T13Scope) -> list[str]:
        typed = scope.values
        return _boon_preview(scope, typed.get("name", ""), typed.get("boon", ""), typed.get("facet", ""))


def _edited(scope: T13Scope) -> Handicap | None:
    return typed_handicap(scope, "handicap")


def _present_gnarl(scope: T13Scope) -> str:
    handicap = _edited(scope)
    if handicap is None:
        return ""
    return "yes" if handicap.gnarl else "no"


class EditHandicap(OnHandicap):
    """Change a Handicap. What is left out stays as it is."""

    verb = "rehandicap"
    topic = "bookkeeping"
    title = "Edit Handicap"

    who: Who
    handicap: WhichHandicap
    name: Annotated[str, Opt("its name", suggest=present(_edited, "name"), title="New name")] = ""
    boon: Annotated[str, Opt("1 to 82", suggest=present(_edited, "boon"))] = ""
    facet: Annotated[Facet | None, Opt("the Facet that it belongs to", suggest=present(_edited, "facet"))] = (
        None
    )
    type: Annotated[str, Opt("what kind of effects it has", _types, present(_edited, "type"), open=True)] = ""
    trigger: Annotated[
        str | None, Opt("what sets it off; - for nothing", suggest=present(_edited, "trigger"))
    ] = None
    gnarl: Annotated[
        Literal["yes", "no"] | None, Opt("it also adds Stress", suggest=_present_gnarl, title="Stress Gnarl")
    ] = None

    def apply(self, draft: T13Draft) -> None:
        who = draft.who(self.who, benched=True)
        handicap = handicap_of(who, self.handicap)
        if new_name := self.name.strip():
            rename_waiting(draft, who.id, handicap.name, new_name)
            who.rename_withheld("handicap", handicap.name, new_name)
            handicap.name = new_name
        handicap.facet = self.facet or handicap.facet
        if self.boon.strip():
            handicap.boon = read_written(handicap.name, self.boon).boon
        if self.type.strip():
            with about("type"):
                handicap.type = read_type(who, self.type)
        if self.trigger is not None:
            handicap.trigger = "" if self.trigger.strip() == "-" else self.trigger.strip()
        if self.gnarl:
            handicap.gnarl = self.gnarl == "yes"
        _announce(draft, who, handicap)

    @classmethod
    def preview(cls, scope: T13Scope) -> list[str]:
        def typed_or_present(field: str) -> str:
            return scope.values.get(field) or present(_edited, field)(scope)

        return _boon_preview(scope, "", typed_or_present("boon"), typed_or_present("facet"))


class RemoveHandicap(OnHandicap):
    """Take a Handicap off the sheet altogether."""

    verb = "unhandicap"
    topic = "bookkeeping"
    title = "Delete Handicap"

    who: Whom
    name: WhichHandicap

    def apply(self, draft: T13Draft) -> None:
        for who in draft.everyone(self.who, benched=True):
            handicap = handicap_of(who, self.name)
            who.handicaps.remove(handicap)
            draft.say(f"{who.name} is rid of {handicap.name}.")
            _note_count(draft, who)


def _resolutions(scope: T13Scope) -> list[Choice]:
    handicap = typed_handicap(scope)
    if handicap is None:
        return [Choice("core"), Choice("personality")]
    core, personality = CORE_AND_PERSONALITY[handicap.facet]
    return [Choice("core", core), Choice("personality", personality)]


class Resolve(OnHandicap):
    """Resolve a Handicap into its Facet's Core or Personality.

    It stays on the sheet at the same Boon, and can no longer trigger.
    """

    verb = "resolve"
    topic = "story"
    title = "Resolve Handicap"
    key = "o"

    who: Whom
    name: WhichHandicap
    into: Annotated[str, Arg("what it becomes", _resolutions, label="core|personality", open=True)]
    chi: Annotated[Count, Opt("what it costs, if anything", title="Cost in Chi")] = 0

    def apply(self, draft: T13Draft) -> None:
        for who in draft.everyone(self.who, benched=True):
            handicap = handicap_of(who, self.name)
            if handicap.resolved:
                draft.forbid(f"{who.name}'s {handicap.name} is already resolved, as {resolved_as(handicap)}.")
            cost = ""
            if self.chi:
                paid = stress.pay_chi(draft, who, self.chi, "Resolving it")
                cost = f", for {paid}"
            with about("into"):
                into = read_resolution(handicap, self.into)
            handicap.resolved = into
            handicap.end_trigger()

            became = f"the {resolved_as(handicap)} {into.title()} x{handicap.boon}"
            draft.say(f"{who.name} resolves {handicap.name} into {became}{cost}.")
            _note_count(draft, who)
