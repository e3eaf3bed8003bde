"""These rules price the upgrades that raise attributes."""

from rules_core import Standing, counted, figure, rule, show
from rules_core.megaman.rates import RATES

FIRST_PRICE = RATES.figure("First upgrade")
_PRINTED_PRICES = 3


def upgrade_price(ordinal: int) -> int:
    """Return the price of a Navi's nth upgrade, the first being 1. Each costs twice as much as the last."""
    return FIRST_PRICE << (ordinal - 1)


@rule("megaman.upgrades")
def upgrades_cost(count: int, owned: int = 0) -> int:
    total = 0
    for ordinal in range(owned + 1, owned + count + 1):
        price = upgrade_price(ordinal)
        total += price
        so_far = f", making {figure(total)}" if total > price else ""
        show(
            f"Upgrade {ordinal} costs {figure(price)}{so_far}",
            Standing.INFERRED if ordinal > _PRINTED_PRICES else None,
        )
    if not count:
        show("No upgrade, so nothing to pay")
    return total


@rule("megaman.upgrades")
def upgrades_affordable(zenni: int, owned: int = 0) -> tuple[int, int]:
    """Return how many more upgrades the money buys, and how much of it is left."""
    # The next n upgrades cost 2ⁿ − 1 times as much as the first of them.
    count = (zenni // upgrade_price(owned + 1) + 1).bit_length() - 1
    left = zenni - upgrades_cost(count, owned)
    show(f"{figure(zenni)} buys {counted(count, 'upgrade')}, with {figure(left)} left")
    return count, left
