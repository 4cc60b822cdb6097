"""Runs the `gyre` command as a user does, in a scratch folder whose name has a space."""

import os
import resource
import signal
import subprocess
import tempfile
import unittest
from pathlib import Path

BUILD = Path(os.environ["GYRE_BUILD"])
SOURCE = Path(__file__).resolve().parents[2]
VECTOR_ADD = BUILD / "bin/gyre-vector-add"


def full_disk(room):
    """Options for a process in which a write fails once its file has so many bytes."""

    def limit():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    return {"preexec_fn": limit}


class CommandTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="gyre test ")))
        self.environment = dict(os.environ)
        self.command = BUILD / "bin/gyre"

    def use_empty_cache(self):
        self.environment["XDG_CACHE_HOME"] = str(self.folder / "cache")
        return self.folder / "cache/gyre"

    def start(self, *arguments, **options):
        process = subprocess.Popen(
            [self.command, *arguments],
            cwd=self.folder,
            env=self.environment,
            text=True,
            errors="replace",
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            **options,
        )
        self.enterContext(process)
        self.addCleanup(process.kill)
        return process

    def gyre(self, *arguments, status=0, given=""):
        """Returns standard output and standard error."""
        process = self.start(*arguments)
        output, errors = process.communicate(given)
        self.assertEqual(process.returncode, status, output + errors)
        return output, errors

    def refused(self, arguments, *phrases):
        output, errors = self.gyre(*arguments, status=2)
        self.assertEqual(output, "")
        for phrase in phrases:
            self.assertIn(phrase, errors)

    def await_line(self, stream, phrase):
        self.assertTrue(any(phrase in line for line in stream), f"'{phrase}' never came")
