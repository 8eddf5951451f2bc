"""All the pixels of a file are counted, with its channels apart; or the cause is named."""

import os
import subprocess
from pathlib import Path

import cv2
import numpy as np
import pytest
import tifffile
from PIL import Image

from tool import CPU, TOOL, count, expect_failure, expect_values, means, noise, total
from writers import encoded, plain_tiff, write_tiff

CUBE = np.arange(512, dtype="u2").reshape(8, 8, 8)


@pytest.mark.parametrize("how", [
    dict(imagej=True, truncate=True, metadata={"axes": "ZYX"}), dict(truncate=True), dict(truncate=True, byteorder=">"),
    dict(volumetric=True), dict(volumetric=True, rowsperstrip=2), dict(volumetric=True, tile=(16, 16)),
    dict(volumetric=True, tile=(3, 16, 16), compression="zlib"), dict(ome=True, metadata={"axes": "ZYX"}),
], ids=str)
def test_every_slice_of_a_stack_is_a_page(how):
    tifffile.imwrite("in.tif", CUBE, photometric="minisblack", **how)
    expect_values(count("in.tif", *CPU), ["grey"], CUBE, 65536)
    assert means("in.tif", "--batch", "--bins", 1, "--roi", "1,2,3,4") == [
        ("grey", mean) for mean in CUBE[:, 2:6, 1:4].mean((1, 2))]


def test_imagejs_layout_for_huge_files_loses_no_plane_and_needs_them_all():
    tifffile.imwrite("in.tif", CUBE, imagej=True, truncate=True)
    assert means("in.tif") == [(f"ch{i}", plane.mean()) for i, plane in enumerate(CUBE)]
    for cut in 1, 7 * 128:
        expect_failure(1, ["cut short", "8 planes"], "-", stdin=Path("in.tif").read_bytes()[:-cut])


def test_a_page_that_was_taken_out_of_a_stack_is_one_page():
    assert total(write_tiff(plain_tiff(CUBE[0], t270="ImageJ=1.54f\nimages=8\nchannels=2\nslices=4\n"))) == 64


def test_metamorphs_stack_has_all_its_planes():
    tags, _ = plain_tiff(CUBE[0], t279=128, t33629=[0] * 8)
    assert total(write_tiff((tags, [CUBE.tobytes()]))) == 512


@pytest.mark.parametrize("axes, how", [
    ("ZCYX", dict(imagej=True)), ("TZCYX", dict(imagej=True, truncate=True)), ("CYX", dict(imagej=True)),
    ("ZCYX", dict(ome=True)), ("CZYX", dict(ome=True)), ("TCZYX", dict(ome=True)), ("CTYX", {}), ("ZCYX", {}),
], ids=str)
def test_the_channels_of_a_hyperstack_stay_apart(axes, how):
    shape = [dict(T=2, Z=3, C=2, Y=5, X=6)[axis] for axis in axes]
    pages = np.moveaxis(stack := noise(shape, np.uint16, 50), axes.index("C"), -1)
    pages += np.uint16([100, 900])
    tifffile.imwrite("in.tif", stack, photometric="minisblack", metadata={"axes": axes}, **how)
    expect_values(count("in.tif", *CPU), ["ch0", "ch1"], pages, 65536)
    assert [mean for _, mean in means("in.tif", "--batch", "--bins", 1)] == \
        pytest.approx(pages.reshape(-1, 30, 2).mean(1).ravel())


def test_the_levels_of_a_pyramid_are_not_pages():
    stack = noise((3, 2, 32, 32), np.uint8)
    with tifffile.TiffWriter("in.tif", ome=True) as file:
        file.write(stack, subifds=2, tile=(16, 16), metadata={"axes": "ZCYX"})
        for step in 2, 4:
            file.write(stack[..., ::step, ::step], subfiletype=1)
    expect_values(count("in.tif", *CPU), ["ch0", "ch1"], np.moveaxis(stack, 1, -1), 256)


def write_ome(planes, data):
    xml = ('<?xml version="1.0"?><OME xmlns="http://www.openmicroscopy.org/Schemas/OME/2016-06" UUID="urn:uuid:a">'
           f'<Image><Pixels DimensionOrder="XYCZT" SizeC="3" SizeZ="2" SizeT="1">{data}</Pixels></Image></OME>')
    return write_tiff(*[plain_tiff(np.uint8([[value]]), t270=xml) for value in planes])


def test_ome_places_each_plane_and_may_keep_a_channel_in_another_file():
    placed = "".join(f'<TiffData IFD="{ifd}" FirstC="{c}" FirstZ="{z}"><UUID>urn:uuid:{file}</UUID></TiffData>'
                     for file, ifd, c, z in ["b010", "b111", "a020", "a100", "a201", "a321"])
    assert means(write_ome([90, 10, 12, 92], placed)) == [("ch0", 11), ("ch1", 91)]
    expect_failure(1, ["OME-XML", "page 5"], write_ome([90, 10, 12, 92, 0], placed))
    expect_failure(1, ["OME-XML", "damaged"], write_ome([1, 2], "<TiffData>"))
    expect_failure(1, ["same number of planes"], write_ome([1, 2, 3, 4], "<TiffData/>"))


