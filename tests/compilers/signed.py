"""Usage: signed.py BUILD. Metal leaves the overflow of an int undefined, so the kernels wrap only in uint. This lists
the functions that do arithmetic on ints, and fails for one that is not known to stay in range."""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

CAN_OVERFLOW = r"Op(?:IAdd|ISub|IMul|SNegate|ShiftLeftLogical) %(?:v\d)?int "

# Why each stays in range.
BOUNDED = {
    "the exponents of floats and doubles, and counts of bits; and of those, only an f32's is shifted into its place":
        "add_doubles add_estimate add_weight bucket_rotation deposit_rest deposit_samples deposit_sums "
        "f32_parts f64_key f64_parts in_units linear_keys narrowed nearest_f32 ordinal_keys quickly_in_units "
        "rounded_shift scaled_level u64_scaled write_sums",
    "a float192's exponents, which are within ZERO_EXPONENT of 0":
        "f192_from f192_from_limbs f32_from f64_from log_edge multiple_of normalized outer_end power_of product_of "
        "quotient_of rounded sum_of top_exponent whole_words weights_total.main",
    "a limb's 24 bits, and its carry": "digit_of",
    "an image's tiles": "tiles_around",
}


def functions_of(command, folder):
    """Builds a module again, with its names."""
    command = [word for word in command if word != "-g0"]
    subprocess.run(command, cwd=folder, check=True)
    listing = subprocess.run(["spirv-dis", "module.spv"], cwd=folder, check=True, capture_output=True, text=True).stdout
    names = dict(re.findall(r'OpName (%\S+) "(\w+)', listing))
    bodies = re.findall(r"(%\S+) = OpFunction (.*?)OpFunctionEnd", listing, re.DOTALL)
    return {names[function] for function, body in bodies if re.search(CAN_OVERFLOW, body)}


def main(build):
    found = set()
    with tempfile.TemporaryDirectory() as folder:
        for target in json.loads((build / "meson-info" / "intro-targets.json").read_text()):
            if Path(target["defined_in"]).parent.name == "shaders" and target["name"].endswith(".spv"):
                step, = target["target_sources"]
                files = {"@INPUT@": step["sources"][0], "@OUTPUT@": "module.spv", "@DEPFILE@": "module.d"}
                functions = functions_of([files.get(word, word) for word in step["compiler"]], folder)
                found |= {f"{Path(files['@INPUT@']).stem}.main" if name == "main" else name for name in functions}
    known = {function for functions in BOUNDED.values() for function in functions.split()}
    if found != known:
        sys.exit(f"These do arithmetic on ints; use uint, or say in {__file__} why they cannot overflow: "
                 f"{sorted(found - known)}\nThese no longer do: {sorted(known - found)}")
    print(f"Signed arithmetic: only in {len(found)} functions, whose values are bounded")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
