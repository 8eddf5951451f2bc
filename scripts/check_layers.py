#!/usr/bin/env python3
"""Checks that no file uses a layer above its own, and that no files use each other in a cycle.

A file uses another if it includes it, or if its object needs a symbol that the other's defines. A source and its
header count as one file. docs/architecture.md describes the layers."""

import argparse
import graphlib
import json
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

# From the lowest up.
LAYERS = [
    "shaders/interface", "src/base", "shaders/draw", "src/desc", "src/binning", "src/results", "src/policy",
    "src/cpu", "src/vulkan", "src/record", "src/staging", "src/tune", "src/api",
    "tools/common", "tools/args", "tools/read", "tools/write", "tools/harness", "tools/commands", "tools",
]
INCLUDE_FOLDERS = ["src", "shaders", "tools"]

# Each file, without its suffix, and the files that it uses.
Uses = dict[str, set[str]]


def unit_of(path: Path) -> str:
    return path.relative_to(ROOT).with_suffix("").as_posix()


def is_checked(path: Path) -> bool:
    return any(path.is_relative_to(ROOT / folder) for folder in INCLUDE_FOLDERS)


def add_includes(uses: Uses) -> None:
    for path in (path for folder in INCLUDE_FOLDERS for path in (ROOT / folder).rglob("*.[ch]")):
        names = re.findall(r'^#include "(.+)"', path.read_text(), re.MULTILINE)
        headers = [ROOT / folder / name for name in names for folder in INCLUDE_FOLDERS]
        uses.setdefault(unit_of(path), set()).update(unit_of(header) for header in headers if header.exists())


def symbols(object_file: Path, which: str) -> list[str]:
    return subprocess.check_output(["nm", "-g", "--format=just-symbols", which, object_file], text=True).split()


def add_calls(uses: Uses, build: Path) -> None:
    objects = [((build / command["file"]).resolve(), build / command["output"])
               for command in json.loads((build / "compile_commands.json").read_text())]
    objects = [(source, object_file) for source, object_file in objects if is_checked(source)]
    homes = {name: unit_of(source)
             for source, object_file in objects for name in symbols(object_file, "--defined-only")}
    for source, object_file in objects:
        uses[unit_of(source)].update(homes[name] for name in symbols(object_file, "--undefined-only") if name in homes)


def layer_of(unit: str) -> int:
    """A folder that is not listed belongs to the nearest listed one around it."""
    for folder in Path(unit).parents:
        if folder.as_posix() in LAYERS:
            return LAYERS.index(folder.as_posix())
    sys.exit(f"{unit} is in no layer of {Path(__file__).name}")


def breaches(uses: Uses) -> list[str]:
    found = [f"{unit} uses {used}, which is in a layer above it"
             for unit in sorted(uses) for used in sorted(uses[unit]) if layer_of(used) > layer_of(unit)]
    try:
        graphlib.TopologicalSorter({unit: used - {unit} for unit, used in uses.items()}).prepare()
    except graphlib.CycleError as cycle:
        found.append("a cycle: " + " uses ".join(reversed(cycle.args[1])))
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a finished build")
    uses: Uses = {}
    add_includes(uses)
    add_calls(uses, parser.parse_args().build.resolve())
    sys.exit("\n".join(breaches(uses)) or None)


if __name__ == "__main__":
    main()
