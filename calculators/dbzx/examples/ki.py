"""These are the worked examples of the ki rules, and the sample characters' figures that show a rule at work."""

from calculators.dbzx.barriers import both_barriers
from calculators.dbzx.blasts import energy_blast, ki_maneuver
from calculators.dbzx.ki import power_slots
from calculators.dbzx.mind import mind_control, mind_control_cost
from calculators.dbzx.movement import teleportation
from calculators.dbzx.stealth import intangibility
from rules_core import Example

YAMCHA = Example(
    "dbzx.yamcha-slots",
    power_slots,
    "With Mental 6 and a Power skill of 10, Yamcha has {slots} slots.",
    inputs={"mental": "6", "skill": "10"},
    printed={"slots": 5},
)
YAMCHA_LEARNS = Example(
    "dbzx.yamcha-learns",
    power_slots,
    "He spends XP to take the skill to 12, and now has {slots}. His Green Aura Fang, a blast with two special effects, "
    "fills three of them.",
    inputs={"mental": "6", "skill": "12"},
    printed={"slots": 6},
)
TIGER_SMASH = Example(
    "dbzx.tiger-smash",
    ki_maneuver,
    "Bugaloo's Electric Tiger Smash adds 30 dice, 10 to hit and 4 to Initiative. It costs {power} Power at DV {dv}, "
    "takes {prepare} to prepare, and deals {total_dice} in all.",
    inputs={"dice": "30", "hit": "10", "initiative": "4", "strike": "34", "base": "36"},
    printed={"power": 200, "dv": 20, "prepare": 1, "total_dice": 64},
)
LINGERING_BLAST = Example(
    "dbzx.lingering-blast",
    energy_blast,
    "A blast of 200 dice starts at DV 20. Another 100 in each of the next 5 Phases adds 20 five times: DV {dv}.",
    inputs={"dice": "200", "after_dice": "100", "after_phases": "5"},
    printed={"dv": 120},
)
ZIG_ZAG = Example(
    "dbzx.zig-zag",
    energy_blast,
    "Silver's Zig-Zag Hyper Blast is 50 dice with five bends: {power} Power at DV {dv}. With Combat + Power of 23, she "
    "controls it {chance} of the time.",
    inputs={"dice": "50", "bends": "5", "base": "23"},
    printed={"power": 50, "dv": 30},
)
BOTH_BARRIERS = Example(
    "dbzx.bizarre-barriers",
    both_barriers,
    "Bizarre surrounds himself with 100 dice of each barrier, for {power} Power at DV {dv}.",
    inputs={"deflection": "100", "maka_wara": "100", "full_protection": "true", "base": "26"},
    printed={"power": 200, "dv": 30},
)
TEMPORAL_PHASE = Example(
    "dbzx.temporal-phase",
    intangibility,
    "Tak Eon's Temporal Phase is good for 50 dice and 50 m. It costs {power} Power, at DV {dv}.",
    inputs={"dice": "50", "base": "25"},
    printed={"power": 50, "dv": 5},
    erratum={"power": 100, "dv": 10},
    why="His stat block pays 1 Power a die, where the power's price is 2.",
)
TRANSMISSION = Example(
    "dbzx.electro-transmission",
    teleportation,
    "Bugaloo jumps 2 km, through 5 m of wall, for {power} Power at DV {dv}.",
    inputs={"distance": "2 km", "thickness": "5 m", "base": "36"},
    printed={"power": 30, "dv": 3},
    erratum={"power": 50, "dv": 5},
    why="Both brothers' stat blocks pay for the distance at the price of Flight, which is half as much.",
)
PUPPET_PRICE = Example(
    "dbzx.puppet-price",
    mind_control_cost,
    "Lady Ninja wants +40 on her roll to control Fanboy. She spends {power} Power on it, which makes DV {dv}.",
    inputs={"bonus": "40", "base": "25"},
    printed={"power": 400},
)
PUPPET = Example(
    "dbzx.puppet",
    mind_control,
    "Lady Ninja beats Fanboy by 45. Keeping 30 of that makes him her puppet for {phases_opposed}. Keeping only 10 has "
    "him do harmless favours for {phases_willing}.",
    inputs={"margin": "45"},
    printed={"phases_opposed": 15, "phases_willing": 35},
)
