#!/usr/bin/env python3
"""`regress` on SRBench's black-box tables, beside Operon's published results and a linear fit.

The sample is every fourth of the 122 tables by name, up to 30. As in SRBench, a random quarter of
the rows is held out, and at most 10,000 rows train. For example:

    bench/black_box.py pmlb/datasets srbench/docs/csv/blackbox_results.csv
"""

import argparse
import csv
import json
import subprocess
import tempfile
from pathlib import Path

import numpy as np

MOST_ROWS = 10_000  # for training, and as many held out
TITLES = ["R2", "linear", "Operon", "size", "Operon's"]


def linear_r2(training: np.ndarray, held_out: np.ndarray) -> float:
    def inputs(rows: np.ndarray) -> np.ndarray:
        return np.column_stack([rows[:, :-1], np.ones(len(rows))])

    weights = np.linalg.lstsq(inputs(training), training[:, -1], rcond=None)[0]
    misses = inputs(held_out) @ weights - held_out[:, -1]
    return float(1 - np.mean(misses**2) / np.var(held_out[:, -1]))


def read_table(file: Path) -> np.ndarray:
    """With the target last."""
    header = np.loadtxt(file, dtype=str, delimiter="\t", max_rows=1)
    rows = np.loadtxt(file, delimiter="\t", skiprows=1)
    return rows[:, np.argsort(header == "target", kind="stable")]


def attempt(settings: argparse.Namespace, table: np.ndarray, seed: int) -> list[float]:
    """Our held-out R2, that of a linear fit, and our formula's size."""
    cut = min(len(table) * 3 // 4, MOST_ROWS)
    rows = table[np.random.default_rng(seed).permutation(len(table))[: cut + MOST_ROWS]]
    with tempfile.NamedTemporaryFile(suffix=".csv") as file:
        header = ",".join(f"x{i}" for i in range(rows.shape[1]))
        np.savetxt(file.name, rows, "%.17g", ",", header=header, comments="")
        command = [settings.strider, "solve", "regress", file.name, "--json", "--threads=1"]
        command += [f"--time={settings.seconds}", f"--seed={seed}"]
        command += [f"--set={pair}" for pair in [f"training_rows=:{cut}", *settings.set]]
        result = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    r2 = -np.inf if result["held_out_r2"] is None else result["held_out_r2"]
    return [r2, linear_r2(rows[:cut], rows[cut:]), result["size"]]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("datasets", type=Path, help="PMLB's folder, at commit 0820182a")
    parser.add_argument("published", type=Path, help="SRBench's blackbox_results.csv")
    parser.add_argument("--seconds", type=float, default=5)
    parser.add_argument("--seeds", type=int, default=1, help="splits of each table")
    parser.add_argument("--set", action="append", default=[])
    parser.add_argument("--strider", default=Path(__file__).parent.parent / "build/strider")
    settings = parser.parse_args()
    with open(settings.published, newline="") as file:
        operon = {r["dataset"]: r for r in csv.DictReader(file) if r["algorithm"] == "*Operon"}
    print(f"{'':34}" + "".join(f"{title:>10}" for title in TITLES))
    lines = []
    for name in sorted(operon)[::4][:30]:
        table = read_table(settings.datasets / name / f"{name}.tsv.gz")
        runs = [attempt(settings, table, seed) for seed in range(1, settings.seeds + 1)]
        r2, linear, size = np.median(runs, axis=0)
        theirs = operon[name]
        lines.append([r2, linear, float(theirs["r2_test"]), size, float(theirs["model_size"])])
        print(f"{name:34}" + "".join(f"{figure:10.3f}" for figure in lines[-1]), flush=True)
    print(f"{'median':34}" + "".join(f"{figure:10.3f}" for figure in np.median(lines, axis=0)))


if __name__ == "__main__":
    main()
