"""This module writes expressions and rolls as text."""

from collections.abc import Callable

from rules_core.dice.notation.rolling import Roll, RolledDie, RolledGroup
from rules_core.dice.notation.tree import Best, Die, Division, Expression, Group, Keep, Operation, Successes, Sum
from rules_core.figures import figure

MAX_DICE_SHOWN = 60
_SYMBOLS = {"+": "+", "-": "−", "*": "×", "vs": "vs"}
_TESTS = {">=": "≥", ">": ">", "<=": "≤", "<": "<", "=": "="}
_BINDING = {"vs": 0, "+": 1, "-": 1, "*": 2}


def write(expression: Expression) -> str:
    """Write the expression as it was read, tidied: `D20+ 5` gives `1d20 + 5`."""
    return _write(expression, _write_group)


def write_roll(expression: Expression, roll: Roll) -> str:
    """Write each die in its place, with those that do not count in round brackets: `[6, 4, (1), 3] + 2`."""
    if not roll.groups:
        return figure(roll.total)
    rolled = iter(roll.groups)
    return _write(expression, lambda _: _write_dice(next(rolled)))


def write_die(die: Die, result: int) -> str:
    """Write what one die came to. An exploded die shows each of its rolls: `6+6+2`."""
    if not die.explodes:
        return figure(result)
    explosions, last = divmod(result, die.sides)
    return f"{die.sides}+" * explosions + str(last) if explosions <= 8 else figure(result)


def _write_dice(rolled: RolledGroup) -> str:
    def one(die: RolledDie) -> str:
        text = write_die(rolled.group.die, die.result)
        return text if die.counts else f"({text})"

    hidden = len(rolled.dice) - MAX_DICE_SHOWN
    more = f" and {hidden:,} more" if hidden > 0 else ""
    return f"[{', '.join(map(one, rolled.dice[:MAX_DICE_SHOWN]))}{more}]"


def _write_rerolls(die: Die) -> str:
    word, faces = "ro" if die.once else "rr", sorted(die.rerolled)
    lowest = sum(face == place for place, face in enumerate(faces, 1))
    highest = sum(face == die.sides - place for place, face in enumerate(reversed(faces)))
    runs = list(map(str, faces[lowest : len(faces) - highest]))
    if lowest:
        runs.insert(0, f"≤{lowest}" if lowest > 1 else "1")
    if highest:
        runs.append(f"≥{die.sides - highest + 1}" if highest > 1 else str(die.sides))
    return "".join(word + run for run in runs)


def _write_group(group: Group) -> str:
    dice = f"{group.count:,}{group.die.name}{'!' if group.die.explodes else ''}{_write_rerolls(group.die)}"
    match group:
        case Sum():
            return dice
        case Keep(count, kept=kept, skipped=skipped) if skipped:
            return f"{dice}dl{count - kept - skipped}dh{skipped}"
        case Keep(kept=kept, highest=highest):
            return f"{dice}k{'h' if highest else 'l'}{kept}"
        case Successes(test=test, target=target):
            return f"{dice}{_TESTS[test]}{figure(target)}"


def _write(expression: Expression, write_group: Callable[[Group], str], binding: int = 0) -> str:
    match expression:
        case int():
            return figure(expression)
        case Best(rolls, kept, highest):
            listed = ", ".join(_write(each, write_group) for each in rolls)
            if kept > 1:
                return f"{{{listed}}}k{'h' if highest else 'l'}{kept}"
            return f"{'high' if highest else 'low'}{'er' if len(rolls) == 2 else 'est'} of ({listed})"
        case Operation(operator, left, right) if operator in _TESTS:
            tested = _write(left, write_group)
            if not (isinstance(left, Sum) and left.count == 1):  # Without the brackets, it might count single dice.
                tested = f"({tested})"
            return f"{tested} {_TESTS[operator]} {_write(right, write_group)}"
        case Operation("-", 0, right):
            text, own = f"−{_write(right, write_group, 3)}", 2
        case Operation(operator, left, right):
            own = _BINDING[operator]
            text = f"{_write(left, write_group, own)} {_SYMBOLS[operator]} {_write(right, write_group, own + 1)}"
        case Division(dividend, divisor):
            text, own = f"{_write(dividend, write_group, 2)} / {divisor:,}", 2
        case Successes(count=1):  # Without the brackets, it would be a check on the whole roll.
            return f"({write_group(expression)})"
        case _:
            return write_group(expression)
    return f"({text})" if own < binding else text
