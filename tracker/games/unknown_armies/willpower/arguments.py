"""Arguments that several of this game's commands share."""

from typing import Annotated

from tracker.core.coerce import percentile
from tracker.core.commands.arguments import Choice, OnForm, Opt, Syntax
from tracker.core.commands.common_arguments import spaced
from tracker.core.names import pick
from tracker.games.unknown_armies.willpower.model import TRAITS, Trait, WillpowerSheet

# The GM rolls these in secret, so they are not declared as rolls that a phone could be asked for.
D10s = Annotated[
    list[int],
    Opt(
        "your secret d10, one each; blank rolls for you",
        title="Strain d10",
        syntax=Syntax(spell=spaced),
    ),
]
DefenceRolls = Annotated[
    list[int],
    Opt(
        "the real defence d100, one for each defender",
        title="Defence roll",
        syntax=Syntax(parse=percentile, spell=spaced),
        form=OnForm(rolled_by="target"),
    ),
]
Later = Annotated[bool, Opt("leave the defence roll until it has hit", form=OnForm(implied=True))]
Against = Annotated[bool, Opt("it goes against the target's nature", title="Against their nature")]
DEMAND_HINT = "what the attacker wants; the players are not told"
NO_TRAITS = "none"


def read_traits(typed: list[str]) -> list[Trait]:
    """The traits typed, each once. Typing `none` among them gives no trait."""
    if any(word.strip().lower() == NO_TRAITS for word in typed):
        return []
    return list(dict.fromkeys(pick(word, TRAITS, "trait") for word in typed))


def trait_choices(targets: list[WillpowerSheet]) -> list[Choice]:
    """The traits that these targets have, with their text. If no sheet records any, it is every trait."""
    recorded = []
    for trait in TRAITS:
        texts = [getattr(who, trait) for who in targets if getattr(who, trait)]
        if texts:
            recorded.append(Choice(trait, " / ".join(dict.fromkeys(texts))))
    return recorded or [Choice(trait) for trait in TRAITS]
