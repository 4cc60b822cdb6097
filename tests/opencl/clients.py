"""Libraries that know nothing of Gyre give right results on it: start this with `gyre run --`."""

import ctypes
import re
import subprocess
import unittest

import numpy as np
import pyopencl as cl
import pyopencl.array as arrays
from pyopencl import clmath
from pyopencl.algorithm import RadixSort, copy_if
from pyopencl.scan import InclusiveScanKernel

CONTEXT = cl.Context(cl.get_platforms()[0].get_devices())
QUEUE = cl.CommandQueue(CONTEXT)
PRIME = 10_007


def output_of(*command):
    return subprocess.run(command, text=True, stdout=subprocess.PIPE, check=True).stdout


def on_device(values):
    return arrays.to_device(QUEUE, values)


def floats(*shape):
    return np.random.default_rng(shape).uniform(-1, 1, shape).astype(np.float32)


def integers(count):
    return np.random.default_rng(count).integers(0, 1 << 16, count, dtype=np.int32)


def call(function, *arguments):
    """Calls a C function that returns 0 on success."""
    status = function(*arguments)
    assert status == 0, f"{function.__name__} returned {status}"


def handle(cl_object):
    return ctypes.c_void_p(cl_object.int_ptr)


class Clinfo(unittest.TestCase):
    def test_runs_to_the_end_without_an_error(self):
        text = output_of("clinfo")
        self.assertRegex(text, r"Device Name +Gyre")
        self.assertRegex(text, r"size multiple \(kernel\) +\d+")
        self.assertIn("ICD loader properties", text)
        self.assertNotRegex(text, r": error -?\d+|size mismatch")


class PyOpenCl(unittest.TestCase):
    def test_arrays(self):
        a = floats(PRIME)
        result = 2 * clmath.sin(on_device(a)) + on_device(a) ** 2
        np.testing.assert_allclose(result.get(), 2 * np.sin(a) + a**2, atol=1e-5)

    def test_reductions(self):
        a, numbers = floats(PRIME), integers(PRIME)
        self.assertEqual(arrays.sum(on_device(numbers)).get(), numbers.sum())
        self.assertEqual(arrays.max(on_device(a)).get(), a.max())
        wide = on_device(a.astype(np.float64))
        self.assertAlmostEqual(arrays.dot(wide, wide).get(), np.sum(np.float64(a) ** 2), places=8)

    def test_scans(self):
        numbers = integers(PRIME)
        sums = InclusiveScanKernel(CONTEXT, np.int32, "a + b", neutral="0")(on_device(numbers))
        np.testing.assert_array_equal(sums.get(), numbers.cumsum())
        kept, count, _ = copy_if(on_device(numbers), "ary[i] % 3 == 0")
        np.testing.assert_array_equal(kept.get()[: count.get()], numbers[numbers % 3 == 0])

    def test_sort(self):
        numbers = integers(PRIME)
        sort = RadixSort(CONTEXT, "int *keys", key_expr="keys[i]", sort_arg_names=["keys"])
        (result,), _ = sort(on_device(numbers), key_bits=16)
        np.testing.assert_array_equal(result.get(), np.sort(numbers))


class ClPeak(unittest.TestCase):
    def test_it_measures_without_an_error(self):
        """Doubles are software, and would take many minutes."""
        parts = "global-bandwidth compute-sp compute-integer transfer-bandwidth kernel-latency"
        text = output_of("clpeak", *(f"--{part}" for part in parts.split()))
        self.assertEqual(len(re.findall(r"(float|int)16 +: \d", text)), 3)
        self.assertRegex(text, r"Kernel launch latency : \d")
        self.assertNotRegex(text, r"\(-\d+\)|skipped")


class ClFft(unittest.TestCase):
    def test_forward_transforms(self):
        library = ctypes.CDLL("libclFFT.so.2")
        forward = -1
        call(library.clfftSetup, None)
        for shape in [(1024,), (3 * 5 * 7,), (16384,), (32, 48)]:
            signal = floats(*shape, 2).view(np.complex64).reshape(shape)
            data, plan, queue = on_device(signal), ctypes.c_size_t(), ctypes.pointer(handle(QUEUE))
            lengths = (ctypes.c_size_t * len(shape))(*reversed(shape))
            create, transform = library.clfftCreateDefaultPlan, library.clfftEnqueueTransform
            call(create, ctypes.byref(plan), handle(CONTEXT), len(shape), lengths)
            in_place = ctypes.pointer(handle(data.data))
            call(transform, plan, forward, 1, queue, 0, None, None, in_place, None, None)
            np.testing.assert_allclose(data.get(), np.fft.fftn(signal), atol=1e-3)
        call(library.clfftTeardown)


class ClBlast(unittest.TestCase):
    def test_one_gemm(self):
        m, n, k = 33, 20, 17
        a, b, c = on_device(floats(m, k)), on_device(floats(k, n)), on_device(floats(m, n))
        row_major, as_it_is, size = 101, 111, ctypes.c_size_t

        def matrix(array):
            return handle(array.data), size(0), size(array.shape[1])

        call(
            ctypes.CDLL("libclblast.so.1").CLBlastSgemm,
            *(row_major, as_it_is, as_it_is, size(m), size(n), size(k)),
            *(ctypes.c_float(2), *matrix(a), *matrix(b), ctypes.c_float(3), *matrix(c)),
            *(ctypes.pointer(handle(QUEUE)), None),
        )
        expected = 2 * floats(m, k) @ floats(k, n) + 3 * floats(m, n)
        np.testing.assert_allclose(c.get(), expected, atol=1e-4)

    def test_its_own_tests(self):
        for routine in ["xaxpy", "xdot", "xgemv", "xgemm"]:
            with self.subTest(routine):
                text = output_of(f"clblast_test_{routine}")
                passed = sum(map(int, re.findall(r"(\d+) test\(s\) passed", text)))
                self.assertGreater(passed, 0)
                self.assertEqual(set(re.findall(r"(\d+) test\(s\) failed", text)), {"0"})
                print(f"{routine}: {passed} passed")


if __name__ == "__main__":
    unittest.main()
