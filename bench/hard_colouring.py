#!/usr/bin/env python3
"""The time to colour a DIMACS graph with so many colours, beside HEAD (`head-coloring` on PATH).

Two runs go on at a time, on one thread each. Times are the CPU time of the whole process.
"""

import argparse
import itertools
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import mean

from measure import find_peer, run, solve


def by_strider(graph: Path, colours: int, seed: int) -> float:
    done = solve("color", graph, "--set", f"colors={colours}", "--time", "1h", "--json", seed=seed)
    return float(done.seconds if done.json["value"] == 0 else "inf")


def by_head(graph: Path, colours: int, seed: int, steps: int) -> float:
    """A run whose two members merge has failed, and one with another seed follows it."""
    command = [find_peer("head-coloring"), "-q", "-i", steps, "-w", 10, "-d"]
    seconds = 0.0
    for attempt in itertools.count(seed, 100):
        done = run([*command, attempt, graph, colours], env={**os.environ, "OMP_NUM_THREADS": "1"})
        seconds += done.seconds
        if "edges: 0" in done.output:
            break
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("graph", type=Path)
    parser.add_argument("colours", type=int)
    parser.add_argument("--steps", type=int, default=30_000, help="of each tabu search in HEAD")
    parser.add_argument("--seeds", type=int, default=5)
    job = parser.parse_args()
    seeds = range(1, job.seeds + 1)
    with ThreadPoolExecutor(2) as pool:
        theirs = pool.map(lambda seed: by_head(job.graph, job.colours, seed, job.steps), seeds)
        ours = pool.map(lambda seed: by_strider(job.graph, job.colours, seed), seeds)
        for name, times in ("HEAD", list(theirs)), ("strider", list(ours)):
            print(f"{name:8} mean {mean(times):.1f} s:", *(f"{time:.1f}" for time in times))


if __name__ == "__main__":
    main()
