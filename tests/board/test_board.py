"""`--on fpga:PORT` against the simulated board."""

import os
import random
import select
import signal
import struct
import threading
import time
import zlib
from pathlib import Path

from command import VECTOR_ADD
from simulated import BoardTest, noise

PROGRAM = Path(__file__).with_name("program.py")
# Far longer than the driver takes to give up. Only a hang gets there.
PATIENCE = 60
DELIMITER = b"\xc0"
GREET = 1
DONE = b"\x80"
START = 12  # The register's number.


def unescaped(frame):
    return frame.replace(b"\xdb\xe0", DELIMITER).replace(b"\xdb\xfb", b"\xdb")


def framed(content):
    content += struct.pack("<I", zlib.crc32(content))
    return (
        DELIMITER
        + content.replace(b"\xdb", b"\xdb\xfb").replace(DELIMITER, b"\xdb\xe0")
        + DELIMITER
    )


def answers(line, request):
    """Repeats the request whenever the line falls silent, as the driver does."""
    reply = request[:4] + DONE + request[5:8]
    heard = b""
    deadline = time.monotonic() + PATIENCE
    while reply not in unescaped(heard) and time.monotonic() < deadline:
        if select.select([line], [], [], 0.05)[0]:
            heard += os.read(line, 4096)
        else:
            os.write(line, framed(request))
    return reply in unescaped(heard)


def starts_a_launch(data):
    return struct.pack("<BI", START, 1) in data


class Programs(BoardTest):
    def test_unmodified_programs_give_right_results(self):
        port = self.power_up()
        self.gyre("run", "--on", f"fpga:{port}", "--", VECTOR_ADD)
        self.ends(self.python_on(port, PROGRAM, "image"))

    def test_the_selftest_passes_at_the_real_rate(self):
        output, _ = self.gyre("selftest", "--on", f"fpga:{self.power_up('--real-rate')}")
        self.assertEqual(output, "link: ok\nmemory: ok\nkernel: ok\n")

    def test_another_configuration_is_named(self):
        port = self.power_up()
        _, errors = self.gyre("selftest", "--on", f"fpga:{port}", "--set", "warps=2", status=1)
        self.assertRegex(errors, "the link failed: .*warps = ")


class BadLine(BoardTest):
    def test_dropped_and_damaged_bytes_change_no_result(self):
        port = self.line_to(self.power_up(), noise(1, 1000), noise(2, 1000))
        self.ends(self.python_on(port, PROGRAM, "count"))

    def test_no_frames_keep_the_board_from_the_next_program(self):
        """Noise, and sound frames of the current session with any fields and any length."""
        port = self.power_up()
        line = os.open(port, os.O_RDWR | os.O_NOCTTY)
        self.addCleanup(os.close, line)
        dice = random.Random(1)
        for number in range(int(os.environ.get("GYRE_FRAMES", 40))):
            data = dice.randbytes(dice.choice((0, 5, dice.randrange(64), dice.randrange(1200))))
            count = dice.choice((len(data), len(data), dice.randrange(1 << 16)))
            kind = dice.choice((2, 3, 4, dice.randrange(256)))
            address = dice.getrandbits(dice.choice((6, 24, 32)))
            request = struct.pack("<IBBHI", 1, kind, dice.randrange(256), count, address) + data
            request = request[: dice.choice((None, None, None, dice.randrange(12)))]
            greeting = struct.pack("<IBBHI", 1, GREET, number % 256, 0, 0)
            os.write(line, dice.randbytes(dice.randrange(8)) + framed(request))
            self.assertTrue(answers(line, greeting), f"the board is deaf after {request.hex()}")
        self.gyre("selftest", "--on", f"fpga:{port}")

    def test_a_launch_whose_reply_is_lost_runs_once(self):
        starts = []

        def to_board(data):
            starts.append(starts[-1] + 1 if starts_a_launch(data) else 0)
            return data

        starts.append(0)
        port = self.line_to(
            self.power_up(), to_board, lambda data: b"" if starts[-1] in (1, 2) else data
        )
        self.ends(self.python_on(port, PROGRAM, "count"))
        self.assertEqual(starts.count(3), 3)

    def test_a_silent_board_is_an_error(self):
        port = self.line_to(self.power_up(), to_host=lambda _: b"")
        errors = self.ends(self.start("selftest", "--on", f"fpga:{port}"), 1, PATIENCE)
        self.assertRegex(errors, "the link failed: .* is silent")

    def endless_launch(self):
        running = threading.Event()

        def to_board(data):
            if to_board.started and not starts_a_launch(data):
                running.set()
            to_board.started |= starts_a_launch(data)
            return data

        to_board.started = False
        port = self.line_to(self.power_up(), to_board)
        program = self.python_on(port, PROGRAM, "endless")
        self.assertTrue(running.wait(PATIENCE))
        return port, program

    def test_a_reset_in_the_middle_of_a_launch_is_an_error(self):
        port, program = self.endless_launch()
        self.board.send_signal(signal.SIGUSR1)
        self.assertIn("has been reset", self.ends(program, 1, PATIENCE))
        self.gyre("selftest", "--on", f"fpga:{port}")

    def test_a_kernel_that_was_left_running_does_not_hold_the_board(self):
        port, program = self.endless_launch()
        self.assertIn("another program", self.gyre("selftest", "--on", f"fpga:{port}", status=1)[1])
        program.send_signal(signal.SIGINT)
        program.wait()
        self.gyre("selftest", "--on", f"fpga:{port}")

    def test_another_version_is_an_error(self):
        line, host = os.openpty()
        self.addCleanup(os.close, line)
        self.addCleanup(os.close, host)
        selftest = self.start("selftest", "--on", f"fpga:{os.ttyname(host)}")
        greeting = unescaped(os.read(line, 100).split(DELIMITER)[1])
        os.write(line, framed(greeting[:4] + b"\x80" + greeting[5:8] + struct.pack("<II", 99, 0)))
        self.assertIn("speaks version 99", self.ends(selftest, 1, PATIENCE))

    def test_a_missing_port_is_named(self):
        self.assertIn("ttyNONE", self.gyre("selftest", "--on", "fpga:ttyNONE", status=1)[1])
