"""The fight actions of both Dragonball books roll their damage in this way."""

from rules_core import figure


def damage_dice(dice: int, defense: int) -> dict[str, str]:
    """Return the dice of a damage roll, under a label that names the Defense that they must get past."""
    return {f"Past Defense {figure(defense)}:" if defense else "": f"{dice}d6" if dice else "0"}
