"""Makes SPIR-V with other people's tools."""

import subprocess


def output_of(*command, given):
    return subprocess.run(command, input=given, stdout=subprocess.PIPE, check=True).stdout


def from_opencl(source, bits, *flags):
    target = {32: "spir", 64: "spir64"}[bits]
    clang = ["clang-15", "-target", target, "-x", "cl", "-c", "-emit-llvm", *flags, "-", "-o", "-"]
    return output_of(
        "llvm-spirv-15", "-", "-o", "-", given=output_of(*clang, given=source.encode())
    )


def from_assembly(text):
    return output_of("spirv-as", "--target-env", "spv1.2", "-", "-o", "-", given=text.encode())
