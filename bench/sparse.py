#!/usr/bin/env python3
"""Colours generated sparse graphs, and compares the result with DSATUR's, which is the start."""

import argparse
import itertools
import math
import random
import tempfile
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

from measure import solve

Edges = list[tuple[int, int]]


def uniform(rng: random.Random, size: int, degree: int) -> Edges:
    return [(rng.randrange(size), rng.randrange(size)) for _ in range(size * degree // 2)]


def preferential(rng: random.Random, size: int, degree: int) -> Edges:
    """Each new vertex links to earlier ones in proportion to their degrees."""
    edges = [(vertex, vertex + 1) for vertex in range(degree)]
    for vertex in range(degree + 1, size):
        edges += [(vertex, rng.choice(rng.choice(edges))) for _ in range(degree // 2)]
    return edges


def geometric(rng: random.Random, size: int, degree: int) -> Edges:
    """Points in a square, linked if they are less than 1 apart."""
    side = math.sqrt(math.pi * size / degree)
    points = [(rng.uniform(0, side), rng.uniform(0, side)) for _ in range(size)]
    cells: defaultdict[tuple[int, int], list[int]] = defaultdict(list)
    edges: Edges = []
    for vertex, point in enumerate(points):
        x, y = map(int, point)
        for cell in itertools.product((x - 1, x, x + 1), (y - 1, y, y + 1)):
            edges += [(vertex, near) for near in cells[cell] if math.dist(point, points[near]) < 1]
        cells[x, y].append(vertex)
    return edges


GRAPHS: list[tuple[Callable[[random.Random, int, int], Edges], tuple[int, ...]]] = [
    (uniform, (7, 8, 11, 15, 20, 30, 40)),
    (preferential, (12, 30)),
    (geometric, (15, 40)),
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--vertices", type=int, default=100_000)
    parser.add_argument("--seconds", type=float, default=10)
    parser.add_argument("--seed", type=int, default=1)
    settings = parser.parse_args()
    print("kind, mean degree, colours of DSATUR and of the search, and why that stopped")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "edges.txt")
        for kind, degrees in GRAPHS:
            for degree in degrees:
                edges = kind(random.Random(settings.seed), settings.vertices, degree)
                file.write_text("".join(f"{a} {b}\n" for a, b in edges if a != b))
                start, end = (
                    solve("color", file, *budget, "--json", seed=settings.seed).json
                    for budget in (("--evaluations", 1), ("--time", settings.seconds))
                )
                line = f"{kind.__name__:13}{degree:3}{start['value']:4}{end['value']:4}"
                print(line, end["stop"], flush=True)


if __name__ == "__main__":
    main()
