"""Make valid formulas at random, each with a meaning that is worked out here and shares no code with the engine.

A term has its text, as an author would write it, and a function that gives its value for one fall of the dice. The
exact odds are then found by trying every fall.
"""

import operator
from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from itertools import product
from math import ceil, floor, prod
from typing import NamedTuple

NAMES = "abce"  # `d` would be a die.
MOST_FALLS = 200
LARGEST = 10**15
NO_ANSWER = None

# These say how tightly each kind of term binds. A term is put in brackets only where it would be misread without.
CHOICE, OR, AND, NOT, COMPARISON, SUM, PRODUCT, SIGNED, ATOM = range(9)

SIGNS = {
    "+": (SUM, operator.add),
    "-": (SUM, operator.sub),
    "*": (PRODUCT, operator.mul),
    "/": (PRODUCT, operator.truediv),
    "//": (PRODUCT, operator.floordiv),
    "%": (PRODUCT, operator.mod),
}
TESTS = {"=": operator.eq, "<>": operator.ne, "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
FUNCTIONS = {"abs": abs, "floor": floor, "ceil": ceil, "round": lambda number: floor(number + Fraction(1, 2))}
DICE = {
    "d2": ([2], sum),
    "d3": ([3], sum),
    "d4": ([4], sum),
    "d6": ([6], sum),
    "2d3": ([3, 3], sum),
    "dice(2, 2)": ([2, 2], sum),
    "2d4kh1": ([4, 4], max),
    "2d3kl1": ([3, 3], min),
    "3d2kh2": ([2, 2, 2], lambda faces: sum(faces) - min(faces)),
    'dice("2d3>=2")': ([3, 3], lambda faces: sum(face >= 2 for face in faces)),
}


class Term(NamedTuple):
    text: str
    binding: int
    value: Callable
    """It takes the face of every die, and raises ArithmeticError where the formula has no answer."""

    def inside(self, binding):
        return self.text if self.binding >= binding else f"({self.text})"


def figure(term, faces):
    """Return a term's value as a number, in which yes is 1 and no is 0."""
    number = Fraction(term.value(faces))
    if abs(number) > LARGEST:
        raise OverflowError
    return number


class RandomFormulas:
    """This holds the formulas of one calculator. Each may use those before it, and the last uses one of them twice."""

    def __init__(self, random):
        self._random = random
        self._sides = []
        self._named = []
        self.terms = []
        self._add(self._arithmetic(self._dice(), self._number(1)))
        for _ in range(random.randint(0, 2)):
            self._add(random.choice((self._number, self._truth))(2))
        twice = random.choice(self._named)
        left, right = (self._arithmetic(twice, self._number(2)) for _ in range(2))
        self._add(random.choice((self._arithmetic, self._arithmetic, self._comparison))(left, right))

    @property
    def texts(self):
        return [term.text for term in self.terms]

    def odds(self, term):
        """Try every fall of all the dice, and return the chance of each value."""
        counted = Counter()
        for faces in self._falls():
            try:
                counted[figure(term, faces)] += 1
            except ArithmeticError:
                counted[NO_ANSWER] += 1
        return {value: Fraction(ways, prod(self._sides)) for value, ways in counted.items()}

    def _falls(self):
        return product(*(range(1, sides + 1) for sides in self._sides))

    def _add(self, term):
        # A name reads the same dice as its formula does, so it is one roll wherever it is used.
        self._named.append(Term(NAMES[len(self.terms)], ATOM, cache(term.value)))
        self.terms.append(term)

    def _number(self, depth):
        if not depth:
            return self._random.choice((self._constant, self._dice, self._name))()
        one = self._number(self._random.randrange(depth))
        match self._random.randrange(8):
            case 0 | 1 | 2:
                return self._arithmetic(one, self._number(depth - 1))
            case 3:
                return self._function(one)
            case 4:
                others = [self._number(depth - 1) for _ in range(self._random.randint(1, 2))]
                return self._extreme(self._random.choice((min, max)), [one, *others])
            case 5:
                return self._choice(self._truth(depth - 1), one, self._number(depth - 1))
            case 6:
                return self._signed_or_raised(one)
        return self._random.choice((self._mean(one), self._chance(self._comparison(one, self._constant()))))

    def _truth(self, depth):
        if depth and self._random.random() < 0.5:
            return self._logic(self._truth(depth - 1), self._truth(depth - 1))
        terms = [self._number(depth and depth - 1) for _ in range(self._random.choice((2, 2, 3)))]
        return self._random.choice((self._comparison, self._comparison, self._membership))(*terms)

    def _constant(self):
        text = self._random.choice(("0", "1", "2", "2", "3", "3", "5", "10", "0.5", "2.5"))
        return Term(text, ATOM, lambda _: Fraction(text))

    def _name(self):
        return self._random.choice(self._named) if self._named else self._constant()

    def _dice(self):
        text = self._random.choice(list(DICE))
        sides, read = DICE[text]
        if prod(self._sides + sides) > MOST_FALLS:
            return self._name()
        own = slice(len(self._sides), len(self._sides) + len(sides))
        self._sides += sides
        return Term(text, ATOM, lambda faces: read(faces[own]))

    def _arithmetic(self, left, right):
        sign = self._random.choices(list(SIGNS), weights=(6, 6, 3, 1, 1, 1))[0]
        if sign in ("/", "//", "%") and self._random.random() < 0.8:
            # Most divisors are kept from 0, or too many formulas would have no answer at all.
            right = self._extreme(max, [right, Term("0.5", ATOM, lambda _: Fraction(1, 2))])
        binding, apply = SIGNS[sign]
        # A sign after % is refused, since a spreadsheet would read a percentage there.
        text = f"{left.inside(binding)} {sign} {right.inside(ATOM if sign == '%' else binding + 1)}"
        return Term(text, binding, lambda faces: apply(figure(left, faces), figure(right, faces)))

    def _signed_or_raised(self, term):
        power = self._random.choice((None, None, -1, 0, 2, 3))
        if power is None:
            return Term(f"-{term.inside(ATOM)}", SIGNED, lambda faces: -figure(term, faces))
        return Term(f"{term.inside(ATOM)} ^ {power}", SIGNED, lambda faces: figure(term, faces) ** power)

    def _function(self, term):
        name = self._random.choice(list(FUNCTIONS))
        return Term(f"{name}({term.text})", ATOM, lambda faces: FUNCTIONS[name](figure(term, faces)))

    def _extreme(self, pick, terms):
        text = f"{pick.__name__}({', '.join(term.text for term in terms)})"
        return Term(text, ATOM, lambda faces: pick(figure(term, faces) for term in terms))

    def _choice(self, test, yes, no):
        def value(faces):
            return yes.value(faces) if test.value(faces) else no.value(faces)

        if self._random.random() < 0.5:
            return Term(f"IF({test.text}, {yes.text}, {no.text})", ATOM, value)
        return Term(f"{yes.inside(OR)} if {test.inside(OR)} else {no.text}", CHOICE, value)

    def _comparison(self, *terms):
        # A longer chain is valid only if it runs one way, as 1 <= level < 3 does.
        allowed = list(TESTS) if len(terms) == 2 else self._random.choice((["<", "<="], [">", ">="]))
        signs = [self._random.choice(allowed) for _ in terms[1:]]
        rest = "".join(f" {sign} {term.inside(SUM)}" for sign, term in zip(signs, terms[1:], strict=True))

        def value(faces):
            numbers = [figure(term, faces) for term in terms]
            return all(TESTS[sign](*numbers[place : place + 2]) for place, sign in enumerate(signs))

        return Term(terms[0].inside(SUM) + rest, COMPARISON, value)

    def _membership(self, term, *listed):
        text = f"{term.inside(SUM)} in [{', '.join(each.text for each in listed)}]"
        return Term(text, COMPARISON, lambda faces: figure(term, faces) in [figure(each, faces) for each in listed])

    def _logic(self, one, other):
        both = Term(f"{one.inside(AND)} and {other.inside(AND)}", AND, lambda at: one.value(at) and other.value(at))
        either = Term(f"{one.inside(OR)} or {other.inside(OR)}", OR, lambda at: one.value(at) or other.value(at))
        neither = Term(f"not {either.inside(NOT)}", NOT, lambda at: not either.value(at))
        return self._random.choice((both, either, neither))

    def _mean(self, term):
        """The mean is over every fall of the dice, so it is the same figure whichever fall is being tried."""
        odds = {}

        def value(_):
            if not odds:
                odds.update(self.odds(term))
            if NO_ANSWER in odds:
                raise ArithmeticError
            return sum(number * chance for number, chance in odds.items())

        return Term(f"mean({term.text})", ATOM, value)

    def _chance(self, test):
        return self._mean(test)._replace(text=f"chance({test.text})")
