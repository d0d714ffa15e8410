#!/usr/bin/env python3
"""Times to solve ant, multiplexer and parity. Usage: programs.py DATA [ant|multiplexer|parity]...

DATA holds ant/. Each instance gets ten seeds, one thread, default settings and 60 s.
"""

import sys
from pathlib import Path
from statistics import median

from measure import solve

if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    instances = {"ant": [Path(sys.argv[1]) / "ant" / "santafe.trl"], "multiplexer": [6, 11, 20], "parity": [4, 5, 6]}
    for problem in sys.argv[2:] or instances:
        for instance in instances[problem]:
            runs = [solve(problem, instance, "--time", 60, "--json", seed=seed) for seed in range(1, 11)]
            solved = sum(done.json["stop"] == "optimum" for done in runs)
            times = [done.seconds for done in runs]
            rate = sum(done.json["evaluations"] for done in runs) / sum(times)
            print(f"{problem} {Path(str(instance)).name}: {solved} of 10 solved; median {median(times):.3f} s, "
                  f"most {max(times):.2f} s; {rate / 1e3:.0f} k evaluations/s")
