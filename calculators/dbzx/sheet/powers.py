"""A Power is one named ki power on a sheet. It is priced by its rule, and shows only the fields that the rule takes."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from inspect import signature
from typing import Annotated, Any, get_args

from calculators import Choice, Flag, Quantity, Text, Units
from calculators.dbzx.units import DICE, METRES, PHASES, POWER, SPEED
from calculators.fuzion.sheet import MOST
from rules_core import Rule, counted, figure, slug
from rules_core.dbzx import barriers, blasts, boosts, ki, mind, movement, prices, stealth
from rules_core.dbzx.blasts import FirstTarget
from rules_core.dbzx.ki import Cost
from rules_core.dbzx.mind import MindControlPrice
from rules_core.dbzx.movement import TeleportPrice
from rules_core.dbzx.prices import POWERS, SPECIAL_EFFECTS, KiPower

RULES: dict[KiPower, Rule[..., Cost]] = {
    prices.BOOST_ACTIONS: boosts.boost_actions,
    prices.BOOST_MOVE: boosts.boost_move,
    prices.BOOST_REACTION: boosts.boost_reaction,
    prices.BOOST_SENSES: boosts.boost_senses,
    prices.BOOST_SIZE: boosts.boost_size,
    prices.BOOST_STRENGTH: boosts.boost_strength,
    prices.DEFLECTION: barriers.deflection,
    prices.ENERGY_BLAST: blasts.energy_blast,
    prices.FLIGHT: movement.flight,
    prices.HEALING: boosts.healing,
    prices.ILLUSION: stealth.illusion,
    prices.INTANGIBILITY: stealth.intangibility,
    prices.INVISIBILITY: stealth.invisibility,
    prices.KI_MANEUVER: blasts.ki_maneuver,
    prices.MAKA_WARA: barriers.maka_wara,
    prices.NEGATE_DAMAGE: barriers.negate_damage,
    prices.REDUCE_SIZE: boosts.reduce_size,
    prices.STRETCHING: boosts.stretching,
    prices.TELEKINESIS: mind.telekinesis,
    prices.TELEPATHY: mind.mind_control_cost,
    prices.TELEPORTATION: movement.teleportation,
}
_EFFECTS = "Special effects"


def _sizes_of(rule: Rule[..., Cost]) -> Iterator[str]:
    """Yield the names of the sizes that a rule takes: its parameters, less the ruling and with each effect named."""
    for name in signature(rule.function).parameters:
        if name == "effects":
            yield from blasts.BlastEffects.__annotations__
        elif name != "price":
            yield name


def _listed_sizes(kind: KiPower) -> Iterator[str]:
    """Yield the names of the sizes that a power's row in the price list takes."""
    yield "amount"
    if kind.second_unit:
        yield "second"
    if kind.each_phase:
        yield "phases"


_SIZES = {kind: tuple(_sizes_of(rule)) for kind, rule in RULES.items()}
# The lists may hold powers and effects that have no rule or field of their own. The price alone then serves.
_SIZES |= {kind: tuple(_listed_sizes(kind)) for kind in POWERS if kind not in RULES}
_OTHER_EFFECTS = [effect for effect in SPECIAL_EFFECTS if effect not in vars(prices).values()]
_NO_POWER = ("-",)
_TAKING_OTHERS = tuple({slug(kind.name): None for effect in _OTHER_EFFECTS for kind in effect.of}) or _NO_POWER


def _taking(name: str) -> tuple[str, ...]:
    """Return the keys of the powers that take this size, which are those that its field is shown for."""
    return tuple(slug(kind.name) for kind, sizes in _SIZES.items() if name in sizes) or _NO_POWER


def _size(name: str, label: str, units: Units | None = None, group: str = "") -> Quantity:
    size = Quantity(label, most=MOST if units in (None, PHASES) else 10**9, group=group, shown_for=_taking(name))
    return replace(size, units=units) if units else size


def _tick(name: str, label: str) -> Flag:
    return Flag(label, group=_EFFECTS, shown_for=_taking(name))


