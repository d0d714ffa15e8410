#!/usr/bin/env python3
"""Measures `sat` on one thread, beside YalSAT if `yalsat` is on PATH.

Usage: bench/sat.py FOLDER [JOB...]

FOLDER holds SATLIB's files and best-known.tsv. The jobs are:

    flips-small  flips a second on uuf250-01
    flips-large  the same on random 3-SAT with 100,000 variables and 420,000 clauses
    f2000        the time to solve it
    all          the time to solve each satisfiable file, within 10 s; strider alone

Times are the CPU time of the whole process; rates use the search time that each program reports.
Every figure is a median over the seeds, and the two programs take turns.
"""

import random
import re
import sys
import tempfile
from pathlib import Path
from statistics import median

from measure import best_known, find_peer, run, solve

YALSAT = find_peer("yalsat")
FLIPS = 5_000_000


def yalsat(file, seed, *flips):
    return run([YALSAT, "-v", "-n", file, seed, *flips], allowed=(0, 10))


def our_rate(file, seed):
    # Each flip weighs the three variables of a clause.
    result = solve("sat", file, "--evaluations", 3 * FLIPS, "--json", seed=seed).json
    return result["steps"] / result["seconds"] / 1e6


def peer_rate(file, seed):
    found = re.search(r"([\d.]+) thousand flips per second", yalsat(file, seed, FLIPS).output)
    return float(found[1]) / 1e3


def our_time(file, seed):
    finished = solve("sat", file, seed=seed)
    return finished.seconds if "\ns SATISFIABLE\n" in finished.output else float("inf")


def peer_time(file, seed):
    return yalsat(file, seed).seconds


def compare(name, file, seeds, by_rate):
    ours, peer = (our_rate, peer_rate) if by_rate else (our_time, peer_time)
    unit = "M flips/s" if by_rate else "s"
    pairs = [(ours(file, seed), peer(file, seed) if YALSAT else 0) for seed in range(1, seeds + 1)]
    mine, theirs = map(median, zip(*pairs))
    line = f"{name:12} strider {mine:.3g} {unit}; YalSAT "
    if not YALSAT:
        return line + "is not installed"
    ratio = mine / theirs if by_rate else theirs / mine
    return line + f"{theirs:.3g} {unit}: {ratio:.2f} times as fast; the target is 2"


def flips_small(folder, scratch):
    file = scratch / "small.cnf"  # YalSAT refuses the % that ends SATLIB's files
    file.write_text((folder / "uuf250-01.cnf").read_text().split("\n%")[0] + "\n")
    yield compare("flips-small", file, 5, by_rate=True)


def flips_large(_folder, scratch):
    variables, clauses, rng = 100_000, 420_000, random.Random(1)
    lines = [f"p cnf {variables} {clauses}"]
    for _ in range(clauses):
        chosen = rng.sample(range(1, variables + 1), 3)
        lines.append(" ".join(str(rng.choice((v, -v))) for v in chosen) + " 0")
    file = scratch / "large.cnf"
    file.write_text("\n".join(lines) + "\n")
    yield compare("flips-large", file, 5, by_rate=True)


def f2000(folder, _scratch):
    # Single times differ by a factor of 30, so the median needs many seeds.
    yield compare("f2000", folder / "f2000.cnf", 51, by_rate=False)


def solve_all(folder, _scratch):
    for name, value in best_known(folder).items():
        if value == "0":
            times = [our_time(folder / f"{name}.cnf", seed) for seed in range(1, 6)]
            yield f"{name:20} median {median(times):.3f} s, slowest {max(times):.3f} s"


JOBS = {"flips-small": flips_small, "flips-large": flips_large, "f2000": f2000, "all": solve_all}

if __name__ == "__main__":
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= set(JOBS):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as directory:
        for job in sys.argv[2:] or JOBS:
            for report in JOBS[job](Path(sys.argv[1]), Path(directory)):
                print(report, flush=True)
