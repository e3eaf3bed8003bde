"""This sample Navi is of our own making, as the notes have no finished character."""

from rules_core.megaman.creation import Build, Taken, Trained
from rules_core.megaman.skills import SKILLS
from rules_core.megaman.traits import ADVANTAGES
from rules_core.megaman.types import CHARM, DEFENSE, INTELLIGENCE, QUICKNESS, SPECIAL, STRENGTH, TYPES

VOLTMAN = Build(
    TYPES["quick"],
    {STRENGTH: 3, QUICKNESS: 5, DEFENSE: 3, SPECIAL: 4, INTELLIGENCE: 5, CHARM: 3},
    skills=(
        Trained(SKILLS["busters"], 6),
        Trained(SKILLS["evade"], 6),
        Trained(SKILLS["cannon-chips"], 3),
        Trained(SKILLS["hacking"], 5),
        Trained(SKILLS["spot"], 5),
    ),
    advantages=(Taken(ADVANTAGES["lucky"], 3), Taken(ADVANTAGES["empathic-bond"], 1)),
    element=True,
)
