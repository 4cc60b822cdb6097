"""An OpenCL program of any size, which checks its results. Usage: counting.py ITEMS KERNELS"""

import sys

import numpy as np
import pyopencl as cl

items, kernels = map(int, sys.argv[1:])
context = cl.Context(cl.get_platforms()[0].get_devices())
queue = cl.CommandQueue(context)
source = "".join(
    f"kernel void add{k}(global uint* words) {{ words[get_global_id(0)] += {k + 1}; }}\n"
    for k in range(kernels)
)
words = np.arange(items, dtype=np.uint32)
buffer = cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=words)
for kernel in cl.Program(context, source).build().all_kernels():
    kernel(queue, (items,), None, buffer)
    print("launched", flush=True)
got = np.empty_like(words)
cl.enqueue_copy(queue, got, buffer)
np.testing.assert_array_equal(got, words + kernels * (kernels + 1) // 2)
