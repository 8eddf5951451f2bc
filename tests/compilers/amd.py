"""Usage: amd.py BUILD FAMILY. Compiles the catalogue with RADV for that chip; nothing may spill or use scratch."""

import re
import sys
from pathlib import Path

from listing import run_catalogue


def main(build, family):
    device, pipelines = run_catalogue(build, NODEVICE_SELECT="1", RADV_DEBUG="shaderstats,nocache",
                                      RADV_FORCE_FAMILY=family)
    if family.upper() not in device:
        sys.exit(f"RADV's null device is missing: the best device is {device}")
    spills, registers = [], 0
    for module, constants, printed in pipelines:
        stats = {name: int(value) for name, value in re.findall(r"^([\w ]+): (\d+)$", printed, re.MULTILINE)}
        registers = max(registers, stats["VGPRs"])
        spills += [f"{module} {constants}: {name} {stats[name]}"
                   for name in ("Spilled SGPRs", "Spilled VGPRs", "Scratch size") if stats[name] != 0]
    if spills:
        sys.exit("\n".join(spills))
    print(f"{device}: {len(pipelines)} pipelines, no spill, at most {registers} VGPRs")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
