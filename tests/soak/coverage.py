"""Measures how much of the RTL the quick tests reach, on three small machines."""

import argparse
import re
import shutil
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from machines import CHECKERS, HARDWARE, MACHINES, quick_tests

# Between them, these have all the logic of `small`.
MEASURED = "textured", "shared", "lean"
# Counting makes a simulator 20 times slower, so a random test runs only its first programs.
PROGRAMS = 40
GOALS = {"line": 95, "toggle": 90}
# A bit has to go both ways.
LEAST_HITS = {"line": 1, "toggle": 2}


class Point(NamedTuple):
    kind: str
    file: str
    line: int
    column: int
    name: str


def without_returns(text: str) -> str:
    """Verilator counts a block at its end, which a `return` never lets it reach.

    So functions assign to their names instead, and what follows an early return becomes its `else`.
    """

    def rewrite(function: re.Match[str]) -> str:
        body, early = re.subn(
            r"\bif \(.*\)\s+return [^;]*;(?!\s*else)", r"\g<0> else begin", function[0]
        )
        return re.sub(r"\breturn\b", f"{function['name']} =", body) + "end " * early

    function = r"^ *function\b[^;]*? (?P<name>\w+)\(.*?(?=endfunction)"
    return re.sub(function, rewrite, text, flags=re.S | re.M)


def read_points(folder: Path) -> dict[Point, int]:
    """Each point's most hits in one instance and run."""
    hits: dict[Point, int] = {}
    for path in folder.glob("*.dat"):
        for row in path.read_text().splitlines()[1:]:
            key, count = row.removeprefix("C '").rsplit("'", 1)
            fields = dict(field.split("\2") for field in key.split("\1")[1:])
            if fields["f"].startswith("hw/") and not fields["f"].endswith(CHECKERS):
                kind = "toggle" if fields["page"].startswith("v_toggle") else "line"
                point = Point(kind, fields["f"], int(fields["l"]), int(fields["n"]), fields["o"])
                hits[point] = max(hits.get(point, 0), int(count))
    return hits


def report(kind: str, hits: dict[Point, int]) -> bool:
    points = sorted(point for point in hits if point.kind == kind)
    missed = [point for point in points if hits[point] < LEAST_HITS[kind]]
    places = Counter(f"{point.file}:{point.line} {point.name.split('[')[0]}" for point in missed)
    for place, count in places.items():
        print(f"{kind} not reached: {place} ({count})")
    reached = len(points) - len(missed)
    print(f"{kind} coverage: {reached} of {len(points)}, {100 * reached / len(points):.1f}%")
    return 100 * reached >= GOALS[kind] * len(points)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    build = parser.parse_args().build.resolve()
    tests = quick_tests(build)
    counts = build / "coverage"
    shutil.rmtree(counts, ignore_errors=True)
    counts.mkdir()
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(HARDWARE, folder, dirs_exist_ok=True)
        for path in Path(folder).rglob("*.sv"):
            path.write_text(without_returns(path.read_text()))
        for machine in MEASURED:
            for name in MACHINES[machine]:
                command = tests[name].command
                if "--count" in command:
                    command[command.index("--count") + 1] = str(PROGRAMS)
                outcome = tests[name].run({"GYRE_HW": folder, "GYRE_COVERAGE": str(counts)})
                if not outcome.passed:
                    sys.exit(f"{name} failed:\n{outcome.output}")
                print(f"{name} passed in {outcome.seconds:.0f} s", flush=True)
    hits = read_points(counts)
    reached = [report(kind, hits) for kind in GOALS]
    return int(not all(reached))


if __name__ == "__main__":
    sys.exit(main())
