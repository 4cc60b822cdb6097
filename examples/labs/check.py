#!/usr/bin/env python3
"""Checks a lab on the RTL, in lockstep, and prints the verdict as JSON.

Usage: check.py NUMBER
"""

import json
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

ITEMS, GROUP, LANES = 1024, 64, 8
WORD = 0xFFFF_FFFF

Kernel = dict[str, Any]  # As `gyre profile --json` gives it.
Measure = Callable[..., Kernel]
Figures = dict[str, float | bool]


def stirred(i: int) -> int:
    word = i
    for step in range(ITEMS // 32):
        word = (word >> 3 ^ word << 5 ^ step if i % 2 else word * 33 + step) & WORD
    return word


def collatz(word: int) -> int:
    return 0 if word == 1 else 1 + collatz(3 * word + 1 if word % 2 else word // 2)


def mixed(i: int) -> int:
    a, b, c, d = range(i, i + 4)
    for _ in range(4):
        a, b, c, d = a * 33 & WORD, b + (b >> 4), (c ^ c << 7) & WORD, d ^ d >> 6
    return a + b + c + d


def distances(i: int) -> int:
    pixels = (i * 0x9E3779B9 & WORD).to_bytes(4, "little")
    others = [(16 * 3**power).to_bytes(4, "little") for power in range(18)]
    return sum(abs(a - b) for other in others for a, b in zip(pixels, other, strict=True))


def divergence(measure: Measure) -> Figures:
    counters = measure()["counters"]
    active = counters["thread_instructions"] / counters["warp_instructions"] / LANES
    return {"active_lanes": round(active, 3), "goal_met": active >= 0.95}


def coalescing(measure: Measure) -> Figures:
    accesses = sum(one["accesses"] for one in measure()["instructions"])
    return {"accesses": accesses, "goal_met": accesses <= 400}


def bank_conflicts(measure: Measure) -> Figures:
    counters = measure()["counters"]
    conflicts, accesses = counters["bank_conflicts"], counters["local_accesses"]
    return {"bank_conflicts": conflicts, "goal_met": conflicts == 0 and accesses > 0}


def latency(measure: Measure) -> Figures:
    cycles = measure()["counters"]["cycles"]
    return {"cycles": cycles, "goal_met": cycles <= 5000}


def counter(measure: Measure) -> Figures:
    kernel = measure()
    names = {"beq", "bne", "blt", "bge", "bltu", "bgeu", "jal", "jalr"}
    issued = sum(one["issued"] for one in kernel["instructions"] if one["text"].split()[0] in names)
    counted = kernel["counters"].get("branches", 0)
    return {"branches": counted, "expected": issued, "goal_met": counted == issued}


def scheduler(measure: Measure) -> Figures:
    own = measure("--set", "scheduler=oldest")["counters"]["cycles"]
    usual = measure()["counters"]["cycles"]
    return {"cycles": own, "round_robin_cycles": usual, "goal_met": own <= 0.9 * usual}


def instruction(measure: Measure) -> Figures:
    kernel = measure()
    uses = sum(one["issued"] for one in kernel["instructions"] if one["text"].startswith("gy.sad"))
    return {"cycles": kernel["counters"]["cycles"], "uses": uses, "goal_met": uses > 0}


# For each lab: its goal, and what word i of the output must be.
LABS: dict[str, tuple[Callable[[Measure], Figures], Callable[[int], int]]] = {
    "1": (divergence, stirred),
    "2": (coalescing, lambda i: sum(range(ITEMS)) if i == 0 else 0),
    "3": (bank_conflicts, lambda i: i - i % 64 + i % 8 * 8 + i % 64 // 8),
    "4": (latency, lambda i: sum(range(i, ITEMS, 8)) if i < 8 else 0),
    "5": (counter, lambda i: collatz(i + 1)),
    "6": (scheduler, mixed),
    "7": (instruction, distances),
}


def check(number: str) -> dict[str, Any]:
    goal, expected = LABS[number]
    (kernel,) = Path(__file__).parent.glob(f"{number}-*/kernel.cl")
    checksum = 0
    for i in range(ITEMS):
        checksum = (checksum * 31 + expected(i)) & WORD

    def measure(*options: str) -> Kernel:
        with tempfile.NamedTemporaryFile(suffix=".json") as report:
            command = ["gyre", "profile", "--config", "textbook", "--lockstep", *options]
            command += ["--max-cycles", "1000000", "--json", report.name, "--"]
            command += ["gyre-launch", str(kernel), str(ITEMS), str(GROUP), "lab"]
            done = subprocess.run(command, capture_output=True, text=True, check=False)
            if done.returncode != 0:
                raise RuntimeError(done.stderr.strip())
            if done.stdout.split()[-1] != str(checksum):
                raise RuntimeError("the kernel's output has changed")
            first: Kernel = json.loads(Path(report.name).read_text())["kernels"][0]
            return first

    try:
        figures = goal(measure)
    except (RuntimeError, FileNotFoundError) as error:
        return {"lab": int(number), "passed": False, "error": str(error)}
    return {"lab": int(number), "passed": figures.pop("goal_met"), **figures}


if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1] not in LABS:
        sys.exit("Give a lab's number, from 1 to 7.")
    verdict = check(sys.argv[1])
    print(json.dumps(verdict))
    sys.exit(0 if verdict["passed"] else 1)
