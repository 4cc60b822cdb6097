"""Writes the manual page, from what the command says of itself.

Usage: manual_page.py GYRE PAGE
"""

import re
import subprocess
import sys
from pathlib import Path

ENDING = r""".SH ENVIRONMENT
.TP
.B GYRE_HW
A copy of the folder share/gyre/hw, to simulate or synthesise in its place.
.TP
.B XDG_CACHE_HOME
Simulators and compiled kernels are kept in its folder gyre, which is safe to delete.
.SH SEE ALSO
The manual is in share/doc/gyre, beside this page's share/man.
"""


def main(gyre: str, page: str) -> None:
    def ask(*words: str) -> str:
        return subprocess.run([gyre, *words], check=True, capture_output=True, text=True).stdout

    text = f'.TH GYRE 1 "" "{ask("--version").strip()}"\n'
    text += ".SH NAME\ngyre \\- a SIMT RISC-V GPU, in simulation or on an FPGA\n"
    text += ".SH SYNOPSIS\n.B gyre\n.I SUBCOMMAND\n[options]\n.SH SUBCOMMANDS\n"
    for name in re.findall(r"^  (\w+) ", ask("--help").split("Subcommands:")[1], re.MULTILINE):
        about, details = ask(name, "--help").replace(gyre, "gyre").split("\n", 1)
        details = details.strip().replace("\\", r"\e").replace("-", r"\-")
        text += f".SS {name}\n{about}.\n.PP\n.nf\n{details}\n.fi\n"
    Path(page).write_text(text + ENDING, encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
