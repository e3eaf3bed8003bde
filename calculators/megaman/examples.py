"""These are the worked examples in the Megaman.EXE notes."""

from calculators.megaman.attacks import attack, dodge
from calculators.megaman.characters import upgrades
from calculators.megaman.pools import opposed
from rules_core import Example
from rules_core.megaman.chips import CANNON

GATE = Example(
    "megaman.gate",
    opposed,
    "SilverMan.EXE (Strength 3) holds a gate against DiamondMan.EXE (Strength 5) while his friends flee. He rolls "
    "three dice at target {target}, and DiamondMan five at target {foe_target}. His chance of winning is {win}.",
    inputs={"rating": "3", "foe": "5"},
    printed={"target": 6, "foe_target": 4},
)

SWORD_DODGE = Example(
    "megaman.sword-dodge",
    dodge,
    "An enemy with Melee Chips 10 swings at you. You dodge at target {target}.",
    inputs={"skill": "10", "kind": "melee"},
    printed={"target": 10},
)

CANNON_SHOT = Example(
    "megaman.cannon-shot",
    attack,
    "A Cannon fires at target {target}. For a Navi with Cannon Chips 4, that averages {mean} damage.",
    inputs={"skill": "4", "target": str(CANNON.target), "damage": CANNON.damage},
    printed={"target": 5},
)

THIRD_UPGRADE = Example(
    "megaman.third-upgrade",
    upgrades,
    "After two upgrades, the third costs {cost}.",
    inputs={"count": "1", "owned": "2"},
    printed={"cost": 2000},
)
