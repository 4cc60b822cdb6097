"""Times Gyre's model and tools beside Oclgrind and PoCL, and prints the ratios as Markdown tables.

Usage: compare_hosts.py GYRE WORKLOADS_PROGRAM OVERHEADS_PROGRAM
"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

POCL = Path("/etc/OpenCL/vendors/pocl.icd")
ROUNDS = 5
PARTS = {
    "first_launch": "Build a new kernel and launch it",
    "cached_launch": "The same in a second process, from the cache",
    "queued_launches": "10,000 tiny launches, queued together",
    "awaited_launches": "10,000 tiny launches, each waited for",
    "write": "256 MiB from the host to a new buffer",
    "copy": "256 MiB from there to another",
    "read": "256 MiB back to the host",
}

Times = dict[str, int]


def nanoseconds(command: list[str]) -> Times:
    report = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    heading, *rows = (line.split() for line in report.splitlines())
    return {row[0]: int(row[heading.index("nanoseconds")]) for row in rows}


def best(rounds: list[Times]) -> Times:
    """Other work on the host can only add time."""
    return {name: min(times[name] for times in rounds) for name in rounds[0]}


def compare_kernels(on_model: list[str], workloads: str) -> None:
    model = best([nanoseconds([*on_model, workloads, "large"]) for _ in range(ROUNDS)])
    oclgrind = nanoseconds(["oclgrind", workloads, "large"])
    ratios = {name: oclgrind[name] / model[name] for name in model if name != "empty"}
    ratios["Geometric mean"] = statistics.geometric_mean(ratios.values())
    print("| Workload | Oclgrind's time over the model's |\n|---|--:|")
    for name, ratio in ratios.items():
        print(f"| {name} | {ratio:.0f} |")


def overheads_of(command: list[str]) -> Times:
    fresh = nanoseconds(command)
    return fresh | {"cached_launch": nanoseconds(command)["first_launch"]}


def compare_overheads(on_model: list[str], overheads: str) -> None:
    on_pocl = ["env", f"OCL_ICD_VENDORS={POCL}"]
    rounds = [
        [overheads_of([*platform, overheads, str(number)]) for platform in (on_model, on_pocl)]
        for number in range(1, ROUNDS + 1)
    ]
    model, pocl = (best(list(times)) for times in zip(*rounds, strict=True))
    print("| Task | The model's time over PoCL's |\n|---|--:|")
    for name, task in PARTS.items():
        print(f"| {task} | {model[name] / pocl[name]:.2f} |")


def seconds(command: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - start


def compare_tools(gyre: str, workloads: str, scratch: str) -> None:
    suite = [workloads, "small"]
    checked = best([nanoseconds([gyre, "check", "--", *suite]) for _ in range(ROUNDS)])
    races = nanoseconds(["oclgrind", "--data-races", *suite])
    ratio = sum(races.values()) / sum(checked.values())
    print("| Tool | Ratio |\n|---|--:|")
    print(
        f"| The kernels' time in `oclgrind --data-races` over that in `gyre check` | {ratio:.0f} |"
    )
    for preset in ("small", "default"):
        on_rtl = ["--on", "rtl", "--config", preset, "--", *suite, "sgemm", "spmv", "sort"]
        commands = [gyre, "run", *on_rtl], [gyre, "profile", "-o", f"{scratch}/page.html", *on_rtl]
        rounds = [[seconds(command) for command in commands] for _ in range(ROUNDS)]
        plain, profiled = map(min, zip(*rounds, strict=True))
        print(f"| `gyre profile` over `gyre run`, on `{preset}` | {profiled / plain:.2f} |")


def main(gyre: str, workloads: str, overheads: str) -> None:
    if not POCL.exists() or not shutil.which("oclgrind"):
        sys.exit("This needs the Debian packages oclgrind and pocl-opencl-icd.")
    on_model = [gyre, "run", "--on", "model", "--"]
    with tempfile.TemporaryDirectory() as empty_cache:
        os.environ["XDG_CACHE_HOME"] = empty_cache
        compare_overheads(on_model, overheads)
        print()
        compare_kernels(on_model, workloads)
        print()
        compare_tools(gyre, workloads, empty_cache)


if __name__ == "__main__":
    main(*sys.argv[1:])
