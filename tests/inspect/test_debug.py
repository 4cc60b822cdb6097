"""Drives the real GDB through `gyre debug`."""

import random
import re
import socket
import time

from command import CommandTest
from kernels import launch, marks

LINE = {mark: line for lines in marks("stepped.cl").values() for line, mark in lines.items()}
STEPPED = launch("stepped.cl", 64, 16, "first", "stepped")
FAULTY = launch("stepped.cl", 64, 16, "first", "faulty")


class Debug(CommandTest):
    def debug(self, program, *commands, options=(), status=0):
        steps = [word for command in commands for word in ("--ex", command)]
        output, errors = self.gyre(
            "debug", *options, "--batch", *steps, "--", *program, status=status
        )
        self.assertNotRegex(errors, "warning|Remote")
        return output + errors

    def values(self, output):
        return re.findall(r"^\$\d+ = (.*)", output, re.M)

    def test_it_stops_in_one_work_item_prints_steps_and_continues(self):
        output = self.debug(
            STEPPED,
            "monitor item 37",
            f"break program.cl:{LINE['before the barrier']}",
            *("continue", "print id", "print half_of_it", "print in[40]", "print $local_id_x"),
            *("next", "next", "print tile[15]", "step", "backtrace", "next", "print area"),
            *("finish", "next", "print volume", "continue"),
        )
        self.assertIn('"(37, 0, 0)" hit Breakpoint 1', output)
        self.assertEqual(self.values(output), ["37", "18.5", "40", "5", "147", "1369", "50653"])
        frames = re.findall(r"^#\d.* (\w+) \(.*:(\d+)$", output, re.M)
        self.assertEqual(
            frames, [("cube", str(LINE["in the function"])), ("stepped", str(LINE["at the call"]))]
        )
        self.assertNotIn("#2", output)
        self.assertIn("int area = side * side;", output)
        self.assertIn(self.gyre("run", "--", *STEPPED)[0], output)
        self.assertIn("exited normally", output)

    def test_a_condition_is_tried_in_every_work_item(self):
        output = self.debug(
            STEPPED,
            "break cube if side % 30 == 20",
            *("continue", "print side", "continue", "print side", "continue"),
        )
        self.assertEqual(self.values(output), ["20", "50"])

    def test_a_changed_variable_changes_the_result(self):
        output = self.debug(
            STEPPED,
            "monitor item 63",
            f"break program.cl:{LINE['after the call']}",
            *("continue", "set var volume += 5", "next", "next", "next", "detach"),
        )
        self.assertIn("This work-item has ended", output)
        self.assertIn(f"{int(self.gyre('run', '--', *STEPPED)[0]) + 5}\n", output)

    def test_it_stops_at_a_fault_on_the_model_and_on_the_rtl(self):
        for options in [(), ("--on", "rtl", "--config", "small")]:
            with self.subTest(options):
                first = [] if options else ["continue"]
                commands = *first, "frame", "print twice", "print target", "print in[3]", "continue"
                output = self.debug(FAULTY, *commands, options=options, status=1)
                self.assertRegex(output, rf"#0 .*faulty .*program.cl:{LINE['at the fault']}\n")
                self.assertIn("Work-item (21, 0, 0) has a fault: store to an invalid", output)
                twice, target, word = self.values(output)
                self.assertEqual((twice, target[-3:], word), ("42", "0x0", "3"))

    def test_a_program_without_launches_just_runs(self):
        _, errors = self.gyre("debug", "--", "sh", "-c", "exit 3", status=3)
        self.assertIn("without a launch", errors)

    def test_damaged_packets_do_not_harm_the_program(self):
        """A stand-in for GDB only waits, and this test talks to the driver in its place."""
        stand_in = self.folder / "gdb-multiarch"
        stand_in.write_text('#!/bin/sh\n[ "$1" = --version ] || cat\n')
        stand_in.chmod(0o755)
        self.environment.update(PATH=f"{self.folder}:/bin", TMPDIR=str(self.folder))
        process = self.start("debug", "--", *STEPPED)
        while not (sockets := list(self.folder.glob("*/socket"))):
            time.sleep(0.01)
        self.assertEqual(sockets[0].parent.stat().st_mode & 0o077, 0)

        dice = random.Random(1)
        starts = ["m", "p", "g", "T", "Hg", "Z0,", "z0,", "M0,", "P0=", "?", "", "qRcmd,"]
        starts += ["qXfer:threads:read::", "qXfer:features:read:target.xml:"]
        with socket.socket(socket.AF_UNIX) as link:
            link.connect(str(sockets[0]))
            for _ in range(3000):
                tail = "".join(dice.choices("0123456789abcdefff,,:=-x}*", k=dice.randrange(24)))
                body = (dice.choice(starts) + tail).encode()
                damaged = dice.random() < 0.1
                link.sendall(b"+\3$%s#%02x" % (body, (sum(body) + damaged) % 256))
                self.assertEqual(link.recv(1), b"-" if damaged else b"+")
                reply = b""
                while not damaged and not re.fullmatch(rb"\$.*#..", reply, re.S):
                    reply += link.recv(65536) or self.fail(f"no answer to {body}")
        self.assertEqual(process.communicate()[0], self.gyre("run", "--", *STEPPED)[0])
