"""What a file declares holds: its ink, its alpha and its transfer curve. A correction keeps its look."""

import struct
from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import Image, ImageCms

from tool import CPU, DEVICES, corrected, expect_failure, exposure, means, noise, output, total
from writers import chunk, plain_tiff, write_png, write_tiff


def profile_with(gammas, space=b"RGB "):
    """The least of an ICC profile: a header, and a curve for each colour."""
    names = [b"rTRC", b"gTRC", b"bTRC"] if space == b"RGB " else [b"kTRC"]
    start = 132 + 12 * len(names)
    table = b"".join(name + struct.pack(">II", start + 16 * i, 14) for i, name in enumerate(names))
    curves = b"".join(b"curv" + struct.pack(">IIHH", 0, 1, int(gamma * 256), 0) for gamma in gammas)
    header = struct.pack(">I4xI4s4s4s12x4s", start + len(curves), 0x2100000, b"mntr", space, b"XYZ ", b"acsp")
    return header.ljust(128, b"\0") + struct.pack(">I", len(names)) + table + curves


def gamma_chunk(gamma):
    return chunk(b"gAMA", struct.pack(">I", round(100000 / gamma)))


def srgb(value):
    return ((value + 0.055) / 1.055) ** 2.4


def test_ink_is_the_same_in_jpeg_and_tiff():
    for name in "in.jpg", "in.tif":
        Image.new("CMYK", (8, 8), (10, 60, 120, 200)).save(name, **({"quality": 100} if "jpg" in name else {}))
        assert means(name) == list(zip("CMYK", (10, 60, 120, 200)))


def test_white_at_zero_is_counted_as_stored_but_its_luma_and_light_have_black_at_zero():
    write_tiff(plain_tiff(np.uint8([[20]]), 0))
    assert means("in.tif", "--select", "grey,max", "--luma") == [("grey", 20), ("max", 235), ("luma", 235)]
    assert means("in.tif", "--linear") == [("grey", pytest.approx(srgb(235 / 255)))]
    write_tiff(plain_tiff(np.uint8([[0, 0, 0, 1]]), 0, 1))
    assert (means("in.tif", "--luma"), means("in.tif", "--linear")) == ([("luma", 0.75)], [("grey", 0.75)])


@pytest.mark.parametrize("extra, names, visible", [
    ([0], "R G B ch3", 4), ([2], "R G B A", 2), (None, "R G B A", 2), ([0, 2], "R G B ch3 A", 3),
    ([1, 0], "R G B A ch4", 2)])
def test_only_the_band_that_is_declared_so_is_alpha(extra, names, visible):
    pixels = np.uint8([[[9, 9, 9, 0, 0], [9, 9, 9, 0, 1], [9, 9, 9, 1, 1], [9, 9, 9, 1, 1]]])
    write_tiff(plain_tiff(pixels[..., :len(names.split())], 2, **({"t338": extra} if extra else {})))
    assert [name for name, _ in means("in.tif")] == names.split()
    assert total("in.tif", "--luma", "--skip-transparent") == visible
    output("equalize", "in.tif", "out.png", *CPU)
    assert Image.open("out.png").mode == ("RGBA" if "A" in names else "RGB")


