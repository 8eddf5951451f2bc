"""Usage: metal.py BUILD. Translates every module, and the catalogue's variants of them, as MoltenVK would."""

import math
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from listing import run_catalogue

MAX_SHARED_SIZE = 32768
LACKING = r"\b(double\d?|u?long\d?|atomic_float|simd_\w+|quad_\w+|texture_buffer)\b"


def output(*command, stdin=None):
    return subprocess.run(command, input=stdin, stdout=subprocess.PIPE, check=True).stdout


def shared_size(metal):
    """A length is a number, or a constant with a macro for its default. Three components take the room of four."""
    macros = dict(re.findall(r"#define (SPIRV_CROSS_CONSTANT_ID_\d+) (\d+)u", metal))
    lengths = {name: macros[macro] for name, macro in re.findall(r"constant uint (\w+) = (SPIRV_CROSS_\w+);", metal)}
    declarations = re.findall(r"^\s+threadgroup (.*);$", metal, re.MULTILINE)
    total = 0
    for declaration in declarations:
        width, dimensions = re.fullmatch(r"(?:uint|float)(\d?) \w+((?:\[\w+\])*)", declaration).groups()
        count = math.prod(int(lengths.get(length, length)) for length in re.findall(r"\w+", dimensions))
        total += -(-4 * {"": 1, "2": 2, "3": 4, "4": 4}[width] * count // 16) * 16
    return total


def check(name, spirv):
    output("spirv-val", "--target-env", "vulkan1.1", "-", stdin=spirv)
    capabilities = set(re.findall(r"OpCapability (\w+)", output("spirv-dis", "-", stdin=spirv).decode()))
    metal = output("spirv-cross", "--msl", "--msl-version", "20000", "-", stdin=spirv).decode()
    lacking = (capabilities - {"Shader", "ImageQuery", "StorageImageExtendedFormats"}) | set(re.findall(LACKING, metal))
    size = shared_size(metal)
    if lacking or size > MAX_SHARED_SIZE or "kernel void" not in metal:
        sys.exit(f"{name} needs {size} bytes of threadgroup memory, and {sorted(lacking)}")
    return size


def main(build):
    sizes = [check(path.stem, path.read_bytes()) for path in (build / "shaders").glob("*.spv")]
    with tempfile.TemporaryDirectory() as folder:
        _, pipelines = run_catalogue(build, folder)
        for index, (module, constants, _) in enumerate(pipelines):
            spirv = output("spirv-opt", "--skip-validation", "--set-spec-const-default-value", constants,
                           f"{folder}/{index}.spv", "-o", "-")
            sizes.append(check(f"{module} {constants}", spirv))
    print(f"Metal: {len(sizes) - len(pipelines)} modules and {len(pipelines)} variants, up to {max(sizes)} B shared")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