@dataclass(frozen=True)
class Power:
    kind: Annotated[KiPower, Choice("Ki power", of=POWERS)]
    dice: Annotated[int, _size("dice", "Dice", DICE)] = 0
    speed: Annotated[Fraction, _size("speed", "Speed", SPEED)] = Fraction(0)
    distance: Annotated[Fraction, _size("distance", "Range", METRES)] = Fraction(0)
    thickness: Annotated[Fraction, _size("thickness", "Through walls", METRES)] = Fraction(0)
    hit: Annotated[int, _size("hit", "To hit")] = 0
    evade: Annotated[int, _size("evade", "To evade")] = 0
    initiative: Annotated[int, _size("initiative", "Initiative")] = 0
    actions: Annotated[int, _size("actions", "Actions")] = 0
    borrowed: Annotated[int, _size("borrowed", "Other powers", POWER)] = 0
    bonus: Annotated[int, _size("bonus", "Bonus")] = 0
    added: Annotated[int, _size("added", "Added Physical")] = 0
    levels: Annotated[int, _size("levels", "Levels")] = 0
    hits: Annotated[int, _size("hits", "Hits")] = 0
    points: Annotated[int, _size("points", "Points")] = 0
    images: Annotated[int, _size("images", "Images")] = 0
    phases: Annotated[int, _size("phases", "Phases", PHASES)] = 1
    reach: Annotated[Fraction, _size("reach", "Reach", METRES)] = Fraction(0)
    physical: Annotated[int, _size("physical", "Physical")] = 0
    move: Annotated[int, _size("move", "Move")] = 0
    amount: Annotated[Fraction, _size("amount", "How many")] = Fraction(1)
    second: Annotated[Fraction, _size("second", "For its second price")] = Fraction(0)
    name: Annotated[str, Text("Its name", longest=80)] = ""
    improved: Annotated[bool, _tick("improved", "Improved")] = False
    full_protection: Annotated[bool, _tick("full_protection", "Full Protection")] = False
    maka_wara: Annotated[int, Quantity("With Maka Wara", units=DICE, group=_EFFECTS, shown_for=("deflection",))] = 0
    realistic: Annotated[bool, _tick("realistic", "Realistic")] = False
    after_dice: Annotated[int, _size("after_dice", "After Effect", DICE, _EFFECTS)] = 0
    after_phases: Annotated[int, _size("after_phases", "Lasting", PHASES, _EFFECTS)] = 0
    radius: Annotated[Fraction, _size("radius", "Area radius", METRES, _EFFECTS)] = Fraction(0)
    bends: Annotated[int, _size("bends", "Bends", group=_EFFECTS)] = 0
    delay: Annotated[int, _size("delay", "Delay", PHASES, _EFFECTS)] = 0
    deadly: Annotated[int, _size("deadly", "Deadly Effect", DICE, _EFFECTS)] = 0
    homing: Annotated[int, _size("homing", "Homing", group=_EFFECTS)] = 0
    immobilize: Annotated[int, _size("immobilize", "Immobilizing", group=_EFFECTS)] = 0
    extra_targets: Annotated[int, _size("extra_targets", "Extra targets", group=_EFFECTS)] = 0
    effect: Annotated[
        str | None,
        Choice(
            "Another effect",
            of=tuple(effect.name for effect in _OTHER_EFFECTS) or _NO_POWER,
            group=_EFFECTS,
            shown_for=_TAKING_OTHERS,
        ),
    ] = None
    effect_amount: Annotated[int, Quantity("How many of it", most=MOST, group=_EFFECTS, shown_for=_TAKING_OTHERS)] = 1

    @property
    def rule(self) -> Rule[..., Cost]:
        return barriers.both_barriers if self.maka_wara else RULES.get(self.kind, ki.listed_cost)

    @property
    def sizes(self) -> dict[str, Any]:
        """The sizes are the arguments of the power's rule, and the inputs of its calculator."""
        if self.maka_wara:
            improved = dict.fromkeys(("improved_deflection", "improved_maka_wara"), self.improved)
            return {
                "deflection": self.dice,
                "maka_wara": self.maka_wara,
                "full_protection": self.full_protection,
            } | improved
        return {name: getattr(self, name) for name in _SIZES[self.kind]}

    @property
    def counts(self) -> list[tuple[str, str]]:
        """The counts are the name and label of each size in use that is a whole number with no unit to choose."""
        return [(name, _FIELDS[name].label) for name, size in self.sizes.items() if size and type(size) is int]

    def question(self, cost: Cost) -> tuple[str, dict[str, Any]]:
        """Return the id of the calculator that gives this cost, and its inputs."""
        if self.effect:
            return "dbzx.power-control", {"power": cost.power, "surcharge": sum(cost.surcharges.values())}
        inputs = {name: size for name, size in self.sizes.items() if size}
        if self.kind in RULES:
            return calculator_of(self.rule), inputs
        return "dbzx.listed-price", {"kind": slug(self.kind.name), "amount": 0} | inputs

    @property
    def described(self) -> str:
        """The description names the power and its sizes, such as `Energy Blast: 50 dice, Bends 5`."""
        sizes = [] if self.kind in RULES else [counted(self.amount, self.kind.unit, self.kind.plural)]
        if self.effect:
            sizes.append(f"{self.effect} {figure(self.effect_amount)}")
        for name, field in _FIELDS.items():
            size = getattr(self, name)
            if not size or name in ("amount", "effect", "effect_amount") or slug(self.kind.name) not in field.shown_for:
                continue
            amount = field.units.write(size) if isinstance(field, Quantity) else ""
            sizes.append(amount if amount.lower().endswith(field.label.lower()) else f"{field.label} {amount}".rstrip())
        return f"{self.kind.name}: {', '.join(sizes)}" if sizes else self.kind.name

    def struck_parts(self, cost: Cost) -> list[str]:
        """Return the names of the effects and other powers that this one draws on, and a house rule has struck out."""
        parts: list[object] = [*cost.surcharges]
        if self.maka_wara:
            parts.append(prices.MAKA_WARA)
        if self.kind is prices.KI_MANEUVER and self.actions:
            parts.append(prices.BOOST_ACTIONS)
        return [part.name for part in (*POWERS.struck, *SPECIAL_EFFECTS.struck) if part in parts]

    def cost(self, price: TeleportPrice, control: MindControlPrice, first: FirstTarget) -> Cost:
        ruled: dict[KiPower, Any] = {prices.TELEPORTATION: {"price": price}, prices.TELEPATHY: {"price": control}}
        listed = [] if self.kind in RULES else [self.kind]
        priced = replace(self, extra_targets=blasts.priced_targets(self.sizes.get("extra_targets", 0), first=first))
        cost = self.rule(*listed, **priced.sizes, **ruled.get(self.kind, {}))
        return ki.with_effect(cost, SPECIAL_EFFECTS[self.effect], self.effect_amount) if self.effect else cost


_FIELDS = {name: get_args(hint)[1] for name, hint in Power.__annotations__.items()}


def calculator_of(rule: Rule[..., Cost]) -> str:
    return f"dbzx.{slug(rule.function.__name__)}"
