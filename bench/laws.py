#!/usr/bin/env python3
"""How often the default answer of `regress` is the law that made the data.

The test is SRBench's: with constants rounded to three digits, the answer and the law differ by a
constant or a constant factor, as SymPy shows. The second count lets SymPy know which variables are
positive. For example:

    bench/laws.py feynman PhySO/physo/benchmark/FeynmanDataset --noise 0.01
    bench/laws.py own --noise 0.01 --relative
"""

import argparse
import csv
import json
import re
import signal
import subprocess
import tempfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import NoReturn, TypedDict

import numpy as np
import sympy

ROWS = 2000
SYMPY_SECONDS = 5

# In SI units, with the range of each variable.
OWN_LAWS: dict[str, dict[str, tuple[float, float]]] = {
    "8.314*n*T/V": {"n": (1, 5), "T": (200, 400), "V": (0.01, 0.05)},
    "6.674e-11*m1*m2/r**2": {"m1": (1e29, 1e30), "m2": (1e23, 1e24), "r": (1e11, 3e11)},
    "sqrt(1.335e-10*M/R)": {"M": (1e23, 1e25), "R": (2e6, 9e6)},
    "5.67e-8*A*(T**4 - T0**4)": {"A": (1, 3), "T": (400, 900), "T0": (200, 390)},
    "k*exp(-U/(8.314*T))": {"k": (1e12, 5e12), "U": (2e3, 9e3), "T": (280, 600)},
    "v*S/(K + S)": {"v": (1e-6, 5e-6), "S": (1e-4, 5e-3), "K": (5e-4, 2e-3)},
    "sqrt(R**2 + (w*L)**2)": {"R": (10, 100), "w": (1e5, 1e6), "L": (1e-5, 2e-4)},
    "v**2*sin(2*a)/9.81": {"v": (5, 50), "a": (0.1, 1.4)},
    "1/(1/C1 + 1/C2)": {"C1": (1e-11, 9e-11), "C2": (1e-11, 9e-11)},
    "u*log(m0/m1)": {"u": (2e3, 4e3), "m0": (3e5, 9e5), "m1": (2e4, 2e5)},
    "2**a*3**b*7**c": {"a": (0, 3), "b": (0, 2), "c": (0, 1)},
    "3.5*t - 5.9e9": {"t": (1.7e9, 1.71e9)},
}


@dataclass
class Law:
    name: str
    formula: str
    ranges: dict[str, tuple[float, float]]
    table: Path | None = None  # its first column is the target, and the others are the variables


class Result(TypedDict):
    solution: str
    seconds: float


def feynman_laws(folder: Path) -> Iterator[Law]:
    for file in ("FeynmanEquations.csv", "BonusEquations.csv"):
        with open(folder / file, encoding="utf-8-sig", newline="") as lines:
            for row in filter(lambda row: row["Formula"], csv.DictReader(lines)):
                used = [f"v{i}" for i in range(1, 11) if row[f"v{i}_name"]]
                ranges = {
                    row[f"{v}_name"]: (float(row[f"{v}_low"]), float(row[f"{v}_high"]))
                    for v in used
                }
                yield Law(row["Filename"], row["Formula"], ranges)


def listed_laws(file: Path) -> Iterator[Law]:
    """Each line has a table's name, a tab and its law."""
    for line in file.read_text().splitlines():
        name, formula = line.split("\t")
        variables = (file.parent / name).read_text().split("\n")[0].split(",")[1:]
        yield Law(name, formula, dict.fromkeys(variables, (-1, 1)), file.parent / name)


def parsed(text: str, symbols: list[sympy.Symbol]) -> sympy.Expr:
    names = {"ln": sympy.log, "arcsin": sympy.asin} | {str(symbol): symbol for symbol in symbols}
    return sympy.parse_expr(text, names)


def rounded(formula: sympy.Expr) -> sympy.Expr:
    formula = formula.subs(sympy.pi, sympy.pi.evalf())
    return formula.xreplace(
        {a: sympy.Rational(f"{float(a):.3g}") for a in formula.atoms(sympy.Float)}
    )


def give_up(*_: object) -> NoReturn:
    raise TimeoutError


def is_law(answer: str, law: Law, inputs: np.ndarray, knows_signs: bool) -> bool:
    symbols = [
        sympy.Symbol(name, positive=True if knows_signs and low >= 0 else None)
        for name, (low, _) in law.ranges.items()
    ]
    found, truth = rounded(parsed(answer, symbols)), rounded(parsed(law.formula, symbols))
    signal.signal(signal.SIGALRM, give_up)
    for gap in (found / truth, found - truth):
        # SymPy is slow to fail, so it gets only what is constant on the rows.
        values = sympy.lambdify(symbols, [gap, truth])(*inputs.T)
        scale = np.abs(values[0] if gap == found / truth else values[1]).mean()
        if not found.free_symbols or not np.std(values[0]) <= 1e-9 * scale:
            continue
        try:
            signal.alarm(SYMPY_SECONDS)
            if not sympy.simplify(gap).free_symbols:
                return True
        except TimeoutError:
            pass
        finally:
            signal.alarm(0)
    return False


