"""`gyre profile` names the right cause and line, and accounts for every cycle."""

import csv
import json

from command import CommandTest
from kernels import launch, marks

MARKS = marks("bottlenecks.cl")
# kernel: items, group, options
LAUNCHES = {
    "latency": (1024, 256, "--set memory.latency=600"),
    "bandwidth": (16384, 256, "--set memory.bytes_per_cycle=4"),
    "conflicts": (256, 64, ""),
    "divergence": (2048, 256, ""),
    "barriers": (512, 256, ""),
    "uncoalesced": (2048, 256, ""),
}
SEQUENCE = launch("bottlenecks.cl", 256, 16, *["grow", "feed_back"] * 3)


class Profile(CommandTest):
    def read(self, name):
        with open(self.folder / name, newline="") as file:
            return json.load(file) if name.endswith("json") else list(csv.DictReader(file))

    def profile(self, options, program, status=0):
        _, errors = self.gyre(
            "profile", "--json", "p.json", *options.split(), "--", *program, status=status
        )
        return self.read("p.json"), errors

    def run_with(self, options, program):
        output, _ = self.gyre("run", "--stats", "s.json", *options.split(), "--", *program)
        return output, self.read("s.json")["launches"]

    def assert_accounted(self, profile):
        config = profile["config"]
        for kernel in profile["kernels"]:
            counters = kernel["counters"]
            slots = counters["cycles"] * config["cores"] * config["issue_width"]
            self.assertEqual(sum(kernel["slots"].values()), slots)
            self.assertEqual(kernel["slots"]["issued"], counters["warp_instructions"])
            lanes = sum(one["lanes"] for one in kernel["instructions"])
            self.assertEqual(lanes, counters["thread_instructions"])
            self.assertAlmostEqual(sum(cause["share"] for cause in kernel["causes"]), 1)

    def test_each_bottleneck_is_named_at_its_line(self):
        for name, (items, group, options) in LAUNCHES.items():
            with self.subTest(name):
                profile, errors = self.profile(
                    options, launch("bottlenecks.cl", items, group, name)
                )
                ((line, cause),) = MARKS[name].items()
                self.assertRegex(errors, rf"bottleneck: {cause} \(\d+%\) at program.cl:{line}\n")
                self.assertIn(f"// <- {cause}", errors)
                self.assert_accounted(profile)

    def test_profiling_changes_no_count_and_no_result(self):
        for machine in ["--config quad", "--config small --lockstep"]:
            output, plain = self.run_with(f"--on rtl {machine}", SEQUENCE)
            profile, _ = self.profile(f"{machine} --stats s.json", SEQUENCE)
            self.assert_accounted(profile)
            for before, after in zip(plain, self.read("s.json")["launches"], strict=True):
                self.assertEqual(before | {"host_seconds": 0}, after | {"host_seconds": 0})
            self.assertEqual([one["launches"] for one in profile["kernels"]], [3, 3])
            self.assertEqual(self.gyre("profile", *machine.split(), "--", *SEQUENCE)[0], output)

    def test_detail_moves_only_the_chosen_launches_to_the_rtl(self):
        output, whole = self.run_with("--on rtl --config small", SEQUENCE)
        mixed, launches = self.run_with(
            "--config small --detail grow:2-3 --detail feed_back:1", SEQUENCE
        )
        self.assertEqual(mixed, output)
        self.assertEqual(
            [one.get("cycles") for one in launches],
            [one["cycles"] if at in {1, 2, 4} else None for at, one in enumerate(whole)],
        )
        _, errors = self.gyre(
            "profile", "--config", "small", "--detail", "absent", "--", *SEQUENCE, status=1
        )
        self.assertIn("no launch ran on the RTL", errors)

    def test_the_traces_agree_with_the_counters(self):
        files = "--instructions i.csv --requests r.csv --perfetto t.json"
        profile, _ = self.profile(f"--config small {files}", SEQUENCE)

        def total(counter):
            return sum(kernel["counters"][counter] for kernel in profile["kernels"])

        issues = self.read("i.csv")
        self.assertEqual(len(issues), total("warp_instructions"))
        lanes = sum(int(one["lanes"], 16).bit_count() for one in issues)
        self.assertEqual(lanes, total("thread_instructions"))
        for kind in ["read", "write"]:
            rows = [
                one for one in self.read("r.csv") if (one["level"], one["kind"]) == ("memory", kind)
            ]
            self.assertEqual(sum(int(one["bytes"]) for one in rows), total(f"memory_{kind}_bytes"))
        events = self.read("t.json")["traceEvents"]
        self.assertEqual(sum("pc" in one["args"] for one in events), len(issues))

        self.profile(f"--config small --cycles 500-899 {files}", SEQUENCE)
        self.assertEqual(
            self.read("i.csv"), [one for one in issues if 500 <= int(one["cycle"]) <= 899]
        )

    def test_waveforms_cover_the_window(self):
        self.profile("--config small --cycles 100-299 --waves w.fst", SEQUENCE)
        # An FST file starts with a block of type 0: its size, first time and last time.
        header = (self.folder / "w.fst").read_bytes()
        first, last = (int.from_bytes(header[at : at + 8], "big") for at in (9, 17))
        self.assertEqual((header[0], first // 2, last // 2), (0, 100, 299))

    def test_a_launch_that_faults_is_profiled_too(self):
        profile, errors = self.profile(
            "--config small", launch("stepped.cl", 64, 16, "faulty"), status=1
        )
        (line,) = marks("stepped.cl")["faulty"]
        self.assertIn(f"program.cl:{line}: store to an invalid", errors)
        self.assertTrue(profile["launches"][0]["faulted"])

    def test_bad_options_are_refused(self):
        for option, value in [
            ("--cycles", "9-3"),
            ("--detail", "k:0"),
            ("--detail", "k:1-x"),
            ("--on", "model"),
        ]:
            self.refused(["profile", option, value, "--", "true"], option)
