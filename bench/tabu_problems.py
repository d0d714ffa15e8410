#!/usr/bin/env python3
"""Measures colouring, assignment and job shops, beside their peers, on one thread.

Usage: bench/tabu_problems.py DATA JOB [INSTANCE...]

DATA has the folders color, qap and jobshop, each with instances and a best-known.tsv.

    color-rate       tabu steps a second, against TabuCol
    color-time       time to a proper colouring, against HEAD
    qap-rate         tabu steps a second, against Taillard's robust tabu search
    jobshop-time     time to the makespan that CP-SAT has after 10 s, against its time to that
    qap-quality      time to the best known value, for n up to 36
    jobshop-quality  time to within 0.5 % of it, up to 15 x 15
    color-quality    time to the fewest colours known

Peers are used if they are on PATH: `head-coloring` (HEAD's program, which has TabuCol too),
`rots-qap`, and OR-Tools in `ortools-python` or else in this Python.

Times are the CPU time of the whole process, but CP-SAT's is its own solving time, without Python's
start. Each figure is a median over the seeds, and the programs take turns.
"""

import csv
import os
import re
import sys
from pathlib import Path
from statistics import median

from measure import best_known, find_peer, run, solve

SEEDS = range(1, 6)
COLORS = {"DSJC500.5": 49, "DSJC250.5": 28}
HEAD_SETTINGS = ["-i", 3000, "-w", 10]  # faster on these graphs than its defaults
ONE_THREAD = {**os.environ, "OMP_NUM_THREADS": "1"}


def race(label, unit, ours, peer, peer_name, seeds=SEEDS):
    """Prints the medians of ours(seed) and peer(seed); `peer` is None if it is missing."""
    pairs = [(ours(seed), peer(seed) if peer else None) for seed in seeds]
    mine = median(pair[0] for pair in pairs)
    line = f"{label}: strider {mine:.3g} {unit}"
    if peer:
        theirs = median(pair[1] for pair in pairs)
        ratio = theirs / mine if unit == "s" else mine / theirs
        line += f", {peer_name} {theirs:.3g} {unit}, {ratio:.1f} times as fast"
    print(line, flush=True)


def step_rate(*arguments, seed):
    finished = solve(*arguments, "--time", 0.5, "--json", seed=seed)
    return finished.json["steps"] / finished.seconds / 1000


def time_to(value, *arguments, seed):
    finished = solve(*arguments, "--target", value, "--time", 20, "--json", seed=seed)
    return finished.seconds if finished.json["value"] <= value else float("inf")


def color_rate(data, names):
    head, steps = find_peer("head-coloring"), 500_000
    for name in names or ["DSJC500.5"]:
        graph, colors = data / f"color/{name}.col", COLORS[name]

        def tabucol(seed):
            finished = run([head, "-q", "-t", "-i", steps, "-d", seed, graph, colors])
            if "edges: 0" in finished.output:
                sys.exit("TabuCol ended early, so its steps are not known")
            return steps / finished.seconds / 1000

        race(f"{name} in {colors}", "k steps/s",
             lambda seed: step_rate("color", graph, "--set", f"colors={colors}", "--engine", "tabu",
                                    seed=seed),
             head and tabucol, "TabuCol")


def color_time(data, names):
    head = find_peer("head-coloring")
    for name in names or COLORS:
        graph, colors = data / f"color/{name}.col", COLORS[name]

        def memetic(seed):
            # A run whose two members merge has failed; the next seed's time is then added.
            finished = run([head, "-q", *HEAD_SETTINGS, "-d", seed, graph, colors], env=ONE_THREAD)
            return finished.seconds + (0 if "edges: 0" in finished.output else memetic(seed + 100))

        race(f"{name} in {colors}", "s",
             lambda seed: time_to(0, "color", graph, "--set", f"colors={colors}", seed=seed),
             head and memetic, "HEAD", seeds=range(1, 10))


def qap_rate(data, names):
    rots = find_peer("rots-qap")
    for name in names or ["tai50a", "sko100a"]:
        file = data / f"qap/{name}.dat"
        steps = 100_000_000 // int(file.read_text().split()[0]) ** 2
        race(name, "k steps/s", lambda seed: step_rate("qap", file, seed=seed),
             rots and (lambda seed: steps / 1000
                       / run([rots, "-s", seed, "-m", steps, "-T", 1, file]).seconds),
             "robust tabu")


def jobshop_time(data, names):
    python = find_peer("ortools-python") or sys.executable
    driver = Path(__file__).parent / "peers/cpsat_jobshop.py"
    for name in names or ["ft10", "ta01", "ta21"]:
        file = data / "jobshop" / name
        optimum = best_known(data / "jobshop")[name]
        peers = [run([python, driver, file, seed, 10, optimum]).json for seed in SEEDS]
        value = median(peer["value"] for peer in peers)
        theirs = median(
            min((seconds for seconds, found in peer["history"] if found <= value), default=float("inf"))
            for peer in peers)
        mine = median(time_to(value, "jobshop", file, seed=seed) for seed in SEEDS)
        print(f"{name} to {value}: strider {mine:.3g} s, CP-SAT {peers[0]['version']} {theirs:.3g} s,"
              f" {theirs / mine:.1f} times as fast", flush=True)


def quality(problem, tolerance, is_default, input_of):
    """The time to come within `tolerance` of the best known value, in runs of at most 10 s."""

    def job(data, names):
        with open(data / problem / "best-known.tsv", newline="") as file:
            rows = list(csv.DictReader(file, delimiter="\t"))
        for row in rows:
            if not (row["instance"] in names if names else is_default(row)):
                continue
            file, *options = input_of(row)
            target = int(int(row["value"]) * (1 + tolerance))
            runs = [solve(problem, data / problem / file, *options, "--target", target, "--json",
                          seed=seed) for seed in SEEDS]
            values = [finished.json["value"] for finished in runs]
            seconds = [finished.seconds for finished in runs]
            print(f"{row['instance']} to {target}: {sum(value <= target for value in values)} of"
                  f" {len(runs)} runs, value {median(values)}, {median(seconds):.2f} s,"
                  f" at worst {max(seconds):.2f} s", flush=True)

    return job


def shop_input(row):
    block = re.fullmatch(r"(\S+) block (\d+)", row["file"])
    return [block[1], "--set", f"pick={block[2]}"] if block else [row["instance"]]


def is_small_shop(row):
    jobs, machines = map(int, row["jobs_x_machines"].split("x"))
    return jobs * machines <= 15 * 15


JOBS = {
    "color-rate": color_rate,
    "color-time": color_time,
    "qap-rate": qap_rate,
    "jobshop-time": jobshop_time,
    "qap-quality": quality("qap", 0, lambda row: int(row["n"]) <= 36,
                           lambda row: [row["instance"] + ".dat"]),
    "jobshop-quality": quality("jobshop", 0.005, is_small_shop, shop_input),
    "color-quality": quality("color", 0, lambda row: True,
                             lambda row: [row["instance"] + ".col"]),
}

if __name__ == "__main__":
    if len(sys.argv) < 3 or sys.argv[2] not in JOBS:
        sys.exit(__doc__)
    JOBS[sys.argv[2]](Path(sys.argv[1]), sys.argv[3:])
