#!/usr/bin/env python3
"""SymbolicRegression.jl's default answer, through PySR 0.16, for `bench/laws.py --pysr`.

It has strider's functions and one thread. Julia takes minutes to compile, so one process serves all
tables: each line of input is a CSV file whose last column is the target, a tab, and the seconds.
"""

import os
import sys
import tempfile

import numpy as np
from pysr import PySRRegressor


def answer(table: np.ndarray, seconds: float, iterations: int = 10**6) -> str:
    """Its variables are x0, x1 and so on."""
    model = PySRRegressor(
        niterations=iterations,
        timeout_in_seconds=seconds,
        binary_operators=["+", "-", "*", "/", "^"],
        unary_operators=["square", "sqrt", "exp", "log", "sin", "cos", "tanh", "asin"],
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
    answer(np.random.default_rng(1).uniform(1, 2, (50, 3)), 600, 1)  # compiles
    for line in sys.stdin:
        file, seconds = line.split("\t")
        rows = np.loadtxt(file, delimiter=",", skiprows=1)
        print("answer:", answer(rows, float(seconds)), flush=True)
