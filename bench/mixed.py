#!/usr/bin/env python3
"""`solve command` beside Optuna's default sampler, with 300 evaluations on mixed spaces.

It needs a Python with Optuna. Our time is on the clock, with the start of strider and of the
objective's Python. Optuna's is that of the search alone.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import mixed_objectives
import optuna
from mixed_objectives import SPACES, TUNED_TO

EVALUATIONS = 300


def by_strider(name: str, seed: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        lines = ["[variables]"]
        for variable, keys in SPACES[name].items():
            lines += [f"{variable}.{key} = {json.dumps(value)}" for key, value in keys.items()]
        Path(folder, "space.toml").write_text("\n".join(lines))
        program = f"'{sys.executable}' '{mixed_objectives.__file__}' {name}"
        command = [str(Path(__file__).resolve().parent.parent / "build/strider"), "solve"]
        command += ["command", program, "--set=space=space.toml", "--threads=1", "--json"]
        command += [f"--evaluations={EVALUATIONS}", f"--seed={seed}"]
        done = subprocess.run(command, capture_output=True, check=True, cwd=folder)
        return json.loads(done.stdout)["value"]


def by_optuna(name: str, seed: int) -> float:
    def suggested(trial: optuna.Trial, variable: str, keys: dict) -> object:
        if "choices" in keys:
            return trial.suggest_categorical(variable, keys["choices"])
        if "integer" in keys:
            return trial.suggest_int(variable, keys["low"], keys["high"])
        return trial.suggest_float(variable, **keys)

    def objective(trial: optuna.Trial) -> float:
        values = {key: suggested(trial, key, keys) for key, keys in SPACES[name].items()}
        return getattr(mixed_objectives, name)(values)

    study = optuna.create_study(sampler=optuna.samplers.TPESampler(seed=seed))
    study.optimize(objective, n_trials=EVALUATIONS)
    return study.best_value


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=11)
    seeds = range(1, parser.parse_args().seeds + 1)
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    print("median value and mean seconds of strider and Optuna; * was tuned to")
    for place, name in enumerate(SPACES):
        line = f"{name + '*' * (place < TUNED_TO):12}"
        for method in (by_strider, by_optuna):
            began = time.perf_counter()
            value = median(method(name, seed) for seed in seeds)
            line += f"{value:13.6g}{(time.perf_counter() - began) / len(seeds):7.3f}"
        print(line, flush=True)


if __name__ == "__main__":
    main()
