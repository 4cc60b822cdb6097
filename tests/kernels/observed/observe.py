"""Runs `gyre` as a user would, and collects what it prints and its statistics.

The variable GYRE_BUILD names the build folder.
"""

import json
import os
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

BIN = Path(os.environ["GYRE_BUILD"], "bin")


@dataclass
class Observation:
    output: str
    errors: str
    launches: list


def gyre(subcommand, options, *rest, status=0):
    with tempfile.TemporaryDirectory() as folder:
        stats = Path(folder, "stats.json")
        command = [BIN / "gyre", subcommand, "--stats", stats, *options.split(), *rest]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        if done.returncode != status:
            raise AssertionError(f"{command} gave {done.returncode}\n{done.stdout}{done.stderr}")
        launches = json.loads(stats.read_text())["launches"] if stats.exists() else []
    return Observation(done.stdout, done.stderr, launches)


def kernel_tests(options, *selection):
    """Runs the tests of ../device that `selection` names, in Catch2's way."""
    return gyre("run", options, "--", BIN / "gyre-kernel-tests", *selection)


def workload(options):
    """The counters of a workload that has one launch."""
    (launch,) = gyre("bench", options).launches
    return launch
