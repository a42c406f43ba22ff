"""Giving a character a skill, in whichever game."""

from collections.abc import Iterable
from typing import Annotated

from tracker.core.coerce import to_text
from tracker.core.commands.arguments import Arg, OnForm, Opt
from tracker.core.commands.command import Action
from tracker.core.commands.common_arguments import Whom
from tracker.core.errors import Refusal
from tracker.core.manifest.game import Game
from tracker.core.manifest.hooks import SkillKind
from tracker.core.names import fold, suggestion
from tracker.core.words import listed
from tracker.ruleset import games_of, ruleset_of
from tracker.session import Member, Session, SessionDraft, SessionScope
from tracker.verbs import table_has


def _skill_kinds(games: Iterable[Game]) -> list[SkillKind]:
    return [game.play.skills for game in games if game.play.skills]


def _known_skills(scope: SessionScope) -> Iterable[str]:
    kinds = _skill_kinds(games_of(scope.session).ranked)
    names: list[str] = []
    for who in scope.session.cast.values():
        for kind in kinds:
            names += kind.of(who)
    return dict.fromkeys(names)


def _stats(scope: SessionScope) -> list[str]:
    return [stat for kind in _skill_kinds(ruleset_of(scope.session).games) for stat in kind.stats]


def _present_skill(scope: SessionScope) -> object:
    """What the form's character has under the name that it gives, in whichever game."""
    who = scope.who()
    if who is None:
        return None
    kinds = _skill_kinds(ruleset_of(scope.session).ranked)
    skills = {fold(name): skill for kind in kinds for name, skill in kind.of(who).items()}
    return skills.get(fold(scope.values.get("name", "")))


def _present_stat(scope: SessionScope) -> str:
    return to_text(getattr(_present_skill(scope), "stat", None))


def _level_hint(session: Session) -> str:
    kinds = _skill_kinds(games_of(session).games)
    return next((kind.hint for kind in kinds if kind.hint), "")


class SetSkill(Action):
    """Give characters a skill. How its level is written tells which game it belongs to."""

    verb = "skill"
    area = "Cast"
    key = "K"
    panel = "order"
    topic = "bookkeeping"
    title = "Give skill"
    who: Whom
    name: Annotated[str, Arg("the skill", _known_skills, open=True, title="Skill")]
    level: Annotated[
        str,
        Arg(
            "a number, as on the sheet; or off",
            suggest=lambda scope: to_text(_present_skill(scope)),
            form=OnForm(hint=_level_hint),
        ),
    ]
    stat: Annotated[
        str | None,
        Opt(
            "what a percentage hangs on; SOUL if blank",
            _stats,
            _present_stat,
            form=OnForm(offered=table_has.skills_on_stats),
        ),
    ] = None

    def apply(self, draft: SessionDraft) -> None:
        kinds = _skill_kinds(ruleset_of(draft.session).ranked)
        for who in draft.everyone(self.who, benched=True):
            spelt = {fold(name): name for kind in kinds for name in (*kind.defaults(who), *kind.of(who))}
            name = spelt.get(fold(self.name), self.name)
            draft.mind_namesakes(f"skill of {who.name}'s", name, spelt.values())
            if self.level.lower() != "off":
                draft.say(f"{who.name} has {name} {self._give(kinds, who, name)}.")
            elif fold(name) in spelt:
                for kind in kinds:
                    kind.of(who).pop(name, None)
                    kind.defaults(who).pop(name, None)
                draft.say(f"{who.name} no longer has {name}.")
            else:
                raise Refusal(f'{who.name} has no skill "{name}". {suggestion(name, spelt.values())}', "name")

    def _give(self, kinds: list[SkillKind], who: Member, name: str) -> str:
        for kind in kinds:
            if given := kind.give(who, name, self.level, self.stat):
                return given
        examples = listed((kind.example for kind in kinds), "or")
        raise Refusal(f'"{self.level}" is no level. Write {examples}.', "level")
