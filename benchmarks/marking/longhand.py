"""Numbers for a pupil who writes down each product, quotient or root, and goes on from there."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import Any

OPERATIONS = ("products", "quotients", "roots")
#: A number, and whether it divides.
Factor = tuple[Fraction, bool]


@dataclass(frozen=True)
class Hand:
    """Which `operations` are rounded, and how.

    With `luck`, factors are taken in any order, and a divisor at times as its reciprocal.
    """

    operations: Sequence[str]
    shorten: Callable[[Fraction], Any]
    luck: Random | None = None

    def writes(self, operation: str, value: Fraction) -> Fraction:
        return Fraction(self.shorten(value)) if operation in self.operations else value

    def multiply(self, factors: Sequence[Factor]) -> "Longhand":
        order = self.luck.sample(factors, len(factors)) if self.luck else list(factors)
        value, _ = order.pop([divides for _, divides in order].index(False))
        for factor, divides in order:
            if divides and self.luck and self.luck.random() < 0.25:
                value = self.writes("products", value * self.writes("quotients", 1 / factor))
            elif divides:
                value = self.writes("quotients", value / factor)
            else:
                value = self.writes("products", value * factor)
        return Longhand.of(value, self, factors if self.luck else ())


class Longhand(Fraction):
    """A fraction that rounds as its hand does, so that the solvers need not know of it."""

    hand: Hand
    factors: Sequence[Factor]

    @classmethod
    def of(cls, value: Fraction | int, hand: Hand, factors: Sequence[Factor] = ()) -> "Longhand":
        number = cls(value)
        number.hand, number.factors = hand, factors or [(Fraction(value), False)]
        return number

    def root(self, exact_root: Callable[[Fraction], Fraction]) -> "Longhand":
        """Where the order is free, √(ab) may become √a √b."""
        luck = self.hand.luck
        apart = luck and luck.random() < 0.5 and all(x > 0 for x, _ in self.factors)
        factors = self.factors if apart else [(Fraction(self), False)]
        roots = [(self.hand.writes("roots", exact_root(x)), divides) for x, divides in factors]
        return self.hand.multiply(roots)

    def __mul__(self, other: Any) -> Any:
        return self.hand.multiply([*self.factors, *_factors(other)])

    def __truediv__(self, other: Any) -> Any:
        below = [(x, not divides) for x, divides in _factors(other)]
        return self.hand.multiply([*self.factors, *below])

    def __rtruediv__(self, other: Any) -> Any:
        return Longhand.of(other, self.hand) / self

    def __pow__(self, power: Any) -> Any:  # type: ignore[override]
        return Longhand.of(self.hand.writes("products", Fraction(self) ** power), self.hand)

    def __add__(self, other: Any) -> Any:
        return Longhand.of(Fraction(self) + Fraction(other), self.hand)

    def __sub__(self, other: Any) -> Any:
        return self + -other

    def __rsub__(self, other: Any) -> Any:
        return -self + other

    def __neg__(self) -> "Longhand":
        return Longhand.of(-Fraction(self), self.hand)

    def __abs__(self) -> "Longhand":
        return -self if self < 0 else self

    __rmul__, __radd__ = __mul__, __add__


def _factors(number: Fraction | int) -> Sequence[Factor]:
    return number.factors if isinstance(number, Longhand) else [(Fraction(number), False)]
