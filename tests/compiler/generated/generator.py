"""Makes a random OpenCL C kernel from a seed. Its results are the same on every correct device.

Integers wrap because they are unsigned, indices are masked, only exactly rounded floating-point
operations appear, and a work-item reads nothing that another writes without a barrier between.
"""

import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager

GROUP = 16
INPUT_WORDS = 4096
OUTPUT_WORDS = 64  # For each work-item.

INTEGERS = ["uint", "uint", "uint", "ulong", "uchar", "ushort", "uint4", "uchar8", "ushort3"]
FLOATS = ["float", "float", "float4", "double"]
ROUNDINGS = ["", "_rte", "_rtz", "_rtp", "_rtn"]

PRELUDE = f"""#pragma OPENCL FP_CONTRACT OFF
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define GROUP {GROUP}
#define MEMORY global const uint* in, global const float* reals, global uint* out, uint n, uint id
#define PASS in, reals, out, n, id
typedef struct {{ uchar tag; ulong wide; uint words[5]; }} Record;
uint bits(float x) {{ return x == x && x != 0 ? as_uint(x) : 0; }}
"""


def width(kind: str) -> str:
    return kind.lstrip("abcdefghijklmnopqrstuvwxyz")


def element(kind: str) -> str:
    return kind.rstrip("0123456789")


