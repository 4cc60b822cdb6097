"""`gyre check` finds what faulty.cl marks, and all that Oclgrind finds there."""

import re
import subprocess

from command import BUILD, CommandTest
from kernels import launch, marks

MARKS = marks("faulty.cl")


def run(*kernels):
    return launch("faulty.cl", 64, 16, *kernels)


class Check(CommandTest):
    def findings(self, *kernels):
        process = self.start("check", "--", *run(*kernels))
        errors = process.communicate()[1]
        found = re.findall(r"^program\.cl:(\d+): (.*) in kernel '\w+': work-item \(", errors, re.M)
        self.assertEqual(process.returncode, 1 if found else 0, errors)
        return [(int(line), kind) for line, kind in found], errors

    def test_each_mark_is_found_once_and_nothing_else(self):
        for kernel, lines in MARKS.items():
            with self.subTest(kernel):
                self.assertEqual(self.findings(kernel, kernel)[0], list(lines.items()))

    def test_oclgrind_finds_no_more(self):
        flagged = 0
        # Oclgrind takes a lock for a race, and padding for a value.
        for kernel in MARKS.keys() - {"a_lock", "padding_and_parts_of_vectors"}:
            with self.subTest(kernel):
                command = ["oclgrind", "--data-races", "--uninitialized", *run(kernel)]
                errors = subprocess.run(command, capture_output=True, text=True).stderr
                lines = {int(line) for line in re.findall(r"At line (\d+)", errors)}
                flagged += bool(lines)
                if lines:
                    self.assertTrue(lines & MARKS[kernel].keys(), errors)
        self.assertGreaterEqual(flagged, 18)

    def test_a_finding_names_the_work_items_and_the_buffer(self):
        self.assertIn(
            "work-item (61, 0, 0) accesses 16 bytes at offset 244 of the buffer 'in', "
            "which holds 256; likewise 2 more work-items\n    out[ID] = vload4",
            self.findings("read_a_vector_across_the_end")[1],
        )
        self.assertIn(
            "work-item (0, 0, 0) waits here, but work-item (8, 0, 0) has exited",
            self.findings("a_barrier_for_some")[1],
        )

    def test_a_released_buffer(self):
        _, errors = self.gyre("check", "--", *run("--release", "atomics"), status=1)
        self.assertIn("use after release: kernel 'atomics' was launched with", errors)

    def test_a_write_to_a_read_only_buffer(self):
        ((_, kind),), _ = self.findings("--read-only", "write_the_input")
        self.assertEqual(kind, "write to a read-only buffer")

    def test_a_fault_counts_though_the_program_goes_on(self):
        _, errors = self.gyre("check", "--", *launch("stepped.cl", 64, 16, "faulty"), status=1)
        (line,) = marks("stepped.cl")["faulty"]
        self.assertIn(f"program.cl:{line}: store to an invalid", errors)

    def test_the_benchmarks_are_clean(self):
        _, errors = self.gyre("check", "--", BUILD / "libexec/gyre/gyre-workloads", "small")
        self.assertEqual(errors, "gyre: 0 findings\n")

    def test_a_program_without_launches_is_not_called_clean(self):
        self.assertIn("nothing was checked", self.gyre("check", "--", "true", status=1)[1])

    def test_a_kernel_that_never_ends_is_reported(self):
        kernel = self.folder / "endless.cl"
        kernel.write_text(
            "kernel void k(volatile global int* out, global int* in, local int* s, int n) {"
            "  out[n] = 1; while (out[0] == 0); }"
        )
        process = self.start("check", "--", *launch(kernel, 1, 1, "k"))
        self.await_line(process.stderr, "out-of-bounds write")

    def test_other_back_ends_are_refused(self):
        self.refused(["check", "--on", "rtl", "--", "true"], "--on model")
