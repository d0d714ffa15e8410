"""SymbolicRegression.jl's default answer, for `bench/laws.py --pysr`: PySR 0.16, scikit-learn 1.5.

It has one thread, and our functions but asin. Julia is slow to compile, so one process serves all
tables: each line of input is a CSV file whose last column is the target, a tab, and the seconds.
"""

import os
import tempfile

import numpy as np
from pysr import PySRRegressor


def answer(table: np.ndarray, seconds: float, iterations: int = 10**6) -> str:
    """Its variables are x0, x1 and so on."""
    model = PySRRegressor(
        niterations=iterations,
        timeout_in_seconds=seconds,
        binary_operators=["+", "-", "*", "/", "^"],
        unary_operators=["square", "sqrt", "exp", "log", "sin", "cos", "tanh"],
        maxsize=30,
        procs=0,
        multithreading=False,
        update=False,
        verbosity=0,
        progress=False,
        equation_file=os.path.join(tempfile.mkdtemp(), "front.csv"),
    )
    return str(model.fit(table[:, :-1], table[:, -1]).sympy())


if __name__ == "__main__":
    # Julia reads standard input, in case the user wants to quit.
    requests = os.fdopen(os.dup(0))
    os.dup2(os.pipe()[0], 0)
    answer(np.random.default_rng(1).uniform(1, 2, (50, 3)), 600, 1)  # compiles
    for line in requests:
        file, seconds = line.split("\t")
        rows = np.loadtxt(file, delimiter=",", skiprows=1)
        print("answer:", answer(rows, float(seconds)), flush=True)
