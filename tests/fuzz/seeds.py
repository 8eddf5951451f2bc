"""Writes the fuzzers' first inputs into FOLDER/NAME, for each NAME."""

import io
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import tifffile
from PIL import Image

os.environ["OPENCV_IO_ENABLE_OPENEXR"] = "1"
import cv2  # noqa: E402


def saved(image, kind, **how):
    file = io.BytesIO()
    image.save(file, kind, **how)
    return file.getvalue()


def files(folder):
    pixels = np.random.default_rng(1).integers(0, 4, (9, 7, 4), np.uint8) * 60
    exif = Image.Exif()
    exif[0x112] = 6
    for mode in "1", "L", "P", "RGB", "RGBA":
        image = Image.fromarray(pixels).convert(mode)
        yield saved(image, "PNG", exif=exif)
        yield saved(image, "TIFF", compression="tiff_lzw" if mode == "RGB" else None)
    yield saved(image, "TIFF", save_all=True, append_images=[image], compression="tiff_deflate")
    for progressive in False, True:
        yield saved(image.convert("RGB"), "JPEG", exif=exif, progressive=progressive, optimize=True)
    yield saved(image, "PNG") * 2
    yield saved(image.convert("L"), "MPO", save_all=True, append_images=[image.convert("L")])
    yield saved(image.convert("RGB").convert("YCbCr"), "TIFF", compression="tiff_lzw")
    for how in (dict(imagej=True, truncate=True), dict(ome=True), dict(metadata={"axes": "CZYX"}),
                dict(volumetric=True, tile=(2, 16, 16), extratags=[(42113, "s", 0, "0")])):
        file = io.BytesIO()
        tifffile.imwrite(file, pixels[:8, :3].reshape(2, 2, 4, 6), photometric="minisblack", **how)
        yield file.getvalue()
    yield cv2.imencode(".png", pixels.astype(np.uint16))[1].tobytes()
    yield exif.tobytes()[6:]
    plain, other = folder / "plain.exr", folder / "other.exr"
    cv2.imwrite(str(plain), pixels.astype(np.float32), [cv2.IMWRITE_EXR_TYPE, cv2.IMWRITE_EXR_TYPE_HALF])
    yield plain.read_bytes()
    for compression in "none", "rle", "piz", "b44":
        subprocess.run(["exrmaketiled", "-t", "4", "4", "-z", compression, plain, other], check=True)
        yield other.read_bytes()
    for array in pixels[0], np.asfortranarray(pixels[:2, :, :3].astype(">i8")), np.float16(1):
        file = io.BytesIO()
        np.save(file, array)
        yield file.getvalue()
    for layout, size in (b"420jpeg", 17), (b"mono10", 18):
        yield b"YUV4MPEG2 W3 H3 C%s XCOLORRANGE=FULL\nFRAME\n" % layout + pixels.tobytes()[:size]
    for text in 'Title\n\nname,x\n"a, b",1.5\nc,NA\n', "sep=;\r\nx;y\r\n1.234,5;é\r\n", "# note\n1 2e3\n3 -inf\n":
        yield from (text.encode(encoding) for encoding in ("utf-8", "utf-16", "cp1252"))


PROFILE = """vkhist profile 1
device 1002:73bf A card
workgroup_size 256
assumed_units 60
line_size 32
global_atomics 1
packed_bits 8
partition_samples 524288
tiny_samples 4096
"""

COMMANDS = [
    "a.png --bins 16,1K --range 0:1,auto --select R,luma --joint --stops -o a.npy --device 1 --strategy=cache",
    "a.csv --column x --delimiter tab --decimal comma --edges 1,2,inf --quantiles 0.5 --weights w --weights-type f32",
    "- --type u16 --channels 3 --width 9 --roi 1,2,3,4 --tiles 2x2 --mask m --plot p.svg --luma --nodata 0",
    "a.exr --coefficients .2,.3,.5 --linear", "--encoding latin1 -o=b --log= -- -h",
    "exposure a --percentiles 1,99 --limits -3:3 --compensation 1 --transfer pq --metering spot --format json",
    "--each a b --mosaic RGGB --plot p.svg --log-counts --overlay", "levels a b.tif --per-channel --range 0:9",
    "clahe a b.png --clip 2", "match a b.png --to c", "scope a b.png --kind parade --gain 2", "tune -o p",
    "bench --size 1M --runs 3 --only u8 --also cache,global --profile p",
]


def descriptions():
    """Byte 128 + n is the number n. A width and a height, and then each other field in turn."""
    for at in range(2, 55):
        for value in 1, 2, 3, 4, 5, 8, 37:
            fields = bytearray([128 + 33, 128 + 7] + [0] * 70)
            fields[at] = 128 + value
            yield bytes(fields)


def main(folder):
    folder.mkdir(exist_ok=True)
    for name, inputs in {
        "arguments": [command.replace(" ", "\n").encode() for command in COMMANDS],
        "blocking": descriptions(),
        "files": [file + bytes([0, 40]) for file in files(folder)],
        "profile": [PROFILE.encode()],
        "recorded": descriptions(),
    }.items():
        (folder / name).mkdir(exist_ok=True)
        for index, content in enumerate(inputs):
            (folder / name / f"seed-{index}").write_bytes(content)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
