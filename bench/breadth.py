#!/usr/bin/env python3
"""Times every subcommand on a small job, and each reader, writer and picture at a large size and at
ten times that. Inputs are drawn here, with a fixed seed. scripts/test builds the examples.

    bench/breadth.py [small] [large] [--only WORD]
"""

import argparse
import math
import os
import random
import shutil
import statistics
import tempfile
from pathlib import Path

from measure import BUILD, STRIDER, run

rng = random.Random(1)
ONCE = "--evaluations 1 --threads 1 --seed 1"


def write(name, *parts):
    """Lines are drawn as they are written, since each child inherits this process's peak memory."""
    with open(name, "w") as file:
        for lines in parts:
            file.writelines(f"{line}\n" for line in lines)


def numbers(count, low, high):
    return " ".join(str(rng.randint(low, high)) for _ in range(count))


def tsp(cities):
    write("in", [f"DIMENSION: {cities}", "EDGE_WEIGHT_TYPE: EUC_2D", "NODE_COORD_SECTION"],
          (f"{i + 1} {numbers(2, 0, 10**6)}" for i in range(cities)), ["EOF"])


def sat(clauses):
    literal = lambda: rng.randint(1, clauses // 4) * rng.choice([-1, 1])
    write("in", [f"p cnf {clauses // 4} {clauses}"],
          (f"{literal()} {literal()} {literal()} 0" for _ in range(clauses)))


def color(edges):
    write("in", [f"p edge {edges // 10} {edges}"],
          ("e %d %d" % tuple(rng.sample(range(1, edges // 10 + 1), 2)) for _ in range(edges)))


def qap(cells):
    size = math.isqrt(cells)
    write("in", [size], (numbers(size, 0, 99) for _ in range(2 * size)))


def jobshop(operations):
    write("in", [f"{operations // 20} 20"],
          (" ".join(f"{machine} {rng.randint(1, 99)}" for machine in rng.sample(range(20), 20))
           for _ in range(operations // 20)))


def matrix(cells):
    size = math.isqrt(cells)
    write("in", (",".join("0" if i == j else f"{rng.uniform(1, 999):.2f}" for j in range(size)) for i in range(size)))


def roads(count):
    towns = count // 4
    write("in", ["from,to,km"], (f"t{i % towns},t{(i + 1 + i // towns * 7) % towns},{rng.randint(1, 99)}" for i in range(count)))


def stops(count):
    write("in", ["name,lat,lon"], (f"s{i},{rng.uniform(40, 50):.5f},{rng.uniform(0, 10):.5f}" for i in range(count)))


def wcnf(clauses):
    literal = lambda: rng.randint(1, clauses // 4) * rng.choice([-1, 1])
    write("in", (f"{rng.randint(1, 99) if i % 8 else 'h'} {literal()} {literal()} {literal()} 0" for i in range(clauses)))


def edge_list(edges):
    write("in", ["source,target"], ("v%d,v%d" % tuple(rng.sample(range(edges // 10), 2)) for _ in range(edges)))


def flexible(operations):
    choices = lambda: "3 " + " ".join(f"{machine} {rng.randint(1, 99)}" for machine in rng.sample(range(1, 21), 3))
    write("in", [f"{operations // 20} 20 3"], ("20 " + " ".join(choices() for _ in range(20)) for _ in range(operations // 20)))


def regress(rows):
    write("in", ["a,b,c,d,y"], (",".join(f"{rng.random():.5f}" for _ in range(5)) for _ in range(rows)))


def program(nodes):
    if nodes < 3:
        return f"(R {rng.uniform(-1, 1):.3f})" if nodes == 1 else f"(X(N {rng.randrange(3)}))"
    left = rng.randint(max(nodes // 4, 1), nodes // 2)
    return f"({rng.choice('+-*')}{program(left)}{program(nodes - 1 - left)})"


def walker(nodes):
    write("in", [program(nodes // 3) for _ in range(3)])


def items(count):
    write("in", [f"{count} {25 * count}"], (numbers(2, 1, 100) for _ in range(count)))


def files_of(problem, make, unit, size):
    return (problem, unit, size, make,
            {"read, start, write": f"solve {problem} in {ONCE} --solution out",
             "check": f"check {problem} in out",
             "": f"solve {problem} in {ONCE} --out run",
             "report": "report run"})


# A name, the unit, the large size, what writes the file `in`, and commands. One with no label prepares.
LARGE = [
    files_of("tsp", tsp, "cities", 100_000),
    files_of("sat", sat, "clauses", 400_000),
    files_of("color", color, "edges", 100_000),
    files_of("qap", qap, "pairs", 10_000),
    files_of("jobshop", jobshop, "operations", 2000),
    files_of("regress", regress, "rows", 100_000),
    files_of("tsp", matrix, "cells", 1_000_000),
    files_of("tsp", roads, "roads", 2000),
    files_of("sat", wcnf, "weighted", 400_000),
    files_of("color", edge_list, "named edges", 100_000),
    files_of("jobshop", flexible, "flexible", 2000),
    ("path", "stops", 500, stops, {"open, to GeoJSON": f"solve tsp in --set open=true {ONCE} --solution out.geojson"}),
    ("formula", "rows", 100_000, regress,
     {"": "solve regress in --evaluations 300 --seed 1 --out run", "predict": "predict run in", "export": "export run"}),
    ("front", "members", 1000, None,
     {"20 generations": "solve function zdt1 --set population={} --generations 20 --seed 1 --out run", "report": "report run"}),
    ("ancestry", "generations", 100, None,
     {"": "evolve --set seconds=1 --generations {} --seed 1 --out run", "ancestry": "ancestry run"}),
    ("queens", "queens", 1_000_000, None,
     {"solve, write": "solve queens {} --solution out", "--json": "solve queens {} --json",
      "check": "check queens {} out"}),
    ("show", "nodes", 100_000, walker,
     {option or "as it is": f"show in {option}" for option in ["", "--as infix", "--as dot", "--simplify"]}),
    ("show", "nodes", 10_000, walker, {"--prune": "show in --prune"}),
    ("checkpoint", "circuits", 10_000, None,
     {"no folder": "solve multiplexer 11 --engine ga --set population={} --generations 2 --seed 1",
      "with a folder": "solve multiplexer 11 --engine ga --set population={} --generations 2 --seed 1 --out run",
      "resume": "resume run", "report": "report run"}),
    ("long run", "generations", 100_000, None,
     {"run": "solve queens 3 --engine ga --set population=4 --generations {} --out run", "report": "report run"}),
    ("export", "seconds", 3, None,
     {kind: f"replay sprinter --seconds {{}} --start 0 --out out.{kind}" for kind in ["gif", "mp4", "png", "svg"]}),
    ("score", "starts", 256, None, {"--steps-out": "score sprinter --starts {} --steps-out out.csv"}),
    ("compare", "runs", 1000, None, {"--out": "compare queens 8 --engines hill,tabu --runs {} --out run"}),
    ("library", "items", 100_000, items, {"knapsack": "@knapsack solve knapsack in --evaluations {} --solution out"}),
]

SMALL = [
    "--version", "list", "list tsp", "man", "completion bash", "show sprinter --as infix", "score sprinter --start 0",
    "replay Leaner --start 0 --out out.svg", "replay Leaner --start 0 --out out.png",
    # These two also run 256 episodes, to give a score or to check the recorded one.
    "show sprinter --simplify", "replay sprinter --start 0 --out out.svg",
    "solve queens 8 --solution out", "check queens 8 out", "solve queens 8 --out run", "resume run", "report run",
    "compare queens 8 --engines hill,anneal", "solve puzzle 7,2,4,5,0,6,8,3,1", "solve color australia",
    "solve onemax 100", "solve multiplexer 6 --seed 1",
    *(f"solve {job} --evaluations 1000" for job in [
        "tsp random:50", "sat random:100", "qap random:12", "jobshop random:6", "protein random:20",
        "function rastrigin:10", "hypercube random:4", "regress random:100", "ant random:20", "parity 4"]),
    "evolve --generations 1 --set seconds=1 --out run", "@knapsack solve knapsack in --evaluations 1000",
]


def timed(command):
    words = command.split()
    if command.endswith("--out run"):
        shutil.rmtree("run", ignore_errors=True)
    start = [BUILD / words.pop(0)[1:]] if command.startswith("@") else [STRIDER]
    return run(start + words, keep_output=False)


def small(only):
    items(40)
    for command in filter(lambda command: only in command, SMALL):
        print(f"{1000 * statistics.median(timed(command).wall for _ in range(11)):7.1f} ms  {command}", flush=True)


def large(only):
    print(f"{'':54}  s at N     MB  s at 10 N     MB")
    for name, unit, size, make, commands in filter(lambda job: only in job[0], LARGE):
        cells = {label: "" for label in commands}
        for count in [size, 10 * size]:
            if make:
                make(count)
            for label, command in commands.items():
                done = timed(command.format(count))
                cells[label] += f"{done.wall:9.3f} {done.megabytes:6.0f} "
        for label in filter(None, commands):
            print(f"{name:10} {f'{size:,} {unit}':22} {label:19} {cells[label]}", flush=True)


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("jobs", nargs="*", default=["small", "large"])
parser.add_argument("--only", default="")
settings = parser.parse_args()
with tempfile.TemporaryDirectory(dir=Path.cwd()) as folder:
    os.chdir(folder)
    for job in settings.jobs:
        {"small": small, "large": large}[job](settings.only)
