"""What a search gives."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from . import _core


@dataclass(frozen=True, eq=False)
class Result:
    """The end of a search. `value` and `solution` are None if it found no solution."""

    value: float | None
    solution: Any
    front: list[dict[str, Any]] = field(repr=False)
    """The trade-offs of several objectives, or the best program of each size."""
    evaluations: int
    seconds: float
    stop: str
    engine: str
    seed: int
    folder: str | None
    facts: dict[str, Any] = field(repr=False)
    """All that the command's --json gives."""
    text: str = field(repr=False)

    def __str__(self) -> str:
        return self.text.rstrip() or repr(self)


def result_of(ending: _core.Ending, point: Callable[[Any], Any] | None = None) -> Result:
    """Raises what stopped the search. `point` gives a solution the form that its objective sees."""
    facts = ending.facts
    front = facts.get("front", [])
    for holder in [facts, *front]:
        if point and "solution" in holder:
            holder["solution"] = point(holder["solution"])
    result = Result(
        value=facts.get("value"),
        solution=facts.get("solution"),
        front=front,
        evaluations=facts["evaluations"],
        seconds=facts["seconds"],
        stop=facts["stop"],
        engine=facts["engine"],
        seed=facts["seed"],
        folder=facts.get("folder"),
        facts=facts,
        text="" if point else ending.text,
    )
    for doubt in filter(None, [*facts.get("doubts", []), ending.failures]):
        warnings.warn(doubt, RuntimeWarning, stacklevel=3)
    if (error := ending.error) is None:
        return result
    vars(error)["best_so_far"] = result
    vars(error).setdefault("__notes__", []).append(
        f"This exception's best_so_far has the value {result.value}"
        + (f", and is saved in {result.folder}." if result.folder else ".")
    )
    raise error
