#!/usr/bin/env python3
"""Measures strider on TSPLIB instances, with default settings and one thread, beside its peers.

Usage: bench/tsp.py FOLDER JOB [INSTANCE...] [--seeds SEED...]

FOLDER holds NAME.tsp and best-known.tsv. The jobs:

    optimum   the time to the optimum, within 10 s, of every instance of up to 1,002 cities
    near      the time to within 1 % of the optimum, beside linkern
    gap       the gap after 10 s, beside linkern and LKH

The peers are used if they are on PATH: Concorde's `linkern`, and `LKH` 2 with Delaunay candidates.
Every program gets the same copy of an instance, with its cities shuffled anew for each seed. Times
are the CPU time of the whole process, and every figure is a median over the seeds.
"""

import argparse
import random
import re
import tempfile
from pathlib import Path
from statistics import median

from measure import best_known, find_peer, run, solve

SECONDS = 10
ENDLESS = 2_000_000_000  # kicks or trials
FIXED_LENGTH = {"linhp318": 3869}  # of edges that the published value leaves out
INSTANCES = {
    "near": ["pr1002", "fnl4461", "usa13509", "d18512"],
    "gap": ["pr2392", "fnl4461", "usa13509", "d18512"],
}


def dimension(text):
    return int(re.search(r"DIMENSION\s*:\s*(\d+)", text)[1])


def shuffled(text, seed):
    """The same instance with other numbers for its cities. A matrix is left as it is."""
    head, heading, body = text.partition("NODE_COORD_SECTION")
    if not heading:
        return text
    rows = [line.split() for line in body.strip().splitlines()[: dimension(text)]]
    random.Random(seed).shuffle(rows)
    numbers = {int(row[0]): str(number) for number, row in enumerate(rows, 1)}
    head, fixed_heading, fixed = head.partition("FIXED_EDGES_SECTION")
    fixed = re.sub(r"(?<![-\d])\d+", lambda city: numbers[int(city[0])], fixed)
    lines = "".join(f"{numbers[int(row[0])]} {' '.join(row[1:])}\n" for row in rows)
    return f"{head}{fixed_heading}{fixed}{heading}\n{lines}EOF\n"


def strider(path, seed, target, _job):
    finished = solve("tsp", path, "--time", SECONDS, "--target", target, seed=seed)
    return int(re.match(r"length: (\d+)", finished.output)[1]), finished.seconds


def linkern(path, seed, target, job):
    """Given both a time and a length, it starts again and again until it reaches the length."""
    stop = ["-h", target] if job == "near" else ["-t", SECONDS]
    finished = run([find_peer("linkern"), "-s", seed, "-R", ENDLESS, *stop, path])
    return int(re.search(r"Final Cycle: (\d+)", finished.output)[1]), finished.seconds


def lkh(path, seed, target, _job):
    """Its clock starts after its preparation, so it takes longer than the others."""
    settings = path.with_suffix(".par")
    settings.write_text(
        f"PROBLEM_FILE = {path}\nSEED = {seed}\nRUNS = 1\nMAX_TRIALS = {ENDLESS}\n"
        f"TIME_LIMIT = {SECONDS}\nOPTIMUM = {target}\nCANDIDATE_SET_TYPE = DELAUNAY\n"
        "INITIAL_PERIOD = 100\n")
    finished = run([find_peer("LKH"), settings])
    return int(re.search(r"Cost.min = (\d+)", finished.output)[1]), finished.seconds


PROGRAMS = {"strider": strider, "linkern": linkern, "LKH": lkh}
FIELDS = {"optimum": ["strider"], "near": ["strider", "linkern"], "gap": list(PROGRAMS)}


def report(job, name, text, optimum, seeds):
    target = optimum * 101 // 100 if job == "near" else optimum
    results = {program: [] for program in FIELDS[job] if program == "strider" or find_peer(program)}
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch) / f"{name}.tsp"
        for seed in seeds:
            path.write_text(shuffled(text, seed))
            for program, runs in results.items():
                runs.append(PROGRAMS[program](path, seed, target, job))
    line = f"{name:10}"
    for program, runs in results.items():
        lengths, seconds = zip(*runs)
        reached = sum(length <= target for length in lengths)
        line += (f"  {program} {100 * (median(lengths) / optimum - 1):.4f} % in "
                 f"{median(seconds):.3f} s ({reached} of {len(runs)} on target)")
    return line


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("job", choices=FIELDS)
    parser.add_argument("instances", nargs="*")
    parser.add_argument("--seeds", type=int, nargs="+", default=range(1, 6))
    arguments = parser.parse_args()
    optima = best_known(arguments.folder)
    for name in arguments.instances or INSTANCES.get(arguments.job, optima):
        text = (arguments.folder / f"{name}.tsp").read_text()
        if arguments.instances or arguments.job != "optimum" or dimension(text) <= 1002:
            optimum = int(optima[name]) + FIXED_LENGTH.get(name, 0)
            print(report(arguments.job, name, text, optimum, arguments.seeds), flush=True)


if __name__ == "__main__":
    main()
