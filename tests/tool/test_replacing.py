"""What happens to the files that are there already."""

import ctypes
import json
import os
import resource
import signal
import subprocess
import time
from pathlib import Path

import pytest
from PIL import Image

from tool import TOOL, expect_failure, noise, output

SAMPLES = bytes([0, 9, 1, 2, 1, 2, 2, 3])
PAIRS = ["--type", "u8", "--channels", "2", "--bins", "2", "--device", "cpu", "-"]
CSV = b"bin,lo,hi,ch0,ch1\n0,0,128,4,4\n1,128,256,0,0\n"
NOBODY = 65534
PR_CAPBSET_DROP = 24
as_root = pytest.mark.skipif(os.geteuid() != 0, reason="only root can make another user's file")


def run_into(stdout, *arguments, **more):
    return subprocess.run([TOOL, *arguments], input=SAMPLES, stdout=stdout, stderr=subprocess.PIPE, **more)


def test_an_output_is_replaced_through_its_link_and_keeps_its_mode():
    Path("real").write_text("old")
    Path("real").chmod(0o640)
    Path("link.json").symlink_to("real")
    assert output(*PAIRS, "-o", "link.json", stdin=SAMPLES) == b""
    assert json.loads(Path("real").read_text())["histograms"][0]["counts"] == [4, 0]
    assert Path("real").stat().st_mode & 0o777 == 0o640
    assert sorted(os.listdir()) == ["link.json", "real"]


def limit_file_size():
    resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))


@pytest.mark.parametrize("named, more, options", [
    ("missing.raw", ["missing.raw"], {}),
    ("no/plot.svg", ["--plot", "no/plot.svg"], {}),
    ("plot.svg", ["--plot", "plot.svg"], {"preexec_fn": limit_file_size}),
])
def test_a_failed_run_leaves_the_output_as_it_was(named, more, options):
    Path("out.csv").write_text("old")
    expect_failure(1, [named], *PAIRS, *more, "-o", "out.csv", stdin=SAMPLES, **options)
    assert Path("out.csv").read_text() == "old"
    assert os.listdir() == ["out.csv"]


def test_an_input_is_never_the_output():
    Path("in.raw").write_bytes(SAMPLES)
    expect_failure(2, ["-o", "input"], "--type", "u8", "in.raw", "-o", "./in.raw")
    assert Path("in.raw").read_bytes() == SAMPLES


def test_a_full_disk_is_a_failure():
    with open("/dev/full", "wb") as full:
        done = subprocess.run([TOOL, *map(str, PAIRS)], input=SAMPLES, stdout=full, stderr=subprocess.PIPE)
    assert done.returncode == 1 and b"standard output" in done.stderr


@pytest.mark.parametrize("old", ["", "old" * 100000], ids=["shorter", "longer"])
def test_hard_links_stay_one_file(old):
    Path("a.csv").write_text(old)
    os.link("a.csv", "b.csv")
    output(*PAIRS, "-o", "a.csv", stdin=SAMPLES)
    assert Path("b.csv").read_bytes() == CSV and os.path.samefile("a.csv", "b.csv")
    assert sorted(os.listdir()) == ["a.csv", "b.csv"]


def test_a_link_to_a_new_file_stays_a_link():
    os.mkdir("folder")
    Path("folder/link.csv").symlink_to("../new.csv")
    output(*PAIRS, "-o", "folder/link.csv", stdin=SAMPLES)
    assert Path("folder/link.csv").is_symlink() and Path("new.csv").read_bytes() == CSV


def test_extended_attributes_stay():
    Path("a.csv").write_text("old")
    try:
        os.setxattr("a.csv", "user.note", b"mine")
    except (AttributeError, OSError):
        pytest.skip("no extended attributes here")
    output(*PAIRS, "-o", "a.csv", stdin=SAMPLES)
    assert (Path("a.csv").read_bytes(), os.getxattr("a.csv", "user.note")) == (CSV, b"mine")


@as_root
def test_another_users_file_stays_theirs():
    Path("a.csv").write_text("old")
    os.chown("a.csv", NOBODY, NOBODY - 1)
    os.chmod("a.csv", 0o640)
    output(*PAIRS, "-o", "a.csv", stdin=SAMPLES)
    status = os.stat("a.csv")
    assert (status.st_uid, status.st_gid, status.st_mode & 0o7777) == (NOBODY, NOBODY - 1, 0o640)


