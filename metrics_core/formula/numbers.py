"""Formats numbers. Only display rounds: half up, on the shortest decimal form."""

from decimal import MAX_PREC, ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

RESULT_DECIMALS = 4
INTERMEDIATE_DECIMALS = 6

_ANY_SIZE = Context(prec=MAX_PREC, rounding=ROUND_HALF_UP)
_DOUBLE = Context(prec=17, rounding=ROUND_HALF_UP)
# From here on a double's digits run out before the decimal point.
_LARGE = Decimal("1e16")
# Six decimals leave smaller values too few digits to redo the arithmetic with.
_SMALL = Decimal("0.001")


class Rounding:
    """Within `with Rounding(3)`, results are written with three decimals, as an export may ask.

    They are then rounded once, from their values: rounding the page's 0.7315 could give 0.732
    for 0.73149.
    """

    decimals = RESULT_DECIMALS

    def __init__(self, decimals: int) -> None:
        self._inner, self._outer = decimals, Rounding.decimals

    def __enter__(self) -> None:
        Rounding.decimals = self._inner

    def __exit__(self, *_: object) -> None:
        Rounding.decimals = self._outer


def result_text(value: float, decimals: int | None = None) -> str:
    """A result with fixed decimals, or in scientific notation if tiny or huge.

    >>> [result_text(x) for x in (1 / 32, 0.6, 0.00001234)]
    ['0.0313', '0.6000', '1.2340e-5']
    """
    number = _shortest(value)
    if decimals is None:
        decimals = Rounding.decimals
        if number and not _round(number, decimals):
            decimals = max(decimals, RESULT_DECIMALS)
    return _fixed(number, decimals)


def percent_text(proportion: float) -> str:
    """
    >>> percent_text(2 / 3)
    '66.67%'
    """
    percent, decimals = _shortest(proportion).scaleb(2), max(Rounding.decimals - 2, 0)
    if percent and not _round(percent, decimals):
        decimals = max(decimals, 2)
    return _fixed(percent, decimals) + "%"


def intermediate_text(value: float | Fraction) -> str:
    """A number inside a worked formula, without trailing zeros.

    >>> [intermediate_text(x) for x in (10, 0.75, 2 / 3, 1 / 30000)]
    ['10', '0.75', '0.666667', '3.33333e-5']
    """
    if isinstance(value, int):
        return str(value) if value.bit_length() < 64 else f"{Decimal(value):f}"
    number = _shortest(value)
    rounded = _round(number, INTERMEDIATE_DECIMALS)
    if abs(number) >= _LARGE or (abs(number) < _SMALL and rounded != number):
        digits, exponent = _scientific(number, INTERMEDIATE_DECIMALS - 1).split("e")
        return f"{_trimmed(digits)}e{exponent}"
    return _trimmed(f"{rounded:f}")


def full_text(value: float) -> str:
    """Every digit needed to get the same double back, as thresholds are shown.

    >>> [full_text(x) for x in (60.0, 0.1 + 0.2, 7e-13, -0.0)]
    ['60', '0.30000000000000004', '7e-13', '0']
    """
    return repr(value + 0).removesuffix(".0")


def count_text(value: float) -> str:
    """A count, or a sum of weights, grouped for reading.

    >>> [count_text(x) for x in (1234567, 1234.5678)]
    ['1,234,567', '1,234.57']
    """
    if isinstance(value, int):
        return f"{value:,}"
    if not 1 <= abs(value) < _LARGE:
        return intermediate_text(value)
    return _trimmed(f"{_round(_shortest(value), 2):,f}")


def money_text(value: float) -> str:
    """An amount, grouped and with two decimals. Below 1 it keeps a result's four.

    >>> [money_text(x) for x in (2355, 1066.6778, 0, 0.004)]
    ['2,355.00', '1,066.68', '0.00', '0.0040']
    """
    if value and not 1 <= abs(value) < _LARGE:
        return result_text(value)
    return f"{_round(_shortest(value), 2):,f}"


def _shortest(value: float | Fraction) -> Decimal:
    if not isinstance(value, Fraction):
        return Decimal(repr(value + 0))
    if abs(value.numerator.bit_length() - value.denominator.bit_length()) < 1000:
        return Decimal(repr(float(value)))
    return _DOUBLE.divide(value.numerator, value.denominator)


def _round(number: Decimal, decimals: int) -> Decimal:
    return _ANY_SIZE.quantize(number, Decimal(1).scaleb(-decimals))


def _fixed(number: Decimal, decimals: int) -> str:
    rounded = _round(number, decimals)
    if number and (not rounded or abs(number) >= _LARGE):
        return _scientific(number, decimals)
    return f"{rounded:f}"


def _scientific(number: Decimal, decimals: int) -> str:
    rounded = Context(prec=decimals + 1, rounding=ROUND_HALF_UP).plus(number)
    return f"{rounded:.{decimals}e}".replace("e+", "e")


def _trimmed(digits: str) -> str:
    return digits.rstrip("0").rstrip(".") if "." in digits else digits
