"""Luma and light in the count command; the exposure command, and the programs that meter frames."""

import csv

import cv2
import numpy as np
import pytest
from PIL import Image
from tool import (BUILD, CAN_DRAW, CPU, DEVICES, PHOTO, VALIDATED, count, expect_failure, exposure, histogram, noise,
                  output, run)


def test_luma_comes_after_the_selected_channels():
    pixels = noise((9, 11, 4), np.uint8)
    pixels[0, :, 3] = 0
    Image.fromarray(pixels).save("in.png")
    visible = pixels[pixels[..., 3] != 0].astype(int)
    result = count("in.png", "--select", "B,max", "--luma", "--coefficients", "0.25,0.5,0.25", "--skip-transparent")
    expected = {"B": visible[:, 2], "max": visible[:, :3].max(axis=1), "luma": (visible[:, :3] @ [1, 2, 1] + 2) // 4}
    assert {each["name"]: each["counts"] for each in result["histograms"]} == {
        name: np.bincount(values, minlength=256).tolist() for name, values in expected.items()}


def test_luminance_is_binned_in_stops():
    Image.fromarray(np.uint8([[0, 90, 130, 200, 255]])).save("in.png")
    flags = ["in.png", "--luma", "--linear", "--stops", "--range", "-4:0", "--bins", 4, "--closed"]
    decoded = histogram(*flags)
    assert decoded["edges"] == [1 / 16, 1 / 8, 1 / 4, 1 / 2, 1]
    assert (decoded["counts"], decoded["below"]) == ([1, 1, 0, 2], 1)
    assert histogram(*flags, "--transfer", "linear")["counts"] == [0, 0, 1, 3]


@pytest.mark.parametrize("device", DEVICES)
def test_a_photos_exposure_is_its_mean_log_luminance_between_the_percentiles(device):
    cv2.imwrite("in.png", cv2.imread(PHOTO))
    codes = cv2.imread("in.png") / 255
    light = np.where(codes <= 0.04045, codes / 12.92, ((codes + 0.055) / 1.055) ** 2.4) @ [0.0722, 0.7152, 0.2126]
    light = light[light > 0]
    kept = np.sort(light)[light.size // 10:light.size * 8 // 10]
    result = exposure("in.png", "--percentiles", "10,80", "--compensation", 1, *device)
    assert result["metered_stops"] == pytest.approx(np.log2(kept).mean(), abs=1 / 16)
    assert result["scale"] == pytest.approx(2 * 0.18 / result["luminance"], rel=1e-5)


def test_the_exposure_takes_a_range_limits_and_weights():
    np.save("in.npy", np.float32([[0, 0], [0, 1]]))
    np.save("weights.npy", np.uint8([[0, 0], [1, 3]]))
    flags = ["in.npy", "--range", "-8:8", "--bins", 64, "--clamp"]
    assert exposure(*flags)["metered_stops"] == -5.875
    assert exposure(*flags, "--weights", "weights.npy")["metered_stops"] == -1.875
    np.save("fine.npy", np.float64([[0, 0], [0.1, 0.3]]))
    assert exposure(*flags, "--weights", "fine.npy")["metered_stops"] == pytest.approx(-1.875)
    assert exposure(*flags, "--limits", "-1:5")["scale"] == pytest.approx(0.36)
    assert output("exposure", *flags).startswith(b"metered   -5.88 stops")


@pytest.mark.parametrize("pixels, flags, scale", [
    ([0, 0, 0.18, 0.18], ["--percentiles", "10,90"], 1),
    ([0, 0.18], ["--range", "-10:10"], 1),
    ([2000], ["--range", "-10:10"], 0.18 / 1024),
    ([1e6], [], 0.18 / 1e6),
    ([1000], ["--limits", "-4:0"], 0.18),
    ([0.001], ["--limits", "0:4"], 0.18),
    ([1000], ["--limits", "-4:inf"], 0.18 / 1000),
    ([0.18], ["--limits", "-inf:4"], 1)])
def test_the_exposure_leaves_black_out_and_has_only_the_limits_given(pixels, flags, scale):
    np.save("in.npy", np.float32(pixels))
    assert exposure("in.npy", *flags, "--device", "cpu")["scale"] == pytest.approx(scale, rel=0.045)


def test_bytes_are_metered_as_srgb_unless_they_are_linear():
    Image.fromarray(np.uint8([[118]])).save("in.png")
    assert exposure("in.png")["luminance"] == pytest.approx(0.18, rel=0.045)
    assert exposure("in.png", "--transfer", "linear")["luminance"] == pytest.approx(118 / 255, rel=0.045)


def test_the_chroma_of_floats_has_its_own_range():
    np.save("in.npy", np.float32([[[0.25, 0.25, 0.5], [1, 1, 1]]]))
    luma, blue = count("in.npy", "--channels", 3, "--select", "luma,Cb")["histograms"]
    assert (blue["lo"], blue["hi"], blue["counts"][160]) == (-0.5, 0.5, 1)
    assert (luma["lo"], luma["hi"]) == pytest.approx((0.26805, 1))
    assert histogram("in.npy", "--channels", 3, "--select", "Cr")["closed"]


@pytest.mark.parametrize("code, words, arguments", [
    (1, ["black", "--clamp"], ["exposure", "black.npy"]),
    (1, ["nothing to meter"], ["exposure", "nan.npy"]),
    (2, ["one file"], ["exposure", "nan.npy", "nan.npy"]),
    (2, ["--limits"], ["exposure", "nan.npy", "--limits", "3:1"]),
    (2, ["--format"], ["exposure", "nan.npy", "--format", "csv"]),
    (1, ["s16"], ["signed.npy", "--channels", 3, "--luma"]),
    (1, ["no chroma"], ["nan.npy", "--select", "Cb"]),
    (2, ["--luma"], ["nan.npy", "--select", "0,1,2,3", "--luma"])])
def test_a_failure_names_its_cause(code, words, arguments):
    np.save("black.npy", np.float32([0]))
    np.save("nan.npy", np.float32([np.nan]))
    np.save("signed.npy", np.int16([[1, 2, 3]]))
    expect_failure(code, words, *arguments, "--device", "cpu")


def test_the_engine_sample_holds_its_picture_while_the_day_breaks():
    output("strip.png", program=BUILD / "samples" / "exposure", env=CAN_DRAW)
    strip = np.array(Image.open("strip.png").convert("L"))
    exposed, plain = strip[:272].reshape(2, 136, 6, -1).mean(axis=(1, 3))
    # The brightest line near a histogram's top marks the stops that the camera has adapted to: 18 fill its width.
    adapted = strip[272].reshape(6, -1).argmax(axis=1) / 208 * 18 - 11
    assert np.all(np.diff(adapted) > 1) and 9 < adapted[-1] - adapted[0] < 12
    assert plain[0] < 40 and plain[-1] > 240 and np.all(np.diff(plain) > 0)
    assert np.all((100 < exposed) & (exposed < 170))


def test_the_frame_benchmark_checks_and_times_every_runner():
    done = run(BUILD, "VKHIST_TEST_LIKE=minimum", BUILD / "bench" / "time_frames", program=VALIDATED)
    assert done.returncode == 1 and b"workgroups of 256" in done.stderr

    # A simulated device hides that the driver is software, and the benchmark would then time real 4K frames on it.
    done = run(BUILD, "VKHIST_TEST_LIKE=", BUILD / "bench" / "time_frames", PHOTO, program=VALIDATED)
    assert done.returncode == 0, done.stderr
    rows = list(csv.DictReader(done.stdout.decode().splitlines()))
    assert {row["content"] for row in rows} == {"flat", "noise", "bars", "photo"}
    assert {"floor", "vkhist", "engine shader", "vkhist on images"} <= {row["runner"] for row in rows}
    assert all(float(row["us"]) > 0 for row in rows)


def test_the_picture_benchmark_checks_and_times_the_works_that_are_asked_for():
    done = run(BUILD, "VKHIST_TEST_LIKE=", BUILD / "bench" / "time_frames", "--pictures", "masked u8|vectorscope",
               PHOTO, program=VALIDATED)
    assert done.returncode == 0, done.stderr
    lines = done.stdout.decode().splitlines()
    rows = [(row["work"], row["runner"]) for row in csv.DictReader(lines) if float(row["us"])]
    assert rows == [("masked u8", "vkhist"), ("masked u8", "floor"), ("4K: vectorscope", "vkhist")] * 4


def test_metering_goes_from_the_whole_picture_to_its_centre():
    y, x = np.mgrid[:120, :160]
    distance = np.hypot(x - 80, y - 60)
    stops = np.where(distance < 30, -6.0625, 4.0625)
    np.save("disc.npy", np.exp2(stops).astype("f4"))
    for name, weights in ("average", None), ("centre", np.maximum(1 - distance / 70, 0)), ("spot", distance < 10):
        result = exposure("disc.npy", "--metering", name)
        assert result["metered_stops"] == pytest.approx(np.average(stops, weights=weights), abs=0.03)
        assert result["ev100"] == pytest.approx(result["metered_stops"] + 3, abs=1e-5)
        assert result == exposure("disc.npy", "--metering", name.replace("centre", "center"), *CPU)
    expect_failure(2, ["average, centre or spot"], "exposure", "disc.npy", "--metering", "matrix")
