"""Prints docs/reference.md: the tables of spec/, for people to read."""

import json
from collections.abc import Iterable, Sequence

from keys import KEYS, allowed
from tables import INSTRUCTIONS, MACHINE, NOTICE, UNITS


def table(title: str, about: str, headings: str, rows: Iterable[Sequence[object]]) -> str:
    lines = [headings.split(", "), ["---"] * (headings.count(",") + 1), *rows]
    body = "".join(f"| {' | '.join(map(str, line))} |\n" for line in lines)
    return f"\n## {title}\n\n{about}\n\n{body}"


def code(text: object) -> str:
    return f"`{text}`"


def instructions() -> str:
    standard = [one for one in INSTRUCTIONS if not one.name.startswith("gy.")]
    by_unit = (
        (unit, " ".join(code(one.name) for one in standard if one.unit == unit))
        for unit in UNITS[1:]
    )
    own = (
        (code(f"{one.name} {', '.join(one.operands)}".strip()), one.unit, code(one.pattern))
        for one in INSTRUCTIONS
        if one not in standard
    )
    return table(
        "Standard instructions",
        "These mean what RISC-V says. Any other is an illegal instruction.",
        "Unit, Instructions",
        (row for row in by_unit if row[1]),
    ) + table(
        "Gyre's instructions",
        "[`instructions.toml`](../spec/instructions.toml) says what each does.",
        "Instruction, Unit, Encoding",
        own,
    )


def machine() -> str:
    constants, csrs = MACHINE["constants"].items(), MACHINE["csrs"].items()
    registers = enumerate(MACHINE["registers"].items())
    return "".join(
        [
            table(
                "CSRs",
                "Each thread has its own, and can write only the first three.",
                "Name, Number, Meaning",
                ((code(name), f"{number:#05x}", meaning) for name, (number, meaning) in csrs),
            ),
            table(
                "Addresses and constants",
                "The memory map as a thread sees it.",
                "Name, Value, Meaning",
                ((code(name), f"{value:#x}", meaning) for name, (value, meaning) in constants),
            ),
            table(
                "Host registers",
                "Each has 32 bits. On the AXI top, its offset is four times its number.",
                "Number, Name, Access, Meaning",
                ((number, code(name), *rest) for number, (name, rest) in registers),
            ),
            *(
                table(
                    name.capitalize(),
                    f"The values of `{register}`.",
                    "Number, Name, Meaning",
                    ((at, code(key), text) for at, (key, text) in enumerate(MACHINE[name].items())),
                )
                for name, register in [("faults", "fault_cause"), ("counters", "counter_select")]
            ),
        ]
    )


def keys() -> str:
    return table(
        "Configuration keys",
        "Sizes are in bytes.",
        "Key, Default, Takes, Meaning",
        (
            (code(name), json.dumps(key["default"]), allowed(key), key["doc"])
            for name, key in KEYS.items()
        ),
    )


if __name__ == "__main__":
    print(f"# Reference\n\n<!-- {NOTICE} `make format` renews it. -->")
    print(keys() + instructions() + machine(), end="")
