#!/usr/bin/env python3
"""Prints what programs are built against: the headers' functions, constants and struct layouts. Needs Clang."""

import json
import re
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

INCLUDE = Path(__file__).resolve().parent.parent / "include"
PREAMBLE = "#include <stdio.h>\n#include <vkhist_vulkan.h>\n"

Node = dict[str, Any]


def clang(source: str, *flags: str) -> str:
    return subprocess.run(["clang", f"-I{INCLUDE}", *flags, "-xc", "-"], input=source, stdout=subprocess.PIPE,
                          text=True, check=True).stdout


def line(text: str, *numbers: str) -> str:
    return f'printf("{text}\\n"{"".join(f", (long long)({number})" for number in numbers)});'


def parts(node: Node, kind: str) -> list[Node]:
    return [part for part in node.get("inner", []) if part["kind"] == kind]


def statements() -> Iterator[str]:
    for name in sorted(re.findall(r"^#define (VKHIST_\w+) \d", clang(PREAMBLE, "-E", "-dM"), re.MULTILINE)):
        yield line(f"constant {name} %lld", name)
    for node in json.loads(clang(PREAMBLE, "-fsyntax-only", "-Xclang", "-ast-dump=json"))["inner"]:
        name = node.get("name", "")
        if not name.startswith("vkhist_"):
            continue
        if node["kind"] == "FunctionDecl":
            yield line(f"function {name} {node['type']['qualType']}")
        for value in parts(node, "EnumConstantDecl"):
            yield line(f"constant {value['name']} %lld", value["name"])
        if parts(node, "FieldDecl"):
            yield line(f"struct {name} of %lld bytes", f"sizeof({name})")
        for field in parts(node, "FieldDecl"):
            yield line(f"field {name}.{field['name']} at %lld {field['type']['qualType']}",
                       f"offsetof({name}, {field['name']})")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        clang(PREAMBLE + "int main(void) {\n" + "\n".join(statements()) + "\n}", "-o", f"{folder}/list")
        subprocess.run([f"{folder}/list"], check=True)


if __name__ == "__main__":
    main()
