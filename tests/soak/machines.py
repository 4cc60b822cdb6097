"""Small machines that between them have every unit of the RTL, and what `make test` runs there."""

import json
import os
import re
import signal
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

HARDWARE = Path(__file__).resolve().parents[2] / "hw"
# Files of hw/ that only simulation uses.
CHECKERS = ("_probes.sv", "gyre_handshake.sv")

# Lines about building a simulator, and the banner of a Catch test.
CHATTER = r"gyre: (buil| )|[-~.]+$|Filters: |Run with |.* is a Catch "

# Names in CTest, with those that find the most in the least time first.
MACHINES = {
    "small": [
        "random.small.disturbed",
        "directed.small",
        "random.small",
        "kernels.rtl.small",
        "kernels.cycles.small",
    ],
    "textured": ["random.textured", "directed.textured", "kernels.rtl.textured"],
    "shared": ["random.shared", "directed.shared", "kernels.rtl.shared"],
    "lean": ["random.lean", "directed.lean"],
}


@dataclass(frozen=True)
class Outcome:
    passed: bool
    output: str
    seconds: float


@dataclass(frozen=True)
class Test:
    command: list[str]
    folder: str
    environment: dict[str, str]

    def run(self, environment: dict[str, str], seconds: float = 3600) -> Outcome:
        """Stops as soon as a random program has failed, without the search for a shorter one.

        The limit is on CPU time, so that a busy machine does not pass for a hang.
        """
        started = time.monotonic()
        output = ""
        with subprocess.Popen(
            ["prlimit", f"--cpu={seconds:.0f}", *self.command],
            cwd=self.folder,
            env=os.environ | self.environment | environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
        ) as process:
            assert process.stdout
            for line in process.stdout:
                if not re.match(CHATTER, line):
                    output += line
                if re.match(r"seed \d+: ", line):
                    process.terminate()
                    break
        if process.returncode == -signal.SIGKILL:
            output = f"it hangs\n{output}"
        return Outcome(process.returncode == 0, output, time.monotonic() - started)


def quick_tests(build: Path) -> dict[str, Test]:
    """The tests of `make test`, as CTest would start them."""
    command = ["ctest", "--test-dir", str(build), "--label-exclude", "long", "--show-only=json-v1"]
    tests = {}
    for test in json.loads(subprocess.check_output(command))["tests"]:
        properties = {entry["name"]: entry["value"] for entry in test["properties"]}
        environment = dict(setting.split("=", 1) for setting in properties.get("ENVIRONMENT", []))
        tests[test["name"]] = Test(
            test.get("command", []), properties["WORKING_DIRECTORY"], environment
        )
    return tests
