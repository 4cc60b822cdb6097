"""Accidents give no wrong result and leave no broken cache, and cost grows with size alone."""

import os
import random
import signal
from pathlib import Path

from command import VECTOR_ADD, CommandTest, full_disk

COUNTING = "/usr/bin/python3", "-B", Path(__file__).with_name("counting.py")


class CountingTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.environment["PYOPENCL_NO_CACHE"] = "1"

    def count(self, items, kernels, *options):
        arguments = "run", *options, "--", *COUNTING, str(items), str(kernels)
        return self.start(*arguments, start_new_session=True)

    def succeeds(self, process):
        output, errors = process.communicate()
        self.assertEqual(process.returncode, 0, output + errors)


class KernelCache(CountingTest):
    def setUp(self):
        super().setUp()
        self.cache = self.use_empty_cache()

    def entries(self):
        return {path: path.read_bytes() for path in self.cache.glob("kernels/*/*")}

    def test_eight_runs_at_once_leave_one_entry(self):
        for run in [self.start("run", "--", VECTOR_ADD) for _ in range(8)]:
            self.succeeds(run)
        self.assertEqual(len(self.entries()), 1)

    def test_a_damaged_entry_is_replaced(self):
        self.gyre("run", "--", VECTOR_ADD)
        [(path, sound)] = self.entries().items()
        flipped = bytearray(sound)
        flipped[random.Random(1).randrange(len(sound))] ^= 1
        for damaged in (b"", sound[: len(sound) // 2], bytes(len(sound)), flipped):
            path.write_bytes(damaged)
            self.gyre("run", "--", VECTOR_ADD)
            self.assertEqual(self.entries(), {path: sound})

    def test_a_full_disk_leaves_no_entry(self):
        self.start("run", "--", VECTOR_ADD, **full_disk(512)).communicate()
        self.assertEqual(self.entries(), {})
        self.gyre("run", "--", VECTOR_ADD)
        self.assertEqual(len(self.entries()), 1)

    def test_a_killed_run_does_not_hinder_the_next(self):
        killed = self.count(1 << 22, 20)
        self.await_line(killed.stdout, "launched")
        os.killpg(killed.pid, signal.SIGKILL)
        self.succeeds(self.count(1000, 20))

    def test_it_is_made_private(self):
        self.cache.mkdir(parents=True)
        self.cache.chmod(0o777)
        self.gyre("run", "--", VECTOR_ADD)
        self.assertEqual(self.cache.stat().st_mode & 0o777, 0o700)


class Growth(CountingTest):
    def cost(self, *arguments):
        """Seconds of CPU, and KiB of memory."""
        run = self.count(*arguments)
        output = run.stdout.read() + run.stderr.read()
        _, status, usage = os.wait4(run.pid, 0)
        self.assertEqual(status, 0, output)
        return usage.ru_utime + usage.ru_stime, usage.ru_maxrss

    def is_linear(self, usual, tenfold, *options):
        self.cost(1, 2, *options)  # Builds the simulator.
        small, large = self.cost(*usual, *options), self.cost(*tenfold, *options)
        print(f"{self.id()}: {small} became {large}")
        for before, after in zip(small, large, strict=True):
            self.assertLess(after, 13 * before)

    def test_items_on_the_model(self):
        self.is_linear((4_000_000, 4), (40_000_000, 4))

    def test_items_in_lockstep(self):
        shape = "--config", "small", "--set", "cores=2"
        self.is_linear((20_000, 1), (200_000, 1), "--lockstep", *shape)

    def test_kernels_in_a_program(self):
        self.use_empty_cache()
        self.is_linear((64, 100), (64, 1000))
