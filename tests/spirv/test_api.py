"""SPIR-V through clCreateProgramWithIL and `gyre cc`."""

import ctypes
import struct

import numpy as np
import pyopencl as cl
from command import CommandTest
from modules import from_assembly, from_opencl

CONTEXT = cl.create_some_context(interactive=False)
QUEUE = cl.CommandQueue(CONTEXT)
INVALID_VALUE, INVALID_SPEC_ID = -30, -71

# Those built-ins whose types depend on the width, and pointers in memory.
WIDTHS = """
typedef struct { char tag; global int* target; int step; } Cursor;
constant int kSteps[] = {1, 2, 3, 4};
kernel void k(global int* out) {
  local int tile[4];
  const size_t i = get_global_id(0);
  volatile Cursor cursors[2] = {{'a', out, 7}, {'b', out + 8, vload4(0, kSteps).z}};
  event_t copied = async_work_group_copy(tile, out + 4, 4, 0);
  wait_group_events(1, &copied);
  cursors[i % 2].target[i] = tile[3 - i] * cursors[i % 2].step + sizeof(Cursor);
  if (i == 0) vstore2((int2)(cursors[1].target - out, get_global_size(0)), 7, out);
}"""

VERSION_2 = """
global int base = 100;
global int* global where = &base;
int read(const int* anywhere) { return *anywhere; }
kernel void k(global int* out) {
  const int id = get_local_id(0);
  atomic_fetch_add_explicit((global atomic_int*)out, read(where) + read(&id), memory_order_acq_rel);
  out[1] = work_group_broadcast(7 * id, 3) + work_group_reduce_add(id);
  mem_fence(CLK_GLOBAL_MEM_FENCE);
  atomic_cmpxchg(out + 2, id, id + 10 * (id == 0));
}"""

CONSTANTS = """
OpCapability Addresses
OpCapability Kernel
OpCapability Int64
OpMemoryModel Physical64 OpenCL
OpEntryPoint Kernel %k "k"
OpDecorate %flag SpecId 1
OpDecorate %number SpecId 2
%void = OpTypeVoid
%bool = OpTypeBool
%long = OpTypeInt 64 0
%pointer = OpTypePointer CrossWorkgroup %long
%type = OpTypeFunction %void %pointer
%flag = OpSpecConstantTrue %bool
%number = OpSpecConstant %long 5
%twice = OpSpecConstantOp %long IAdd %number %number
%k = OpFunction %void None %type
%out = OpFunctionParameter %pointer
%entry = OpLabel
%value = OpSelect %long %flag %number %twice
OpStore %out %value Aligned 8
OpReturn
OpFunctionEnd"""

SHADER = """
OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main "main"
OpExecutionMode %main LocalSize 1 1 1
%void = OpTypeVoid
%type = OpTypeFunction %void
%main = OpFunction %void None %type
%entry = OpLabel
OpReturn
OpFunctionEnd"""


def result_of(program, values, items):
    buffer = cl.Buffer(CONTEXT, cl.mem_flags.COPY_HOST_PTR, hostbuf=values)
    cl.Kernel(program, "k")(QUEUE, (items,), (items,), buffer)
    cl.enqueue_copy(QUEUE, values, buffer)
    return list(values)


def create(module):
    return cl._cl._create_program_with_il(CONTEXT, module)


def built(program):
    program._build(b"")
    return program


def specialise(program, number, value):
    call = ctypes.CDLL("libOpenCL.so.1").clSetProgramSpecializationConstant
    return call(ctypes.c_void_p(program.int_ptr), number, ctypes.c_size_t(len(value)), value)


class Spirv(CommandTest):
    def check_widths(self, program, size):
        expected = list(range(16))
        expected[0], expected[2], expected[9], expected[11] = (x + size for x in (49, 35, 18, 12))
        expected[14:] = 8, 4
        self.assertEqual(result_of(program, np.arange(16, dtype=np.int32), 4), expected)

    def test_both_widths_keep_their_layouts(self):
        self.assertIn("SPIR-V_1.2", CONTEXT.devices[0].il_version)
        for bits, size in {32: 12, 64: 24}.items():
            for level in ("-O0", "-O2"):
                with self.subTest(bits=bits, level=level):
                    self.check_widths(built(create(from_opencl(WIDTHS, bits, level))), size)

    def test_the_features_of_opencl_2(self):
        for bits in (32, 64):
            program = built(create(from_opencl(VERSION_2, bits, "-O0", "-cl-std=CL2.0")))
            self.assertEqual(result_of(program, np.zeros(3, np.int32), 4), [406, 27, 10])

    def test_cc_makes_a_binary(self):
        (self.folder / "k.spv").write_bytes(from_opencl(WIDTHS, 64, "-O2"))
        self.gyre("cc", "k.spv", "-o", "k.elf")
        binary = (self.folder / "k.elf").read_bytes()
        self.check_widths(cl.Program(CONTEXT, CONTEXT.devices, [binary]).build(), 24)

    def test_specialisation_constants_take_effect_at_the_next_build(self):
        program = create(from_assembly(CONSTANTS))
        self.assertEqual(result_of(built(program), np.zeros(1, np.int64), 1), [5])
        self.assertEqual(specialise(program, 1, b"\0"), 0)
        self.assertEqual(specialise(program, 2, struct.pack("q", 3 << 32)), 0)
        self.assertEqual(specialise(program, 2, b"\0"), INVALID_VALUE)
        self.assertEqual(specialise(program, 3, b"\0"), INVALID_SPEC_ID)
        self.assertEqual(result_of(built(program), np.zeros(1, np.int64), 1), [6 << 32])

    def test_a_bad_module_gets_a_code_and_a_log(self):
        whole = from_assembly(CONSTANTS)
        cases = {whole[:size]: "cut short" for size in [*range(4, len(whole), 22), -4, -1]}
        cases[from_assembly(SHADER)] = "Vulkan"
        cases[from_assembly(CONSTANTS.replace("%out %value", "%out %absent"))] = "not valid"
        for module, phrase in cases.items():
            with self.subTest(size=len(module)):
                program = create(module)
                with self.assertRaises(cl.RuntimeError) as caught:
                    built(program)
                self.assertEqual(caught.exception.code, cl.status_code.BUILD_PROGRAM_FAILURE)
                log = program.get_build_info(CONTEXT.devices[0], cl.program_build_info.LOG)
                self.assertIn(phrase, log)