@pytest.mark.parametrize("chunks, light", [
    (gamma_chunk(1), 46 / 255), (gamma_chunk(1.8), (46 / 255) ** 1.8), (b"", srgb(46 / 255)),
    (gamma_chunk(1) + chunk(b"sRGB", b"\0"), srgb(46 / 255)),
    (gamma_chunk(2) + chunk(b"cICP", b"\1\x08\0\1"), 46 / 255),
    (gamma_chunk(2.2) + chunk(b"cHRM", struct.pack(">8I", 31270, 32900, 64000, 33000, 30000, 60000, 15000, 6000)),
     srgb(46 / 255)),
], ids=range(6))
def test_light_follows_a_pngs_chunks_unless_the_flag_says_otherwise(chunks, light):
    write_png(np.full((2, 2), 46), 8, 0, chunks)
    assert means("in.png", "--linear") == [("grey", pytest.approx(light, rel=1e-4))]
    assert exposure("in.png", *CPU)["luminance"] == pytest.approx(light, rel=0.045)
    assert means("in.png", "--linear", "--transfer", "srgb") == [("grey", pytest.approx(srgb(46 / 255)))]


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("name", ["in.png", "in.tif", "in.jpg"])
def test_light_follows_each_curve_of_a_profile(name, device):
    Image.new("RGB", (8, 8), (128, 128, 128)).save(name, icc_profile=profile_with([1, 2, 3]))
    light = (128 / 255) ** np.array([1, 2, 3])
    assert [mean for _, mean in means(name, "--linear")] == pytest.approx(light, rel=1e-4)
    assert exposure(name, *device)["luminance"] == pytest.approx(light @ [0.2126, 0.7152, 0.0722], rel=0.045)
    assert means(name, "--luma") == [("luma", 128)]


def test_light_follows_a_grey_profile_a_tiffs_table_and_the_profile_of_floats():
    Image.new("I;16", (2, 2), 32768).save("grey.tif", icc_profile=profile_with([1.5], b"GRAY"))
    Image.new("F", (2, 2), 0.5).save("floats.tif", icc_profile=profile_with([1.5], b"GRAY"))
    write_tiff(plain_tiff(np.uint8([[2]]), t301=[0, 0, 23170] + [65535] * 253), name="table.tif")
    for name in "grey.tif", "floats.tif", "table.tif":
        assert means(name, "--linear") == [("grey", pytest.approx(0.5 ** 1.5, rel=1e-3))]


