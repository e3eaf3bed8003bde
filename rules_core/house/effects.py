"""These rules cover blast effects, which cost energy, and the odds that they change."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from rules_core import InputError, Standing, Table, counted, figure, percent, rule, show, slug
from rules_core.dice import dice
from rules_core.fuzion.checks import CHECK_DICE, contest_chance

DEGREES_A_BEND = 90


@dataclass(frozen=True)
class Effect:
    """An effect costs `energy` for each `per`. If it has no price, `per` says why."""

    name: str
    energy: int | None
    per: str = ""
    anchor: str = field(default="effects", repr=False)


EFFECTS = Table(
    "house.effects",
    [
        Effect(name, energy, per, slug(name))
        for name, energy, per in (
            ("Homing", 20, ""),
            ("Bending", 20, f"per {DEGREES_A_BEND}°"),
            ("Area Effect", 5, "per Move"),
            ("Delay", 20, "per Phase"),
            ("Extra Targets", 10, "per target"),
            ("Rapid Fire", None, "Unclear: none extra, we infer"),
            ("Deadly Effect", None, "Removed"),
        )
    ],
    {
        "Effect": lambda effect: f"[{effect.name}](rule:house.{effect.anchor})",
        "Energy": lambda effect: f"{'' if effect.energy is None else effect.energy} {effect.per}".strip(),
    },
)
_USUAL = HOMING, BENDING, AREA, DELAY, EXTRA_TARGETS = tuple(
    EFFECTS[name] for name in ("Homing", "Bending", "Area Effect", "Delay", "Extra Targets")
)
OTHER_EFFECTS = tuple(effect for effect in EFFECTS if effect.energy is not None and effect not in _USUAL)
"""These are any further effects that have a price, as a table's own house rules may add to the list."""


@rule("house.effects")
def blast_energy(
    dice: int,
    *,
    homing: bool = False,
    degrees: int = 0,
    area: int = 0,
    delay: int = 0,
    extra_targets: int = 0,
    others: Sequence[int] = (),
) -> int:
    """Return the energy that a blast costs with its effects. `others` says how many it has of each of OTHER_EFFECTS."""
    show(f"{counted(dice, 'die', 'dice')} = {figure(dice)} energy", Standing.INFERRED)
    bends = -(-degrees // DEGREES_A_BEND)
    if degrees % DEGREES_A_BEND:
        show(f"{figure(degrees)}° counts as {counted(bends, 'bend')} of {DEGREES_A_BEND}°", Standing.OURS)
    costs = [dice]
    bought = (1 if homing else 0), bends, area, delay, extra_targets, *others
    for effect, times in zip((*_USUAL, *OTHER_EFFECTS), bought, strict=False):
        if times and effect.energy is not None:
            costs.append(times * effect.energy)
            product = f"{figure(times)} × {effect.energy} {effect.per} = " if effect.per or times > 1 else ""
            show(f"{effect.name}: {product}{figure(costs[-1])} energy")
    if len(costs) > 1:
        show(f"{' + '.join(map(figure, costs))} = {figure(sum(costs))} energy")
    return sum(costs)


@rule("house.area-effect")
def cannot_escape(area: int, move: int) -> bool:
    caught = area > move
    verdict = "exceeds" if caught else "does not exceed"
    result = "an automatic hit" if caught else "roll to hit"
    show(f"A radius of {figure(area)} {verdict} the target's {figure(move)} Move: {result}", Standing.OURS)
    return caught


def attack_dice(homing: bool) -> str:
    return "3d20" if homing else "3d6"


@rule("house.to-hit", Standing.OURS)
def hits(attack: int, evasion: int) -> bool:
    """Return whether an attack hits, given both finished totals."""
    show(f"{figure(attack)} against {figure(evasion)}: a {'hit' if attack >= evasion else 'miss'}")
    return attack >= evasion


@rule("house.to-hit", Standing.OURS)
def hit_chance(attack: int, evasion: int, *, homing: bool = False) -> Fraction:
    """Return the chance that an attack hits, given both totals before the dice. The attacker wins a tie."""
    if homing:
        chance = (dice(3, 20) - CHECK_DICE).at_least(evasion - attack)
    else:
        chance = contest_chance(attack, evasion, ties_succeed=True)
    show(f"{figure(attack)} + {attack_dice(homing)} meets {figure(evasion)} + 3d6: {percent(chance)}")
    return chance


@rule("house.rapid-fire", Standing.INFERRED)
def dice_a_shot(energy: int, shots: int) -> int:
    if shots > energy:
        raise InputError(f"Each shot needs 1 energy or more: fire at most {figure(energy)}.", field="shots")
    each, spare = divmod(energy, shots)
    rounded = ", rounded down" if spare else ""
    show(f"{figure(energy)} energy ÷ {counted(shots, 'shot')}{rounded} = {counted(each, 'die', 'dice')} each")
    return each


@rule("house.rapid-fire", Standing.OURS)
def chance_of_any_hit(chance: Fraction, shots: int) -> Fraction:
    any_hit = 1 - (1 - chance) ** shots
    show(f"{counted(shots, 'shot')}, each rolled and evaded on its own: {percent(any_hit)} that one or more hit")
    return any_hit
