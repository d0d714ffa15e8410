"""Solves a flexible job shop with CP-SAT on one thread, and prints its makespan and when it found it.

Usage: cpsat_flexible.py FILE SEED SECONDS
"""

import json
import sys
from collections import defaultdict
from pathlib import Path

from cpsat_jobshop import History
from ortools.sat.python import cp_model


def build_model(jobs: list[list[int]]) -> cp_model.CpModel:
    model = cp_model.CpModel()
    horizon = sum(map(sum, jobs))
    makespan = model.NewIntVar(0, horizon, "")
    intervals = defaultdict(list)
    for job in jobs:
        numbers, ready = iter(job), 0
        for _ in range(next(numbers)):
            choices = [(next(numbers), next(numbers)) for _ in range(next(numbers))]
            start, end = model.NewIntVar(0, horizon, ""), model.NewIntVar(0, horizon, "")
            times = [time for _, time in choices]
            model.NewIntervalVar(start, model.NewIntVar(min(times), max(times), ""), end, "")
            chosen = [model.NewBoolVar("") for _ in choices]
            model.AddExactlyOne(chosen)
            for (machine, time), is_on in zip(choices, chosen):
                intervals[machine].append(model.NewOptionalIntervalVar(start, time, end, is_on, ""))
            model.Add(start >= ready)
            ready = end
        model.Add(makespan >= ready)
    for own in intervals.values():
        model.AddNoOverlap(own)
    model.Minimize(makespan)
    return model


def main(path: str, seed: str, seconds: str) -> None:
    _, *lines = Path(path).read_text().strip().splitlines()
    solver = cp_model.CpSolver()
    solver.parameters.num_search_workers = 1
    solver.parameters.random_seed = int(seed)
    solver.parameters.max_time_in_seconds = float(seconds)
    history = History(0)
    solver.Solve(build_model([list(map(int, line.split())) for line in lines]), history)
    print(json.dumps(history.rows[-1]))


if __name__ == "__main__":
    main(*sys.argv[1:])
