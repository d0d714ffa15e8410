#!/usr/bin/env python3
"""regress beside Operon and gplearn. Usage: regress.py DATA [poly|speed|Concrete|AirfoilSelfNoise]...

DATA holds regression/. The peers are used if they are on PATH:
  operon-gp            Operon's command of December 2020, in floats
  operon-interpreter   takes TABLE FORMULAS as bench_formulas does, and prints node-rows a second
  gplearn-python       a Python that has gplearn
`speed` needs the benchmarks built: STRIDER_CMAKE=-DSTRIDER_BENCH=ON scripts/build all
"""

import csv
import random
import sys
import tempfile
from pathlib import Path
from statistics import median

from measure import BUILD, find_peer, run, solve

ROWS = 10_000
SPLITS = {"Concrete": (500, 1000), "AirfoilSelfNoise": (1000, 1503)}


def poly(folder):
    runs = [solve("regress", folder / "Poly-10.csv", "--set", "training_rows=:250", "--time", 30,
                  "--json", seed=seed) for seed in range(1, 11)]
    times = [done.seconds for done in runs if done.json["held_out_error"] < 1e-10]
    print(f"Poly-10: {len(times)} of 10 below 1e-10; median {median(times):.3f} s, most {max(times):.3f} s")


def poly_table(noise):
    draw = random.Random(1)
    lines = [",".join(f"X{i}" for i in range(1, 11)) + ",Y"]
    for _ in range(ROWS):
        a, b, c, d, e, f, g, _, i, j = x = [draw.uniform(-1, 1) for _ in range(10)]
        y = a * b + c * d + e * f + a * g * i + c * f * j + draw.gauss(0, noise)
        lines.append(",".join(map(repr, [*x, y])))
    return "\n".join(lines) + "\n"


def balanced_tree(leaves, draw, may_be_constant=False):
    """Of + - * /, as in Operon's own benchmark. No part of it is constant, so none can be folded."""
    if leaves == 1 and may_be_constant and draw.random() < 0.5:
        return f"(R {draw.uniform(-2, 2):.4f})"
    if leaves == 1:
        return f"(X{draw.randint(1, 10)})"
    half = leaves // 2
    return f"({draw.choice('+-*/')}{balanced_tree(half, draw, True)}{balanced_tree(leaves - half, draw)})"


def interpreter(table, scratch):
    draw = random.Random(2)
    formulas = scratch / "formulas.txt"
    formulas.write_text("".join(balanced_tree(draw.randint(1, 32), draw) + "\n" for _ in range(1000)))
    rates = [run([BUILD / "bench_formulas", table, formulas]).output.split() for _ in range(3)]
    floats, doubles = (median(float(rate[i]) for rate in rates) / 1e9 for i in (0, 1))
    print(f"interpreter: {floats:.1f} G node-rows/s in floats, {doubles:.1f} G in doubles")
    if peer := find_peer("operon-interpreter"):
        rate = median(float(run([peer, table, formulas]).output) for _ in range(3)) / 1e9
        print(f"  Operon: {rate:.1f} G; ratio {floats / rate:.2f}")


def whole_run(table, scratch, seed, generations=50):
    """Node-rows a second, start-up included: the population's mean size, summed over generations."""
    folder = scratch / f"{table.stem}-{seed}"
    done = solve("regress", table, "--set", "held_out=0", "--set", "population=1000", "--generations",
                 generations, "--out", folder, "--json", seed=seed)
    with open(folder / "history.csv", newline="") as file:
        sizes = {row["generation"]: float(row["size"]) for row in csv.DictReader(file)}
    figures = [sum(sizes.values()) * 1000 * ROWS / done.seconds / 1e9, done.seconds, done.json["training_r2"]]
    if peer := find_peer("operon-gp"):
        done = run([peer, "--dataset", table, "--target", "Y", "--train", f"0:{ROWS}", "--test", "0:2",
                    "--generations", generations - 1, "--threads", 1, "--seed", seed])
        lines = [line.split() for line in done.output.splitlines()]
        nodes = sum(float(line[10]) for line in lines) * 1000
        figures += [nodes * ROWS / done.seconds / 1e9, done.seconds, float(lines[-1][3])]
    return figures


def speed():
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        for title, noise in ("exact", 0), ("noisy", 0.1):
            table = scratch / f"{title}.csv"
            table.write_text(poly_table(noise))
            if noise == 0:
                interpreter(table, scratch)
            figures = [median(column) for column in zip(*(whole_run(table, scratch, seed) for seed in (1, 2, 3)))]
            for who, part in (f"whole run, {title}", figures[:3]), ("  Operon", figures[3:]):
                if part:
                    print("{}: {:.1f} G node-rows/s, {:.2f} s, R2 {:.4f}".format(who, *part))


def measured(folder, name, seeds=range(1, 6)):
    """Each seed gets a tenth of the time that gplearn took with it, less a little for starting up."""
    training, end = SPLITS[name]
    table = folder / f"{name}.csv"
    python = find_peer("gplearn-python")
    script = Path(__file__).parent / "peers" / "gplearn_regress.py"
    rows = []
    for seed in seeds:
        theirs = [*map(float, run([python, script, table, training, end, seed]).output.split())] if python else []
        done = solve("regress", table, "--set", f"training_rows=:{training}", "--set",
                     f"held_out_rows={training}:{end}", "--time", 0.085 * theirs[1] if theirs else 0.5,
                     "--json", seed=seed)
        score = done.json["held_out_r2"]
        rows.append([float("-inf") if score is None else score, done.seconds, *theirs])
    for title, row in [*zip(seeds, rows), ("median", [*map(median, zip(*rows))])]:
        peer = "; gplearn {:.3f} in {:.1f} s".format(*row[2:]) if python else ""
        print(f"{name}, {title}: held-out R2 {row[0]:.3f} in {row[1]:.2f} s{peer}")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    data = Path(sys.argv[1]) / "regression"
    for part in sys.argv[2:] or ["poly", "speed", *SPLITS]:
        if part == "poly":
            poly(data)
        elif part == "speed":
            speed()
        else:
            measured(data, part)
