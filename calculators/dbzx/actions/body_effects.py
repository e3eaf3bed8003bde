"""These functions apply a fighter's strength, size, intangibility and invisibility, once noted, to later actions."""

from calculators import Remark
from calculators.actions import Party, Scene
from calculators.dbzx.sheet.fight import Combatant
from calculators.dbzx.sheet.record import Warrior
from calculators.sheets import Caution
from rules_core import Standing, counted, figure
from rules_core.dbzx import boosts, stealth

Who = Party[Warrior, Combatant]
Stage = Scene[Warrior, Combatant]


def _signed(number: int) -> str:
    return f"+{figure(number)}" if number > 0 else figure(number)


def resized(scene: Stage, who: Who, physical: int | None) -> boosts.Resized:
    """Return what a fighter's noted size adds to each figure, and remark on it.

    `physical` is None for an extra, whose size then has no limit.
    """
    if not (levels := who.fighter.size):
        return boosts.Resized(0, 0, 0, 0, 0)
    if levels > 0 and physical is not None:
        levels = min(levels, boosts.most_added_physical(physical))
    change = boosts.grown(levels) if levels > 0 else boosts.shrunk(-levels, physical)
    text = (
        f"{who.name}'s size counts: Physical {_signed(change.physical)}, {_signed(change.evasion)} to evade, "
        f"and damage dice {_signed(change.dice_taken)} from each hit."
    )
    scene.say(Remark(text, rule=boosts.grown if levels > 0 else boosts.shrunk))
    return change


def added_to_blows(scene: Stage, who: Who, physical: int | None) -> int:
    """Return the dice of damage that size and Boost Strength add. Together they can at most double Physical."""
    size, strength = resized(scene, who, physical).physical, who.fighter.strength
    if strength and physical is not None and strength > (room := boosts.most_added_physical(physical) - max(0, size)):
        strength = room
        scene.say(Remark("Physical can at most double, by size and strength together.", Standing.OURS, boosts.grown))
    if strength:
        text = f"{who.name}'s Boost Strength adds {counted(strength, 'die', 'dice')}."
        scene.say(Remark(text, rule=boosts.boost_strength))
    return size + strength


def dice_taken(scene: Stage, who: Who, physical: int | None, dice: int, *, is_energy: bool) -> int:
    """Return how many of the dice that got past any barrier are rolled, allowing for size and intangibility."""
    if not dice:
        return 0
    ignored = 0 if is_energy else who.fighter.intangible
    if ignored:
        text = f"{who.name} is intangible, and ignores {counted(ignored, 'die', 'dice')} of a blow."
        scene.say(Remark(text, rule=stealth.intangibility))
    return max(0, dice + resized(scene, who, physical).dice_taken - ignored)


def warn_of_the_unseen(scene: Stage) -> None:
    """Warn that the odds leave out invisibility. What it does depends on a roll to find them, which the GM calls."""
    for who in (scene.actor, *scene.targets):
        if who.fighter.invisible:
            text = f"{who.name} is invisible. These odds leave that out: give the difference as the roll's bonus."
            scene.say(Caution(text, rule=stealth.invisibility))
