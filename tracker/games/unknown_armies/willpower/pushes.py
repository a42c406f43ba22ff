"""Straining for an edge."""

from typing import Annotated, Literal

from tracker.core.commands.arguments import Arg, Choice, Opt, Syntax
from tracker.core.commands.command import Action
from tracker.core.commands.common_arguments import Whom
from tracker.core.commands.draft import need
from tracker.core.commands.rolls import share_rolls
from tracker.core.errors import Refusal
from tracker.core.names import pick
from tracker.games.unknown_armies.sheet import PASSIONS
from tracker.games.unknown_armies.willpower.arguments import D10s, DefenceRolls, Later
from tracker.games.unknown_armies.willpower.hits import describe
from tracker.games.unknown_armies.willpower.model import (
    WILLPOWER,
    WillpowerDraft,
    WillpowerScope,
    WillpowerSession,
    WillpowerSheet,
)
from tracker.games.unknown_armies.willpower.rework import (
    PASSION_USES,
    NewRoll,
    PassionUse,
    Rework,
    RollChange,
    after_a_miss,
    failed_roll,
    latest_roll,
    passion_uses,
    report_rework,
    require_failed_roll,
    rework_latest,
)
from tracker.games.unknown_armies.willpower.strain import shift_strain

Edge = Literal["negate", "double", "flip", "reroll", "passion"]
_EDGES: dict[Edge, str] = {
    "negate": "negate penalty shifts on a roll",
    "double": "take two actions",
    "flip": "flip-flop a roll",
    "reroll": "roll again",
    "passion": "use a Passion without its stimulus",
}
_MOST_HITS_PREVIEWED = 3


def _edges(scope: WillpowerScope) -> list[Choice]:
    return [Choice(edge, meaning) for edge, meaning in _EDGES.items()]


def _would_help(session: WillpowerSession, who: WillpowerSheet | None, edge: str) -> bool:
    """Whether their latest roll has failed, and that edge is one that could change it."""
    failed = failed_roll(session, who)
    if failed is None:
        return False
    return edge in ("flip", "reroll") or (edge == "negate" and failed.check.has_penalty)


def _suggest_rework(scope: WillpowerScope) -> str:
    return "yes" if _would_help(scope.session, scope.who(), scope.values.get("to", "")) else ""


def _passion_use(words: list[str]) -> PassionUse | None:
    """What a bought Passion is to do, from words such as `flip` or `rage reroll`."""
    uses: list[PassionUse] = []
    for word in words:
        meant = pick(word, (*PASSION_USES, *PASSIONS), "use of a Passion called")
        uses += [use for use in PASSION_USES if use == meant]
    if len(uses) > 1:
        raise Refusal("Give either flip or reroll, not both.", "use")
    return uses[0] if uses else None


def _allow_two_actions(draft: WillpowerDraft, who: WillpowerSheet) -> None:
    """Let them both attack and defend in this wit round."""
    psych = draft.edit(draft.session.psych)
    psych.attacked = [other for other in psych.attacked if other != who.id]
    if who.id not in psych.doubled:
        psych.doubled.append(who.id)


class Push(Action):
    """Take 1d10 Strain for an edge on any roll.

    Usually you apply the edge at the table. `rework` flips or re-rolls their latest check or psych roll
    here, or takes its penalty shift away, as long as no hit from it has been settled. A bought Passion
    does the same to a failed roll: `push Ada passion flip`.
    """

    verb = "push"
    also_called = "reroll, flip-flop"
    area = WILLPOWER
    key = "P"
    apt = after_a_miss("{who} pushes, to change the failed roll", "push", lambda who: not who.breakdown)
    track_used = "wit"
    form_order = ("who", "to", "roll", "rework", "use", "new")

    who: Whom
    to: Annotated[Edge, Arg("what the Strain buys", _edges, title="In order to")]
    roll: D10s = []
    rework: Annotated[
        bool, Opt("apply it to their latest roll", suggest=_suggest_rework, title="Rework last roll")
    ] = False
    use: Annotated[
        list[str],
        Arg(
            "what a bought Passion does to their latest failed roll",
            passion_uses,
            label="flip|reroll",
            title="Passion's use",
            syntax=Syntax(shape="words"),
        ),
    ] = []
    new: NewRoll = None
    vs: DefenceRolls = []
    later: Later = False

    @classmethod
    def preview(cls, scope: WillpowerScope) -> list[str]:
        who = scope.who()
        if who is None:
            return []
        lines = [f"{who.name} is at Strain {who.gauge}."]
        if who.last_check:
            lines.append(f"Can rework: {latest_roll(scope.session, who)}.")
        reworkable = [hit for hit in scope.session.psych.hits if who.id in hit.open_to]
        for hit in reworkable[:_MOST_HITS_PREVIEWED]:
            lines.append(f"Can rework: {describe(scope.session, hit)}")
        return lines

    def apply(self, draft: WillpowerDraft) -> None:
        pushers = draft.everyone(self.who)
        change = self._change()
        if change and len(pushers) > 1:
            raise Refusal("Rework one character's roll at a time.", "who")
        if self.new is not None and not change:
            raise Refusal("A new roll goes with reroll. Choose that, or leave out new=.", "new")
        for who, typed in share_rolls(draft, pushers, self.roll):
            self._push(draft, who, typed, change)

    def _change(self) -> RollChange | None:
        """What is to be done to their latest roll, if anything."""
        if self.to == "passion" and (use := _passion_use(self.use)):
            return use
        if self.use and self.to != "passion":
            raise Refusal(f'Only a Passion takes a further word. Leave out "{self.use[0]}".', "use")
        if self.to == "reroll" and self.new is not None:
            return self.to
        if not self.rework:
            return None
        if self.to in ("double", "passion"):
            raise Refusal(
                "Only a flip, a reroll or a negated shift can be reworked. Leave out rework.", "rework"
            )
        return self.to

    def _push(
        self, draft: WillpowerDraft, who: WillpowerSheet, typed: int | None, change: RollChange | None
    ) -> None:
        need(who, "soul", "SOUL")
        if who.breakdown:
            draft.forbid(f"{who.name} is in a breakdown, and cannot push.")
        if change and self.to == "passion":
            require_failed_roll(draft, who)
        hits = rework_latest(draft, who, Rework(change, self.new, self.vs, self.later)) if change else []

        strain = draft.roll("d10", typed)
        draft.recount(who, f"pushes to {_EDGES[self.to]}", is_news=False)
        shift_strain(draft, who, strain, f"{who.name} pushes to {_EDGES[self.to]}: d10 is {strain}.")
        if change:
            report_rework(draft, who, hits)
        elif not self.was_given("rework") and _would_help(draft.session, who, self.to):
            draft.remark("Their latest roll stands. To change it, undo this and push with rework.")
        if self.to == "double" and draft.session.wit.running:
            _allow_two_actions(draft, who)
