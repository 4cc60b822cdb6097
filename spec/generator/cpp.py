"""Writes the headers for C++ on the host, and for C on the device."""

from collections.abc import Iterable

from tables import IMMEDIATES, INSTRUCTIONS, MACHINE, NOTICE, UNITS, Instruction, camel


def enum(name: str, members: Iterable[str], base: str = "std::uint8_t") -> str:
    return f"enum class {name} : {base} {{ {', '.join(members)} }};"


def strings(name: str, texts: Iterable[str]) -> str:
    items = ", ".join(f'"{text}"' for text in texts)
    return f"inline constexpr auto {name} = std::to_array<std::string_view>({{{items}}});"


def bit_fields(word: str, fields: dict[str, tuple[int, str]]) -> str:
    return " ".join(f"{word} {field} : {bits};" for field, (bits, _) in fields.items())


def row(one: Instruction) -> str:
    files = ", ".join(f"File::{camel(one.file(field))}" for field in "d123s")
    return (
        f'  {{"{one.name}", "{" ".join(one.operands)}", {one.mask:#x}, {one.match:#x}, '
        f"Unit::{camel(one.unit)}, Immediate::{camel(one.immediate)}, {files}, "
        f"{str('rm' in one.operands).lower()}}},"
    )


def cpp_file(*lines: str) -> str:
    includes = (f"#include <{name}>" for name in ("array", "cstdint", "string_view"))
    opening = [f"// {NOTICE}", "#pragma once", *includes, "namespace gyre::spec {"]
    return "\n".join([*opening, *lines, "}  // namespace gyre::spec", ""])


def header() -> str:
    constants = MACHINE["constants"].items()
    csrs = MACHINE["csrs"].items()
    return cpp_file(
        *(f"inline constexpr std::uint32_t k{camel(k)} = {v:#x};" for k, (v, _) in constants),
        enum("Csr", (f"{camel(k)} = {v:#x}" for k, (v, _) in csrs), "std::uint16_t"),
        f"inline constexpr std::array kCsrs{{{', '.join(f'Csr::{camel(k)}' for k, _ in csrs)}}};",
        strings("kCsrNames", MACHINE["csrs"]),
        enum("Register", map(camel, MACHINE["registers"])),
        strings("kRegisterNames", MACHINE["registers"]),
        enum("Fault", map(camel, MACHINE["faults"])),
        strings("kFaultNames", MACHINE["faults"]),
        strings("kFaultDescriptions", MACHINE["faults"].values()),
        "enum class Counter : std::uint8_t;",
        *(enum(camel(name), map(camel, members)) for name, members in MACHINE["enums"].items()),
        *(
            f"struct {camel(name)} {{ {bit_fields('std::uint32_t', fields)} }};"
            for name, fields in MACHINE["layouts"].items()
        ),
    )


# Counters and instructions have headers of their own, so that adding one rebuilds less.
def counters_header() -> str:
    names = MACHINE["counters"]
    return cpp_file(enum("Counter", map(camel, names)), strings("kCounterNames", names))


def instructions_header() -> str:
    return cpp_file(
        enum("Op", [*(camel(one.name) for one in INSTRUCTIONS), "Illegal"]),
        enum("Unit", map(camel, UNITS)),
        enum("Immediate", map(camel, IMMEDIATES)),
        enum("File", ["None", "Int", "Float"]),
        "struct Encoding {",
        "  std::string_view name, operands;",
        "  std::uint32_t mask, match;",
        "  Unit unit;",
        "  Immediate immediate;",
        "  File rd, rs1, rs2, rs3, rd_as_source;",
        "  bool rounds;",
        "};",
        "// Indexed by Op.",
        "inline constexpr auto kEncodings = std::to_array<Encoding>({",
        *map(row, INSTRUCTIONS),
        "});",
    )


def device_header() -> str:
    lines = [
        f"// {NOTICE}",
        "#pragma once",
        *(
            f"enum {{ {', '.join(f'GYRE_{name}_{member}'.upper() for member in members)} }};"
            for name, members in MACHINE["enums"].items()
        ),
        *(
            f"typedef struct {{ {bit_fields('unsigned', fields)} }} gyre_{name};"
            for name, fields in MACHINE["layouts"].items()
        ),
    ]
    return "\n".join(lines) + "\n"
