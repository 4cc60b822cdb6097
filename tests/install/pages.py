"""Runs the commands that a page of Markdown shows, in a stand-in for the checkout."""

import re
import shutil
import subprocess

from command import BUILD, SOURCE, CommandTest


def commands(page):
    blocks = re.findall(r"^```sh\n(.*?)^```", page.read_text(), re.M | re.S)
    return [line for block in blocks for line in block.splitlines()]


class PageTest(CommandTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(SOURCE / "examples", self.folder / "examples")
        (self.folder / "build").symlink_to(BUILD)
        self.environment["PATH"] = f"{BUILD / 'bin'}:{self.environment['PATH']}"

    def shell(self, line, status=0):
        # A test cannot make the tree that it is part of, so it only asks whether make knows how.
        makes = line.startswith("make")
        done = subprocess.run(
            line.replace("make", "make --dry-run", 1) if makes else line,
            shell=True,
            cwd=SOURCE if makes else self.folder,
            env=self.environment,
            capture_output=True,
            text=True,
        )
        self.assertEqual(done.returncode, status, f"{line}\n{done.stdout}{done.stderr}")
        return done.stdout
