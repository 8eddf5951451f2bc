"""Runs the catalogue of pipelines."""

import os
import subprocess
import sys


def run_catalogue(build, *arguments, **environment):
    """Returns the device's name, and for each pipeline its module, its constants and what the driver printed."""
    done = subprocess.run([build / "tests" / "catalogue", *arguments], env={**os.environ, **environment},
                          capture_output=True, text=True)
    if done.returncode != 0:
        sys.exit(done.stderr[-2000:])
    pipelines = []
    for part in done.stderr.split("PIPELINE ")[1:]:
        line, printed = part.split("\n", 1)
        pipelines.append((*line.split(" ", 1), printed))
    missed = {path.stem for path in (build / "shaders").glob("*.spv")} - {module for module, _, _ in pipelines}
    if missed or not pipelines:
        sys.exit(f"tests/compilers/catalogue.c reaches no pipeline of {sorted(missed)}")
    return done.stdout.strip(), pipelines
