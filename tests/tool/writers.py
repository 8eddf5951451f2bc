"""Writes the files that Pillow, OpenCV and tifffile cannot."""

import io
import struct
import zlib
from pathlib import Path

import numpy as np
from PIL import Image

ADAM7 = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2)]


def chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def pack_row(row, depth):
    if depth == 16:
        return row.astype(">u2").tobytes()
    return np.packbits(np.unpackbits(row.astype(np.uint8).reshape(-1, 1), axis=1)[:, 8 - depth:]).tobytes()


def write_png(pixels, depth, colour_type, extra=b"", interlaced=False, size=None):
    passes = [pixels[y::dy, x::dx] for x, y, dx, dy in ADAM7] if interlaced else [pixels]
    rows = b"".join(b"\0" + pack_row(row, depth) for part in passes for row in part)
    header = struct.pack(">IIBBBBB", *(size or pixels.shape[1::-1]), depth, colour_type, 0, 0, interlaced)
    Path("in.png").write_bytes(b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + extra
                               + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b""))
    return "in.png"


def encoded(pixels, kind, **how):
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, kind, **how)
    return file.getvalue()


def packed(rows, bits):
    """Each row's samples, with the highest bit first and padding at its end."""
    each = np.reshape(rows, (len(rows), -1, 1)).astype(np.int64) >> np.arange(bits)[::-1] & 1
    return np.packbits(each.reshape(len(rows), -1).astype(np.uint8), axis=1).tobytes()


def write_tiff(*directories, byte_order="<", name="in.tif"):
    """A directory is its tags and its strips or tiles; None is one that is left out. A tag has numbers, or text."""
    data = bytearray({"<": b"II", ">": b"MM"}[byte_order] + struct.pack(byte_order + "HI", 42, 0))
    link = 4
    for tags, parts in directories:
        offsets = []
        for part in parts:
            offsets.append(len(data) if part else 0)
            data += part or b""
        sizes = [len(part or b"") for part in parts]
        entries = b""
        places = {324: offsets, 325: sizes} if 322 in tags else {273: offsets, 279: sizes}
        for tag, values in sorted((places | tags).items()):
            is_text = isinstance(values, str)
            value = values.encode() + b"\0" if is_text else np.array(values, byte_order + "u4").tobytes()
            entries += struct.pack(byte_order + "HHI", tag, 2 if is_text else 4, len(value) // (1 if is_text else 4))
            entries += value.ljust(4, b"\0") if len(value) <= 4 else struct.pack(byte_order + "I", len(data))
            data += value
        data[link:link + 4] = struct.pack(byte_order + "I", len(data))
        data += struct.pack(byte_order + "H", len(entries) // 12) + entries + bytes(4)
        link = len(data) - 4
    Path(name).write_bytes(data)
    return name


def plain_tiff(pixels, photometric=1, bits=None, **tags):
    """A directory of one strip. Further tags are named as t274."""
    pixels = np.atleast_3d(pixels)
    height, width, channels = pixels.shape
    own = {256: width, 257: height, 258: bits or 8 * pixels.itemsize, 262: photometric, 277: channels,
           339: 1 + "uif".index(pixels.dtype.kind)}
    strip = packed(pixels, bits) if bits else pixels.tobytes()
    return own | {int(tag[1:]): value for tag, value in tags.items()}, [strip]