def test_a_hyperstack_that_lacks_planes_is_refused():
    page = plain_tiff(CUBE[0], t270="ImageJ=1.54f\nimages=6\nchannels=2\nslices=3\n")
    expect_failure(1, ["2 channels", "4 planes"], write_tiff(*[page] * 4))


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
def test_pictures_one_after_another_are_pages(kind):
    frames = [encoded(np.full((4, 4), value, np.uint8), kind) for value in (10, 20, 60)]
    assert means("-", stdin=b"".join(frames)) == [("grey", 30)]
    assert means("-", "--batch", stdin=b"\n".join(frames)) == [("grey", 10), ("grey", 20), ("grey", 60)]
    for kept in 2, 30, -5:
        expect_failure(1, [kind], "-", stdin=frames[0] + frames[1][:kept])
    expect_failure(1, ["page 2", "size"], "-", stdin=frames[0] + encoded(np.zeros((2, 2), np.uint8), kind))
    expect_failure(1, ["page 2", "type"], "-", stdin=frames[0] + encoded(np.zeros((4, 4, 3), np.uint8), kind))
    expect_failure(1, ["3 images"], "exposure", "-", stdin=b"".join(frames))


@pytest.mark.parametrize("first, second", [(".tif", ".tif"), (".exr", ".exr"), (".png", ".jpg"), (".jpg", ".png")])
def test_no_other_file_after_the_first_goes_unnoticed(first, second):
    files = [cv2.imencode(kind, np.ones((4, 4), "f4" if kind == ".exr" else "u1"))[1].tobytes()
             for kind in (first, second)]
    expect_failure(1, ["another file"], "-", stdin=b"".join(files))


def test_an_animated_png_is_refused_by_name():
    Image.new("L", (4, 4), 1).save("in.png", save_all=True, append_images=[Image.new("L", (4, 4), 2)])
    expect_failure(1, ["animated"], "in.png")


@pytest.mark.parametrize("size", [4, 16])
def test_a_phones_attachments_are_not_pages(size):
    photo = Image.new("L", (16, 16), 100)
    photo.save("in.jpg", "MPO", save_all=True, append_images=[Image.new("L", (size, size), 7)])
    assert means("in.jpg") == [("grey", 100)]
    assert total("-", stdin=Path("in.jpg").read_bytes() * 2) == 512
    exif = Image.Exif()
    exif[0x112] = 1
    unlisted = encoded(np.asarray(photo), "JPEG", exif=exif) + encoded(np.zeros((4, 4), np.uint8), "JPEG")
    assert means("-", stdin=unlisted) == [("grey", 100)]
    Path("stripped.jpg").write_bytes(encoded(np.asarray(photo), "JPEG") + encoded(np.zeros((4, 4), np.uint8), "JPEG"))
    assert means("stripped.jpg") == [("grey", 100)]


@pytest.mark.parametrize("name", ["a.raw", "a.npy", "a.csv", "a.png", "a.jpg", "a.tif", "a.exr"])
@pytest.mark.parametrize("change", [-1000, 1000])
def test_a_file_that_changes_size_is_an_error(name, change):
    """The mask is a pipe, which holds the tool between opening the file and reading its samples."""
    pixels = noise((200, 200), np.uint8)
    writers = {"raw": pixels.tofile, "npy": lambda name: np.save(name, pixels),
               "csv": lambda name: np.savetxt(name, pixels.ravel(), "%d"),
               "exr": lambda name: cv2.imwrite(name, np.float32(pixels))}
    writers.get(name[2:], Image.fromarray(pixels).save)(name)
    os.mkfifo("mask.raw")
    with subprocess.Popen([TOOL, name, "--mask", "mask.raw", *CPU, *["--type", "u8"] * (name == "a.raw")],
                          stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        with open("mask.raw", "wb") as mask:
            os.truncate(name, os.path.getsize(name) + change)
            mask.write(bytes(pixels.size))
        assert process.communicate() == (b"", f"vkhist: {name}: changed size while it was read\n".encode())
    assert process.returncode == 1


@pytest.mark.parametrize("shape, flags, words", [
    ((3, 4, 6), "--channels 3", ["(3, 4, 6)", "--channels 3"]), ((3, 300), "--channels 3", ["(3, 300)"]),
    ((8, 8, 3), "--luma", ["(8, 8, 3)", "--channels 3"]), ((64, 4), "--select max", ["--channels 4"]),
    ((3, 8, 8), "--luma", ["(3, 8, 8)", "first axis"]), ((8, 8, 4), "--skip-transparent", ["--channels 4"])])
def test_an_arrays_channels_are_not_guessed(shape, flags, words):
    np.save("in.npy", np.zeros(shape, np.uint8))
    expect_failure(1, words, "in.npy", *flags.split(), *CPU)


def test_only_like_is_added_to_like():
    pixels = noise((4, 4, 4), np.uint8)
    for mode, name in ("RGBA", "rgba.png"), ("CMYK", "ink.tif"), ("1", "bit.png"), ("L", "grey.png"), ("L", "grey.tif"):
        Image.fromarray(pixels).convert(mode).save(name)
    write_tiff(plain_tiff(pixels[..., 0], 0), name="negative.tif")
    for pair in ["rgba.png", "ink.tif"], ["bit.png", "grey.png"], ["grey.png", "negative.tif"]:
        expect_failure(1, pair, *pair, *CPU)
    for more in ["grey.tif"], ["bit.png", "--range", "0:256"], ["negative.tif", "--luma"], ["rgba.png", "--luma"]:
        assert total("grey.png", *more) == 32
