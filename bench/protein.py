#!/usr/bin/env python3
"""Measures how soon `protein` reaches the best known energies, on one thread and within 60 s.

Usage: bench/protein.py FOLDER [INSTANCE...]

FOLDER holds hp2d.tsv, with the columns instance and sequence, and best-known.tsv. Figures are
medians over seeds 1 to 5, and times are the CPU time of the whole process.
"""

import csv
import sys
from pathlib import Path
from statistics import median

from measure import best_known, solve


def report(name, sequence, best):
    runs = [solve("protein", sequence, "--target", best, "--time", 60, "--json", seed=seed)
            for seed in range(1, 6)]
    energies = [finished.json["value"] for finished in runs]
    return (f"{name:7} best known {best}, median {median(energies)},"
            f" reached by {sum(energy <= best for energy in energies)} of 5,"
            f" {median(finished.seconds for finished in runs):.3f} s")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    folder = Path(sys.argv[1])
    with open(folder / "hp2d.tsv", newline="") as file:
        sequences = {row["instance"]: row["sequence"] for row in csv.DictReader(file, delimiter="\t")}
    if not set(sys.argv[2:]) <= set(sequences):
        sys.exit(f"Instances: {', '.join(sequences)}")
    for instance in sys.argv[2:] or sequences:
        print(report(instance, sequences[instance], int(best_known(folder)[instance])), flush=True)
