"""The GPU, synthesised to the ECP5's cells, gives the RTL's results in the RTL's cycles."""

import json
import re
import shutil

from command import BUILD, SOURCE, CommandTest

SMALL = ["--config", "small"]
# With the self-test: both multipliers, the divider, local memory, and both caches.
WORKLOADS = ["blackscholes"]


class Netlist(CommandTest):
    def cycles(self):
        device = [*SMALL, "--on", "rtl", "--stats", "s.json"]
        self.assertIn("kernel: ok", self.gyre("selftest", *SMALL, "--on", "rtl")[0])
        self.gyre("run", *device, "--", BUILD / "libexec/gyre/gyre-workloads", "small", *WORKLOADS)
        launches = json.loads((self.folder / "s.json").read_text())["launches"]
        return [launch["cycles"] for launch in launches]

    def test_kernels_run_on_it(self):
        on_the_rtl = self.cycles()
        self.gyre("synth", *SMALL, "--netlist", "netlist.v", "-o", "report.json")
        netlist = (self.folder / "netlist.v").read_text()
        for cell in ["DP16KD", "MULT18X18D", "TRELLIS_DPR16X4"]:
            self.assertIn(cell, netlist)

        hardware = self.folder / "hw"
        hardware.mkdir()
        shutil.copy(SOURCE / "tests/netlist/ecp5_cells.sv", hardware)
        # Block RAMs are cleared, in 64 parameters each, which nothing may rely on.
        (hardware / "gyre.sv").write_text(re.sub(r" *\.INITVAL_\w\w\(320'h0+\),\n", "", netlist))
        self.environment["GYRE_HW"] = str(hardware)
        self.assertEqual(self.cycles(), on_the_rtl)
