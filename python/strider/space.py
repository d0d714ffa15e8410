"""The variables that a search may change."""

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from . import _core


@dataclass(frozen=True)
class Variable:
    """From real(), integer(), choice(), bits() or permutation()."""

    named: Callable[[str], _core.Variable]
    choices: tuple[object, ...] = ()


def real(low: float, high: float, *, log: bool = False) -> Variable:
    """The bounds are included. With `log`, each power of ten gets an equal share of the search."""
    return Variable(lambda name: _core.Variable.real(name, low, high, log))


def integer(low: int, high: int, *, log: bool = False) -> Variable:
    """The bounds are included."""
    return Variable(lambda name: _core.Variable.integer(name, low, high, log))


def choice(choices: Iterable[object]) -> Variable:
    """One of any objects, which have no order."""
    listed = tuple(choices)
    return Variable(lambda name: _core.Variable.choice(name, len(listed)), listed)


def bits(length: int) -> Variable:
    """A list of zeros and ones."""
    return Variable(lambda name: _core.Variable.bits(name, length))


def permutation(length: int) -> Variable:
    """A list with each number from 0 to length - 1 once."""
    return Variable(lambda name: _core.Variable.permutation(name, length))


Variables: TypeAlias = Mapping[str, Variable] | ArrayLike
"""Named variables, whose points are dictionaries; or (low, high) pairs, whose points are arrays."""


class Space:
    """Variables as the bindings take them."""

    def __init__(self, variables: Variables, objectives: int) -> None:
        self._is_vector = not isinstance(variables, Mapping)
        self._variables = variables if isinstance(variables, Mapping) else _reals(variables)
        for name, variable in self._variables.items():
            if not isinstance(variable, Variable):
                raise TypeError(f"{name!r} must be a variable, such as strider.real(0, 1)")
        self.core = _core.Space(
            [variable.named(name) for name, variable in self._variables.items()],
            [variable.choices for variable in self._variables.values()],
            self._is_vector,
            objectives,
        )

    def text_of(self, point: Any) -> str:
        """As JSON, with each choice's place in its list."""
        if np.shape(point) != ((len(self._variables),) if self._is_vector else ()):
            raise _core.InputError(f"start: {point!r} is not a point of the space")
        values = dict(zip(self._variables, point, strict=True) if self._is_vector else point)
        for name, variable in self._variables.items():
            if variable.choices and name in values:
                is_known = values[name] in variable.choices
                values[name] = variable.choices.index(values[name]) if is_known else None
        return json.dumps(values, default=lambda value: np.asarray(value).tolist())


def _reals(bounds: ArrayLike) -> Mapping[str, Variable]:
    pairs = np.asarray(bounds)
    if pairs.shape[1:] != (2,) or pairs.dtype.kind not in "iuf":
        raise TypeError("a space is a list of (low, high) pairs, or a dictionary of variables")
    return {f"x[{i}]": real(low, high) for i, (low, high) in enumerate(pairs)}
