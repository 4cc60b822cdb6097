"""Small machines that between them have every unit of the RTL, as options of gyre-random."""

from pathlib import Path

HARDWARE = Path(__file__).resolve().parents[2] / "hw"
# Files of hw/ that only simulation uses.
CHECKERS = ("_probes.sv", "gyre_handshake.sv")


def machine(*settings: str) -> list[str]:
    tight = "warps=3", "lanes=2", "icache.size=1024", "dcache.size=2048", "local.size=4096"
    caches = "dcache.ways=2", "dcache.misses=4", "line_size=32", "memory.latency=20"
    return ["--config=small", *(f"--set={setting}" for setting in (*tight, *caches, *settings))]


PLAIN = machine()
TEXTURED = machine("texture.enabled=true", "texture.size=8192", "texture.width=2")
SHARED = machine("cores=2", "l2.size=16384", "l2.misses=4")
