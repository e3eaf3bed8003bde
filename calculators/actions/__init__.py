"""This package holds actions in a fight.

An author writes how one resolves, and the engine rolls that and counts its odds.

Only the Fight page imports this package.
"""

from calculators.actions.declare import FightAction, FightActions, fight_actions
from calculators.actions.parties import Party
from calculators.actions.scene import Scene

__all__ = ["FightAction", "FightActions", "Party", "Scene", "fight_actions"]
