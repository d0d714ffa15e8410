#!/usr/bin/env python3
"""Brandimarte's flexible job shops mk01 to mk10, beside CP-SAT. It needs a Python with OR-Tools."""

import argparse
import json
import sys
from pathlib import Path

from measure import run, solve


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a copy of SchedulingLab/fjsp-instances")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    peer = Path(__file__).parent / "peers/cpsat_flexible.py"
    print(
        "best known; strider's makespan in 10 s; CP-SAT's, and the seconds that each takes to that"
    )
    for entry in json.loads((given.folder / "instances.json").read_text())[:10]:
        file = given.folder / entry["path"]
        best = entry["optimum"] or entry["bounds"]["upper"]
        ours = solve("jobshop", file, "--target", best, "--json", seed=given.seed).json["value"]
        seconds, theirs = run([sys.executable, peer, file, given.seed, 10]).json
        race = solve("jobshop", file, "--target", theirs, "--json", seed=given.seed)
        shown = f"{race.seconds:7.2f}" if race.json["value"] <= theirs else "  never"
        print(f"{entry['name']}{best:5}{ours:5}{theirs:5}{seconds:7.2f}{shown}", flush=True)


if __name__ == "__main__":
    main()
