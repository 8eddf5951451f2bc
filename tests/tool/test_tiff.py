"""TIFF in each of its layouts."""

from pathlib import Path

import cv2
import numpy as np
import pytest
import tifffile
from PIL import Image

from tool import CPU, count, expect_failure, expect_values, histogram, means, noise
from writers import encoded, plain_tiff, write_tiff


def save(pixels, byte_order="<", tile=None, planar=False):
    """Pillow writes no tiles, planes or wide colour."""
    height, width, channels = pixels.shape
    planes = np.split(pixels, channels, 2) if planar else [pixels]
    if tile:
        padded = [np.pad(plane, [(0, -height % tile), (0, -width % tile), (0, 0)], constant_values=1)
                  for plane in planes]
        planes = [plane[y:y + tile, x:x + tile] for plane in padded
                  for y in range(0, height, tile) for x in range(0, width, tile)]
    parts = [plane.astype(pixels.dtype.newbyteorder(byte_order)).tobytes() for plane in planes]
    tags = {256: width, 257: height, 258: 8 * pixels.itemsize, 262: 1 + (channels > 2), 277: channels,
            284: 1 + planar, 339: 1 + "uif".index(pixels.dtype.kind)}
    write_tiff((tags | ({322: tile, 323: tile} if tile else {}), parts), byte_order=byte_order)


@pytest.mark.parametrize("dtype, layout", [
    ("u1", {}), ("u2", {"byte_order": ">"}), ("i2", {"tile": 16}), ("u4", {"planar": True}), ("f2", {}),
    ("f4", {"tile": 16, "planar": True, "byte_order": ">"}), ("f8", {}),
])
def test_every_layout_gives_each_pixel_its_place(dtype, layout):
    pixels = noise((21, 37, 3), np.uint8, 100)
    save(pixels.astype(dtype), **layout)
    result = count("in.tif", "--roi", "2,1,35,20", "--range", "0:100", "--bins", 100, "--device", "cpu")
    expect_values(result, ["R", "G", "B"], pixels[1:, 2:], 100)


@pytest.mark.parametrize("compression", ["tiff_lzw", "tiff_adobe_deflate", "packbits", "jpeg"])
def test_compressed_strips_are_decoded(compression):
    Image.fromarray(noise((300, 200, 3), np.uint8)).save("in.TIFF", compression=compression)
    expect_values(count("in.TIFF"), ["R", "G", "B"], np.asarray(Image.open("in.TIFF")), 256)


def test_one_bit_and_a_palette_are_unpacked():
    bits = noise((9, 13), np.uint8, 2)
    Image.fromarray(bits != 0).save("in.tif", compression="group4")
    expect_values(count("in.tif"), ["grey"], bits, 256)
    indexed = Image.fromarray(noise((9, 13, 3), np.uint8)).quantize(7)
    indexed.save("in.tif")
    expect_values(count("in.tif"), ["R", "G", "B"], np.asarray(indexed.convert("RGB")), 256)


def test_every_page_counts():
    pages = noise((3, 9, 13), np.uint16)
    first, *others = map(Image.fromarray, pages)
    first.save("in.tif", save_all=True, append_images=others)
    expect_values(count("in.tif"), ["grey"], pages, 65536)
    assert [each["stats"]["max"] for each in count("in.tif", "--batch", "--stats")["histograms"]] == \
        pages.max((1, 2)).tolist()
    first.save("in.tif", save_all=True, append_images=[Image.new("L", (2, 2))])
    expect_failure(1, ["in.tif", "page 2"], "in.tif")


