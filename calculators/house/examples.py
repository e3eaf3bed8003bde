"""These are all the worked examples in the house rules."""

from calculators.house.defence import deflecting
from calculators.house.duel import energy_duel
from calculators.house.experience import xp_cost
from calculators.house.gravity import gravity
from rules_core import Example

CHARACTERISTIC_IN_THE_200S = Example(
    "house.characteristic-200s",
    xp_cost,
    "A characteristic point in the 200s costs {xp}.",
    inputs={"trait": "characteristic", "start": "200", "target": "201"},
    printed={"xp": 500},
)
SKILL_IN_THE_200S = Example(
    "house.skill-200s",
    xp_cost,
    "A skill point in the 200s costs {xp}.",
    inputs={"trait": "skill", "start": "299", "target": "300"},
    printed={"xp": 200},
)
BODY_CAP = Example(
    "house.body-cap",
    gravity,
    "With Body 10, even a year of training gets no further than {gravity}.",
    inputs={"body": "10", "start": "0", "weeks": "52"},
    printed={"gravity": 10},
)

REFLECTION_WON = Example(
    "house.mist-reflects",
    deflecting,
    "Kincha fires a Kinhenha of 100 dice. Mist has bid 220 energy on a Deflection, tries a Reflection and wins "
    "the contest. He has 120 to spare, but the attack caps it: {reflected} fly back.",
    inputs={"attack": "100", "deflection": "220", "reflect": "won"},
    printed={"reflected": 100, "through": 0},
)
REFLECTION_LOST = Example(
    "house.mist-fails",
    deflecting,
    "Had Mist lost, his 220 would count as {blocking}. That is still enough: {through} get through.",
    inputs={"attack": "100", "deflection": "220", "reflect": "lost"},
    printed={"blocking": 110, "through": 0},
)
SMALLER_REFLECTION = Example(
    "house.mist-bids-less",
    deflecting,
    "Had Mist bid 150 and won, he would send back {reflected}.",
    inputs={"attack": "100", "deflection": "150", "reflect": "won"},
    printed={"reflected": 50},
)

_BIDS = [
    {"attacker": "150", "defender": "100"},
    {"attacker": "150", "defender": "250"},
    {"attacker": "400", "defender": "0"},
]
DUEL_OPENS = Example(
    "house.duel-opens",
    energy_duel,
    "Phase 1: Mist attacks with a Dragon's Lightning of 150, and Kincha meets it with a Kinhenha of 100. "
    "That leaves {dice} heading for Kincha.",
    inputs={"phases": _BIDS[:1]},
    printed={"dice": 50, "at_defender": True},
)
DUEL_TURNS = Example(
    "house.duel-turns",
    energy_duel,
    "Phase 2: Mist adds 150 and Kincha 250. Now {dice} are heading for Mist.",
    inputs={"phases": _BIDS[:2]},
    printed={"dice": 50, "at_defender": False},
)
DUEL_ENDS = Example(
    "house.duel-ends",
    energy_duel,
    "Phase 3: Mist adds 400, and Kincha gives up. A blast of {dice} comes at him, and happens to miss.",
    inputs={"phases": _BIDS},
    printed={"dice": 350, "at_defender": True},
)