def strider_result(settings: argparse.Namespace, table: str) -> Result:
    command = [settings.strider, "solve", "regress", table, "--json", "--threads=1"]
    command += [f"--time={settings.seconds}", f"--seed={settings.seed}"]
    command += [f"--set={pair}" for pair in settings.set]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


@cache
def pysr_process(python: str) -> subprocess.Popen[str]:
    script = Path(__file__).parent / "peers" / "pysr_regress.py"
    pipe = subprocess.PIPE
    return subprocess.Popen([python, script], stdin=pipe, stdout=pipe, text=True)


def pysr_result(settings: argparse.Namespace, law: Law, table: str) -> Result:
    peer = pysr_process(settings.pysr)
    assert peer.stdin and peer.stdout
    print(table, settings.seconds, sep="\t", file=peer.stdin, flush=True)
    line = next(line for line in peer.stdout if line.startswith("answer: "))
    names = list(law.ranges)
    formula = re.sub(r"\bx(\d+)", lambda match: names[int(match[1])], line.split(": ")[1].strip())
    return {"solution": formula, "seconds": settings.seconds}


def attempt(settings: argparse.Namespace, law: Law) -> tuple[bool, bool, str]:
    """Whether the answer passes each of the two tests, and a line about it."""
    draws = np.random.default_rng(settings.seed)
    if law.table:
        table = np.loadtxt(law.table, delimiter=",", skiprows=1)
        inputs, target = table[:, 1:], table[:, 0]
    else:
        symbols = [sympy.Symbol(name) for name in law.ranges]
        inputs = np.column_stack([draws.uniform(*ends, ROWS) for ends in law.ranges.values()])
        target = sympy.lambdify(symbols, parsed(law.formula, symbols))(*inputs.T)
    spread = np.abs(target) if settings.relative else np.sqrt(np.mean(target**2))
    target = target + settings.noise * spread * draws.normal(size=len(target))
    with tempfile.NamedTemporaryFile(suffix=".csv") as file:
        header = ",".join([*law.ranges, "target"])
        np.savetxt(
            file.name, np.column_stack([inputs, target]), "%.17g", ",", header=header, comments=""
        )
        if settings.pysr:
            result = pysr_result(settings, law, file.name)
        else:
            result = strider_result(settings, file.name)
    answer = result["solution"]
    with np.errstate(all="ignore"):
        lenient = is_law(answer, law, inputs[:50], True)
        strict = lenient and is_law(answer, law, inputs[:50], False)
    mark = "found" if strict else "found if positive" if lenient else "missed"
    return (
        strict,
        lenient,
        f"{law.name}: {mark}, {result['seconds']:.1f} s: {law.formula} | {answer}",
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("laws", choices=["feynman", "listed", "own"])
    parser.add_argument("path", type=Path, nargs="?", help="the equations' folder, or the list")
    parser.add_argument("--noise", type=float, default=0, help="as a share of the target's RMS")
    parser.add_argument("--relative", action="store_true", help="a share of each value instead")
    parser.add_argument("--half", type=int, choices=[0, 1], help="every second law; 0 was tuned to")
    parser.add_argument("--every", type=int, default=1, help="take one law in so many")
    parser.add_argument("--pysr", metavar="PYTHON", help="run the peer, with a Python that has it")
    parser.add_argument("--seconds", type=float, default=5)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--set", action="append", default=[])
    parser.add_argument("--jobs", type=int, help="at most one a core")
    parser.add_argument("--strider", default=Path(__file__).parent.parent / "build/strider")
    settings = parser.parse_args()
    laws = [Law("own", formula, ranges) for formula, ranges in OWN_LAWS.items()]
    if settings.laws != "own":
        laws = list((feynman_laws if settings.laws == "feynman" else listed_laws)(settings.path))
    if settings.half is not None:
        laws = laws[settings.half :: 2]
    laws = laws[:: settings.every]
    passed = np.zeros(2, dtype=int)
    with ProcessPoolExecutor(settings.jobs) as pool:
        for strict, lenient, line in pool.map(partial(attempt, settings), laws):
            passed += [strict, lenient]
            print(line, flush=True)
    print(f"{passed[0]} of {len(laws)}; {passed[1]} with signs")


if __name__ == "__main__":
    main()
