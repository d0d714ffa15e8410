#!/usr/bin/env python3
"""Every engine on every problem that it fits, with default settings: whether --time is kept, the
rate of evaluations and the peak memory. The three sizes are a tenth, one and ten times a large job.

    bench/pairs.py [--sizes 0 1 2] [--time 0.5] [--engines ga stage] [PROBLEM...]
"""

import argparse
import re

from measure import STRIDER, run, solve

INPUTS = {
    "queens": ["10000", "100000", "1000000"],
    "color": ["random:100", "random:300", "random:1000"],  # edges grow with the square
    "qap": ["random:30", "random:100", "random:300"],
    "jobshop": ["random:10", "random:30", "random:100"],
    "puzzle": ["random:3", "random:5", "random:7"],
    "hypercube": ["random:10", "random:13", "random:16"],
    "onemax": ["10000", "100000", "1000000"],
    "function": ["random:10", "random:100", "random:1000"],
    "tsp": ["random:1000", "random:10000", "random:100000"],
    "sat": ["random:1000", "random:10000", "random:100000"],
    "protein": ["random:10", "random:100", "random:1000"],
    "regress": ["random:10000", "random:100000", "random:1000000"],
    "ant": ["random:4", "random:40", "random:400"],
    "multiplexer": ["6", "11", "20"],
    "parity": ["13", "16", "20"],
    "walker": ["--set=seconds=1", "--set=seconds=10", "--set=seconds=100"],
}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("problems", nargs="*", default=INPUTS)
parser.add_argument("--sizes", type=int, nargs="+", default=[0, 1, 2])
parser.add_argument("--engines", nargs="+")
parser.add_argument("--time", type=float, default=0.5)
settings = parser.parse_args()
allowed = max(0.05, 0.05 * settings.time)

runs = late = 0
print("problem      engine      input               over s  outside s  evaluations/s      MB")
for problem in settings.problems:
    engines = re.search(r"^engines: (.*)", run([STRIDER, "list", problem]).output, re.M)[1].split(", ")
    for engine in filter(lambda name: name in (settings.engines or engines), engines):
        for size in settings.sizes:
            done = solve(problem, INPUTS[problem][size], "--engine", engine, "--time", settings.time,
                         "--json", seed=1)
            # Parsing a long solution would swell this process, whose size each child inherits.
            seconds, evaluations = (float(re.search(f'"{key}":([^,]*)', done.output)[1])
                                    for key in ("seconds", "evaluations"))
            over = seconds - settings.time
            runs += 1
            late += over > allowed
            # Outside the clock are start-up, making the instance and printing the answer.
            print(f"{problem:12} {engine:11} {INPUTS[problem][size]:18} {over:7.3f} {done.wall - seconds:10.3f} "
                  f"{evaluations / seconds:14.3g} {done.megabytes:7.0f}{'  late' * (over > allowed)}", flush=True)
print(f"{late} of {runs} runs were more than {allowed} s late")
