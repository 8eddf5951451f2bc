#!/usr/bin/env python3
"""Writes SPIR-V modules as C. NAME.spv becomes the array of words NAME_spirv, in a header.

With --packed they become the library's table, which src/vulkan/embedded.h declares. Most words are small, so
LEB128 (seven bits to a byte) makes a module a third of the size."""

import argparse
import struct
from pathlib import Path
from typing import Iterable, Iterator

NUMBERS_A_LINE = 16


def words_of(module: Path) -> list[int]:
    return [word for (word,) in struct.iter_unpack("=I", module.read_bytes())]


def leb128(words: Iterable[int]) -> Iterator[int]:
    for word in words:
        while word > 127:
            yield word & 127 | 128
            word >>= 7
        yield word


def c_array(c_type: str, name: str, numbers: Iterable[int]) -> str:
    items = [f"{number}," for number in numbers]
    body = "\n".join("".join(items[i:i + NUMBERS_A_LINE]) for i in range(0, len(items), NUMBERS_A_LINE))
    return f"static const {c_type} {name}[] = {{\n{body}\n}};\n"


def header(modules: list[Path]) -> str:
    arrays = "".join(c_array("uint32_t", f"{module.stem}_spirv", words_of(module)) for module in modules)
    return f"#include <stdint.h>\n{arrays}"


def packed_table(modules: list[Path]) -> str:
    arrays = "".join(c_array("uint8_t", f"{module.stem}_bytes", leb128(words_of(module))) for module in modules)
    rows = "".join(f'{{"{module.stem}", {module.stat().st_size // 4}, {module.stem}_bytes}},\n' for module in modules)
    return (f'#include "vulkan/embedded.h"\n{arrays}'
            f"const struct embedded_module vkhist_embedded_modules[] = {{\n{rows}{{0}}}};\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--packed", action="store_true")
    parser.add_argument("output", type=Path)
    parser.add_argument("modules", type=Path, nargs="+")
    arguments = parser.parse_args()
    arguments.output.write_text((packed_table if arguments.packed else header)(arguments.modules))


if __name__ == "__main__":
    main()
