"""In these worked examples, Silver flies into Bugaboo."""

from calculators.dbzx.slams import slam
from rules_core import Example
from rules_core.dbzx.slams import MoveThru

COLLISION = Example(
    "dbzx.collision-100",
    slam,
    "Silver crashes into Bugaboo at 100 hexes a Phase, for {dice}. On an average roll, each takes {points}.",
    inputs={"kind": "collision", "physical": "13", "speed": "100"},
    printed={"dice": 30},
    erratum={"dice": 33},
    why="100 ÷ 3 is 33, and the next example divides by 3 correctly. The book rolls 112 points on its 30 dice.",
)
COLLISION_AT_MACH = Example(
    "dbzx.collision-mach-1",
    slam,
    "From 1 km off at Mach 1, the crash does {dice}: this time {recoil} each.",
    inputs={"kind": "collision", "physical": "13", "speed": "Mach 1", "total": "591"},
    printed={"dice": 166, "recoil": 591},
)
MOVE_BY = Example(
    "dbzx.move-by-100",
    slam,
    "Silver, with Physical 13, clips Bugaboo at 100 hexes a Phase for {dice}. "
    "He takes {points}, she takes {recoil}, and she flies on.",
    inputs={"kind": "move-by", "physical": "13", "speed": "100", "total": "90"},
    printed={"dice": 27, "recoil": 30, "attack": -2, "evasion": -2},
)
MOVE_BY_AT_MACH = Example(
    "dbzx.move-by-mach-2",
    slam,
    "From 1 km off at Mach 2 she does {dice}, and ends 1 km past him. On an average roll he takes {points}, "
    "and she takes {recoil}.",
    inputs={"kind": "move-by", "physical": "13", "speed": "Mach 2"},
    printed={"dice": 107},
    erratum={"dice": 207},
    why="The example divides the 500 hexes between them by 5. The rule divides her speed, which is 1,000. "
    "The book rolls 378 points on its 107 dice, of which she takes 126.",
)
MOVE_THRU_ADDING = Example(
    "dbzx.move-thru-adds",
    slam,
    "Silver, with Physical 13, rams Bugaboo from 10 hexes, at {attack} to hit and {evasion} to evade. Speed adds 4, "
    "for {dice}. On an average roll he takes {points}, and she takes {recoil}.",
    inputs={"kind": "move-thru", "physical": "13", "speed": "10"},
    printed={"attack": -2, "evasion": -3},
)
MOVE_THRU = Example(
    "dbzx.move-thru-10",
    slam,
    "The book works that same ram by multiplying, and gets {dice}. Bugaboo takes {points} and Silver takes {recoil}.",
    inputs={"kind": "move-thru", "physical": "13", "speed": "10", "total": "205"},
    printed={"dice": 56, "recoil": 103, "attack": -2, "evasion": -3},
    rulings=[MoveThru.MULTIPLIES],
)
MOVE_THRU_AT_MACH = Example(
    "dbzx.move-thru-mach-5",
    slam,
    "From 5 km off at Mach 5 she is at {attack} to hit. Multiplying again, a hit would do {dice} where "
    "adding gives 1,013: "
    "{points} to him, and {recoil} to her.",
    inputs={"kind": "move-thru", "physical": "13", "speed": "Mach 5", "total": "48,941"},
    printed={"dice": 14_000, "recoil": 24_471, "attack": -500, "evasion": -3},
    rulings=[MoveThru.MULTIPLIES],
)