def test_a_profile_of_srgb_changes_no_bit():
    picture = Image.fromarray(noise((9, 9, 3), np.uint8))
    picture.save("plain.png")
    picture.save("in.png", icc_profile=ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    assert means("in.png", "--linear", "--luma") == means("plain.png", "--linear", "--luma")


def test_a_curve_that_cannot_be_read_matters_only_to_light():
    Image.new("L", (2, 2), 9).save("broken.png", icc_profile=b"no profile" * 20)
    write_png(np.full((2, 2), 9), 8, 0, chunk(b"cICP", b"\x09\x11\0\1"))
    for name, cause in ("broken.png", "ICC"), ("in.png", "cICP"):
        expect_failure(1, [name, cause, "--transfer"], "exposure", name, *CPU)
        assert means(name) == [("grey", 9)] and exposure(name, "--transfer", "linear", *CPU)


@pytest.mark.parametrize("device", DEVICES)
def test_transparent_pixels_are_not_counted_unless_all_are_so_or_they_are_kept(device):
    pixels = np.zeros((2, 51, 4), np.uint8)
    pixels[0] = np.arange(100, 151)[:, None]
    flags = ["--percentiles", "0,100", *device]
    assert corrected("levels", pixels, *flags)[0, [0, -1]].tolist() == [[0, 0, 0, 100], [255, 255, 255, 150]]
    assert corrected("levels", pixels, *flags, "--keep-transparent")[0, 0, 0] == 170
    pixels[..., 3] = 0
    assert corrected("levels", pixels, *flags)[0, 0, 0] == 170


@pytest.mark.parametrize("command", ["equalize", "clahe", "threshold", "scope", "match", "exposure"])
def test_no_command_sees_what_transparency_hides(command):
    pixels = noise((32, 32, 4), np.uint8) | 1
    pixels[::2, :, 3] = 0
    results = []
    for hidden in 3, 250:
        pixels[::2, :, :3] = hidden
        cv2.imwrite("in.png", pixels)
        if command == "exposure":
            results.append(exposure("in.png", *CPU))
        else:
            results.append(corrected(command, pixels, *CPU, *["--to", "in.png"] * (command == "match"))[1::2].tolist())
    assert results[0] == results[1]


def test_premultiplied_light_counts_though_its_alpha_is_zero():
    cv2.imwrite("in.exr", np.float32([[[1, 1, 1, 1], [4, 4, 4, 0], [0, 0, 0, 0]]]))
    assert exposure("in.exr", "--clamp", *CPU)["luminance"] == pytest.approx(2, rel=0.05)
    assert exposure("in.exr", "--skip-transparent", *CPU)["luminance"] == pytest.approx(1, rel=0.05)


def test_associated_alpha_is_taken_out_of_the_colours():
    write_tiff(plain_tiff(np.uint8([[[0, 0, 0, 255], [128] * 4, [255] * 4, [20, 40, 0, 51]]]), 2, t338=1))
    output("levels", "in.tif", "out.png", "--percentiles", "0,100", *CPU)
    assert np.asarray(Image.open("out.png"))[0, 1::2].tolist() == [[255, 255, 255, 128], [100, 200, 0, 51]]


@pytest.mark.parametrize("depth, channels", [(2, 1), (8, 1), (8, 3), (16, 3)])
def test_a_colour_key_stays_transparent_and_is_not_counted(depth, channels):
    pixels = np.array([[0, 1, 2, 3]])[..., None].repeat(channels, 2)
    write_png(pixels, depth, channels - 1, chunk(b"tRNS", b"\0\3" * channels))
    assert total("in.png", "--select", 0, "--skip-transparent") == 3
    output("levels", "in.png", "out.png", "--percentiles", "0,100", *CPU)
    after = cv2.imread("out.png", cv2.IMREAD_UNCHANGED)[0]
    white = np.iinfo(after.dtype).max
    assert (after[:, 3].tolist(), after[0, 0], after[2, 0]) == ([white] * 3 + [0], 0, white)


@pytest.mark.parametrize("kept", [
    gamma_chunk(1.8), chunk(b"cHRM", struct.pack(">8I", 31270, 32900, 64000, 33000, 21000, 71000, 15000, 6000)),
    chunk(b"sRGB", b"\1"), chunk(b"cICP", b"\x0c\x0d\0\1"), chunk(b"pHYs", struct.pack(">IIB", 11811, 5906, 1)),
    chunk(b"pHYs", struct.pack(">IIB", 4, 3, 0))], ids=lambda kept: kept[4:8].decode())
def test_a_correction_keeps_the_chunks_of_the_look(kept):
    output("clahe", write_png(noise((8, 8, 3), np.uint8), 8, 2, kept), "out.png", *CPU)
    assert kept in Path("out.png").read_bytes()


@pytest.mark.parametrize("name", ["in.jpg", "in.tif", "in.png", "exif.jpg"])
def test_the_resolution_is_kept_and_turns_with_the_picture(name):
    exif = Image.Exif()
    exif.update({0x112: 6} | ({0x11a: 300.0, 0x11b: 150.0, 0x128: 2} if name == "exif.jpg" else {}))
    Image.new("L", (8, 4)).save(name, exif=exif, **({} if name == "exif.jpg" else {"dpi": (300, 150)}))
    output("equalize", name, "out.png", *CPU)
    assert Image.open("out.png").info["dpi"] == pytest.approx((150, 300), abs=0.02)


@pytest.mark.parametrize("transfer, number, code", [("pq", 16, 38055), ("hlg", 18, 49151)])
def test_an_hdr_picture_is_in_cd_a_square_metre(transfer, number, code):
    """Each code is that of reference white, 203 cd/m2. Pure red then has BT.2020's share of it."""
    write_png(np.full((2, 2), code), 16, 0, chunk(b"cICP", bytes([9, number, 0, 1])))
    assert means("in.png", "--linear")[0][1] == pytest.approx(203, rel=0.002)
    np.save("red.npy", np.array([[code, 0, 0]], np.uint16))
    red, luminance = means("red.npy", "--channels", 3, "--linear", "--transfer", transfer, "--select", "0,luma")
    assert luminance[1] == pytest.approx(0.2627 * red[1])
    np.save("floats.npy", np.zeros(3, np.float32))
    expect_failure(1, ["PQ and HLG", "8 to 16 bits"], "floats.npy", "--linear", "--transfer", transfer)
