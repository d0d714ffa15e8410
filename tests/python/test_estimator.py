import numpy as np
import pandas as pd
import pytest
from sklearn.utils.estimator_checks import check_estimator

from strider.sklearn import SymbolicRegressor


def test_it_passes_scikit_learns_checks():
    check_estimator(SymbolicRegressor(evaluations=2000))


def test_it_finds_a_law_in_named_columns():
    table = pd.DataFrame(np.random.default_rng(1).uniform(1, 3, (80, 3)), columns=["n", "T", "y"])
    model = SymbolicRegressor(random_state=1).fit(table, 8.314 * table.n * table["T"] / table.y)
    assert str(model.formula_) == "8.314 * n * T / y"
    assert model.predict(table * 10) == pytest.approx(83.14 * table.n * table["T"] / table.y)


def test_two_values_are_numbers_and_one_is_a_constant():
    rows = np.arange(20.0).reshape(-1, 1) % 2
    model = SymbolicRegressor(random_state=1)
    assert model.fit(rows, 5 + 3 * rows[:, 0]).predict([[0], [1]]) == pytest.approx([5, 8])
    assert model.fit(rows, np.full(20, -7)).predict([[4]]) == [-7]
