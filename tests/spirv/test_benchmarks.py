"""The benchmark suite's kernels, as SPIR-V of both widths."""

import json

from command import BUILD, SOURCE, CommandTest
from modules import from_opencl

SOURCES = [*(SOURCE / "tools/bench/suite").glob("*.cl"), SOURCE / "examples/rotate/rotate.cl"]
WORKLOADS = BUILD / "libexec/gyre/gyre-workloads"
FORMS = [(32, "-O2"), (64, "-O2"), (64, "-O0")]


class BenchmarkTest(CommandTest):
    def as_spirv(self, bits, level):
        flags = [level, "-fno-vectorize", "-fno-slp-vectorize"]  # The translator cannot follow.
        for file in SOURCES:
            module = from_opencl(file.read_text(), bits, *flags, "-DTILE=16", "-DGROUP=256")
            (self.folder / f"{file.name}.spv").write_bytes(module)
        return ["--spirv", self.folder]


class Results(BenchmarkTest):
    def test_every_workload_is_right(self):
        def verdicts(*form):
            report = self.gyre("run", "--", WORKLOADS, *form, "small")[0]
            return dict(line.split()[:2] for line in report.splitlines()[1:])

        names = verdicts()
        self.assertGreater(len(names), 10)
        for form in FORMS:
            self.assertEqual(verdicts(*self.as_spirv(*form)), dict.fromkeys(names, "right"))


class Cycles(BenchmarkTest):
    def cycles(self, *form):
        self.gyre("run", "--on", "rtl", "--stats", "stats.json", "--", WORKLOADS, *form, "small")
        sums = {}
        for launch in json.loads((self.folder / "stats.json").read_text())["launches"]:
            sums[launch["kernel"]] = sums.get(launch["kernel"], 0) + launch["cycles"]
        return sums

    def test_no_kernel_takes_a_tenth_more_than_from_source(self):
        source = self.cycles()
        for bits, level in FORMS:
            for kernel, cycles in self.cycles(*self.as_spirv(bits, level)).items():
                print(f"{kernel:20} {bits} bits {level} {cycles:8} {cycles / source[kernel]:.3f}")
                with self.subTest(kernel=kernel, bits=bits, level=level):
                    self.assertLessEqual(cycles, 1.1 * source[kernel])
