#!/usr/bin/env python3
"""Times strider beside its peers on queens, OneMax and Rastrigin, on one thread.

Usage: bench/classic.py [JOB...], after building strider and the packaged peers' drivers:

    cmake -S bench/peers -B build/peers -DCMAKE_BUILD_TYPE=Release && cmake --build build/peers

Other peers are used if they are on PATH:

    qs4 N SEED                                                 solves N queens
    paradiseo-anneal BITS TEMPERATURE FACTOR STEPS MOVES SEED  prints moves, seconds, best value

Times are the CPU time of the whole process; rates use the search time that each program reports.
Every figure is a median over the seeds, and the two programs take turns.
"""

import re
import sys
from dataclasses import dataclass
from statistics import median

from measure import find_peer, run, solve


@dataclass
class Job:
    ours: str
    peer: str  # {seed} is filled in
    by_rate: bool
    target: float  # times as fast as the peer
    seeds: int = 9


JOBS = {
    "queens-1m": Job("queens 1000000", "qs4 1000000 {seed}", False, 2),
    "queens-10m": Job("queens 10000000", "qs4 10000000 {seed}", False, 4, seeds=3),
    "onemax-ga": Job(
        "onemax 1000 --engine ga --set population=1000 --generations 200",
        "galib-onemax {seed}", True, 2),
    "onemax-anneal": Job(
        "onemax 1000 --engine anneal --set temperature=100 --set cooling=0.9 --set steps=100000"
        " --evaluations 5500000",
        "paradiseo-anneal 1000 100 0.9 100000 5500000 {seed}", True, 2),
    "rastrigin": Job(
        "function rastrigin:30 --evaluations 300000", "pagmo-rastrigin {seed} 30", False, 2),
}


def measure_ours(job, seed):
    if job.by_rate:
        result = solve(*job.ours.split(), "--json", seed=seed).json
        return result["evaluations"] / result["seconds"]
    finished = solve(*job.ours.split(), seed=seed)
    if not re.match(r".*: 0\n", finished.output):
        sys.exit(f"{job.ours}, seed {seed}, did not reach 0:\n{finished.output}")
    return finished.seconds


def measure_peer(job, seed):
    """None if the peer is not installed."""
    name, *arguments = job.peer.format(seed=seed).split()
    program = find_peer(name)
    if program is None:
        return None
    finished = run([program, *arguments])
    if not job.by_rate:
        return finished.seconds
    evaluations, search_seconds, _ = map(float, finished.output.split())
    return evaluations / search_seconds


def report(name, job):
    def show(figure):
        return f"{figure / 1e6:.1f} M/s" if job.by_rate else f"{figure:.3f} s"

    pairs = [(measure_ours(job, seed), measure_peer(job, seed)) for seed in range(1, job.seeds + 1)]
    ours, peers = zip(*pairs)
    line = f"{name:14} strider {show(median(ours)):10} {job.peer.split()[0]} "
    if None in peers:
        return line + "is not installed"
    ratio = (median(ours) / median(peers)) ** (1 if job.by_rate else -1)
    return line + f"{show(median(peers))}: {ratio:.2f} times as fast; the target is {job.target}"


if __name__ == "__main__":
    names = sys.argv[1:] or list(JOBS)
    if not set(names) <= set(JOBS):
        sys.exit(f"{__doc__}\nJobs: {', '.join(JOBS)}")
    for name in names:
        print(report(name, JOBS[name]), flush=True)
