"""The kernels beside this file, which gyre-launch runs."""

import re
from pathlib import Path

from command import BUILD

HERE = Path(__file__).resolve().parent


def launch(file, items, group, *kernels):
    return [BUILD / "bin/gyre-launch", HERE / file, str(items), str(group), *kernels]


def marks(file):
    """For each kernel, its lines that end in `// <- MARK`, with their marks."""
    found = {}
    for number, line in enumerate((HERE / file).read_text().splitlines(), start=1):
        if kernel := re.match(r"KERNEL\((\w+)\)", line):
            lines = found[kernel[1]] = {}
        if mark := re.search(r"// <- (.*)", line):
            lines[number] = mark[1]
    return found
