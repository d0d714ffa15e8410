import itertools
import os
import signal
import threading
import time

import numpy as np
import pandas as pd
import pytest

import strider

RANDOM = np.random.default_rng(1)
POINTS = RANDOM.uniform(size=(7, 2))
DISTANCES = np.linalg.norm(POINTS[:, None] - POINTS, axis=2)
A, B = RANDOM.integers(0, 9, size=(2, 7, 7))
ORDERS = [list(order) for order in itertools.permutations(range(7))]


def solve(*arguments, **options):
    return strider.solve(*arguments, **{"evaluations": 20_000, "seed": 1} | options)


@pytest.mark.parametrize(("instance", "matrix"), [(POINTS, DISTANCES), (DISTANCES,) * 2, (A, A)])
def test_tours_are_as_short_as_enumeration_finds(instance, matrix):
    def length(order):
        return matrix[order, np.roll(order, -1)].sum()

    result = solve("tsp", instance)
    assert result.value == pytest.approx(min(map(length, ORDERS)))
    assert result.value == pytest.approx(length(result.solution))


def test_qap_from_matrices():
    assert solve("qap", (A, B)).value == min((A * B[p][:, p]).sum() for p in ORDERS)


def test_the_other_problems_from_arrays():
    assert solve("color", [(i, (i + 1) % 5) for i in range(5)]).value == 3
    assert solve("sat", [[1], [-1, -2], [2, 3]]).solution == [1, 0, 1]
    assert solve("jobshop", ([[0, 1], [0, 1]], [[3, 2], [1, 4]])).value == 7
    assert solve("queens", np.int64(8)).value == 0
    assert solve("hypercube", [1, 7, 3, 2]).value == 7


def test_a_formula_is_found_and_applied():
    table = pd.DataFrame(RANDOM.uniform(1, 3, size=(50, 2)), columns=["mass (kg)", "v"])
    table["E"] = table["mass (kg)"] * table["v"] ** 2 / 2
    formula = strider.Formula(solve("regress", table).solution)
    assert formula(table[["v", "mass (kg)"]]) == pytest.approx(table["E"].to_numpy())
    assert solve("regress", (POINTS, 2 * POINTS[:, 1])).solution == "2 * x1"


def test_a_run_from_arrays_resumes(tmp_path):
    points = RANDOM.uniform(size=(200, 2))
    strider.solve("tsp", points, generations=2, seed=1, out=tmp_path / "run")
    resumed = strider.resume(tmp_path / "run", generations=5)
    assert resumed.solution == strider.solve("tsp", points, generations=5, seed=1).solution


def test_a_file_and_its_errors(tmp_path):
    file = tmp_path / "graph.col"
    file.write_text("p edge 2 1\ne 1 2\n")
    assert solve("color", file).value == 2
    file.write_text("p edge 2 1\ne 1 3\n")
    with pytest.raises(strider.InputError, match="graph.col:2"):
        solve("color", file)
    with pytest.raises(strider.InputError, match="shape"):
        solve("tsp", np.ones((9, 5)))


def test_other_threads_run_and_ctrl_c_stops_with_the_work_saved(tmp_path):
    def interrupt():  # it needs the GIL
        while not (tmp_path / "run/best.txt").exists():
            time.sleep(0.01)
        os.kill(os.getpid(), signal.SIGINT)

    threading.Thread(target=interrupt, daemon=True).start()
    with pytest.raises(KeyboardInterrupt) as caught:
        strider.solve("tsp", "random:500", time="5m", out=tmp_path / "run")
    stopped = caught.value.best_so_far
    assert stopped.stop == "signal"
    resumed = strider.resume(stopped.folder, generations=stopped.facts["generations"] + 1)
    assert resumed.stop == "generations" and resumed.value <= stopped.value
