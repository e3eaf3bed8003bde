"""These worked examples cover turn order, aiming, shockwaves, rear attacks and maneuvers."""

from calculators.dbzx.maneuvers import maneuver, rear_attack
from calculators.dbzx.shockwaves import scatter, shockwave
from calculators.dbzx.turns import aim, counter_blast, order
from rules_core import Example

WHO_FIRST = Example(
    "dbzx.ninja-first",
    order,
    "Lady Ninja has Mental 5 and Bugaloo has 3, so {first} opens the Phase.",
    inputs={
        "fighters": [
            {"name": "Lady Ninja", "mental": "5", "combat": "15"},
            {"name": "Bugaloo", "mental": "3", "combat": "16"},
        ]
    },
    printed={"first": 1},
)
FOUR_FIGHTERS = Example(
    "dbzx.four-fighters",
    order,
    "A, B, C and D have 5, 3, 2 and 1 actions. Their {actions} actions run A B C D, A B C, A B, A, A.",
    inputs={
        "fighters": [
            {"name": "A", "mental": "4", "extra_actions": "4"},
            {"name": "B", "mental": "3", "extra_actions": "2"},
            {"name": "C", "mental": "2", "extra_actions": "1"},
            {"name": "D", "mental": "1"},
        ]
    },
    printed={"actions": 11},
)
COUNTER = Example(
    "dbzx.bugaloo-counters",
    counter_blast,
    "Lady Ninja looses her Focused Chaos Beam. Bugaloo has yet to act, and aborts to a blast of his own. He controls "
    "it, then attacks: he makes {av}. If hers is lower, the blasts meet, and if it is higher he is hit first.",
    inputs={"counter": "16", "attacker": "15", "counter_roll": "9", "attacker_roll": "8"},
    printed={"av": 25, "in_time": True},
)
AIM = Example(
    "dbzx.silver-aims",
    aim,
    "Silver's Power skill is 7. Seven unbroken Phases of aiming give her Heavenly Thunder Strike {bonus}, "
    "and she fires before anyone else acts.",
    inputs={"phases": "7", "skill": "7"},
    printed={"bonus": 7},
)
NEAR_MISS = Example(
    "dbzx.near-miss",
    scatter,
    "A blast of 100 dice misses by 6 and lands {hexes} away. Its target faces {knockback} of knockback.",
    inputs={"av": "30", "dv": "36", "dice": "100"},
    printed={"knockback": 9},
    erratum={"knockback": 4},
    why="It starts at 10 Move and loses 1 for each of 6 hexes. The printed 9 fits a miss by 1.",
)
OWN_BLAST = Example(
    "dbzx.own-shockwave",
    shockwave,
    "Whoever fires 100 dice at something 5 hexes away faces {knockback} of knockback from their own blast.",
    inputs={"dice": "100", "hexes": "5"},
    printed={"knockback": 4},
    erratum={"knockback": 5},
    why="10 Move less 5 hexes is 5. The printed 4 fits a blast that lands 1 hex beyond its target.",
)
BEHIND = Example(
    "dbzx.bizarre-surprised",
    rear_attack,
    "Lady Ninja comes up behind Bizarre with an AV of 35. His Awareness test makes only 20, "
    "so his Evasion is at {penalty} and he cannot abort.",
    inputs={"attack": "35", "awareness": "9", "evasion": "15", "roll": "11"},
    printed={"penalty": -15},
)
HEAVY = Example(
    "dbzx.heavy-blow",
    maneuver,
    "A slow, heavy blow at −1 to hit and −1 Initiative gets {change} dice.",
    inputs={"physical": "13", "fighting": "10", "hit": "-1", "initiative": "-1"},
    printed={"change": 2},
)
QUICK = Example(
    "dbzx.quick-jab",
    maneuver,
    "A quick, sure jab at +2 to hit and +3 Initiative gets {change} dice.",
    inputs={"physical": "13", "fighting": "10", "hit": "+2", "initiative": "+3"},
    printed={"change": -5},
)
