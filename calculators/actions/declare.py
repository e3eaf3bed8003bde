"""This module holds what a book declares about actions: each thing that a fighter can do, and the list of them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from calculators.actions.parties import Party
from calculators.actions.scene import Scene
from rules_core.names import checked_id


@dataclass(frozen=True)
class FightAction:
    """An action is a button on a fighter.

    `resolve(scene)` must depend only on the scene, since it is run for every way in which the dice can fall.

    It takes up to `most` of the `targets`, who are everyone else unless given. One that `hurts` shows the odds of that.
    """

    label: str
    resolve: Callable[[Scene[Any, Any]], None]
    _: KW_ONLY
    says: str = ""
    targets: Sequence[Party[Any, Any]] | None = None
    most: int = 1
    hurts: bool = True
    ends_turn: bool = True


Listing = Callable[[Scene[Any, Any]], Iterable[FightAction]]


@dataclass(frozen=True)
class FightActions:
    """This holds a book's function that lists a fighter's actions, and the counter that harm comes off."""

    id: str
    listing: Listing
    harms: str
    drops_at: int


def fight_actions(id: str, *, harms: str, drops_at: int = 0) -> Callable[[Listing], FightActions]:
    """Declare the function that yields `scene.actor`'s actions.

    Harm comes off the counter named by `harms`, and a fighter drops when that is `drops_at` or less.
    """
    return lambda listing: FightActions(checked_id(id), listing, harms, drops_at)
