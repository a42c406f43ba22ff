"""Using an ability from a rule file's sheet, with its targets' saves."""

from typing import Annotated

from tracker.core.commands.apt import Apt, AptMoment
from tracker.core.commands.arguments import Arg, Choice, OnForm, Opt, Syntax
from tracker.core.commands.common_arguments import Actor, Mod, names_and_groups, selected_other, spaced
from tracker.core.commands.rolls import Rolling
from tracker.core.dice.odds import Odds
from tracker.core.errors import Refusal
from tracker.core.manifest.hooks import Abilities, AbilityUse
from tracker.core.words import listed
from tracker.ruleset import declared_games
from tracker.session import Member, Session, SessionDraft, SessionScope
from tracker.verbs.checks import MakeCheck

_NO_RULE_FILE = "Abilities belong to a rule file's game. Choose one with: games"


def _rules(session: Session) -> Abilities | None:
    return next((game.play.abilities for game in declared_games(session) if game.play.abilities), None)


def _abilities_of(session: Session, who: Member | None) -> list[Choice]:
    rules = _rules(session)
    return list(rules.of(who)) if rules and who else []


def _first_ability(scope: SessionScope) -> str:
    return next((choice.value for choice in _abilities_of(scope.session, scope.who())), "")


def _save_title(scope: SessionScope) -> str:
    rules = _rules(scope.session)
    who = scope.who()
    return rules.save_title(who, scope.values.get("ability", "")) if rules and who else ""


def _has_any(moment: AptMoment) -> bool:
    return bool(moment.session.rule_files.kept and _abilities_of(moment.session, moment.who))


class UseAbility(Rolling):
    """Use an ability, such as a breath weapon: pay for it, roll its targets' saves, and deal its damage.

    An ability is a stat like `DC 17 dex_save 16d6 fire, half, recharge 5`, at a table with a rule file.
    """

    verb = "use"
    also_called = "breath weapon, legendary action, special ability, area attack"
    area = "Checks"
    apt = (Apt("does", 3, "{who} uses an ability[ on {target}]", "ability", _has_any),)
    title = "Use ability"
    sentence = "{who} uses an ability"
    form_order = ("who", "ability", "on", "roll", "damage", "mod")
    who: Actor
    ability: Annotated[
        str, Arg("one of theirs", lambda scope: _abilities_of(scope.session, scope.who()), _first_ability)
    ]
    on: Annotated[
        list[str],
        Opt(
            "those who save against it",
            names_and_groups,
            selected_other,
            label="WHO",
            title="Targets",
            form=OnForm(takes_marks=True),
        ),
    ] = []
    roll: Annotated[
        list[str],
        Opt(
            "their real saves, one each; blank rolls for you",
            title="Saves",
            syntax=Syntax(spell=spaced),
            form=OnForm(is_roll=True, rolled_by="on", asked_as=_save_title),
        ),
    ] = []
    damage: Annotated[
        str, Opt("the real damage; blank rolls for you", syntax=Syntax(dice=True, is_damage=True))
    ] = ""
    mod: Mod = 0

    @classmethod
    def unavailable(cls, session: Session) -> str:
        return "" if _rules(session) else _NO_RULE_FILE

    def _use(self, draft: SessionDraft) -> tuple[AbilityUse, MakeCheck | None]:
        """Pay for the ability, and give the check that its targets make, if they make one."""
        rules = _rules(draft.session)
        if rules is None:
            raise Refusal(_NO_RULE_FILE)
        use = rules.use(draft, draft.who(self.who), self.ability, self.damage)
        if not use.save:
            return use, None
        if not self.on:
            raise Refusal(f"{use.name} calls for a save. Say who makes it, with on=WHO.", "on")
        saves = MakeCheck(
            who=self.on, what=use.save, roll=self.roll, mod=self.mod, vs=str(use.vs), asked=dict(use.asked)
        )
        return use, saves

    def odds(self, draft: SessionDraft) -> Odds | None:
        """The odds of its targets' saves."""
        _, saves = self._use(draft)
        return saves.odds(draft) if saves else None

    def _tell_of_attack(self, draft: SessionDraft) -> None:
        """Players hear whom it is on, as with a weapon."""
        attacker = draft.who(self.who)
        seen = [who for who in draft.everyone(self.on) if not who.hidden]
        if seen:
            targets = listed(who.public_name for who in seen)
            draft.tell(f"{attacker.public_name} attacks {targets}.", attacker, *seen)

    def apply(self, draft: SessionDraft) -> None:
        use, saves = self._use(draft)
        draft.is_event = True
        for line in use.lines:
            draft.say(line)
        targets = listed(who.name for who in draft.everyone(self.on))
        draft.recount(draft.who(self.who), f"uses {use.name} on {targets}" if targets else f"uses {use.name}")
        if use.is_attack:
            self._tell_of_attack(draft)
        if saves:
            saves.apply(draft)
        elif self.roll or self.damage:
            draft.remark(f"{use.name} calls for no save, so no roll or damage was used.")
