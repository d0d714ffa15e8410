"""Arrays as the text of a problem's file, so that its own reader checks them and a run keeps them."""

from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core

Instance: TypeAlias = ArrayLike | Iterable[ArrayLike]


def text_of(problem: str, instance: object) -> str:
    if problem in ("regress", "tsp") and hasattr(instance, "to_csv"):  # a data frame
        return instance.to_csv(index=False)
    if problem not in _WRITERS:
        raise TypeError(f"{problem!r} takes no arrays; these problems do: {', '.join(_WRITERS)}")
    return _WRITERS[problem](instance)


def _table(rows: Any, expected: str, widths: Iterable[int] | None = None) -> NDArray[np.float64]:
    table = np.asarray(rows, dtype=float)
    if table.ndim != 2 or (widths is not None and table.shape[1] not in widths):
        raise _core.InputError(f"expected {expected}, and found the shape {table.shape}")
    return table


def _pair(pair: Any, expected: str) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    tables = [_table(table, expected) for table in pair]
    if len(tables) != 2 or tables[0].shape != tables[1].shape:
        raise _core.InputError(f"expected {expected}, both of one shape")
    return tables[0], tables[1]


def _color(edges: Any) -> str:
    pairs = _table(edges, "a pair of vertices for each edge", [2]) + 1
    lines = _core.rows_text(pairs, " ").splitlines(keepends=True)
    return f"p edge {pairs.max():.0f} {len(pairs)}\n" + "".join("e " + line for line in lines)


def _jobshop(pair: Any) -> str:
    machines, times = _pair(pair, "(machines, times), each with a row for each job")
    jobs = np.stack([machines, times], axis=2).reshape(len(times), -1)
    return f"{len(times)} {times.shape[1]}\n" + _core.rows_text(jobs, " ")


def _list(items: Any) -> str:
    return _core.rows_text(np.reshape(items, (1, -1)), ",")


def _qap(pair: Any) -> str:
    flows, distances = _pair(pair, "the two matrices (A, B)")
    if flows.shape[0] != flows.shape[1]:
        raise _core.InputError(f"expected square matrices, and found the shape {flows.shape}")
    return f"{len(flows)}\n" + _core.rows_text(np.vstack([flows, distances]), " ")


def _regress(rows: Any) -> str:
    is_pair = isinstance(rows, tuple) and len(rows) == 2
    table = _table(np.column_stack(rows) if is_pair else rows, "a table, or (X, y)")
    names = [f"x{i}" for i in range(table.shape[1] - 1)]
    return ",".join([*names, "y\n"]) + _core.rows_text(table, ",")


def _sat(clauses: Any) -> str:
    listed = [[literal for literal in clause if literal] for clause in clauses]
    variables = max((abs(literal) for clause in listed for literal in clause), default=0)
    lines = (" ".join(map(str, [*clause, "0\n"])) for clause in listed)
    return f"p cnf {variables} {len(listed)}\n" + "".join(lines)


def _tsp(rows: Any) -> str:
    table = _table(rows, "points, or a square matrix of distances")
    count, width = table.shape
    if count != width or (count <= 3 and table.diagonal().any()):
        _table(table, "points with 2 or 3 coordinates, or a square matrix", [2, 3])
        return ",".join("xyz"[:width]) + "\n" + _core.rows_text(table, ",")
    head = f"TYPE: ATSP\nDIMENSION: {count}\nEDGE_WEIGHT_TYPE: EXPLICIT\n"
    head += "EDGE_WEIGHT_FORMAT: FULL_MATRIX\nEDGE_WEIGHT_SECTION\n"
    return head + _core.rows_text(table, " ")


_WRITERS: dict[str, Callable[[Any], str]] = {
    "color": _color,
    "hypercube": _list,
    "jobshop": _jobshop,
    "puzzle": _list,
    "qap": _qap,
    "regress": _regress,
    "sat": _sat,
    "tsp": _tsp,
}
