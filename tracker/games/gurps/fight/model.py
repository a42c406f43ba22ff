"""What a fight adds to a GURPS sheet."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Annotated, Protocol, Self

from pydantic import Field

from tracker.core.commands.arguments import Scope
from tracker.core.commands.draft import Draft
from tracker.core.model import Count, Items, Name, Number, Text
from tracker.core.names import fold
from tracker.core.stored.base_session import BaseSession
from tracker.core.stored.character import Effect, out_of, with_same_loss
from tracker.core.stored.marks import Mark, lasting_mark
from tracker.core.stored.modifiers import Modifier
from tracker.core.words import number
from tracker.games.gurps.fight.arms import ParryMark, Weapon
from tracker.games.gurps.fight.body import Body, HitLocation, Tolerance, body_from
from tracker.games.gurps.fight.footing import NO_FOOTING, Footing
from tracker.games.gurps.fight.modifiers import (
    DODGE,
    DX_AND_IQ,
    MENTAL_STUN,
    POSTURES,
    ST_ROLLS,
    STUNS,
    halved,
    hindered_defences,
    is_under_a_third,
    modifiers_of_traits,
    move_under_load,
    posture_in_melee,
)
from tracker.games.gurps.fight.traits import BETWEEN_TWINS, Trait, read_trait, rejoined, written_size
from tracker.games.gurps.sheet import ByName, GurpsSheet

Encumbrance = Annotated[int, Field(strict=True, ge=0, le=4)]


class FightSheet(GurpsSheet):
    """What a fight needs of a character: defences, armour, traits, weapons and wounds."""

    fp: Number | None = None
    max_fp: Number | None = None
    move: Count | None = None
    dodge: Number | None = None
    encumbrance: Encumbrance = 0
    size_modifier: Number | None = None
    parry: Number | None = None
    parry_mark: ParryMark | None = None
    block: Number | None = None
    fright_check: Number | None = None
    senses: ByName[Number] = {}
    dr: Count | None = None
    dr_crushing: Count | None = None
    """The second figure of a `dr` such as 4/2."""
    dr_at: ByName[Count] = {}
    """By location, or by a location and a damage type: "torso", "torso cr"."""
    hit_table: Items[HitLocation] = []
    """Empty for a humanoid."""
    flexible: bool = False
    tolerance: Tolerance | None = None
    shock_penalty: Count = 0
    fresh_shock: Count = 0
    """What they have taken since their last turn started, which outlasts that turn."""
    crippled: Items[Name] = []
    advantages: Items[Text] = []
    other_traits: Items[Text] = []
    """Those that cost no points, or that a roster does not sort into the two lists."""
    trait_levels: ByName[Number] = {}
    trait_modifiers: ByName[Text] = {}
    self_control: ByName[Number] = {}
    trait_notes: ByName[Text] = {}
    spells: ByName[Number] = {}
    spell_notes: ByName[Text] = {}
    weapons: ByName[Weapon] = {}
    fired: ByName[Count] = {}
    """The shots that each weapon has spent since it was full."""
    footing: Footing | None = None
    last_weapon: Name | None = None
    last_spell: Name | None = None
    spell_energy: ByName[Count] = {}
    """What they last put into each spell whose cost is not one number."""
    missiles: ByName[Text] = {}
    """The attacks of the missile spell that they hold, each with its damage. Making one spends them all."""
    first_aid_dice: Name | None = None

    @property
    def full_fp(self) -> int | None:
        return self.ht if self.max_fp is None else self.max_fp

    @property
    def fp_now(self) -> int | None:
        return self.full_fp if self.fp is None else self.fp

    @property
    def move_level(self) -> int | None:
        if self.move is None and self.speed_level is not None:
            return move_under_load(int(self.speed_level), self.encumbrance)
        return self.move

    @property
    def dodge_level(self) -> int | None:
        if self.dodge is None and self.speed_level is not None:
            return max(int(self.speed_level) + 3 - self.encumbrance, 1)
        return self.dodge

    @property
    def parry_level(self) -> int | None:
        if self.parry is not None or self.parry_mark == "No":
            return self.parry
        parries = (weapon.parry for weapon in self.weapons.values() if not weapon.ranged)
        return max((parry for parry in parries if parry is not None), default=None)

    @property
    def has_a_defence(self) -> bool:
        return any(level is not None for level in (self.dodge_level, self.block, self.parry_level))

    @property
    def is_fighter(self) -> bool:
        """Whether they have anything to attack or defend with by these rules."""
        return bool(self.weapons) or self.has_a_defence

    @property
    def footing_now(self) -> Footing:
        """Their footing, only to read."""
        return self.footing or NO_FOOTING

    def footing_to_edit(self) -> Footing:
        """Their footing, which is made if they have none."""
        if self.footing is None:
            self.footing = Footing()
        return self.footing

    @property
    def posture(self) -> Effect | None:
        """The latest of their effects that is a posture."""
        return next((effect for effect in reversed(self.effects) if fold(effect.name) in POSTURES), None)

    @property
    def stun(self) -> Effect | None:
        """An effect that stuns them, in body or in mind."""
        return next((effect for effect in self.effects if fold(effect.name) in STUNS), None)

    def shots_left(self, weapon: str) -> int:
        """What is left in one of their weapons whose shots are counted."""
        return max(self.weapons[weapon].shots - self.fired.get(weapon, 0), 0)

    def counted_weapons(self) -> list[str]:
        """Those of their weapons whose shots are counted."""
        return [name for name, weapon in self.weapons.items() if weapon.shots]

    def spent_weapons(self) -> list[str]:
        """Those of their weapons that are not full."""
        return [name for name in self.fired if name in self.weapons and self.weapons[name].shots]

    @property
    def traits(self) -> list[Trait]:
        """Every trait on the sheet, each with its level, modifiers and note."""
        levels = {fold(name): level for name, level in self.trait_levels.items()}
        modifiers = {fold(name): text for name, text in self.trait_modifiers.items()}
        notes = {fold(name): text for name, text in self.trait_notes.items()}
        names = rejoined([*self.advantages, *self.disadvantages, *self.other_traits])
        traits = []
        for name in dict.fromkeys(names):
            key = fold(name)
            # Several traits may share a name, each with modifiers of its own.
            for own_modifiers in modifiers.get(key, "").split(BETWEEN_TWINS):
                traits.append(read_trait(name, own_modifiers, levels.get(key), notes.get(key, "")))
        return traits

    @property
    def physique(self) -> Body:
        """What their traits do to a blow."""
        return body_from(self.traits, self.tolerance)

    @property
    def tolerance_now(self) -> Tolerance | None:
        return self.physique.tolerance

    @property
    def size_level(self) -> int:
        return written_size(self.traits) if self.size_modifier is None else self.size_modifier

    @property
    def slowed_by(self) -> list[str]:
        """Which of "reeling" and "tired" they are. Each halves Move and Dodge."""
        is_gurps = self.ht is not None or self.dodge_level is not None or self.move is not None
        if not is_gurps:
            return []
        causes = []
        if is_under_a_third(self.health, self.full_health):
            causes.append("reeling")
        if is_under_a_third(self.fp_now, self.full_fp):
            causes.append("tired")
        return causes

    def slowed(self, figure: int) -> int:
        """The figure, halved once for each thing that slows them."""
        for _ in self.slowed_by:
            figure = halved(figure)
        return figure

    def slowed_dodge(self, dodge: int) -> int:
        """Their Dodge when slowed. The unladen figure is halved, and the load then comes off again."""
        unladen = self.slowed(dodge + self.encumbrance)
        return max(unladen - self.encumbrance, min(dodge, 1))

    def trait_level(self, name: str) -> int:
        """Their level in that trait: 0 without it, and 1 if it has no level."""
        return max((trait.level or 1 for trait in self.traits if trait.name == fold(name)), default=0)

    def fights_on(self) -> bool:
        return self.ht is not None or super().fights_on()

    @property
    def is_defenceless(self) -> bool:
        """Whether they can make no defence at all, being out or having made an All-Out Attack."""
        return self.out or self.footing_now.is_all_out

    def hindrances(self) -> list[str]:
        hindrances = super().hindrances()
        return [*hindrances, MENTAL_STUN] if self.effects and self.effect(MENTAL_STUN) else hindrances

    def refit(self, earlier: Self) -> None:
        super().refit(earlier)
        self.fp = with_same_loss(self.fp, earlier.full_fp, self.full_fp)

    def follow_ids(self, ids: Mapping[str, str]) -> None:
        super().follow_ids(ids)
        if self.footing:
            self.footing.follow_ids(ids)

    def marks(self) -> list[Mark]:
        """With shock, what slows or cripples them, their footing, and what they have spent."""
        marks = super().marks()
        if self.shock_penalty:
            marks.append(Mark(f"shock {number(-self.shock_penalty)}", is_flag=True, track="init"))
        if not self.out:
            marks += [Mark(cause, is_flag=True, track="init") for cause in self.slowed_by]
        if self.fp is not None and self.fp != self.full_fp:
            marks.append(lasting_mark(f"FP {out_of(self.fp, self.full_fp)}"))
        if self.missiles:
            name = f"holding {next(iter(self.missiles))}"
            marks.append(Mark(name, is_flag=True, track="init", clear=self.missiles.clear))
        if self.footing:
            marks += self.footing.marks(is_stunned=self.stun is not None)
        for name in self.spent_weapons():
            marks.append(lasting_mark(f"{name} {out_of(self.shots_left(name), self.weapons[name].shots)}"))
        for part in self.crippled:
            name = f"crippled {part}"
            heal = partial(self.crippled.remove, part)
            marks.append(Mark(name, is_flag=True, track="init", lasts_as=name, clear=heal, is_injury=True))
        return marks

    def modifiers(self) -> list[Modifier]:
        """With those of shock, their footing, fatigue, posture, stun and traits."""
        modifiers = super().modifiers()
        if self.shock_penalty:
            end = "until their next turn ends" if self.fresh_shock else "until their turn ends"
            modifiers.append(Modifier("shock", -self.shock_penalty, "injury", (DX_AND_IQ,), end))
        if self.footing:
            modifiers += self.footing.modifiers(self.weapons)
        return [*modifiers, *self._when_slowed(), *self._of_conditions(), *modifiers_of_traits(self.traits)]

    def _when_slowed(self) -> Iterator[Modifier]:
        """What halving takes off their ST and their Dodge."""
        causes = self.slowed_by
        if "tired" in causes and self.st is not None:
            yield Modifier("tired", halved(self.st) - self.st, "low FP", (ST_ROLLS,), "until rested")
        if causes and (dodge := self.dodge_level) is not None:
            source = "low " + " and ".join("FP" if cause == "tired" else "HP" for cause in causes)
            amount = self.slowed_dodge(dodge) - dodge
            yield Modifier(" and ".join(causes), amount, source, (DODGE,), "until back to a third")

    def _of_conditions(self) -> Iterator[Modifier]:
        """Posture and stun, for someone who has such rolls: at other tables they are only words."""
        if not self.effects and not self.footing_now.lost_turn:
            return
        if any(not weapon.ranged for weapon in self.weapons.values()):
            yield from posture_in_melee(self.posture)
        if self.has_a_defence:
            yield from hindered_defences(self.posture, self.stun, is_recovering=self.footing_now.lost_turn)


class FightSession(BaseSession, Protocol):
    """What a fight's rules need of the session."""

    @property
    def cast(self) -> Mapping[str, FightSheet]: ...


FightDraft = Draft[FightSession, FightSheet]
FightScope = Scope[FightSession, FightSheet]
