"""Generates what hardware and software share from the tables in spec/.

Usage: generate.py OUTPUT_FOLDER
"""

import sys
from pathlib import Path

import cpp
import gnu
import keys
import systemverilog
import tops

OUTPUTS = {
    "spec/spec.h": cpp.header,
    "spec/counters.h": cpp.counters_header,
    "spec/instructions.h": cpp.instructions_header,
    "spec/device.h": cpp.device_header,
    "spec/keys.h": keys.header,
    "spec/tops.h": tops.header,
    "gnu/machine.inc": gnu.assembler,
    "gnu/symbols.ld": gnu.symbols,
    "gyre_machine.h": tops.c_header,
    "gyre_tops_pkg.sv": tops.package,
    "gyre_spec_pkg.sv": systemverilog.package,
}


def main() -> None:
    for name, generate in OUTPUTS.items():
        path, text = Path(sys.argv[1], name), generate()
        path.parent.mkdir(parents=True, exist_ok=True)
        # An unchanged file keeps its time stamp, so that what includes it is not rebuilt.
        if not path.exists() or path.read_text(encoding="utf-8") != text:
            path.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
