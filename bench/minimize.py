#!/usr/bin/env python3
"""strider.minimize beside pycma, pymoo and DEAP, on cheap functions of a NumPy array.

All run in this process, and call the same function once for each point. Each peer runs CMA-ES or
differential evolution as its manual does, with restarts where it has them. Set
OPENBLAS_NUM_THREADS=1, and PYTHONPATH=build/python unless strider is installed.
"""

import argparse
import time
from collections.abc import Callable
from statistics import median
from typing import Any

import cma
import numpy as np
import pymoo.optimize
from deap import base, creator
from deap import cma as deap_cma
from pymoo.algorithms.soo.nonconvex.de import DE
from pymoo.core.problem import Problem

import strider

Function = Callable[[np.ndarray], float]
LIMIT = 5.0


def functions(size: int) -> dict[str, Function]:
    """Their minima are 0, and lie away from the middle of the box."""
    shift = np.random.default_rng(0).uniform(-3, 3, size)
    weights = 1e6 ** np.linspace(0, 1, size)

    def sphere(x: np.ndarray) -> float:
        z = x - shift
        return z.dot(z)

    def ellipsoid(x: np.ndarray) -> float:
        z = x - shift
        return weights.dot(z * z)

    def rosenbrock(x: np.ndarray) -> float:
        z = x - shift
        valley = z[1:] - z[:-1] * (z[:-1] + 2)
        return 100 * valley.dot(valley) + z[:-1].dot(z[:-1])

    def rastrigin(x: np.ndarray) -> float:
        z = x - shift
        wave = np.sin(np.pi * z)
        return z.dot(z) + 20 * wave.dot(wave)

    return {one.__name__: one for one in (sphere, ellipsoid, rosenbrock, rastrigin)}


# Each returns the best value, and the evaluations that it made.


def by_strider(function: Function, size: int, budget: int, seed: int) -> tuple[Any, int]:
    result = strider.minimize(function, [(-LIMIT, LIMIT)] * size, evaluations=budget, seed=seed)
    return result.value, result.evaluations


def by_pycma(function: Function, size: int, budget: int, seed: int) -> tuple[Any, int]:
    options = {"bounds": [-LIMIT, LIMIT], "maxfevals": budget, "seed": seed, "verbose": -9}
    found = cma.fmin(function, lambda: np.random.uniform(-4, 4, size), 2, options, restarts=9)
    return found[1], found[3]


def by_pymoo(function: Function, size: int, budget: int, seed: int) -> tuple[Any, int]:
    class Box(Problem):
        def _evaluate(self, rows: np.ndarray, out: dict, *_: object, **__: object) -> None:
            out["F"] = np.array([function(x) for x in rows])

    box = Box(n_var=size, xl=-LIMIT, xu=LIMIT)
    found = pymoo.optimize.minimize(box, DE(), ("n_eval", budget), seed=seed)
    return found.F[0], found.algorithm.evaluator.n_eval


def by_deap(function: Function, size: int, budget: int, seed: int) -> tuple[Any, int]:
    np.random.seed(seed)
    strategy = deap_cma.Strategy(np.random.uniform(-4, 4, size), 2)
    best, count = np.inf, 0
    while count < budget and best > 1e-20:  # it has no stop of its own, and breaks down later
        population = strategy.generate(creator.Individual)
        for member in population:
            member.fitness.values = (value := function(np.asarray(member)),)
            best = min(best, value)
        strategy.update(population)
        count += len(population)
    return best, count


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[10])
    parser.add_argument("--evaluations", type=int, default=10_000)
    parser.add_argument("--seeds", type=int, default=9)
    given = parser.parse_args()
    creator.create("Cost", base.Fitness, weights=(-1.0,))
    creator.create("Individual", np.ndarray, fitness=creator.Cost)
    print("median value, and thousands of evaluations a second: strider, pycma, pymoo, DEAP")
    for size in given.sizes:
        for name, function in functions(size).items():
            line = f"{name:>10}:{size:<3}"
            for method in (by_strider, by_pycma, by_pymoo, by_deap):
                began = time.process_time()
                seeds = range(1, given.seeds + 1)
                values, counts = zip(*(method(function, size, given.evaluations, s) for s in seeds))
                rate = sum(counts) / (time.process_time() - began) / 1000
                line += f"{median(values):11.2g}{rate:6.0f}"
            print(line, flush=True)


if __name__ == "__main__":
    main()
