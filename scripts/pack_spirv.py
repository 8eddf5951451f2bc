#!/usr/bin/env python3
"""Writes SPIR-V modules into one C file, as the table that src/vulkan/embedded.h declares.

Most words are small, so seven bits to a byte makes them a third of the size."""

import argparse
import struct
from pathlib import Path
from typing import Iterator

BYTES_A_LINE = 32


def packed(module: Path) -> Iterator[int]:
    for (word,) in struct.iter_unpack("=I", module.read_bytes()):
        while word > 127:
            yield word & 127 | 128
            word >>= 7
        yield word


def as_array(module: Path) -> str:
    values = [f"{byte}," for byte in packed(module)]
    body = "\n".join("".join(values[i:i + BYTES_A_LINE]) for i in range(0, len(values), BYTES_A_LINE))
    return f"static const uint8_t {module.stem}_bytes[] = {{\n{body}\n}};\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path)
    parser.add_argument("modules", type=Path, nargs="+")
    arguments = parser.parse_args()
    arrays = "\n".join(as_array(module) for module in arguments.modules)
    rows = "".join(f'    {{"{module.stem}", {module.stat().st_size // 4}, {module.stem}_bytes}},\n'
                   for module in arguments.modules)
    arguments.source.write_text(f'#include "vulkan/embedded.h"\n\n{arrays}\n'
                                f"const struct packed_module vkhist_packed_modules[] = {{\n{rows}    {{0}},\n}};\n")


if __name__ == "__main__":
    main()
