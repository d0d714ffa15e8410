"""Searches on an objective that is written in Python."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeAlias

from numpy.typing import ArrayLike

from . import _core
from .options import Option, keywords
from .result import Result, result_of
from .space import Space, Variables

Answer: TypeAlias = ArrayLike | Mapping[str, ArrayLike]
"""A cost, a cost for each objective, or a dictionary with "cost" or "costs" and "violation"."""


def minimize(
    function: Callable[[Any], Answer | Iterable[Answer]],
    space: Variables,
    *,
    objectives: int = 1,
    vectorized: bool = False,
    start: Iterable[Any] = (),
    **options: Option,
) -> Result:
    """Finds the point of the space at which the function's cost is least.

    With `vectorized` the function gets a batch of points, and gives an answer for each. `start`
    lists points to begin from. The options are those of the command, such as `evaluations`, `time`,
    `target`, `seed`, `engine` and the engine's own. With no budget it searches for 10 s.
    """
    bound = Space(space, objectives)
    starts = [bound.text_of(point) for point in start]
    ending = _core.minimize(function, bound.core, vectorized, keywords("minimize", options), starts)
    return result_of(ending, bound.core.point)


class Optimizer:
    """The search of minimize(), for a caller who evaluates the points.

    With no budget it goes on until finish() is called.
    """

    def __init__(
        self, space: Variables, *, objectives: int = 1, start: Iterable[Any] = (), **options: Option
    ) -> None:
        bound = Space(space, objectives)
        starts = [bound.text_of(point) for point in start]
        self._space = bound.core
        self._search = _core.AskTell(self._space, keywords("Optimizer", options), starts)

    def ask(self) -> Any:
        """A batch of points: the same until tell() is called, and none when the search is over."""
        return self._search.ask(self._space)

    def tell(self, answers: Iterable[Answer]) -> None:
        """Takes an answer for each point of the batch, in order."""
        self._search.tell(self._space, answers)

    def finish(self) -> Result:
        """Ends the search, and gives the best of what it was told."""
        return result_of(self._search.finish(), self._space.point)
