"""Runs generated kernels on Gyre, with and without optimisation, and compares them with PoCL.

    gyre run -- /usr/bin/python3 compare.py FIRST_SEED COUNT

A kernel that differs is left in the current folder as SEED.cl.
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pyopencl as cl
from generator import GROUP, INPUT_WORDS, OUTPUT_WORDS, generate

ITEMS = 2 * GROUP
REFERENCE = "--reference"


def digest(queue, seed, options):
    rng = np.random.default_rng(seed)
    words = rng.integers(0, 2**32, INPUT_WORDS, np.uint32) >> rng.integers(
        0, 32, INPUT_WORDS, np.uint32
    )
    reals = rng.uniform(-4, 4, INPUT_WORDS).astype(np.float32)
    output = np.zeros(ITEMS * OUTPUT_WORDS, np.uint32)
    flags = cl.mem_flags.READ_WRITE | cl.mem_flags.COPY_HOST_PTR
    buffers = [cl.Buffer(queue.context, flags, hostbuf=array) for array in (words, reals, output)]
    options += " -w -cl-fp32-correctly-rounded-divide-sqrt"
    program = cl.Program(queue.context, generate(seed)).build(options, cache_dir=False)
    for size in (0, 5, 27):
        program.test(queue, (ITEMS,), (GROUP,), *buffers, np.uint32(size))
    cl.enqueue_copy(queue, output, buffers[-1])
    return hashlib.sha256(output).hexdigest()


def reference_digest(seed):
    environment = os.environ | {"OCL_ICD_VENDORS": "pocl.icd"}
    command = [sys.executable, "-B", __file__, REFERENCE, str(seed)]
    limited = ["timeout", "--signal=KILL", "30", *command]
    done = subprocess.run(limited, env=environment, text=True, stdout=subprocess.PIPE)
    if done.returncode < 0:
        print(f"PoCL crashes or hangs on seed {seed}, so Oclgrind is the reference", flush=True)
        done = subprocess.run(["oclgrind", *command], text=True, stdout=subprocess.PIPE)
    done.check_returncode()
    return done.stdout.strip()


def main(first, count):
    queue = cl.CommandQueue(cl.Context(cl.get_platforms()[0].get_devices()))
    if first == REFERENCE:
        assert "Gyre" not in queue.device.platform.name
        print(digest(queue, int(count), ""))
        return 0
    assert "Gyre" in queue.device.platform.name, "run this under `gyre run`"
    failures = 0
    for seed in range(int(first), int(first) + int(count)):
        expected = reference_digest(seed)
        wrong = [o for o in ("", "-cl-opt-disable") if digest(queue, seed, o) != expected]
        if wrong:
            failures += 1
            Path(f"{seed}.cl").write_text(generate(seed))
            print(f"{seed}.cl differs from PoCL with the options {wrong}", flush=True)
    print(f"{int(count) - failures} of {count} kernels agree")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
