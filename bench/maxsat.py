#!/usr/bin/env python3
"""Weighted MaxSAT beside NuWLS, on generated encodings of eight kinds.

NuWLS (`nuwls` on PATH) runs for 10 s. strider then gets its final cost as a target, and as long.
"""

import argparse
import itertools
import math
import random
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

from measure import find_peer, solve

Clause = list[int]
Formula = tuple[list[Clause], list[tuple[int, Clause]]]  # the hard ones, and the soft with weights


def edges(draw: random.Random, vertices: int, count: int) -> list[list[int]]:
    return [draw.sample(range(1, vertices + 1), 2) for _ in range(count)]


def units(
    draw: random.Random, count: int, sign: int, low: int, high: int
) -> list[tuple[int, Clause]]:
    return [(draw.randint(low, high), [sign * v]) for v in range(1, count + 1)]


def vertex_cover(draw: random.Random, size: int) -> Formula:
    return edges(draw, 2000 * size, 10_000 * size), units(draw, 2000 * size, -1, 20, 120)


def set_cover(draw: random.Random, size: int) -> Formula:
    sets = range(1, 2000 * size + 1)
    return [draw.sample(sets, 40) for _ in range(400 * size)], units(draw, len(sets), -1, 1, 100)


def clique(draw: random.Random, size: int) -> Formula:
    count = 500 * size
    gaps = edges(draw, count, count * count // 16)
    return [[-a, -b] for a, b in gaps], units(draw, count, 1, 1, 200)


def max_cut(draw: random.Random, size: int) -> Formula:
    weighted = [(draw.randint(1, 10), edge) for edge in edges(draw, 800 * size, 4000 * size)]
    return [], [(w, [sign * a, sign * b]) for w, (a, b) in weighted for sign in (1, -1)]


def random_3sat(draw: random.Random, size: int) -> Formula:
    def clause() -> Clause:
        return [draw.choice((v, -v)) for v in draw.sample(range(1, 1000 * size + 1), 3)]

    soft = [(draw.randint(1, 100), clause()) for _ in range(6000 * size)]
    return [clause() for _ in range(2000 * size)], soft


def sum_colouring(draw: random.Random, size: int) -> Formula:
    count, colours = 150 * size, 10
    hard = [[v * colours + c + 1 for c in range(colours)] for v in range(count)]
    for edge, c in itertools.product(edges(draw, count, 8 * count), range(colours)):
        hard.append([-((v - 1) * colours + c + 1) for v in edge])
    return hard, [(v % colours + 1, [-v - 1]) for v in range(count * colours)]


def auction(draw: random.Random, size: int) -> Formula:
    bids = [set(draw.sample(range(500 * size), draw.randint(2, 6))) for _ in range(1000 * size)]
    pairs = itertools.combinations(enumerate(bids, 1), 2)
    soft = [(len(bid) * draw.randint(500, 1500), [v]) for v, bid in enumerate(bids, 1)]
    return [[-a, -b] for (a, first), (b, second) in pairs if first & second], soft


def facilities(draw: random.Random, size: int) -> Formula:
    sites = [(draw.random(), draw.random()) for _ in range(60 * size)]
    hard: list[Clause] = []
    soft = units(draw, len(sites), -1, 1000, 2000)
    for _ in range(200 * size):
        place = draw.random(), draw.random()
        nearest = sorted((math.dist(place, site), v) for v, site in enumerate(sites, 1))[:12]
        hard.append([len(soft) + i + 1 for i in range(len(nearest))])
        for distance, site in nearest:
            soft.append((1 + int(1000 * distance), [-len(soft) - 1]))
            hard.append([-len(soft), site])
    return hard, soft


# The last three were kept out of the tuning.
KINDS: list[Callable[[random.Random, int], Formula]] = [
    vertex_cover, set_cover, clique, max_cut, random_3sat, sum_colouring, auction, facilities
]  # fmt: skip


def wcnf(formula: Formula) -> str:
    """In the format from before 2022, the only one that NuWLS reads."""
    hard, soft = formula
    top = 1 + sum(weight for weight, _ in soft)
    clauses = [(top, clause) for clause in hard] + soft
    variables = max(abs(literal) for _, clause in clauses for literal in clause)
    lines = (" ".join(map(str, [weight, *clause, "0\n"])) for weight, clause in clauses)
    return f"p wcnf {variables} {len(clauses)} {top}\n" + "".join(lines)


def by_nuwls(file: Path, seed: int) -> tuple[int, float]:
    """Its last cost, and when it found that."""
    command = ["timeout", "10", find_peer("nuwls"), str(file), str(seed)]
    lines = subprocess.run(command, capture_output=True, text=True, check=False).stdout.splitlines()
    _, cost, seconds = [line.split() for line in lines if line.count(" ") == 2 and line[0] == "o"][
        -1
    ]
    return int(cost), float(seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    seed = parser.parse_args().seed
    print("cost and seconds of NuWLS, and of strider")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "instance.wcnf")
        for kind, size in itertools.product(KINDS, (1, 3)):
            file.write_text(wcnf(kind(random.Random(seed), size)))
            cost, seconds = by_nuwls(file, seed)
            ours = solve("sat", file, "--target", cost, "--time", 10, "--json", seed=seed)
            line = f"{kind.__name__:14}{size}{cost:10}{seconds:7.2f}"
            print(f"{line}{ours.json.get('value', math.inf):10}{ours.seconds:7.2f}", flush=True)


if __name__ == "__main__":
    main()
