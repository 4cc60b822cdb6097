"""Writes what the GNU assembler and linker need to know of the machine."""

from tables import INSTRUCTIONS, MACHINE, NOTICE, Instruction


def symbols() -> str:
    """In a form that both of them read."""
    values = {
        **{name: value for name, (value, _) in MACHINE["constants"].items()},
        **{f"csr_{name}": number for name, (number, _) in MACHINE["csrs"].items()},
    }
    lines = [f"/* {NOTICE} */", *(f"GYRE_{k.upper()} = {v:#x};" for k, v in values.items())]
    return "\n".join(lines) + "\n"


def macro(one: Instruction) -> str:
    opcode, function = one.match & 0x7F, one.match >> 12 & 7
    if one.immediate == "i":
        parameters, body = "xd, address", rf".insn i {opcode}, {function}, \xd, \address"
    else:
        parameters = ", ".join(one.operands)
        registers = ", ".join("\\" + name for name in one.operands) or "x0, x0, x0"
        form = "r4" if "f3" in one.operands else "r"
        body = f".insn {form} {opcode}, {function}, 0, {registers}"
    return f".macro {one.name} {parameters}\n  {body}\n.endm\n"


def assembler() -> str:
    return symbols() + "".join(macro(one) for one in INSTRUCTIONS if one.name.startswith("gy."))
