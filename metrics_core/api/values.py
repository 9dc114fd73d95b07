"""The small types of the API: a result that acts as a number, a look-up by name, and points."""

import operator
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from metrics_core.formula import Undefined
from metrics_core.reading.values.cells import any_number, listed

T = TypeVar("T")


def _forward(operation: Callable[[Any, Any], T]) -> Callable[["Numeric", Any], T]:
    return lambda self, other: operation(self._number(), _operand(other))


def _reflected(operation: Callable[[Any, Any], T]) -> Callable[["Numeric", Any], T]:
    return lambda self, other: operation(other, self._number())


def _operand(other: object) -> object:
    return other._number() if isinstance(other, Numeric) else other


class Numeric:
    """A result that converts, compares, calculates and formats as its `value` does.

    An undefined one raises `TypeError` instead, except that `==` with a number is false. Like any
    object, a result is always true, so `if result:` never mistakes 0 for a missing result.
    """

    @property
    def value(self) -> float | Undefined:
        raise NotImplementedError

    @property
    def reason(self) -> str | None:
        raise NotImplementedError

    def _number(self) -> float:
        if isinstance(value := self.value, Undefined):
            raise TypeError(f"an undefined result is no number. {self.reason}")
        return value

    def __float__(self) -> float:
        return float(self._number())

    def __int__(self) -> int:
        return int(self._number())

    def __round__(self, digits: int | None = None) -> float:
        return round(self._number(), digits)

    def __format__(self, spec: str) -> str:
        """Without a spec it is the whole equation, as `print` shows it."""
        return format(self._number(), spec) if spec else str(self)

    def __eq__(self, other: object) -> bool:
        return self.value == (other.value if isinstance(other, Numeric) else other)

    def __ne__(self, other: object) -> bool:
        return self.value != (other.value if isinstance(other, Numeric) else other)

    def __hash__(self) -> int:
        return hash(self.value)

    def __neg__(self) -> float:
        return -self._number()

    def __pos__(self) -> float:
        return self._number()

    def __abs__(self) -> float:
        return abs(self._number())

    __lt__, __le__ = _forward(operator.lt), _forward(operator.le)
    __gt__, __ge__ = _forward(operator.gt), _forward(operator.ge)
    __add__, __radd__ = _forward(operator.add), _reflected(operator.add)
    __sub__, __rsub__ = _forward(operator.sub), _reflected(operator.sub)
    __mul__, __rmul__ = _forward(operator.mul), _reflected(operator.mul)
    __truediv__, __rtruediv__ = _forward(operator.truediv), _reflected(operator.truediv)
    __floordiv__, __rfloordiv__ = _forward(operator.floordiv), _reflected(operator.floordiv)
    __mod__, __rmod__ = _forward(operator.mod), _reflected(operator.mod)
    __pow__, __rpow__ = _forward(operator.pow), _reflected(operator.pow)


class ByName(dict[str, T]):
    """Results by name. A name such as "1" is also found as the number 1.

    >>> classes = ByName({"1": "first", "0": "second"})
    >>> classes[0], classes[1.0], 2 in classes
    ('second', 'first', False)
    """

    def __missing__(self, key: object) -> T:
        if (name := self._name_of(key)) is None:
            raise KeyError(f"no {key!r}; there are {', '.join(listed(list(self)))}")
        return self[name]

    def __contains__(self, key: object) -> bool:
        return self._name_of(key) is not None

    def get(self, key: object, default: Any = None) -> Any:
        name = self._name_of(key)
        return default if name is None else self[name]

    def _name_of(self, key: Any) -> str | None:
        if super().__contains__(str(key)):
            return str(key)
        if isinstance(key, str):
            return None
        return next((n for n in self if (own := any_number(n)) is not None and own == key), None)


class RocPoint(NamedTuple):
    threshold: float
    fpr: float
    tpr: float


class PrPoint(NamedTuple):
    threshold: float
    recall: float
    precision: float
