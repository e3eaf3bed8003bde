"""In these worked examples, Tak Eon raises his Power Level."""

from calculators.dbzx.experience import xp
from rules_core import Example

TO_1000 = Example(
    "dbzx.tak-eon-1000",
    xp,
    "Tak Eon takes his Power Level from 400 to 1,000. Sixty steps and a fee of {fees} come to {xp}.",
    inputs={"trait": "power-level", "start": "400", "target": "1,000"},
    printed={"xp": 700, "fees": 100},
)
TO_1500 = Example(
    "dbzx.tak-eon-1500",
    xp,
    "Each step now gives him +100, so going on to 1,500 takes only {xp}.",
    inputs={"trait": "power-level", "start": "1,000", "target": "1,500"},
    printed={"xp": 50},
)
TO_10000 = Example(
    "dbzx.tak-eon-10000",
    xp,
    "From there, 10,000 is 85 steps and another fee of {fees} away: {xp} in all.",
    inputs={"trait": "power-level", "start": "1,500", "target": "10,000"},
    printed={"xp": 950, "fees": 100},
)
