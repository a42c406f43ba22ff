"""The rules in brief, for help on screen."""

RULES = {
    "Dice": (
        "Stress sits on Facet and Annex dice. A die holds up to its highest roll, and is then Overstressed. "
        "Its Stress-Strain Limit (SSL) is its lowest roll plus 1, which is also how many Strains it can "
        "take. Each Strain is −1 to its rolls. A point beyond either limit becomes a Shock."
    ),
    "Gaining": (
        "A gain is 1 unless stated. It fills the die marked first, then goes a point at a time to the "
        "unshocked die with most room; what does not fit is Shock. Chi cancels a gain point for point, but "
        "only the whole of it. Relief comes off the fullest die, and leaves Strains and Shocks."
    ),
    "Spending": (
        "Below the SSL, each point gives +2 Score or +1 Pip, and the die takes a Strain. From the SSL up, "
        "roll the die less its Strains and add that. Under the spend, the Stress goes and it takes a "
        "Strain; otherwise Stress falls no lower than the SSL. An Overstressed or Shocked die cannot spend."
    ),
    "Shock": (
        "A Shocked character can roll only the Shocked die. Lowest: −1 Shock. Highest: +1 GRT and +1 "
        "Stress. Other odd: −1 Shock, +1 GRT. Other even: −1 Shock and a Stress Card, which relieves its "
        "Pips or, with too little Stress, is a Trauma. A roll above the die's Stress also adds a Drama Die."
    ),
    "Spreading": (
        "Talking passes 1 Stress from each Overstressed die. Venting passes 1. A Histrionic speaker (more "
        "Stress than the listener, and a die Overstressed or Fully Strained) sheds 1 for each Overstressed "
        "die and 1 more, and the listener gains that plus 1. A Histrionic listener gains 1 more."
    ),
    "Drama": (
        "Above the Suspense Level's limit a character is Emphatic, and below half of it Reserved. Whoever "
        "is Emphatic or Shocked, or has a die at a limit, may add a d6 to the Drama Pool and shed 1. Three "
        "alike fire a Drama, or two for someone with an Overstressed die. A full pool fires Latent Drama."
    ),
    "Handicaps": (
        "Bane points are the Boon Reduced, and Ruins are those Reduced again. Up to half the Facet's Boon "
        "is a Nuisance (I), up to equal a Flaw (II), and above it or above 26 a Woe (III). With no Facet "
        "Boon, Flaws start at 10. A resolved Handicap becomes its Facet's Core or Personality."
    ),
    "Triggering": (
        "A trigger uses an action, and adds the Boon to difficulty or discards Bane points in Pips. A Flaw "
        "adds Bane points of RT; a Woe gives Ruins of GRT, during which they cannot act. It pays Chi, Yarn "
        "or Twists. Aim for a Nuisance or Flaw each Act, and a Flaw or Woe each Story, for everyone."
    ),
}
