"""Injects small faults into the RTL, one at a time, and counts those that the quick tests catch."""

import argparse
import random
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from machines import CHECKERS, HARDWARE, MACHINES, Outcome, quick_tests

PAIRS = (" && ", " || "), (" == ", " != "), (" + ", " - "), (" & ", " | "), (" << ", " >> ")
CHANGES = [*PAIRS, *((new, old) for old, new in PAIRS), ("1'b1", "1'b0"), ("1'b0", "1'b1")]
# What is not logic: comments, checks and their conditions, constants, loop heads, vectors' bounds.
NOT_LOGIC = re.compile(
    r"//[^\n]*|`ifdef.*?`endif|\b(assert|localparam|typedef)\b[^;]*|\bparameter\b[^\n]*"
    r"|\bfor \([^;]*;[^;]*;|\[[^\][]*:[^\][]*\]|#\([^\n]*|if \([^\n]*begin : "
    r"|\bif \([^\n;]*\)(?=\s*(begin\s+(assert[^;]*;\s+)+end|assert))",
    re.S,
)
LEAST_CAUGHT = 48 / 50


@dataclass(frozen=True)
class Fault:
    file: str
    text: str
    at: int
    old: str
    new: str

    def __str__(self) -> str:
        before = self.text[: self.at].split("\n")
        place = f"{self.file}:{len(before)}:{len(before[-1]) + 1}"
        return f"{place}: {self.old.strip()} to {self.new.strip()}"

    def faulty_text(self) -> str:
        return self.text[: self.at] + self.new + self.text[self.at + len(self.old) :]

    def machines(self) -> list[str]:
        """All of them, with the one that makes the most of this logic first."""
        place = self.file + self.text.splitlines()[self.text.count("\n", 0, self.at)]
        if re.search(r"shared_[bci]|upkeep|Cores|cores?_i|has_warps|L2|SeenByAll|passes_on", place):
            best = "shared"
        elif "interlock" in place:
            best = "lean"
        else:
            best = "textured" if re.search("[tT]exture|sampl|four", place) else "small"
        return sorted(MACHINES, key=lambda machine: machine != best)


def faults() -> Iterator[Fault]:
    for path in sorted(HARDWARE.rglob("*.sv")):
        if path.name.endswith(CHECKERS):
            continue
        text = path.read_text()
        logic = NOT_LOGIC.sub(lambda match: " " * len(match[0]), text)
        for old, new in CHANGES:
            for match in re.finditer(re.escape(old), logic):
                yield Fault(str(path.relative_to(HARDWARE)), text, match.start(), old, new)


class Bench:
    """A copy of the RTL, with a cache of its own."""

    def __init__(self, build: Path, scratch: Path) -> None:
        self.tests = quick_tests(build)
        self.hardware = scratch / "hw"
        self.cache = scratch / "gyre/rtl"
        self.environment = {"GYRE_HW": str(self.hardware), "XDG_CACHE_HOME": str(scratch)}
        shutil.copytree(HARDWARE, self.hardware)
        self.sound: dict[str, Outcome] = {}
        self.simulators = {}
        for machine, names in MACHINES.items():
            for name in names:
                self.sound[name] = self.tests[name].run(self.environment)
                if not self.sound[name].passed:
                    sys.exit(f"{name} fails without a fault:\n{self.sound[name].output}")
            self.simulators[machine] = self.take_simulator()

    def take_simulator(self) -> bytes:
        """Removes the one that has been built, and gives its code."""
        (library,) = self.cache.glob("*.so")
        code = library.read_bytes()
        library.unlink()
        return code

    def verdict(self, fault: Fault) -> tuple[str, str]:
        (self.hardware / fault.file).write_text(fault.faulty_text())
        try:
            # A fault in logic that one machine lacks leaves its simulator as it was.
            for machine in fault.machines():
                verdict, reason = self.test(machine)
                if "cannot build the simulator" in reason:
                    return "invalid", "it does not build"
                if self.take_simulator() != self.simulators[machine]:
                    return verdict, reason[:120]
                if verdict == "caught":
                    sys.exit(f"{reason}\nBut {fault} has not changed the simulator.")
            return "missed", "it changes none of the simulators"
        finally:
            (self.hardware / fault.file).write_text(fault.text)

    def test(self, machine: str) -> tuple[str, str]:
        effect = "the same cycles"
        for name in MACHINES[machine]:
            sound = self.sound[name]
            outcome = self.tests[name].run(self.environment, seconds=3 * sound.seconds + 20)
            if not outcome.passed:
                return "caught", f"{name}: {' '.join(outcome.output.split())}"
            if name.startswith("random.") and outcome.output != sound.output:
                effect = "other cycles"
        return "missed", f"random programs take {effect} on {machine}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("--count", type=int, default=50)
    parser.add_argument("--seed", type=int, default=4)
    parser.add_argument("--only", default="", help="a pattern that a fault's description must hold")
    options = parser.parse_args()
    candidates = [fault for fault in faults() if re.search(options.only, str(fault))]
    random.Random(options.seed).shuffle(candidates)
    verdicts: list[str] = []
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(options.build.resolve(), Path(scratch))
        for fault in candidates:
            verdict, reason = bench.verdict(fault)
            print(f"{verdict}  {fault}  {reason}", flush=True)
            if verdict != "invalid":
                verdicts.append(verdict)
            if len(verdicts) == options.count:
                break
    caught = verdicts.count("caught")
    print(f"{caught} of {len(verdicts)} faults were caught, drawn from {len(candidates)}")
    return int(not verdicts or caught < LEAST_CAUGHT * len(verdicts))


if __name__ == "__main__":
    sys.exit(main())
