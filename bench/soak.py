#!/usr/bin/env python3
"""A long run of evolve, watched from outside: its memory, its folder, its speed and its champion.

    bench/soak.py --minutes 30 --out runs/soak
"""

import argparse
import json
import shutil
import subprocess
import time
from pathlib import Path

from measure import STRIDER

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--minutes", type=int, default=30)
parser.add_argument("--out", type=Path, required=True)
parser.add_argument("--seed", default="1")
parser.add_argument("--threads", default="1")
settings = parser.parse_args()
run = settings.out / "run"


def strider(*arguments):
    command = [STRIDER, *arguments, "--threads", settings.threads, "--json"]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)


def megabytes(process, field):
    lines = Path(f"/proc/{process.pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(field)) / 1024


evolve = strider("evolve", "--seed", settings.seed, "--time", f"{60 * settings.minutes + 5}", "--out", run)
began = time.monotonic()
print("minute  memory MB  peak MB  folder MB")
for minute in range(1, settings.minutes + 1):
    time.sleep(began + 60 * minute + 1 - time.monotonic())  # just after that minute's checkpoint
    copy = shutil.copytree(run, settings.out / f"minute-{minute}", ignore=shutil.ignore_patterns("*.part"))
    size = sum(file.stat().st_size for file in Path(copy).rglob("*")) / 2**20
    print(f"{minute:6} {megabytes(evolve, 'VmRSS'):10.1f} {megabytes(evolve, 'VmHWM'):8.1f} {size:10.1f}",
          flush=True)
evolve.communicate()

# A resume whose budget is already spent reports a checkpoint's counts, and scores its champion.
print("minute  score m  falls  nodes  us a step since the line before")
before = {"seconds": 0, "work": 0}
for minute in [1, *range(5, settings.minutes + 1, 5)]:
    copy = settings.out / f"minute-{minute}"
    seconds = float((copy / "history.csv").read_text().splitlines()[-1].split(",")[1])
    now = json.loads(strider("resume", copy, "--generations", "1").communicate()[0]) | {"seconds": seconds}
    pace = 1e6 * (now["seconds"] - before["seconds"]) / (now["work"] - before["work"])
    print(f"{minute:6} {now['value']:8.1f} {now['falls']:6} {now['size']:6} {pace:6.2f}")
    before = now
