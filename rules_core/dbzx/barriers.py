"""These rules price raising a Deflection, a Maka Wara or both, and negating damage."""

from rules_core import Standing, rule, show
from rules_core.dbzx import prices
from rules_core.dbzx.ki import Cost, cost_of


@rule("dbzx.both-barriers")
def both_barriers(
    deflection: int,
    maka_wara: int,
    improved_deflection: bool = False,
    improved_maka_wara: bool = False,
    full_protection: bool = False,
) -> Cost:
    power = prices.DEFLECTION.price(deflection) + prices.MAKA_WARA.price(maka_wara)
    if full_protection and deflection and maka_wara:
        show("Full Protection is paid once, on the larger barrier", Standing.OURS)
    covered = {
        prices.IMPROVED_DEFLECTION: deflection if improved_deflection else 0,
        prices.IMPROVED_MAKA_WARA: maka_wara if improved_maka_wara else 0,
        prices.FULL_PROTECTION: max(deflection, maka_wara) if full_protection else 0,
    }
    return cost_of(power, {effect: effect.price(dice) for effect, dice in covered.items()})


@rule("dbzx.deflection")
def deflection(dice: int, improved: bool = False, full_protection: bool = False) -> Cost:
    return both_barriers(dice, 0, improved_deflection=improved, full_protection=full_protection)


@rule("dbzx.maka-wara")
def maka_wara(dice: int, improved: bool = False, full_protection: bool = False) -> Cost:
    return both_barriers(0, dice, improved_maka_wara=improved, full_protection=full_protection)


@rule("dbzx.negate-damage")
def negate_damage(points: int) -> Cost:
    return cost_of(prices.NEGATE_DAMAGE.price(points))
