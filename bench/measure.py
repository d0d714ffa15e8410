"""What the benchmark scripts share: running strider and its peers, and reading the clock."""

import csv
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

BUILD = Path(__file__).resolve().parent.parent / "build"
STRIDER = BUILD / "strider"


@dataclass
class Finished:
    output: str
    seconds: float  # CPU time of the whole process
    megabytes: float  # its peak memory
    wall: float  # seconds on the clock

    @property
    def json(self):
        return json.loads(self.output)


def run(command, allowed=(0,), keep_output=True, **settings):
    """Runs a command to its end. An exit status that is not allowed ends the script."""
    command = [str(word) for word in command]
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        began = time.perf_counter()
        process = subprocess.Popen(command, stdout=output, stderr=errors, **settings)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - began
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode not in allowed:
            errors.seek(0)
            sys.exit(f"{' '.join(command)} ended with status {process.returncode}:\n{errors.read()}")
        output.seek(0)
        text = output.read() if keep_output else ""
        return Finished(text, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, wall)


def solve(*arguments, seed):
    """`strider solve` on one thread. Add "--json" to read the result's `json`."""
    return run([STRIDER, "solve", *arguments, "--threads", 1, "--seed", seed])


def find_peer(name):
    """The path of a peer's program, in build/peers or on PATH, or None."""
    return shutil.which(name, path=f"{BUILD / 'peers'}{os.pathsep}{os.environ['PATH']}")


def best_known(folder):
    """The value of each instance in the folder's best-known.tsv."""
    with open(Path(folder) / "best-known.tsv", newline="") as file:
        return {row["instance"]: row["value"] for row in csv.DictReader(file, delimiter="\t")}
