"""--each: a result for each file, in one process."""

import csv
import io
import json
import os
from pathlib import Path

import cv2
import numpy as np
import pytest
from tool import AS_SHIPPED, CPU, count, expect_failure, noise, output, run


def write_photos(number):
    Path("photos").mkdir()
    names = [f"photos/{i:03}.png" for i in range(number)]
    for i, name in enumerate(names):
        cv2.imwrite(name, noise((6, 7, 3) if i % 3 else (6, 7), "u2" if i == 4 else "u1", 9 + i))
    return names


@pytest.mark.parametrize("device", [[], CPU + ["--threads", 1], CPU + ["--threads", 5]])
def test_each_result_is_that_of_its_file_alone(device):
    names = write_photos(12 if device else 3)
    np.save("mask.npy", noise((6, 7), "u1", 2))
    flags = ["--mask", "mask.npy", "--stats", "--quantiles", 0.5, "--range", "auto"]
    got = count("--each", *names, *flags, *device)["histograms"]
    assert got == [{**each, "file": name} for name in names for each in count(name, *flags, *device)["histograms"]]


def test_a_bad_file_is_reported_and_the_rest_go_on():
    names = write_photos(40)
    for bad in names[0], names[17]:
        Path(bad).write_bytes(Path(bad).read_bytes()[:60])
    done = run("--each", *names, "missing.png", "-o", "out.json", env=AS_SHIPPED)
    assert done.returncode == 1
    assert sorted(line.split(": ")[1] for line in done.stderr.decode().splitlines()) == [
        "missing.png", names[0], names[17]]
    files = [each["file"] for each in json.loads(Path("out.json").read_text())["histograms"]]
    assert list(dict.fromkeys(files)) == names[1:17] + names[18:]


def test_a_folder_stands_for_its_files():
    names = write_photos(5)
    Path("photos/.hidden").write_text("x")
    Path("photos/inner").mkdir()
    os.mkfifo("photos/pipe")
    for _ in range(2):
        output("--each", "photos", "-o", "photos/all.json", *CPU)
    assert json.loads(Path("photos/all.json").read_text()) == count("--each", *names, *CPU)
    expect_failure(1, ["no file"], "--each", "photos/inner")


def test_csv_and_text_name_each_file_and_its_name_stays_text():
    write_photos(2)
    name = '=a,"b"\x1b.png'
    Path("photos/001.png").rename(name)
    files = ["photos/000.png", name]
    rows = list(csv.reader(io.StringIO(output("--each", *files, "--bins", 1, "--format", "csv", *CPU).decode())))
    assert rows == [["file", "channel", "bin", "lo", "hi", "count"], [files[0], "grey", "0", "0", "256", "42"],
                    *(["'" + name, colour, "0", "0", "256", "42"] for colour in "RGB")]
    lines = output("--each", *files, *CPU).decode().splitlines()
    assert [line for line in lines if line.startswith("File")] == ["File: photos/000.png", 'File: =a,"b"?.png']
    assert count("--each", *files, *CPU)["histograms"][1]["file"] == name


def test_with_no_result_the_output_stays_as_it_was():
    Path("out.json").write_text("old")
    expect_failure(1, ["missing.png"], "--each", "missing.png", "-o", "out.json")
    assert Path("out.json").read_text() == "old"
    expect_failure(2, ["--each"], "--each", "a.png", "-o", "out.npy")
