#!/usr/bin/env python3
"""Score against CPU time: the default engine, its parts switched off, plain GP and DEAP.

Each run has one thread and ends by its CPU time, scoring included. Every champion is then scored
again with 12 sub-steps and over 60 s. For example:

    bench/walkers.py --seconds 60 --seeds 7 default classic deap
"""

import argparse
import json
import os
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

METHODS = {
    "default": "",
    "classic": "--preset classic",
    "ga": "--engine ga",
    "cmaes": "--engine cmaes",
    "map-elites": "--engine map-elites",
    "small": "--set max_size=60",
    "no-structure": "--set grow_by_mutation=false --set grow_by_crossover=false",
    "no-mutation": "--set grow_by_mutation=false",
    "no-crossover": "--set grow_by_crossover=false",
    "no-symmetry": "--set symmetry=0",
    "ga-no-mutation": "--engine ga --set mutation=0",
    "ga-no-crossover": "--engine ga --set crossover=0",
    "deap": None,
}


def json_from(*command):
    return json.loads(subprocess.run(command, check=True, capture_output=True, text=True).stdout)


def stopped_by_cpu_time(command, seconds):
    """A second is left for scoring, which a signal cuts short."""
    search = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    stat = Path(f"/proc/{search.pid}/stat")
    ticks = (seconds - 1) * os.sysconf("SC_CLK_TCK")
    while search.poll() is None and sum(map(int, stat.read_text().split()[13:15])) < ticks:
        time.sleep(0.1)
    search.send_signal(signal.SIGINT)
    return json.loads(search.communicate()[0]) | {"seconds": seconds}


def run(settings, method, seed):
    if method == "deap":
        peer = ROOT / "bench/peers/deap_walker.py"
        return json_from(settings.python, peer, str(settings.seconds), str(seed))
    folder = settings.out / f"{method}-{settings.seconds:g}s-{seed}"
    strider = [settings.strider, "evolve", *METHODS[method].split(), "--seed", str(seed),
               *(word for pair in settings.set for word in ("--set", pair))]
    strider += ["--threads", "1", "--out", folder, "--json", "--time"]
    score = [settings.strider, "score", folder / "best.txt", "--threads", "1", "--json"]
    if settings.cpu:
        result = stopped_by_cpu_time([*strider, "100h"], settings.seconds) | json_from(*score)
        result["value"] = result["score"]
    else:
        result = json_from(*strider, str(settings.seconds))
    if not settings.brief:
        result["finer"] = json_from(*score, "--set", "substeps=12")["score"]
        result["still_up"] = 100 - json_from(*score, "--seconds", "60", "--starts", "100")["falls"]
    return result


def summary(method, results):
    def median(figure):
        return statistics.median(figure(result) for result in results)

    scores = " ".join(f"{result['value']:.0f}" for result in results)
    text = (f"{method}: {median(lambda r: r['value']):.1f} m ({scores}),"
            f" falls {median(lambda r: 100 * r['falls'] / r['starts']):.1f} %,"
            f" {median(lambda r: r['size']):.0f} nodes,"
            f" {median(lambda r: r['evaluations'] / r['seconds']):.0f} candidates/s")
    if "finer" in results[0]:
        text += (f", {median(lambda r: 100 * r['finer'] / r['value']):.0f} % with 12 sub-steps"
                 f" (least {min(100 * r['finer'] / r['value'] for r in results):.0f}),"
                 f" {median(lambda r: r['still_up']):.0f} % up after 60 s")
    return text


def main():
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("methods", nargs="+", choices=METHODS)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--seeds", type=int, default=7, help="the last seed")
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--set", action="append", default=[], help="such as body=worm")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="at most one a core")
    parser.add_argument("--cpu", action="store_true", help="count CPU time, on a busy machine")
    parser.add_argument("--brief", action="store_true", help="do not score champions again")
    parser.add_argument("--out", type=Path, help="keep the runs here")
    parser.add_argument("--strider", default=ROOT / "build/strider")
    parser.add_argument("--python", default=sys.executable, help="one that has DEAP and pybox2d")
    settings = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(settings.jobs) as pool:
        settings.out = settings.out or Path(scratch)
        seeds = range(settings.first_seed, settings.seeds + 1)
        runs = {method: [pool.submit(run, settings, method, seed) for seed in seeds]
                for method in settings.methods}
        for method, futures in runs.items():
            print(summary(method, [future.result() for future in futures]), flush=True)


main()
