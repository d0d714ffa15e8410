#!/usr/bin/env python3
"""Fronts of ZDT and DTLZ beside those of pagmo's and pymoo's NSGA-II: 100 members, 250 generations.

It needs a Python with pymoo, which also measures every hypervolume, and pagmo-fronts from
bench/peers. Times are the CPU time of the whole process, but pymoo's leave out Python's start.
"""

import argparse
import json
import resource
import subprocess
import time
from pathlib import Path

import numpy as np
from pymoo.algorithms.moo.nsga2 import NSGA2
from pymoo.indicators.hv import HV
from pymoo.optimize import minimize
from pymoo.problems import get_problem

BUILD = Path(__file__).parent.parent / "build"
VARIABLES = {"zdt1": 30, "zdt2": 30, "zdt3": 30, "zdt4": 10, "zdt6": 10, "dtlz1": 7}
VARIABLES |= {f"dtlz{number}": 12 for number in range(2, 7)} | {"dtlz7": 22}

Timed = tuple[np.ndarray, float]  # a front's costs, and seconds


def timed_output(*command: object) -> tuple[str, float]:
    def spent() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = spent()
    words = [str(word) for word in command]
    output = subprocess.run(words, capture_output=True, check=True, text=True).stdout
    return output, spent() - before


def solve(instance: str, *options: str) -> tuple[dict, float]:
    command = [BUILD / "strider", "solve", "function", instance, "--threads=1", "--json"]
    output, seconds = timed_output(*command, *options)
    return json.loads(output), seconds


def by_pagmo(name: str, seed: int) -> Timed:
    output, seconds = timed_output(BUILD / "peers/pagmo-fronts", name, VARIABLES[name], seed)
    return np.loadtxt(output.splitlines()), seconds


def by_pymoo(name: str, seed: int) -> Timed:
    problem = get_problem(name, n_var=VARIABLES[name])
    began = time.process_time()
    costs = minimize(problem, NSGA2(pop_size=100), ("n_gen", 250), seed=seed).F
    return costs, time.process_time() - began


def contest(name: str, seed: int) -> list[float]:
    result, seconds = solve(f"{name}:{VARIABLES[name]}", "--generations=250", f"--seed={seed}")
    ours = np.array([member["costs"] for member in result["front"]])
    volume = HV(ref_point=np.array(result["reference"]))
    runs = [(ours, seconds), by_pagmo(name, seed), by_pymoo(name, seed)]
    return [figure for costs, taken in runs for figure in (volume(costs), taken)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=5)
    seeds = range(1, parser.parse_args().seeds + 1)
    print("median hypervolume and seconds of strider, pagmo and pymoo")
    for name in VARIABLES:
        medians = np.median([contest(name, seed) for seed in seeds], axis=0)
        print(f"{name:6}" + "".join(f"{figure:9.4f}" for figure in medians), flush=True)
    for members in (100, 1000, 10_000, 100_000):
        result, _ = solve("zdt1:30", "--generations=20", f"--set=population={members}")
        print(f"{members} members: {1e6 * result['seconds'] / (20 * members):.2f} us a child")


if __name__ == "__main__":
    main()
