"""Measures how much of the RTL the random programs reach.

Usage: coverage.py BUILD_FOLDER [plain|textured|shared]...
"""

import os
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from machines import CHECKERS, PLAIN, SHARED, TEXTURED

GOALS = {"line": 95, "toggle": 90}
RUNS = {
    "plain": [*PLAIN, "--set=scheduler=round-robin", "--count=40"],
    "textured": [*TEXTURED, "--count=200", "--seed=1000"],
    "shared": [*SHARED, "--count=60", "--seed=2000", "--disturb=1"],
}


def read_points(folder: Path) -> Counter:
    """Sums each point's hits over instances and machines."""
    hits: Counter = Counter()
    for path in folder.glob("*.dat"):
        for row in path.read_text().splitlines()[1:]:
            key, count = row.removeprefix("C '").rsplit("'", 1)
            fields = dict(field.split("\2") for field in key.split("\1")[1:])
            if fields["f"].startswith("hw/") and not fields["f"].endswith(CHECKERS):
                kind = "toggle" if fields["page"].startswith("v_toggle") else "line"
                hits[kind, fields["f"], int(fields["l"]), fields["n"], fields["o"]] += int(count)
    return hits


def report(kind: str, hits: Counter) -> bool:
    points = sorted(point for point in hits if point[0] == kind)
    missed = [point for point in points if hits[point] == 0]
    places = Counter(f"{file}:{line} {name.split('[')[0]}" for _, file, line, _, name in missed)
    for place, count in places.items():
        print(f"{kind} not reached: {place} ({count})")
    reached = len(points) - len(missed)
    print(f"{kind} coverage: {reached} of {len(points)}, {100 * reached / len(points):.1f}%")
    return 100 * reached >= GOALS[kind] * len(points)


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        for name in sys.argv[2:] or RUNS:
            command = [Path(sys.argv[1]) / "bin/gyre-random", *RUNS[name]]
            subprocess.run(command, env=os.environ | {"GYRE_COVERAGE": folder}, check=True)
        hits = read_points(Path(folder))
    reached = [report(kind, hits) for kind in GOALS]
    return int(not all(reached))


if __name__ == "__main__":
    sys.exit(main())
