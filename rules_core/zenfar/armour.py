"""These rules list the body armour and fields of both editions, and add up what is worn together."""

from typing import NamedTuple

from rules_core import Standing, Table, rule, show


class Protection(NamedTuple):
    """A protection is a suit of armour or a field. `dice` and its `flux` and `essence` costs are all numbers of d5s."""

    name: str
    dice: int
    flux: int = 0
    essence: int = 0
    is_field: bool = False


def _d5(count: int) -> str:
    return f"{count}d5" if count else "0"


SECOND_EDITION = Table(
    "zenfar.protection-2",
    [
        Protection("MicroWeave", 1),
        Protection("KNSuit", 1),
        Protection("NanoArmor", 2),
        Protection("Flux Field", 2, flux=1, is_field=True),
        Protection("Essence Field", 2, essence=1, is_field=True),
        Protection("FE Field", 3, flux=1, essence=1, is_field=True),
        Protection("Aether Field", 4, flux=2, essence=2, is_field=True),
        Protection("PowerArmor", 6, flux=1, essence=1),
    ],
    {
        "Name": lambda row: row.name,
        "Protects": lambda row: _d5(row.dice),
        "Flux": lambda row: _d5(row.flux),
        "Ess": lambda row: _d5(row.essence),
    },
)

FIRST_EDITION = Table(
    "zenfar.protection-1",
    [
        SECOND_EDITION["MicroWeave"],
        Protection("AetherField-Blue", 2, is_field=True),
        Protection("Pulse Shield", 2, is_field=True),
        Protection("AetherField-Red", 3, is_field=True),
        Protection("AetherField-Green", 4, is_field=True),
    ],
    {"Name": lambda row: row.name, "Protection": lambda row: _d5(row.dice)},
)

_EDITIONS = SECOND_EDITION, FIRST_EDITION
_BOTH = {row.name: row for edition in _EDITIONS for row in edition}.values()
BODY_ARMOUR = Table(
    "zenfar.body-armour", (row for row in _BOTH if not row.is_field), SECOND_EDITION.columns, drawn_from=_EDITIONS
)
FIELDS = Table("zenfar.fields", (row for row in _BOTH if row.is_field), SECOND_EDITION.columns, drawn_from=_EDITIONS)


@rule("zenfar.protection", Standing.OURS)
def worn_together(armour: Protection | None, field: Protection | None, *others: Protection) -> Protection:
    """Return one suit, one field and any others as a single protection, with their dice and their costs added up."""
    worn = [each for each in (armour, field, *others) if each]
    total = Protection(
        " and ".join(each.name for each in worn),
        sum(each.dice for each in worn),
        sum(each.flux for each in worn),
        sum(each.essence for each in worn),
    )
    if len(worn) > 1:
        show(f"{' + '.join(f'{each.name} {each.dice}d5' for each in worn)} = {total.dice}d5 protection")
    elif worn:
        show(f"{total.name} protects with {total.dice}d5", None if others else Standing.PRINTED)
    return total
