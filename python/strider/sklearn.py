"""Symbolic regression as a scikit-learn estimator."""

from collections.abc import Mapping, Sequence
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils import check_random_state
from sklearn.utils.validation import check_is_fitted, validate_data

from . import _core
from .formula import Formula
from .options import Option, keywords
from .result import result_of


class SymbolicRegressor(RegressorMixin, BaseEstimator):
    """Finds a small formula that predicts y from X.

    The search ends after `evaluations` or after `time`, and only the first gives one answer for one
    `random_state`. `functions` lists what a formula may use besides sums, and `options` has any
    other options of `regress`. `n_jobs` counts threads; None and -1 mean all.

    After fit(), `formula_` is the answer, and `front_` has the best formula of each size.
    """

    def __init__(
        self,
        *,
        evaluations: int | None = 200_000,
        time: float | str | None = None,
        functions: Sequence[str] | None = None,
        max_nodes: int | None = None,
        options: Mapping[str, Option] | None = None,
        n_jobs: int | None = None,
        random_state: int | np.random.RandomState | None = None,
    ) -> None:
        self.evaluations = evaluations
        self.time = time
        self.functions = functions
        self.max_nodes = max_nodes
        self.options = options
        self.n_jobs = n_jobs
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        rows, targets = validate_data(
            self, X, y, dtype=np.float64, y_numeric=True, ensure_min_samples=3
        )
        columns = getattr(self, "feature_names_in_", [f"x{i}" for i in range(rows.shape[1])])
        *names, target = _core.python_names([*columns, "y"])
        if np.all(targets == targets[0]):  # regress takes this for a mistake
            self.formula_ = Formula(repr(float(targets[0])), names)
            self.front_ = [self.formula_]
            return self
        table = ",".join([*names, target]) + "\n"
        table += _core.rows_text(np.column_stack([rows, targets]), ",")
        options: dict[str, Option] = {
            "evaluations": self.evaluations,
            "time": self.time,
            "functions": self.functions,
            "max_nodes": self.max_nodes,
            "threads": None if self.n_jobs == -1 else self.n_jobs,
            "seed": check_random_state(self.random_state).randint(2**31),
            "held_out": 0,
            "guess": True,  # every row and column is data, and the target is a number
            **(self.options or {}),
        }
        settings = keywords("SymbolicRegressor", options)
        result = result_of(_core.solve("regress", table, True, [], settings, "", False))
        self.formula_ = Formula(result.solution, names)
        self.front_ = [Formula(member["solution"], names) for member in result.front]
        return self

    def predict(self, X: ArrayLike) -> NDArray[np.float64]:
        check_is_fitted(self)
        return self.formula_(validate_data(self, X, dtype=np.float64, reset=False))
