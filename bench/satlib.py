#!/usr/bin/env python3
"""The time to solve each CNF file in a folder, beside YalSAT (`yalsat` on PATH).

Times are medians over the seeds, of the CPU time of the whole process. Two runs go on at a time.
"""

import argparse
import math
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

from measure import find_peer, run, solve

SOLVED = "s SATISFIABLE"
TIMED_OUT = 124  # the status of `timeout`


def race(file: Path, seeds: range, limit: float) -> tuple[float, float]:
    """YalSAT's time and strider's, which are infinite without a model."""
    yalsat = ["timeout", limit, find_peer("yalsat"), "-n", file]
    theirs = [run([*yalsat, seed], allowed=(0, 10, TIMED_OUT)) for seed in seeds]
    ours = [solve("sat", file, "--time", limit, seed=seed) for seed in seeds]
    peer, own = (
        median(done.seconds if SOLVED in done.output else math.inf for done in runs)
        for runs in (theirs, ours)
    )
    return peer, own


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=10)
    job = parser.parse_args()
    files = sorted(job.folder.glob("*.cnf"))
    seeds = range(1, job.seeds + 1)
    with ThreadPoolExecutor(2) as pool:
        times = list(pool.map(lambda file: race(file, seeds, job.seconds), files))
    for file, (peer, own) in zip(files, times, strict=True):
        print(f"{file.stem:24}{peer:8.3f}{own:8.3f}")
    shared = [(peer, own) for peer, own in times if peer < math.inf]
    total_peer, total_own = map(sum, zip(*shared, strict=True))
    print(f"Of {len(files)} files strider solves {sum(own < math.inf for _, own in times)}.")
    print(f"YalSAT solves {len(shared)} in {total_peer:.2f} s, and strider those in", end=" ")
    print(f"{total_own:.2f} s, {sum(own <= peer / 2 for peer, own in shared)} in half its time.")


if __name__ == "__main__":
    main()
