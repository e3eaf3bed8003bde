"""In these worked examples, Bizarre grabs, holds, pins and throws Lady Ninja."""

from calculators.dbzx.damage import damage
from calculators.dbzx.grabs import escape, grab, hold, pin
from calculators.dbzx.throwing import throw, throw_roll
from rules_core import Example
from rules_core.dbzx.grabs import GrabSkill

GRAB = Example(
    "dbzx.bizarre-grabs",
    grab,
    "Bizarre goes for Lady Ninja's shoulders with an AV of {av}. She resists with Evasion, where the rule has "
    "Fighting, and makes {dv}. He has her.",
    inputs={"attacker": "30", "defender": "25", "evasion": "30", "attacker_roll": "13", "defender_roll": "9"},
    printed={"av": 41, "dv": 39, "success": True},
    rulings=[GrabSkill.EVASION],
)
FREE_TRY = Example(
    "dbzx.ninja-free-try",
    escape,
    "Just grabbed, Lady Ninja takes her free try. Her {av} falls short of Bizarre's {dv}, so she is held.",
    inputs={"held": "15", "holder": "25", "held_roll": "12", "holder_roll": "10"},
    printed={"av": 27, "dv": 35, "success": False},
)
STRUGGLE = Example(
    "dbzx.ninja-struggles",
    escape,
    "On her own action she tries again, and loses by {av} to {dv}.",
    inputs={"held": "15", "holder": "25", "held_roll": "14", "holder_roll": "7"},
    printed={"av": 29, "dv": 32, "success": False},
)
DRAG = Example(
    "dbzx.bizarre-drags",
    hold,
    "Bizarre would sooner haul Lady Ninja to a police van than hurt her. Both have Move 5, so he shifts her {drag}. "
    "Meanwhile each evades anyone else at {evasion}.",
    inputs={"physical": "20", "fighting": "20", "move": "5", "held_move": "5"},
    printed={"drag": 0, "evasion": -3, "dice": 40},
)
PIN = Example(
    "dbzx.bizarre-pins",
    pin,
    "Unable to shift her, Bizarre goes for the pin. His {av} beats her {dv}, and down she goes.",
    inputs={"attacker": "30", "defender": "25", "attacker_roll": "12", "defender_roll": "8"},
    printed={"av": 39, "dv": 33, "success": True},
)
PINNED_TRY = Example(
    "dbzx.ninja-pinned",
    escape,
    "With the pin's −3 she makes {av} to his {dv}, and stays down.",
    inputs={"held": "15", "holder": "25", "pinned": "true", "held_roll": "15", "holder_roll": "7"},
    printed={"av": 27, "dv": 32, "success": False},
)
PIN_DAMAGE = Example(
    "dbzx.pin-damage",
    damage,
    "The pin does his Physical 20 + Fighting 20 = {through}, which come up {points}. "
    "By our reckoning her Defense of 75 cuts that to {hits_lost} Hits.",
    inputs={"dice": "40", "total": "126", "defense": "75"},
    printed={"through": 40, "points": 126},
)
HURL = Example(
    "dbzx.bizarre-throws",
    throw_roll,
    "Bizarre lifts Lady Ninja and totals 23, enough to send a baseball 40 km. "
    "Her weight takes three rows off, so she flies {distance_m}.",
    inputs={"physical": "20", "die": "3", "rows": "3"},
    printed={"distance_m": 5000},
)
FALL = Example(
    "dbzx.ninja-falls",
    throw,
    "Thrown 5 km, Lady Ninja climbs to {height_m}. She lands {seconds} ({phases}) later, and takes {fall_dice}.",
    inputs={"distance": "5 km"},
    printed={"height_m": 2500, "seconds": 30, "phases": 10, "fall_dice": 833},
    printed_as={"height_m": "2.5 km"},
    erratum={"height_m": 1250},
    why="The table's row and its quarter rule both give 1.25 km. The printed 2.5 km is the next row's height.",
)
