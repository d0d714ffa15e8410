#!/usr/bin/env python3
"""CPU seconds to the optimum of TSPLIB's 19 ATSP instances, beside LKH-3 (`LKH` on PATH).

LKH has its default settings, and stops at the optimum.
"""

import argparse
import re
import tempfile
from pathlib import Path
from statistics import mean

from measure import find_peer, run, solve

# As TSPLIB publishes them.
OPTIMA = {
    "br17": 39, "ft53": 6905, "ft70": 38673, "ftv33": 1286, "ftv35": 1473, "ftv38": 1530,
    "ftv44": 1613, "ftv47": 1776, "ftv55": 1608, "ftv64": 1839, "ftv70": 1950, "ftv170": 2755,
    "kro124p": 36230, "p43": 5620, "rbg323": 1326, "rbg358": 1163, "rbg403": 2465, "rbg443": 2720,
    "ry48p": 14422,
}  # fmt: skip


def by_lkh(file: Path, optimum: int, seed: int) -> tuple[int, float]:
    with tempfile.NamedTemporaryFile("w") as settings:
        settings.write(f"PROBLEM_FILE = {file}\nOPTIMUM = {optimum}\nRUNS = 1\nSEED = {seed}\n")
        settings.flush()
        done = run([find_peer("LKH"), settings.name])
    return int(re.findall(r"Cost\.min = (\d+)", done.output)[-1]), done.seconds


def by_strider(file: Path, optimum: int, seed: int) -> tuple[int, float]:
    done = solve("tsp", file, "--target", optimum, "--json", seed=seed)
    return done.json["value"], done.seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds the .atsp files")
    parser.add_argument("--seeds", type=int, default=10)
    given = parser.parse_args()
    print("runs that reach the optimum, and mean seconds, of strider and LKH")
    totals = [0.0, 0.0]
    for name, optimum in OPTIMA.items():
        line = f"{name:8}"
        for side, method in enumerate((by_strider, by_lkh)):
            file = given.folder / f"{name}.atsp"
            lengths, seconds = zip(*(method(file, optimum, s + 1) for s in range(given.seeds)))
            totals[side] += mean(seconds)
            line += f"{lengths.count(optimum):6}{mean(seconds):8.3f}"
        print(line, flush=True)
    print(f"{'total':8}{totals[0]:14.3f}{totals[1]:14.3f}")


if __name__ == "__main__":
    main()
