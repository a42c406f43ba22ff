"""The rules of a fight in brief, for help on screen."""

HELP_TOPICS = {
    "Manoeuvres": (
        "All-Out Attack gives +4 (+1 at range), +2 damage or two attacks, and leaves no defence. All-Out "
        "Defense gives one defence +2. Move and Attack is −4 and at most 9, or −2 or Bulk at range. Aim adds "
        "Acc to the next shot, and Evaluate +1 a turn in melee. Each lasts until their next turn starts."
    ),
    "Defences": (
        "A retreat gives Dodge +3, and Parry or Block +1, against one melee attacker a turn. Each earlier "
        "parry with a weapon is −4, or −2 if fencing. There is one block a turn. Only a thrown missile can "
        "be parried. A Dodge stops one hit of a burst, and another for each point of its margin."
    ),
    "Injury": (
        "Take the location's DR off the damage, multiply the rest by its type and location, and round down "
        "to at least 1. Cutting is ×1½ and impaling ×2; the skull is ×4. More than half of full health "
        "cripples a limb, and more than a third a hand or foot."
    ),
    "Wounds": (
        "Injury gives shock of up to −4 on DX, IQ and skills until their next turn ends. Over half of full "
        "health, or any crippling, is a major wound, and a knockdown roll falls due. Under a third of health "
        "or FP, Move and Dodge are halved; the tired also halve ST."
    ),
    "Spells": (
        "Level 15 takes 1 off a spell's cost, and each 5 levels more another. A success pays that from FP, "
        "a critical success nothing, a failure 1, and a critical failure all. FP spent below 0 come off "
        "health too. The energy put into a missile spell sets the dice of the attack that follows."
    ),
    "Recovery": (
        "First aid heals its dice, and at least 1; a critical success their most; a critical failure costs "
        "2. Each 10 minutes of rest gives back 1 FP. Each day fills FP, and heals 1 on a roll against HT. "
        "From 20 HP, both kinds of healing are multiplied by a tenth of full health."
    ),
    "Dying": (
        "At 0 or less, each turn starts with a roll to stay conscious. Each full multiple of health below 0 "
        "brings a roll against death, and the fifth is death with no roll. Players may call a margin in "
        "place of any roll: >3 is made by 3, and <2 is missed by 2."
    ),
}
