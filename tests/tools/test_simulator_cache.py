"""A simulator is built once, is never stale, and survives parallel runs and accidents."""

import shutil
from pathlib import Path

from command import VECTOR_ADD, CommandTest, full_disk

BUILDING = "building the simulator"


class SimulatorCache(CommandTest):
    def setUp(self):
        super().setUp()
        self.cache = self.use_empty_cache() / "rtl"
        self.environment["GYRE_HW"] = str(self.folder / "hw")
        shutil.copytree(Path(__file__).parent / "stub", self.folder / "hw")

    def edit(self, old, new):
        source = self.folder / "hw/gyre.sv"
        source.write_text(source.read_text().replace(old, new))

    def begin(self, *options, **process):
        arguments = "run", "--on", "rtl", "--config", "small", *options, "--", VECTOR_ADD
        return self.start(*arguments, **process)

    def finish(self, process, expected):
        """Returns whether the run built a simulator."""
        output, errors = process.communicate()
        self.assertEqual((process.returncode, output), (1, ""), errors)
        self.assertIn(expected, errors)
        return BUILDING in errors

    # One story, so that Verilator's run-time library is compiled only once.
    def test_the_life_of_a_cache(self):
        with self.subTest("a killed build does not hinder the next, which eight runs share"):
            killed = self.begin()
            self.await_line(killed.stderr, "translated")
            killed.kill()
            runs = [self.begin() for _ in range(8)]
            self.assertEqual(sum(self.finish(run, "magic = 1111") for run in runs), 1)

        with self.subTest("the timing of memory needs no build"):
            self.assertFalse(self.finish(self.begin("--set", "memory.latency=7"), "magic = 1111"))

        with self.subTest("another shape does, which a full disk only puts off"):
            self.finish(self.begin("--set", "warps=2", **full_disk(32 << 10)), "cannot")
            self.assertTrue(self.finish(self.begin("--set", "warps=2"), "magic = 1111"))

        with self.subTest("a damaged simulator is built again"):
            for library in self.cache.glob("*.so"):
                library.write_bytes(library.read_bytes()[:5000])
            self.assertTrue(self.finish(self.begin(), "magic = 1111"))

        with self.subTest("so is a damaged run-time library"):
            [runtime] = self.cache.glob("*.o")
            runtime.write_bytes(runtime.read_bytes()[::-1])
            self.assertTrue(self.finish(self.begin("--set", "warps=3"), "magic = 1111"))

        with self.subTest("edited RTL runs, and a failed assertion names its line"):
            self.edit("endmodule", "always @(posedge clk_i) assert (reg_data_o != 1111); endmodule")
            self.assertTrue(self.finish(self.begin(), "gyre.sv:17: an assertion of the RTL failed"))

        with self.subTest("an error in the RTL is reported"):
            self.edit("RegMagic", "RegTragic")
            self.finish(self.begin(), "gyre.sv:16:")
