"""`gyre sweep` gives one table, however its points came to be run."""

import csv
import json
import shutil
from xml.etree import ElementTree

from command import CommandTest
from kernels import HERE, launch

# 24 points on two simulators.
KEYS = ["issue_width=1,2", "memory.latency=10,50,100,200", "memory.bytes_per_cycle=1,8,64"]


class SweepTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.program = launch("bottlenecks.cl", 256, 16, "grow", "feed_back")

    def arguments(self, table, keys=KEYS, options=()):
        varied = [word for key in keys for word in ("--vary", key)]
        return ["sweep", "--config", "small", *varied, *options, "-o", table, "--", *self.program]

    def rows(self, table):
        with open(self.folder / table, newline="") as file:
            return [row | {"host_seconds": ""} for row in csv.DictReader(file)]


class Sweep(SweepTest):
    def test_a_killed_sweep_goes_on_to_the_same_table(self):
        self.gyre(*self.arguments("whole.csv"))
        rows = self.rows("whole.csv")
        self.assertEqual(len(rows), 48)
        options = "--config small --set memory.latency=200 --set memory.bytes_per_cycle=64"
        self.gyre("run", "--on", "rtl", *options.split(), "--stats", "s.json", "--", *self.program)
        alone = json.loads((self.folder / "s.json").read_text())["launches"][1]
        self.assertEqual(rows[-1]["cycles"], str(alone["cycles"]))
        dots = ElementTree.parse(self.folder / "whole.svg").findall(".//{*}circle")
        self.assertEqual(len(dots), 24)

        killed = self.start(*self.arguments("resumed.csv"))
        self.await_line(killed.stderr, "[9/24]")
        killed.kill()
        killed.wait()
        _, errors = self.gyre(*self.arguments("resumed.csv"))
        self.assertRegex(errors, r"(9|[12]\d) of 24 points are done")
        self.assertNotIn("/24]", errors)
        self.assertEqual(self.rows("resumed.csv"), rows)

    def test_results_of_another_kernel_are_not_mixed_in(self):
        """The command line does not name the file that changes."""
        kernel = self.folder / "kernel.cl"
        shutil.copy(HERE / "bottlenecks.cl", kernel)
        self.program = ["sh", "-c", '"$0" kernel.cl 64 16 grow', self.program[0]]
        self.gyre(*self.arguments("t.csv", KEYS[1:2]))
        kernel.write_text(kernel.read_text().replace("out[ID] * 3 +", "out[ID] / n +"))
        other_point = self.arguments("t.csv", ["memory.latency=7"])
        self.assertIn("starts afresh", self.gyre(*other_point)[1])
        self.gyre(*self.arguments("t.csv", KEYS[1:2]))
        self.gyre(*self.arguments("fresh.csv", KEYS[1:2]))
        self.assertEqual(self.rows("t.csv"), self.rows("fresh.csv"))

    def test_a_failed_point_is_recorded_and_the_rest_run(self):
        _, errors = self.gyre(*self.arguments("t.csv", ["warps=2,4"], ["--on", "model"]), status=1)
        self.assertIn("warps=2: failed with exit status 1; see ", errors)
        self.assertEqual(
            [(row["warps"], row["status"], row["kernel"]) for row in self.rows("t.csv")],
            [("2", "failed: exit status 1", ""), ("4", "ok", "grow"), ("4", "ok", "feed_back")],
        )

    def test_area_is_measured_once_for_each_rtl_and_gives_the_front(self):
        """Hardware that is one register of a bit for each warp synthesises in seconds."""
        (self.folder / "hw").mkdir()
        (self.folder / "hw/gyre.sv").write_text(
            "module gyre import gyre_config_pkg::*; (input clk, output logic [8*Warps-1:0] sum);\n"
            "  always_ff @(posedge clk) sum <= sum + 1'b1;\nendmodule\n"
        )
        self.environment["GYRE_HW"] = str(self.folder / "hw")
        self.program = launch("bottlenecks.cl", 256, 16, "barriers")
        keys = ["warps=4,8", "compiler.unroll=true,false"]
        _, errors = self.gyre(*self.arguments("t.csv", keys, ["--on", "model", "--area"]))
        self.assertEqual(errors.count("area of"), 2)
        self.assertEqual(
            [(row["flip_flops"], row["pareto"]) for row in self.rows("t.csv")],
            [("32", "true"), ("32", "false"), ("64", "false"), ("64", "false")],
        )
        self.assertIn("Pareto front", (self.folder / "t.svg").read_text())

    def test_a_bad_sweep_is_refused_before_anything_runs(self):
        many = ",".join(map(str, range(1, 41)))
        for keys, phrase in [
            (["warps=4,99"], "warps cannot be 99"),
            (["wraps=4"], "unknown key 'wraps'"),
            (["warps"], "KEY=A,B"),
            (["warps=4,4"], "warps=4 twice"),
            (["warps=4", "warps=8"], "warps twice"),
            ([f"memory.latency={many}", f"memory.bytes_per_cycle={many}"], "more than 1000"),
        ]:
            self.refused(self.arguments("t.csv", keys), phrase)
        self.assertEqual(list(self.folder.iterdir()), [])
