"""CUDA and HIP programs, built and run as a user does."""

import json
import re
from pathlib import Path

from command import BUILD, SOURCE, CommandTest

EXAMPLES = BUILD / "examples/cuda"


class CudaTest(CommandTest):
    def write(self, name, text):
        (self.folder / name).parent.mkdir(exist_ok=True)
        (self.folder / name).write_text(text)

    def build(self, name, text):
        self.write(name, text)
        self.gyre("cc", name, "-o", "app")


class Building(CudaTest):
    def test_a_makefiles_flags_objects_and_host_sources(self):
        self.write("headers/factor.h", "static __device__ int factor = FACTOR;")
        for name in ("first", "second"):
            self.write(
                f"{name}.cu",
                f"""#include "factor.h"
                static __global__ void say(int x) {{ printf("{name} %d\\n", x * factor++); }}
                void {name}(int x) {{ say<<<1, 1>>>(x); }}""",
            )
        self.write("root.c", "#include <math.h>\nint root(int new) { return sqrt(new); }")
        self.write(
            "main.cpp",
            """#include <cuda_runtime.h>
            void first(int), second(int);
            extern "C" int root(int);
            int main() { first(root(9)), second(1), first(1); return cudaDeviceSynchronize(); }""",
        )
        flags = [
            "-I",
            "headers",
            "-DFACTOR=5",
            "-std=c++14",
            "-O3",
            "-g",
            "-arch=sm_70",
            "-lineinfo",
        ]
        self.gyre("cc", *flags, "-Xcompiler", "-Wall -fPIC", "-Xptxas", "-v", "-c", "first.cu")
        self.gyre("cc", *flags, "main.cpp", "first.o", "second.cu", "root.c", "-lm", "-lcudart")
        self.assertEqual(self.gyre("run", "--", "./a.out")[0], "first 15\nsecond 5\nfirst 6\n")

    def test_hip_and_printf(self):
        self.build(
            "app.hip",
            """#include <hip/hip_runtime.h>
            template <class T> __global__ void show(T* x) {
              const T sum = x[hipThreadIdx_x] + __shfl_down(x[hipThreadIdx_x], 1);
              if (threadIdx.x != 0) return;
              printf("%s %.*f %zu %lld\\n%p\\n", "sum", 1, sum, sizeof x, -1LL, x);
            }
            int main() {
              float values[] = {1.5, 2}, *x;
              hipMalloc(&x, sizeof values);
              hipMemcpy(x, values, sizeof values, hipMemcpyHostToDevice);
              hipLaunchKernelGGL(HIP_KERNEL_NAME(show<float>), 1, 2, 0, 0, x);
              printf("%p\\n%s\\n", x, hipGetErrorName(hipSetDevice(3)));
              return hipDeviceSynchronize() != hipSuccess;
            }""",
        )
        text, device, host, error = self.gyre("run", "--", "./app")[0].splitlines()
        self.assertEqual([text, device, error], ["sum 3.5 8 -1", host, "hipErrorInvalidDevice"])

    def test_a_missing_feature_is_named(self):
        for source, phrase in {
            '__global__ void k() {\nasm("membar.gl;"); }': "app.cu:2: Gyre lacks inline PTX",
            "__global__ void k(int** p) { *p = new int; }": "new and delete in kernels",
            "__managed__ int x;": "lacks __managed__",
            "texture<float, 2> picture;": "lacks texture references",
            "cudaGraph_t graph;": "lacks graphs",
            "#include <cuda_fp16.h>": "lacks <cuda_fp16.h>",
            "__device__ void far(); __global__ void k() { far(); }": "reference to 'far()'",
        }.items():
            with self.subTest(source):
                self.write("app.cu", source)
                self.assertIn(phrase, self.gyre("cc", "-c", "app.cu", status=1)[1])
        self.refused(["cc", "-rdc=true", "app.cu"], "relocatable device code")


