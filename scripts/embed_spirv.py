#!/usr/bin/env python3
"""Writes SPIR-V modules into one C header: NAME.spv becomes the array NAME_spirv."""

import argparse
import struct
from pathlib import Path

WORDS_A_LINE = 8


def as_array(module: Path) -> str:
    words = [f"{word:#010x}," for (word,) in struct.iter_unpack("=I", module.read_bytes())]
    lines = [" ".join(words[i:i + WORDS_A_LINE]) for i in range(0, len(words), WORDS_A_LINE)]
    body = "\n    ".join(lines)
    return f"static const uint32_t {module.stem}_spirv[] = {{\n    {body}\n}};\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("header", type=Path)
    parser.add_argument("modules", type=Path, nargs="+")
    arguments = parser.parse_args()
    arrays = "\n".join(as_array(module) for module in arguments.modules)
    arguments.header.write_text(f"#include <stdint.h>\n\n{arrays}")


if __name__ == "__main__":
    main()
