#!/usr/bin/env python3
"""What a second thread gains in default evolve, and what a checkpoint costs.

Both compare runs that do exactly the same work, since neither changes the search. The ceiling is what
two separate one-thread runs gain: two busy cores of a shared machine are slower than one.
"""

import argparse
import statistics
import tempfile
from concurrent.futures import ThreadPoolExecutor

from measure import STRIDER, run

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--seeds", type=int, default=5)
parser.add_argument("--generations", type=int, default=300)
settings = parser.parse_args()


def seconds(seed, threads, *arguments):
    with tempfile.TemporaryDirectory(dir=".") as folder:
        return run([STRIDER, "evolve", "--seed", seed, "--generations", settings.generations,
                    "--threads", threads, "--out", folder, "--json", *arguments]).json["seconds"]


gains, ceilings, costs = [], [], []
print("seed  two threads  ceiling")
for seed in range(1, settings.seeds + 1):
    one, two = seconds(seed, 1), seconds(seed, 2)
    with ThreadPoolExecutor() as both:
        ceilings.append(sum(one / each for each in both.map(seconds, [seed, seed], [1, 1])))
    gains.append(one / two)
    costs.append((seconds(seed, 2, "--set", "checkpoint_interval=1ms") - two) / settings.generations)
    print(f"{seed:4} {gains[-1]:11.2f}x {ceilings[-1]:7.2f}x", flush=True)
print(f"median {statistics.median(gains):9.2f}x {statistics.median(ceilings):7.2f}x")
cost = statistics.median(costs)
print(f"a checkpoint: {1000 * cost:.1f} ms, or {100 * cost / 60:.3f} % of the minute between two")