class Running(CudaTest):
    def test_a_failed_assertion_names_its_line_and_thread(self):
        self.build(
            "app.cu",
            """__global__ void k() { assert(blockIdx.x * 64 + threadIdx.x != 70); }
            int main() { k<<<2, 64>>>(); return cudaDeviceSynchronize() == cudaErrorAssert; }""",
        )
        errors = self.gyre("run", "--", "./app", status=1)[1]
        self.assertIn("app.cu:1: void k(): block: [1,0,0], thread: [6,0,0] Assertion `b", errors)

    def test_pointers_that_are_none_of_the_devices(self):
        self.build(
            "app.cu",
            """struct Row { int size; int* values; };
            __global__ void mark(void** to) { to[0] = (void*)-1, to[1] = (void*)7; }
            __global__ void fill(Row row) { row.values[0] = 1; }
            int main() {
              void** marks;
              cudaMallocManaged(&marks, 16);
              mark<<<1, 1>>>(marks);
              cudaDeviceSynchronize();
              printf("%p %p\\n", marks[0], marks[1]);
              fill<<<1, 1>>>({1, (int*)((size_t)marks ^ 1ULL << 40)});
              puts(cudaGetErrorName(cudaDeviceSynchronize()));
            }""",
        )
        output = self.gyre("run", "--", "./app")[0]
        self.assertEqual(output, "0xffffffffffffffff 0x7\ncudaErrorIllegalAddress\n")

    def test_host_flags_leave_kernels_alone(self):
        self.write(
            "app.cu",
            """__global__ void k(float x) { printf("%d %a\\n", isnan(0 / (x - x)), x * x - 1); }
            int main() { k<<<1, 1>>>(0x1.0001p0f); return cudaDeviceSynchronize(); }""",
        )
        flags = "--compiler-options -ffast-math -fmad=false -ftz=true --ptxas-options=-v"
        self.gyre("cc", *flags.split(), "-isystem", ".", "-Xlinker", "-s", "app.cu")
        self.assertEqual(self.gyre("run", "--", "./a.out")[0], "1 0x1p-15\n")

    def test_the_sanitizer_sees_past_barriers_and_into_dynamic_memory(self):
        self.build(
            "app.cu",
            """__global__ void k(int* out) { extern __shared__ int few[];
              few[threadIdx.x] = 1;
              if (threadIdx.x == 0) out[blockIdx.x] = 1;
              __syncthreads(), __syncwarp(), atomicAdd(out + 2, 1);
              if (threadIdx.x == 0) out[3 + blockIdx.x] = out[1 - blockIdx.x]; }
            int main() { int* out; cudaMalloc(&out, 20); k<<<2, 16, 16>>>(out); }""",
        )
        errors = self.gyre("check", "--", "./app", status=1)[1]
        self.assertIn("app.cu:2: out-of-bounds write", errors)
        self.assertIn("app.cu:5: data race in global memory", errors)

    def test_a_machine_that_does_not_fit_refuses_the_launch(self):
        errors = self.gyre("run", "--config", "wide", "--", EXAMPLES / "reduction", status=1)[1]
        self.assertIn("'shuffled' was not launched: it votes or shuffles", errors)
        errors = self.gyre("run", "--set", "warps=4", "--", EXAMPLES / "vector_add", status=1)[1]
        self.assertIn("invalid configuration", errors)

    def test_statistics_name_kernels_as_the_source_does(self):
        self.gyre("run", "--stats", "stats.json", "--", EXAMPLES / "transpose")
        launches = json.loads((self.folder / "stats.json").read_text())["launches"]
        self.assertEqual([one["kernel"] for one in launches], ["transpose<0>", "transpose<1>"])

    def test_managed_memory_is_copied_for_a_back_end_with_its_own(self):
        machine = ["--on", "systemc", "--config", "default"]
        self.assertIn("right", self.gyre("run", *machine, "--", EXAMPLES / "managed_lists")[0])


# Without arguments it is correct. One makes it race, and two make it overrun its buffer.
INSPECTED = """struct Row { int size; float* values; };
__constant__ float offset = 0.5f;
template <int N> __global__ void mirror(Row row, int flaw) {
  __shared__ float tile[N];
  extern __shared__ float spare[];
  const int t = threadIdx.x;
  spare[t] = tile[t] = row.values[t] + offset;
  if (flaw != 1) __syncthreads();
  const float other = tile[N - 1 - t] + __shfl_xor_sync(~0U, spare[t], 1);
  row.values[t + (flaw == 2)] = other;
}
int main(int count, char**) {
  Row row{64};
  cudaMallocManaged(&row.values, row.size * sizeof(float));
  for (int i = 0; i < row.size; ++i) row.values[i] = i;
  mirror<64><<<1, 64, 64 * sizeof(float)>>>(row, count - 1);
  return cudaDeviceSynchronize();
}"""


class Inspecting(CudaTest):
    def test_check_names_the_lines(self):
        self.build("app.cu", INSPECTED)
        self.gyre("check", "--", "./app")
        errors = self.gyre("check", "--", "./app", "race", status=1)[1]
        self.assertRegex(errors, r"(?s)race.*app.cu:[79]")
        self.assertIn("app.cu:10", self.gyre("check", "--", "./app", "over", "run", status=1)[1])

    def test_check_finds_nothing_in_correct_programs(self):
        for source in (SOURCE / "examples/cuda").glob("*.cu"):
            with self.subTest(source.stem):
                self.gyre("check", "--", EXAMPLES / source.stem)
        self.gyre("check", "--", BUILD / "tests/cuda/device_test")

    def test_debug_stops_at_a_line_and_prints_variables(self):
        self.build("app.cu", INSPECTED)
        commands = ["monitor item 5", "break app.cu:10", "continue", "print t", "print other"]
        commands += ["print tile[2]", "print row.values[63]", "print offset", "continue"]
        steps = [word for command in commands for word in ("--ex", command)]
        output = self.gyre("debug", "--batch", *steps, "--", "./app")[0]
        values = re.findall(r"^\$\d+ = (.*)", output, re.M)
        self.assertEqual(values, ["5", "63", "2.5", "63", "0.5"])
        self.assertIn("row.values[t + (flaw == 2)] = other;", output)

    def test_profile_counts_by_source_line(self):
        options = ["--config", "default", "--json", "p.json", "-o", "p.html"]
        errors = self.gyre("profile", *options, "--", EXAMPLES / "transpose")[1]
        kernel = json.loads((self.folder / "p.json").read_text())["kernels"][0]
        self.assertRegex(errors, r"transpose<0>.*\n.* at transpose.cu:\d+")
        places = {(Path(one["file"]).name, one["line"]) for one in kernel["instructions"]}
        self.assertLessEqual({("transpose.cu", line) for line in (13, 15, 17)}, places)
        self.assertIn("tile[x][y]", (self.folder / "p.html").read_text())