@pytest.mark.parametrize("compression, change", [
    (None, lambda data: data[:-100]), ("tiff_lzw", lambda data: data[:len(data) // 2]),
    ("tiff_adobe_deflate", lambda data: data[:100] + bytes(500) + data[600:]),
])
def test_a_damaged_file_is_refused(compression, change):
    Image.fromarray(noise((60, 70), np.uint8, 9)).save("in.tif", compression=compression)
    expect_failure(1, ["standard input", "TIFF"], "-", stdin=change(Path("in.tif").read_bytes()))


@pytest.mark.parametrize("bits, dtype", [(3, "u1"), (10, "u2"), (12, "u2"), (14, "u2")])
@pytest.mark.parametrize("channels", [1, 3])
def test_packed_samples_are_unpacked(bits, dtype, channels):
    pixels = noise((9, 13, channels), np.dtype(dtype), 1 << bits)
    write_tiff(plain_tiff(pixels, 1 + channels // 3, bits), byte_order=">" if bits == 12 else "<")
    expect_values(count("in.tif", *CPU), ["grey"] if channels == 1 else list("RGB"), pixels, max(1 << bits, 256))


@pytest.mark.parametrize("directory, byte_order", [
    (plain_tiff(np.int16([[-2048, -1, 2047]]), bits=12), "<"),
    (plain_tiff(np.int32([[-2048, -1, 2047]]), bits=24), ">"),
    (plain_tiff(np.int64([[-2048, -1, 2047]])), "<"),
    (plain_tiff(np.uint16([[30720, 32767, 34815]]), t270="ImageJ=1.54f\ncf=0\nc0=-32768.0\nc1=1.0\nvunit=Gray"), "<"),
])
def test_signed_samples_keep_their_sign(directory, byte_order):
    stats = histogram(write_tiff(directory, byte_order=byte_order), "--stats", "--bins", 2, *CPU)["stats"]
    assert (stats["min"], stats["max"], stats["mean"]) == (-2048, 2047, pytest.approx(-2 / 3))


@pytest.mark.parametrize("bands, planarconfig", [(5, "contig"), (13, "separate")])
def test_any_number_of_bands_is_counted_apart(bands, planarconfig):
    pixels = noise((300, 250, bands), np.uint8)
    tifffile.imwrite("in.tif", pixels if planarconfig == "contig" else np.moveaxis(pixels, 2, 0),
                     photometric="minisblack", planarconfig=planarconfig)
    expect_values(count("in.tif"), [f"ch{i}" for i in range(bands)], pixels, 256)
    expect_values(count("in.tif", "--select", f"{bands - 1},ch1"), [f"ch{bands - 1}", "ch1"], pixels[..., [-1, 1]], 256)
    tiles = count("in.tif", "--tiles", "1x2", "--bins", 1, "--stats")["histograms"]
    assert [each["stats"]["mean"] for each in tiles] == pytest.approx(pixels.reshape(2, -1, bands).mean(1).ravel())
    assert histogram("in.tif", "--joint", "--select", "4,0", "--bins", 2)["counts"] == \
        np.bincount((pixels[..., 4] // 128 * 2 + pixels[..., 0] // 128).ravel()).tolist()
    expect_failure(1, ["--joint", "--select"], "in.tif", "--joint")


@pytest.mark.parametrize("bits, scale", [(8, 1), (8, 257), (12, 256)])
def test_a_palette_may_have_8_bit_values_or_wide_indices(bits, scale):
    colours = noise((1 << bits, 3), np.uint8)
    indices = noise((9, 13), np.uint16, 1 << bits)
    write_tiff(plain_tiff(indices, 3, bits, t320=colours.T.astype(int) * scale))
    expect_values(count("in.tif", *CPU), list("RGB"), colours[indices], 256)


def test_a_palette_may_have_alpha_beside_it():
    picture = Image.fromarray(noise((9, 13, 3), np.uint8)).quantize(7).convert("PA")
    picture.putalpha(Image.fromarray(noise((9, 13), np.uint8)))
    picture.save("in.tif")
    expect_values(count("in.tif", *CPU), list("RGBA"), np.asarray(picture.convert("RGBA")), 256)


def test_ycbcr_gives_the_colours_that_opencv_reads():
    Image.fromarray(noise((300, 200, 3), np.uint8)).convert("YCbCr").save("in.tif", compression="tiff_lzw")
    expected = cv2.imread("in.tif")[150:290, 1:191, ::-1]
    expect_values(count("in.tif", "--roi", "1,150,190,140", *CPU), list("RGB"), expected, 256)


def test_a_bad_orientation_and_a_last_jpeg_strip_of_full_height_are_no_damage():
    pixels = noise((32, 16), np.uint8)
    expect_values(count(write_tiff(plain_tiff(pixels, t274=0))), ["grey"], pixels, 256)
    strips = [encoded(half, "JPEG") for half in np.split(pixels, 2)]
    decoded = np.vstack([cv2.imdecode(np.frombuffer(strip, np.uint8), 0) for strip in strips])
    tags, _ = plain_tiff(pixels[:21], t259=7, t278=16)
    expect_values(count(write_tiff((tags, strips))), ["grey"], decoded[:21], 256)


def test_a_file_that_is_no_plain_tiff_is_named_as_what_it_is():
    pixels = noise((4, 4), np.uint8)
    with tifffile.TiffWriter("raw.dng") as file:
        file.write(pixels, subfiletype=1, subifds=1, extratags=[(50706, "B", 4, (1, 4, 0, 0))])
        file.write(np.uint16(pixels).repeat(2, 0))
    with tifffile.TiffWriter("raw.nef") as file:
        file.write(pixels, subifds=1)
        file.write(np.uint16(pixels).repeat(2, 1), subfiletype=0)
    Path("scan.dcm").write_bytes(b"II*\0\xff\xff\0\0".ljust(128, b"\0") + b"DICM" + bytes(500))
    Path("scan").write_bytes(bytes(128) + b"DICM" + bytes(500))
    for name, cause in ("raw.dng", "DNG"), ("raw.nef", "SubIFD"), ("scan.dcm", "DICOM"), ("scan", "DICOM"):
        expect_failure(1, [name, cause], name)


def test_a_cut_is_found_whatever_it_takes_off():
    """The last directory's link, a description, and rows outside the region."""
    tifffile.imwrite("in.tif", noise((2, 2, 40, 40), np.uint8), ome=True, metadata={"axes": "ZCYX"}, rowsperstrip=8)
    Image.fromarray(noise((400, 400), np.uint8)).save("rows.tif")
    whole = Path(write_tiff(*[plain_tiff(np.uint8([[1]]))] * 2, name="two.tif")).read_bytes()
    for data, flags in [(whole[:len(whole) // 2 + 2], []), (Path("in.tif").read_bytes()[:-20], []),
                        (Path("rows.tif").read_bytes()[:-20], ["--roi", "0,0,1,1"])]:
        expect_failure(1, ["cut short"], "-", *flags, stdin=data)


@pytest.mark.parametrize("dtype", ["u1", "u2"])
def test_a_and_b_of_cielab_are_signed(dtype):
    pixels = np.array([[[200, -100, 100]]]).astype(dtype)
    assert [mean for _, mean in means(write_tiff(plain_tiff(pixels, 8)))] == [200, -100, 100]


def test_logluv_gives_its_floats():
    cv2.imwrite("in.tif", np.full((4, 4, 3), 7, np.float32), [cv2.IMWRITE_TIFF_COMPRESSION, 34676])
    assert means("in.tif")[1] == ("ch1", pytest.approx(7, rel=0.01))


def test_directories_that_loop_are_each_counted_once():
    data = Path(write_tiff(plain_tiff(np.uint8([[2]])), plain_tiff(np.uint8([[4]])))).read_bytes()
    assert means("-", stdin=data[:-4] + data[4:8]) == [("grey", 3)]