class Generator:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.pick = self.random.choice
        self.variables: dict[str, str] = {}
        self.counters: list[str] = []  # Of the loops around here. Each is below 40.
        self.functions: list[str] = []
        self.names = 0
        self.may_return = False

    def name(self, prefix: str) -> str:
        self.names += 1
        return f"{prefix}{self.names}"

    def one_of(self, *makers: Callable[[], str]) -> str:
        return self.pick(makers)()

    def index(self) -> str:
        """Mostly a sum of strides, as in real kernels. It stays within the input."""
        terms = self.counters[-2:] + ["id"]
        strides = [
            f"{t} * {self.pick([1, 1, 2, 3, 16, 'n'])}" for t in terms if self.pick([0, 1, 1])
        ]
        return " + ".join([*strides, str(self.pick([0, 1, 2, 7, 600]))])

    def leaf(self, kind: str) -> str:
        own = [name for name, its in self.variables.items() if its == kind]
        if own and self.random.random() < 0.6:
            return self.pick(own)
        if width(kind):
            return (
                f"({kind})({', '.join(self.leaf(element(kind)) for _ in range(int(width(kind))))})"
            )
        if kind in FLOATS:
            constant = f"{self.random.uniform(-3, 3):.3f}f"
            return f"({kind})" + self.pick([f"reals[{self.index()}]", constant, "0.5f"])
        number = self.pick([0, 1, 2, 31, 255, 2048, self.random.getrandbits(32)])
        choices = [f"in[{self.index()}]", f"{number}u", "id", "n", *self.counters]
        return f"({kind}){self.pick(choices)}"

    def cell(self, depth: int) -> str:
        at = self.pick(self.counters or ["id"]) if self.pick([0, 1]) else self.value("uint", depth)
        return self.pick([f"array[{at} % 8]", f"record.words[{at} % 5]", f"out[{at} % 32]"])

    def condition(self, depth: int = 1) -> str:
        kind = self.pick(["uint", "uint", "ulong", "float", "double"])
        relation = self.pick(["<", "<=", ">", "==", "!="])
        return self.one_of(
            lambda: f"({self.value(kind, depth)} {relation} {self.value(kind, depth)})",
            lambda: f"({self.value('uint', depth)} % {self.pick([2, 3, 7])} == 0)",
            lambda: f"((int){self.value('uint', depth)} {relation} {self.pick([-1, 0, 5])})",
            lambda: f"({self.condition(0)} {self.pick(['&&', '||'])} id % 4 != 1)",
        )

    def value(self, kind: str, depth: int = 2) -> str:
        if depth <= 0:
            return self.leaf(kind)
        a, b, c = (self.value(kind, depth - self.pick([1, 1, 2])) for _ in range(3))
        source = element(self.pick(INTEGERS + FLOATS)) + width(kind)
        saturated = "" if kind in FLOATS or element(kind) in FLOATS else "_sat"
        common = [
            lambda: f"({kind})({self.condition(depth - 1)} ? {a} : {b})",
            lambda: (
                f"convert_{kind}{saturated}{self.pick(ROUNDINGS) if saturated else ''}"
                f"({self.value(source, depth - 1)})"
            ),
        ]
        if element(kind) in FLOATS:
            exact = [f"({a} {operator} {b})" for operator in "+-*"] + [f"fma({a}, {b}, {c})"]
            exact += [f"{name}({a})" for name in ("fabs", "floor", "rint")]
            exact += [f"({a} / (fabs({b}) + 1))", f"sqrt(fabs({a}))"]
            return self.one_of(*common, *[lambda: self.pick(exact)] * 4)
        return self.one_of(*common, *[lambda: f"({kind})({self.integer(kind, a, b, depth)})"] * 5)

    def integer(self, kind: str, a: str, b: str, depth: int) -> str:
        signed, one = kind[1:], f"({kind})1"
        factor = b if width(kind) else f"({b} + 0u)"  # Else small types would multiply as `int`.
        forms = [f"{a} {operator} {b}" for operator in ("+", "-", "^", "&", "|", "<<", ">>")]
        forms += [f"{a} * {factor}", f"{a} {self.pick('/%')} ({b} | {one})", f"popcount({a})"]
        forms += [f"{name}({a}, {b})" for name in ("min", "rotate", "mul_hi", "add_sat", "hadd")]
        forms += [f"as_{kind}(max(as_{signed}({a}), as_{signed}({b})))"]
        if kind == "uint":
            forms += [self.cell(depth - 1)] * 3 + [f"{self.value('uint4', depth - 1)}.z"]
            forms += [f"(int){a} / (int)({b} % 999 + 1)", f"(int){a} >> {b}"]
        if kind == "ulong":
            forms += [f"(long){a} % (long)({b} >> 1 | 1)", "record.wide"]
        if kind in ("uchar", "ushort"):
            forms.remove(f"{a} << {b}")
        return self.pick(forms)

    def assignment(self) -> str:
        name, kind = self.pick(list(self.variables.items()))
        call = f"{self.pick(self.functions or ['0'])}(PASS, record)" if self.functions else "id"
        return self.one_of(
            lambda: f"{name} = {self.value(kind)};",
            lambda: f"{name} += {self.value(kind, 1)};",
            lambda: f"{{ uint t = {self.value('uint')}; {self.cell(0)} ^= t; }}",
            lambda: f"{{ Record r = {call}; record = r; }}" if self.functions else "record.tag++;",
            lambda: f"sum += reals[{self.index()}] * reals[{self.index()}];",
        )

    @contextmanager
    def counter(self) -> Iterator[str]:
        self.counters.append(self.name("i"))
        yield self.counters[-1]
        self.counters.pop()

    def loop(self, depth: int) -> str:
        limit = self.pick(["3", "8", "n", "n", "id % 11", f"{self.value('uint', 0)} % 19"])
        if len(self.counters) >= 2:
            limit = "2"
        with self.counter() as i:
            head = self.pick(
                [
                    f"{i} = 0; {i} < end; ++{i}",
                    f"{i} = id % 3; {i} < end; {i} += 2",
                    f"{i} = end; {i} > 0; --{i}",
                    f"{i} = 1; {i} < end; {i} += 1 + n % 3",
                ]
            )
            kind = self.pick(["int", "uint"])
            return f"for ({kind} end = {limit}, {head}) {self.block(self.pick([0, depth]))}"

    def switch(self, depth: int) -> str:
        cases = [f"case {k}: {self.block(depth)} {self.pick(['break;', ''])}" for k in (0, 1, 3, 4)]
        return f"switch ({self.value('uint', 1)} % 6) {{ {' '.join(cases)} }}"

    def jump_in(self, depth: int) -> str:
        """A loop with two entries."""
        first, second, count = self.name("top"), self.name("middle"), self.name("count")
        return (
            f"{{ uint {count} = 0; if {self.condition()} goto {second}; "
            f"{first}: {self.block(depth)} {second}: {self.block(0)} "
            f"if (++{count} < id % 3) goto {first}; }}"
        )

    def statement(self, depth: int) -> str:
        if depth <= 0:
            return self.assignment()
        leave = ["break;", "continue;"] * bool(self.counters) + ["return;"] * self.may_return
        return self.one_of(
            self.assignment,
            lambda: f"if {self.condition()} {self.block(depth - 1)}",
            lambda: f"if {self.condition()} {self.block(depth - 1)} else {self.block(depth - 1)}",
            lambda: f"if {self.condition()} {self.pick(leave or [self.assignment()])}",
            lambda: self.loop(depth - 1),
            lambda: self.loop(depth - 1),
            lambda: self.one_of(lambda: self.switch(0), lambda: self.jump_in(depth - 1)),
        )

    def block(self, depth: int) -> str:
        return "{\n" + "\n".join(self.statement(depth) for _ in range(self.pick([1, 2, 3]))) + "\n}"

    def exchange(self) -> str:
        """Work-items pass values through local memory, in a ring or down a tree."""
        wait = "barrier(CLK_LOCAL_MEM_FENCE);"
        put = f"shared[own] = {self.value('uint', 1)}; {wait}"
        ring = f"{put} record.wide += shared[(own + {self.pick([1, 5, 'n'])}) % GROUP]; {wait}"
        tree = (
            f"{put} for (uint s = {self.pick(['GROUP', 'get_local_size(0)'])} / 2; s > 0; s /= 2) "
            f"{{ if (own < s) shared[own] += shared[own + s]; {wait} }} "
            f"if (own == 0) out[33] ^= shared[0];"
        )
        if self.may_return:  # It ends the kernel.
            return tree
        return self.pick([ring, f"for (uint r = 0; r < n % 4; ++r) {{ {ring} }}", f"{tree} {wait}"])

    def declarations(self, count: int) -> str:
        self.variables = {}
        lines = ["uint array[8] = {id, 1, n, 3};", "float sum = 0;"]
        for kind in self.random.choices(INTEGERS + FLOATS, k=count):
            name = self.name("v")
            lines.append(f"{kind} {name} = {self.leaf(kind)};")
            self.variables[name] = kind
        return "\n".join(lines)

    def results(self) -> str:
        parts = ["bits(sum)", "array[id % 8]", "record.tag", "record.words[n % 5]"]
        for name, kind in self.variables.items():
            for part in (
                [f"{name}.s{i}" for i in range(int(width(kind)))] if width(kind) else [name]
            ):
                parts.append(f"bits({part})" if element(kind) in FLOATS else part)
        return "\n".join(f"record.wide = record.wide * 31 + {part};" for part in parts)

    def function(self) -> str:
        name = self.name("f")
        attribute = self.pick(["", "__attribute__((noinline)) "])
        body = "\n".join([self.declarations(3), self.block(1), self.results()])
        self.functions.append(name)
        return f"{attribute}Record {name}(MEMORY, Record record) {{\n{body}\nreturn record;\n}}"

    def program(self) -> str:
        lines = [PRELUDE] + [self.function() for _ in range(self.pick([0, 1, 2]))]
        restrict = self.pick(["", "restrict"])
        lines += [
            f"kernel void test(global const uint* in, global const float* {restrict} reals,",
            f"                 global uint* {restrict} all, uint n) {{",
            "local uint shared[GROUP];",
            "uint id = get_global_id(0), own = get_local_id(0);",
            f"global uint* out = all + id * {OUTPUT_WORDS};",
            "Record record = {1, id, {n}};",
            self.declarations(self.pick([3, 6, 20])),
        ]
        for _ in range(self.pick([2, 3, 4])):
            lines.append(self.one_of(lambda: self.block(2), lambda: self.loop(1), self.exchange))
        self.may_return = True
        ends_together = self.pick([False, True])
        lines += [] if ends_together else [self.block(2)]
        lines += [self.results(), "out[34] = record.wide; out[35] = record.wide >> 32;"]
        return "\n".join([*lines, self.exchange() if ends_together else "", "}\n"])


def generate(seed: int) -> str:
    return Generator(seed).program()