def give_up_roots_powers():
    """Drops CAP_CHOWN, CAP_DAC_OVERRIDE, CAP_DAC_READ_SEARCH and CAP_FOWNER from what the tool can have."""
    for capability in range(4 if os.geteuid() == 0 else 0):
        assert ctypes.CDLL(None).prctl(PR_CAPBSET_DROP, capability, 0, 0, 0) == 0


@as_root
def test_a_file_whose_owner_cannot_be_given_is_written_into():
    Path("a.csv").write_text("old")
    os.chown("a.csv", NOBODY, NOBODY)
    os.chmod("a.csv", 0o666)
    output(*PAIRS, "-o", "a.csv", stdin=SAMPLES, preexec_fn=give_up_roots_powers)
    assert (Path("a.csv").read_bytes(), os.stat("a.csv").st_uid, os.listdir()) == (CSV, NOBODY, ["a.csv"])


def test_in_a_read_only_folder_a_file_is_written_into_and_a_new_one_blames_the_folder():
    os.mkdir("locked")
    Path("locked/a.csv").write_text("old")
    os.chmod("locked", 0o555)
    how = dict(stdin=SAMPLES, preexec_fn=give_up_roots_powers)
    output(*PAIRS, "-o", "locked/a.csv", **how)
    expect_failure(1, ["in the folder", "locked:"], *PAIRS, "-o", "locked/new.csv", **how)
    os.chmod("locked", 0o755)
    assert (Path("locked/a.csv").read_bytes(), os.listdir("locked")) == (CSV, ["a.csv"])


@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/{}"])
def test_a_descriptor_is_appended_to(name):
    Path("log").write_bytes(b"earlier\n")
    with open("log", "ab") as log:
        run_into(None if "{}" in name else log, *PAIRS, "--format=csv", "-o", name.format(log.fileno()),
                 pass_fds=[log.fileno()], check=True)
    assert Path("log").read_bytes() == b"earlier\n" + CSV


@pytest.mark.parametrize("name", ["keep.png", "keep.JPG", "keep.tif", "keep.webp", "keep.svg"])
def test_a_pictures_name_never_gets_text(name):
    Path(name).write_text("old")
    expect_failure(2, [name, "picture"], *PAIRS, "-o", name)
    expect_failure(2, [name, "picture"], "tune", "-o", name)
    assert Path(name).read_text() == "old"


def test_two_outputs_are_never_one_file():
    Path("link.csv").symlink_to("s.svg")
    expect_failure(2, ["--plot", "-o"], *PAIRS, "-o", "link.csv", "--plot", "./s.svg")
    assert os.listdir() == ["link.csv"]
    Image.fromarray(noise((4, 4), "u1")).save("in.png")
    for name, arguments in ("s.svg", [*PAIRS, "--plot"]), ("out.png", ["threshold", "in.png"]):
        with open(name, "wb") as file:
            done = run_into(file, *arguments, name)
        assert done.returncode == 2 and b"standard output" in done.stderr


def test_the_plot_is_written_though_the_reader_has_gone():
    gone, pipe = os.pipe()
    os.close(gone)
    done = run_into(pipe, *PAIRS, "--plot", "p.svg")
    os.close(pipe)
    assert (done.returncode, done.stderr) == (-signal.SIGPIPE, b"")
    assert os.listdir() == ["p.svg"] and Path("p.svg").read_text().endswith("</svg>\n")


def test_a_number_that_cannot_be_printed_leaves_the_picture():
    Image.fromarray(noise((4, 4), "u1")).save("in.png")
    Path("old.png").write_text("old")
    with open("/dev/full", "wb") as full:
        assert run_into(full, "threshold", "in.png", "old.png", "--device", "cpu").returncode == 1
    assert Path("old.png").read_text() == "old" and len(os.listdir()) == 2


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_leaves_the_old_file_and_no_other(number):
    Path("out.csv").write_text("old")
    with subprocess.Popen([TOOL, "--type", "u8", "--bins", "4M", "--device", "cpu", "-o", "out.csv", os.devnull],
                          preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)) as process:
        while len(os.listdir()) == 1 and process.poll() is None:
            time.sleep(0.001)
        process.send_signal(number)
    assert (process.returncode, os.listdir(), Path("out.csv").read_text()) == (-number, ["out.csv"], "old")
