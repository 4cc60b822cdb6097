"""Each lab's commands run, and its checker fails until the solution is applied."""

import json
import re
import shutil
import subprocess

from command import SOURCE
from pages import PageTest, commands

LABS = sorted(SOURCE.glob("examples/labs/[0-9]*"))


def solution(lab):
    return lab.parent / "solutions" / f"{lab.name}.patch"


def files_of(lab):
    return re.findall(r"^\+\+\+ b/(\S+)", solution(lab).read_text(), re.M)


def changes_hardware(lab):
    return any(file.startswith("hw/") for file in files_of(lab))


class LabTest(PageTest):
    def check(self, lab, passes):
        checker = commands(lab / "README.md")[-1]
        self.assertEqual(json.loads(self.shell(checker, 0 if passes else 1))["passed"], passes)

    def solve(self, lab):
        self.shell(f"patch -p1 < '{solution(lab)}'")


class Labs(LabTest):
    def test_each_lab(self):
        self.assertEqual(len(LABS), 7)
        for lab in LABS:
            with self.subTest(lab.name):
                for line in commands(lab / "README.md")[:-1]:
                    self.shell(line)
                self.check(lab, passes=False)
                if changes_hardware(lab):
                    self.assertLessEqual(len(files_of(lab)), 4)
                    self.shell(f"patch --dry-run -p1 -d '{SOURCE}' < '{solution(lab)}'")
                else:
                    self.solve(lab)
                    self.check(lab, passes=True)

    def test_a_quick_but_wrong_kernel_fails(self):
        self.solve(LABS[2])
        kernel = self.folder / LABS[2].relative_to(SOURCE) / "kernel.cl"
        kernel.write_text(kernel.read_text().replace("tile[x][y]", "tile[y][x]"))
        self.check(LABS[2], passes=False)


class HardwareSolutions(LabTest):
    def test_they_pass_in_lockstep(self):
        (self.folder / "build").unlink()
        ignored = shutil.ignore_patterns("build", ".git")
        shutil.copytree(SOURCE, self.folder, ignore=ignored, dirs_exist_ok=True)
        labs = list(filter(changes_hardware, LABS))
        for lab in labs:
            self.solve(lab)
        subprocess.run(["make"], cwd=self.folder, check=True, stdout=subprocess.DEVNULL)
        self.environment["PATH"] = f"{self.folder}/build/bin:{self.environment['PATH']}"
        for lab in labs:
            self.check(lab, passes=True)
