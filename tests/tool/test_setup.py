"""The set-up scripts on a machine with a package manager and nothing else, against stand-ins for brew and apt-get."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tool import BUILD, ROOT, VALIDATED

MANAGER = """#!/bin/sh
[ "$1" = --prefix ] && echo "$PWD/prefix" && exit
echo "$@" >>calls
echo "chatter" && echo "more chatter" >&2 && [ ! -e offline ]
"""


def set_up(manager="brew"):
    Path("bin").mkdir(exist_ok=True)
    for name in "dirname", "sh", "env":
        Path("bin", name).unlink(missing_ok=True)
        Path("bin", name).symlink_to(shutil.which(name))
    for name, text in {manager: MANAGER, "sudo": '#!/bin/sh\nexec "$@"'}.items():
        Path("bin", name).write_text(text)
        Path("bin", name).chmod(0o755)
    script = f'source "{ROOT}/scripts/setup.sh"; install_packages "${{build_packages[@]}}" libcmocka-dev'
    script += '; echo "${CPATH-}"'
    return subprocess.run([shutil.which("bash"), "-euc", script], env={"PATH": str(Path("bin").resolve())},
                          capture_output=True, text=True)


def test_what_is_missing_is_installed_by_its_formula():
    done = set_up()
    assert done.returncode == 0, done.stderr
    assert done.stdout.strip() == f"{Path.cwd()}/prefix/include"
    words = Path("calls").read_text().split()
    assert words[0] == "install" and not any(word.endswith("-dev") for word in words)
    assert {"meson", "ninja", "glslang", "vulkan-loader", "vulkan-volk", "jpeg-turbo", "cmocka",
            "libunistring", "little-cms2", "expat"} <= set(words)


@pytest.mark.parametrize("manager", ["brew", "apt-get"])
def test_the_package_manager_is_heard_only_if_it_fails(manager):
    done = set_up(manager)
    assert done.returncode == 0 and done.stderr.startswith("Installing") and done.stderr.count("\n") == 1
    Path("offline").touch()
    done = set_up(manager)
    assert done.returncode == 1 and "chatter\nmore chatter" in done.stderr


def test_with_no_package_manager_the_packages_are_named():
    done = set_up("an-unknown-one")
    assert done.returncode == 1 and "libvulkan-volk-dev" in done.stderr


def test_the_validation_layers_library_is_on_dylds_path():
    Path("prefix/opt/vulkan-validationlayers/lib").mkdir(parents=True)
    done = subprocess.run([VALIDATED, BUILD, f"HOMEBREW_PREFIX={Path.cwd()}/prefix", sys.executable, "-c",
                           "import os; print(os.environ['DYLD_LIBRARY_PATH'])"], capture_output=True, text=True)
    assert done.stdout.strip() == f"{Path.cwd()}/prefix/opt/vulkan-validationlayers/lib"
