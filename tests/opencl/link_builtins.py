"""Builds a call of every built-in that the device advertises: start it with `gyre run --`.

The declarations come from Clang's own opencl-c.h, read with the device's extensions and features.
"""

import argparse
import random
import re
import subprocess
import sys

import pyopencl as cl

CALLS_IN_A_PROGRAM = 400
DECLARATION = re.compile(r"^[|`]-FunctionDecl .* (\w+) '([^'(]*)\(([^'(]*)\)", re.MULTILINE)


def declarations(device, standard):
    """Returns the name, the result type and the parameter types of each."""
    offered = device.extensions.split()
    if standard == "CL3.0":
        offered += [feature.name for feature in device.opencl_c_features]
    else:  # Sub-groups need OpenCL C 2.0.
        offered = [name for name in offered if "subgroup" not in name]
    # For SPIR targets the header would switch on extensions by itself.
    command = ["clang-19", "-cc1", "-triple", "i386", "-x", "cl", f"-cl-std={standard}"]
    command += ["-finclude-default-header", "-ast-dump", *(f"-D{name}=1" for name in offered)]
    command += ["-cl-ext=-all" + "".join(f",+{name}" for name in offered)]
    tree = subprocess.run(command, input="", text=True, stdout=subprocess.PIPE, check=True).stdout
    found = DECLARATION.findall(tree)
    return [one for one in found if "image" not in one[0] and one[0] != "printf"]


def argument(parameter):
    if "*" in parameter:
        return f"({parameter.removesuffix('__private')})address"
    bare = parameter.replace("__private ", "").replace("const ", "")
    return "0" if bare == "event_t" else f"*(volatile global {bare}*)address"


def call(name, result, parameters):
    arguments = (argument(one) for one in parameters.split(", ") if one != "void")
    expression = f"{name}({', '.join(arguments)});"
    if result.strip() in ("void", "event_t"):
        return expression
    return f"*(volatile global {result}*)address = {expression}"


def sample(all_declared):
    """One overload of each name, and of the conversions only one name in eight."""
    chance = random.Random(1)
    shuffled = chance.sample(all_declared, len(all_declared))
    by_name = {one[0]: one for one in shuffled}
    return [one for one in by_name.values() if "convert_" not in one[0] or chance.random() < 1 / 8]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sample", action="store_true", help="one overload of each name")
    options = parser.parse_args()

    context = cl.Context(cl.get_platforms()[0].get_devices())
    failures = 0
    for standard in ["CL3.0"] if options.sample else ["CL1.2", "CL3.0"]:
        declared = declarations(context.devices[0], standard)
        assert len(declared) > 8000, "Clang's declarations were not understood"
        calls = [call(*one) for one in (sample(declared) if options.sample else declared)]
        for first in range(0, len(calls), CALLS_IN_A_PROGRAM):
            source = "\n".join(
                f"kernel void call_{number}(uint address) {{ {text} }}"
                for number, text in enumerate(calls[first : first + CALLS_IN_A_PROGRAM])
            )
            program = cl.Program(context, source)
            try:
                program.build(f"-cl-std={standard} -cl-opt-disable -w", cache_dir=False)
            except cl.RuntimeError as error:
                failures += 1
                print(error)
        print(f"{standard}: {len(calls)} built-ins called")
    print(f"{failures} programs failed to build")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
