"""Regions, tiles, masks and weights refer to the upright picture, and a mask selects what its maker marked."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageOps

from tool import CPU, count, expect_failure, expect_values, histogram, means, noise, output
from writers import chunk, plain_tiff, write_png, write_tiff

DISC = np.hypot(*np.mgrid[-32:32, -32:32]) < 20


def turned(pixels, orientation):
    picture = Image.fromarray(pixels)
    picture.getexif()[0x112] = orientation
    picture.info["exif"] = picture.getexif().tobytes()
    return picture, np.asarray(ImageOps.exif_transpose(picture))


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize("name", ["in.png", "in.tif", "in.jpg", "late.png"])
def test_a_region_tiles_and_an_array_mask_are_upright(name, orientation):
    stored = noise((21, 37), np.uint8) if name != "in.jpg" else noise((3, 5), np.uint8).repeat(8, 0).repeat(8, 1)
    picture, upright = turned(stored, orientation)
    if name == "late.png":
        data = Path(write_png(stored, 8, 0, interlaced=True)).read_bytes()
        Path(name).write_bytes(data[:-12] + chunk(b"eXIf", picture.info["exif"][6:]) + data[-12:])
    else:
        picture.save(name, exif=picture.getexif(), **({"quality": 100} if name == "in.jpg" else {}))
    mask = noise(upright.shape, np.uint8, 3)
    np.save("mask.npy", mask)
    tiles = count(name, "--roi", "2,1,17,18", "--tiles", "1x2", "--mask", "mask.npy", *CPU)["histograms"]
    for got, rows in zip(tiles, (np.s_[1:10], np.s_[10:19]), strict=True):
        assert got["counts"] == np.bincount(upright[rows, 2:19][mask[rows, 2:19] != 0], minlength=256).tolist()


def test_a_mask_that_threshold_made_fits_its_photo_and_a_masks_own_orientation_holds():
    halves = np.uint8([[220, 40]]).repeat(16, 0).repeat(16, 1)
    picture, upright = turned(halves, 3)
    picture.save("in.jpg", exif=picture.getexif())
    output("threshold", "in.jpg", "mask.png", *CPU)
    assert means("in.jpg", "--mask", "mask.png") == [("grey", 220)]
    mask, _ = turned(np.rot90(upright > 100).copy(), 6)
    mask.save("turned.png", exif=mask.getexif())
    assert means("in.jpg", "--mask", "turned.png") == [("grey", 220)]


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("mask_shape", [(6, 7), (2, 3, 6, 7), (252,)])
def test_a_region_of_an_array_has_its_own_mask_and_weights(order, mask_shape):
    pixels = noise((2, 3, 6, 7, 2), np.uint8, 9)
    weights = noise(mask_shape, np.uint8, 4)
    np.save("in.npy", pixels.copy(order))
    np.save("w.npy", weights)
    got = count("in.npy", "--channels", 2, "--roi", "1,2,5,3", "--batch", "--range", "0:9", "--mask", "w.npy",
                "--weights", "w.npy", *CPU)["histograms"]
    own = np.resize(weights, (6, 6, 7))[:, 2:5, 1:6]
    assert [each["sumw"] for each in got] == [
        np.bincount(page[2:5, 1:6, channel].ravel(), own[i].ravel(), 9).tolist()
        for i, page in enumerate(pixels.reshape(6, 6, 7, 2)) for channel in (0, 1)]


def test_pages_that_take_several_calls_keep_their_places():
    pages = noise((7, 600, 1000), np.uint8, 5)
    np.save("in.npy", pages)
    np.save("mask.npy", pages[::-1])
    expected = [np.bincount(page[mask != 0], minlength=5) for page, mask in zip(pages, pages[::-1])]
    flags = ["in.npy", "--mask", "mask.npy", "--range", "0:5"]
    assert [each["counts"] for each in count(*flags, "--batch")["histograms"]] == np.array(expected).tolist()
    assert histogram(*flags, "--tiles", "1x1")["counts"] == sum(expected).tolist()


def test_a_large_compressed_strip_gives_its_region():
    pixels = np.uint8(np.arange(3000)[:, None] // 7 + np.arange(3000) // 50)
    Image.fromarray(pixels).save("in.tif", compression="tiff_lzw", tiffinfo={278: 3000}, strip_size=1 << 30)
    expect_values(count("in.tif", "--roi", "1500,2900,100,50", *CPU), ["grey"], pixels[2900:2950, 1500:1600], 256)


def with_palette(name, colours, **how):
    picture = Image.fromarray(np.uint8(DISC), "P")
    picture.putpalette(colours)
    picture.save(name, **how)


@pytest.mark.parametrize("name, write, is_inverted", [
    ("labels.png", lambda name: with_palette(name, [0, 0, 0, 128, 0, 0]), False),
    ("labels.tif", lambda name: with_palette(name, [68, 1, 84, 0, 0, 0]), False),
    ("clear.png", lambda name: with_palette(name, [9, 0, 0, 0, 99, 0], transparency=0), False),
    ("blank.png", lambda name: with_palette(name, [0] * 6), False),
    ("grey.png", lambda name: with_palette(name, [255, 255, 255, 0, 0, 0]), True),
    ("ones.png", lambda name: Image.fromarray(np.uint8(DISC)).save(name), False),
    ("disc.jpg", lambda name: Image.fromarray(DISC).convert("L").save(name), False),
    ("colour.jpg", lambda name: Image.fromarray(DISC).convert("RGB").save(name), False),
    ("jpeg.tif", lambda name: Image.fromarray(DISC).convert("L").save(name, compression="jpeg"), False),
    ("fax.tif", lambda name: write_tiff(plain_tiff(np.uint8(~DISC), 0, 1), name=name), False),
    ("negative.tif", lambda name: write_tiff(plain_tiff(np.uint16(~DISC) * 65535, 0), name=name), False),
    ("nodata.tif", lambda name: write_tiff(plain_tiff(np.where(DISC, 1, np.nan), t42113="nan"), name=name), False),
], ids=lambda value: value if isinstance(value, str) else "")
def test_a_mask_selects_what_its_maker_marked(name, write, is_inverted):
    np.save("in.npy", np.uint8(DISC))
    write(name)
    assert histogram("in.npy", "--mask", name, "--range", "0:2", *CPU)["counts"] == \
        ([(~DISC).sum(), 0] if is_inverted else [0, 1245])


def test_a_jpeg_of_coloured_labels_is_no_mask():
    np.save("in.npy", np.uint8(DISC))
    Image.fromarray(np.where(DISC[..., None], np.uint8([255, 0, 0]), np.uint8([0, 0, 255]))).save("mask.jpg")
    expect_failure(1, ["mask.jpg", "ambiguous"], "in.npy", "--mask", "mask.jpg", *CPU)
