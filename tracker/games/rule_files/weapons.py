"""Giving a character a weapon, at a table whose rule file has an attack."""

from collections.abc import Callable
from typing import Annotated, Any, ClassVar

from tracker.core.coerce import whole_number
from tracker.core.commands.arguments import AnyScope, Arg, Choice, OnForm, Opt, Suggest, Syntax
from tracker.core.commands.command import Action
from tracker.core.commands.common_arguments import Whom
from tracker.core.errors import Refusal, about
from tracker.core.names import fold, matching
from tracker.core.sheet.own_stats import give_stat
from tracker.core.stored.character import Character
from tracker.games.rule_files import damage
from tracker.games.rule_files.book import Book, RuleDraft, key_of
from tracker.games.rule_files.moves import Move, read_move, weapons_of


def _weapons(scope: AnyScope) -> list[Choice]:
    who = scope.who()
    return [Choice(name, move.terms) for name, move in weapons_of(who).items()] if who else []


def _has_now(spell: Callable[[Move], str]) -> Suggest:
    """Suggests a part of the weapon that the form names, if they have it."""

    def suggest(scope: AnyScope) -> str:
        who = scope.who()
        stat = who.stat(scope.values.get("name", "")) if who else None
        move = read_move(stat.text) if stat else None
        return spell(move) if move and move.level is not None else ""

    return suggest


class SetSignedWeapon(Action):
    """Give characters a weapon, change one, or take it away.

    Its level is what the rule file's attack reads: a bonus like +5, or a skill like 45.
    """

    verb = "weapon"
    also_called = "sword, bow, gun, equip, attack bonus"
    area = "Cast"
    topic = "bookkeeping"
    title = "Give weapon"
    book: ClassVar[Book]
    """Each table has a subclass, with its own."""

    who: Whom
    name: Annotated[str, Arg("such as Axe", _weapons, open=True, title="Weapon")]
    level: Annotated[
        str, Arg("their bonus or skill, like +5; or off", suggest=_has_now(lambda move: f"{move.level:+}"))
    ]
    damage: Annotated[
        str,
        Arg(
            "dice, and a type",
            suggest=_has_now(lambda move: move.damage),
            syntax=Syntax(dice=True, is_damage=True),
        ),
    ] = ""
    ranged: Annotated[bool, Opt("for a weapon of a built-in game", form=OnForm(shown=False))] = False

    def apply(self, draft: RuleDraft) -> None:
        group = draft.everyone(self.who, benched=True)
        is_off = fold(self.level) == "off"
        all_have_it = all(len(matching(self.name, weapons_of(who), str)) == 1 for who in group)
        is_a_skill = self.level.removesuffix("%").isdecimal() and self._takes_skills(draft)
        if is_off and all_have_it:
            for who in group:
                self._take_away(draft, who)
        elif self._is_signed or is_a_skill:
            for who in group:
                self._give(draft, who)
        else:
            self._leave_to_a_built_in_game(draft)

    @property
    def _is_signed(self) -> bool:
        return self.level.startswith(("+", "-", "−")) and len(self.level) > 1

    def _takes_skills(self, draft: RuleDraft) -> bool:
        """Whether a level needs no sign: it is no bonus, and no built-in game here has weapons of its own."""
        bonus = self.book.actions[self.book.damage.attack or ""].bonus
        if bonus and "weapon" in bonus.names:
            return False
        return not any(game.name in draft.session.table.chronicle.games for game in self.book.built_in)

    def _take_away(self, draft: RuleDraft, who: Character) -> None:
        (name,) = matching(self.name, weapons_of(who), str)
        who.stats = [stat for stat in who.stats if stat.name != name]
        draft.say(f"{who.name} no longer has {name}.")

    def _give(self, draft: RuleDraft, who: Character) -> None:
        stat = who.stat(self.name)
        old = read_move(stat.text) if stat else Move()
        if old is None or key_of(self.name) in {*self.book.stats, *self.book.gauges, *self.book.actions}:
            raise Refusal(f"{self.name} means something else for {who.name}. Choose another name.", "name")
        if not self.damage and not old.damage:
            raise Refusal("Give its damage too, like 1d8+3.", "damage")
        if self.ranged:
            raise Refusal("ranged is for a built-in game's weapon. Leave it out.", "ranged")
        with about("damage"):
            # Rolling the dice once changes nothing, but checks them and spells out their types.
            dice = damage.times_the_dice(self.book, self.damage or old.damage, 1)
            if dice.startswith("-"):
                raise Refusal(f"{dice} could never be dealt as damage. Write it like 1d8-1.")
        with about("level"):
            level = whole_number(self.level.removesuffix("%"))
        move = old._replace(level=level, damage=dice, save="", half=False)
        draft.mind_namesakes(f"weapon of {who.name}'s", self.name, weapons_of(who))
        given = give_stat(draft, who, self.name, str(move))
        draft.say(f"{who.name} has {given.name} {move.terms}.")

    def _leave_to_a_built_in_game(self, draft: RuleDraft) -> None:
        has_our_type = any(kind for _, kind in damage.parts_of(self.book, self.damage))
        if has_our_type:
            raise Refusal(f"Give the level with its sign, like +{self.level}.", "level")
        for game in self.book.built_in:
            for command in game.vocabulary.commands:
                if command.verb == self.verb:
                    theirs: Any = command(**vars(self))
                    theirs.apply(draft)
                    return
        raise Refusal("Give the level with its sign, like +5.", "level")


def weapon_command(book: Book) -> type[Action]:
    """The `weapon` command of a table with that book."""
    attributes = {"book": book, "__doc__": SetSignedWeapon.__doc__}  # The docstring is the command's help.
    return type(SetSignedWeapon.__name__, (SetSignedWeapon,), attributes)
