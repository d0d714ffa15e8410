#!/usr/bin/env python3
"""What a second thread gains in default evolve, and what a checkpoint costs.

Both compare runs that do exactly the same work, since neither changes the search.
"""

import json
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

STRIDER = sys.argv[1] if len(sys.argv) > 1 else Path(__file__).resolve().parent.parent / "build/strider"
GENERATIONS = 300


def seconds(seed, *arguments):
    with tempfile.TemporaryDirectory(dir=".") as folder:
        command = [STRIDER, "evolve", "--seed", str(seed), "--generations", str(GENERATIONS),
                   "--out", folder, "--json", *arguments]
        return json.loads(subprocess.run(command, check=True, capture_output=True).stdout)["seconds"]


gains, costs = [], []
for seed in (1, 2, 3):
    two = seconds(seed, "--threads", "2")
    gains.append(seconds(seed, "--threads", "1") / two)
    costs.append((seconds(seed, "--threads", "2", "--set", "checkpoint_interval=1ms") - two) / GENERATIONS)
print("two threads against one:", *(f"{gain:.2f}x" for gain in gains))
cost = statistics.median(costs)
print(f"a checkpoint: {1000 * cost:.1f} ms, or {100 * cost / 60:.3f} % of the minute between two")
