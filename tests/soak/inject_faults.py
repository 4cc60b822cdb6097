"""Injects small faults into the RTL, one at a time, and counts those that random programs catch."""

import argparse
import functools
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from machines import CHECKERS, HARDWARE, PLAIN, SHARED, TEXTURED

PAIRS = (" && ", " || "), (" == ", " != "), (" + ", " - "), (" & ", " | "), (" << ", " >> ")
CHANGES = [*PAIRS, *((new, old) for old, new in PAIRS), ("1'b1", "1'b0"), ("1'b0", "1'b1")]
# What is not logic: comments, checks, constants, loop heads and the bounds of vectors.
NOT_LOGIC = re.compile(
    r"//[^\n]*|`ifdef.*?`endif|\b(assert|localparam|typedef)\b[^;]*|\bparameter\b[^\n]*"
    r"|\bfor \([^;]*;[^;]*;|\[[^\][]*:[^\][]*\]|#\([^\n]*|if \([^\n]*begin : ",
    re.S,
)
PROGRAMS = ["--count=100", "--disturb=1", "--max-cycles=1000000"]
HANG_SECONDS = 300
LEAST_CAUGHT = 48 / 50


@dataclass(frozen=True)
class Fault:
    file: str
    text: str
    at: int
    old: str
    new: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line + 1}: {self.old.strip()} to {self.new.strip()}"

    @property
    def line(self) -> int:
        return self.text.count("\n", 0, self.at)

    def machine(self) -> list[str]:
        """The smallest that has this logic."""
        place = self.file + self.text.splitlines()[self.line]
        if re.search("shared|upkeep|Cores|passes_on", place):
            return SHARED
        return TEXTURED if re.search("[tT]exture|sampl|four", place) else PLAIN


def faults() -> Iterator[Fault]:
    for path in sorted(HARDWARE.rglob("*.sv")):
        if path.name.endswith(CHECKERS):
            continue
        text = path.read_text()
        logic = NOT_LOGIC.sub(lambda match: " " * len(match[0]), text)
        for old, new in CHANGES:
            for match in re.finditer(re.escape(old), logic):
                yield Fault(str(path.relative_to(HARDWARE)), text, match.start(), old, new)


def first_report(build: Path, scratch: Path, *machine: str) -> str:
    """The first failure, or else the totals of instructions and cycles."""
    with subprocess.Popen(
        ["timeout", "--verbose", str(HANG_SECONDS), build / "bin/gyre-random", *machine, *PROGRAMS],
        env=os.environ | {"GYRE_HW": str(scratch / "hw"), "XDG_CACHE_HOME": str(scratch)},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as run:
        report = next(line for line in run.stdout if not line.startswith("gyre:"))
        run.terminate()
    return report.strip()


def inject(fault: Fault, build: Path, scratch: Path) -> str:
    path = scratch / "hw" / fault.file
    path.write_text(
        fault.text[: fault.at] + fault.text[fault.at :].replace(fault.old, fault.new, 1)
    )
    report = first_report(build, scratch, *fault.machine())
    path.write_text(fault.text)
    return report


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("--count", type=int, default=50)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    candidates = list(faults())
    random.Random(options.seed).shuffle(candidates)
    verdicts = []
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        shutil.copytree(HARDWARE, scratch / "hw")
        sound = functools.cache(functools.partial(first_report, options.build, scratch))
        while len(verdicts) < options.count:
            fault = candidates.pop()
            expected = sound(*fault.machine())
            if "programs passed" not in expected:
                sys.exit(f"the RTL fails without a fault: {expected}")
            report = inject(fault, options.build, scratch)
            if "cannot build" in report:
                continue
            slower = "programs passed" in report
            verdicts.append("missed" if report == expected else "cycles" if slower else "failed")
            print(f"{verdicts[-1]}  {fault}  {report[:100]}", flush=True)
    failed, cycles, missed = map(verdicts.count, ("failed", "cycles", "missed"))
    print(f"of {len(candidates) + len(verdicts)} possible faults, {options.count} were injected:")
    print(f"{failed} failed a program, {cycles} only changed the cycles, {missed} were missed")
    return int(failed + cycles < LEAST_CAUGHT * options.count)


if __name__ == "__main__":
    sys.exit(main())
