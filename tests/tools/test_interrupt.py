"""Ctrl-C ends any run, and leaves nothing running."""

import os
import signal

from command import BUILD, VECTOR_ADD, CommandTest

RTL = ["run", "--on", "rtl", "--config", "small", "--"]
STUBBORN = "trap '' INT TERM; setsid sleep 1000 & echo started; sleep 1000"
# Only a hang takes this long.
PATIENCE = 60


def as_from_a_terminal():
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    os.setsid()


class Interrupt(CommandTest):
    def interrupt(self, process, number=signal.SIGINT):
        os.killpg(process.pid, number)
        # The streams close only when every descendant has ended.
        output, errors = process.communicate(timeout=PATIENCE)
        self.assertEqual(process.returncode, -number, errors)
        return output

    def test_a_kernel_on_the_rtl_is_ended(self):
        # The host does not act on the signal, like an interpreter that is waiting for the driver.
        host = ["sh", "-c", "trap '' INT; \"$0\" demo.png", BUILD / "bin/gyre-demo"]
        process = self.start(*RTL, *host, preexec_fn=as_from_a_terminal)
        self.await_line(process.stdout, "Ray-tracing")
        self.assertEqual(self.interrupt(process), "")
        self.assertFalse((self.folder / "demo.png").exists())

    def test_a_simulator_build_is_ended(self):
        cache = self.use_empty_cache()
        process = self.start(*RTL, VECTOR_ADD, preexec_fn=as_from_a_terminal)
        self.await_line(process.stderr, "building the simulator")
        self.interrupt(process)
        self.assertEqual(list(cache.glob("rtl/*.so")), [])

    def test_a_program_that_ignores_the_signal_is_ended_with_its_descendants(self):
        for number in signal.SIGINT, signal.SIGTERM:
            process = self.start("run", "--", "sh", "-c", STUBBORN, preexec_fn=as_from_a_terminal)
            self.await_line(process.stdout, "started")
            self.interrupt(process, number)

    def test_a_program_blocks_the_signals_that_the_caller_did(self) -> None:
        def block() -> None:
            signal.pthread_sigmask(signal.SIG_SETMASK, {signal.SIGUSR1})

        process = self.start("run", "--", "grep", "SigBlk", "/proc/self/status", preexec_fn=block)
        output, _ = process.communicate(timeout=PATIENCE)
        self.assertEqual(int(output.split()[1], 16), 1 << signal.SIGUSR1 - 1)
