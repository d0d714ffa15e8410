"""Solves a job shop in the standard layout with CP-SAT on one thread, and prints JSON.

Usage: cpsat_jobshop.py FILE SEED SECONDS TARGET
"""

import json
import sys
import time

import ortools
from ortools.sat.python import cp_model


class History(cp_model.CpSolverSolutionCallback):
    def __init__(self, target):
        super().__init__()
        self.target, self.began, self.rows = target, time.process_time(), []

    def on_solution_callback(self):
        self.rows.append((time.process_time() - self.began, round(self.ObjectiveValue())))
        if self.rows[-1][1] <= self.target:
            self.StopSearch()


def build_model(jobs, machines):
    model = cp_model.CpModel()
    horizon = sum(sum(job[1::2]) for job in jobs)
    makespan = model.NewIntVar(0, horizon, "")
    intervals = [[] for _ in range(machines)]
    for job in jobs:
        ready = 0
        for machine, duration in zip(job[::2], job[1::2]):
            start = model.NewIntVar(0, horizon, "")
            intervals[machine].append(model.NewFixedSizeIntervalVar(start, duration, ""))
            model.Add(start >= ready)
            ready = start + duration
        model.Add(makespan >= ready)
    for own in intervals:
        model.AddNoOverlap(own)
    model.Minimize(makespan)
    return model


def main(path, seed, seconds, target):
    with open(path) as file:
        (_, machines), *jobs = [
            [int(word) for word in line.split()] for line in file if line.strip()[:1].isdigit()]
    model = build_model(jobs, machines)
    solver = cp_model.CpSolver()
    solver.parameters.num_search_workers = 1
    solver.parameters.linearization_level = 0
    solver.parameters.random_seed = int(seed)
    solver.parameters.max_time_in_seconds = float(seconds)
    history = History(int(target))
    solver.Solve(model, history)
    print(json.dumps(
        {"version": ortools.__version__, "value": history.rows[-1][1], "history": history.rows}))


if __name__ == "__main__":
    main(*sys.argv[1:])
