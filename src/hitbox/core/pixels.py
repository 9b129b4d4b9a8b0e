"""Works on arrays of pixels, several times as fast as Pillow. Import it late: it loads NumPy."""

import math
import struct

import kornia_rs
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter
from zlib_ng import zlib_ng

from hitbox.core.geometry import Region, Size

try:
    import cykooz_resizer as resizer
except ImportError:  # it has no wheel for Linux or Windows on ARM
    resizer = None

Pixels = NDArray[np.uint8]  # rows, columns and RGB. Views share them, so nothing may change them

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_DEPTH_AND_COLOUR = {b"\x08\x02": "rgb", b"\x08\x06": "rgba"}
_LESS_THE_ROW_ABOVE = 2  # PNG's "Up" filter
_EFFORT = 2  # zlib-ng's level 1 makes a third more bytes
_SHARPEST_BLUR = 3  # the least sigma, in pixels, at which a blurred copy enlarges smoothly


def size_of(pixels: Pixels) -> Size:
    return pixels.shape[1], pixels.shape[0]


def of_image(image: Image.Image) -> Pixels:
    return np.asarray(image)


def to_image(pixels: Pixels) -> Image.Image:
    """Returns a copy, which may be changed."""
    return Image.fromarray(pixels)


def of_png(data: bytes, size: Size) -> Pixels | None:
    """Decodes a PNG of 8-bit RGB or RGBA, as it is stored. Any other file is left to Pillow."""
    channels = _DEPTH_AND_COLOUR.get(data[24:26])
    if not (channels and data.startswith(_SIGNATURE) and data[12:16] == b"IHDR"):
        return None
    try:
        return np.asarray(kornia_rs.io.decode_image_png_u8(data, size[::-1], channels))
    except Exception:  # it has no error type of its own
        return None


def if_opaque(stored: Pixels) -> Pixels | None:
    """Drops any alpha channel, unless something shows through it."""
    if stored.shape[2] == 3:
        return stored
    if stored[..., 3].min() < 255:
        return None
    rgb = Image.fromarray(stored).tobytes("raw", "RGB")  # NumPy takes several times as long
    return np.frombuffer(rgb, np.uint8).reshape(*stored.shape[:2], 3)


def to_png(pixels: Pixels) -> bytes:
    width, height = size_of(pixels)
    rows = pixels.reshape(height, -1)
    filtered = np.empty((height, 1 + 3 * width), np.uint8)
    filtered[:, 0] = _LESS_THE_ROW_ABOVE
    filtered[0, 1:] = rows[0]
    np.subtract(rows[1:], rows[:-1], out=filtered[1:, 1:])
    chunks = {
        b"IHDR": struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0),
        b"IDAT": zlib_ng.compress(filtered.data, _EFFORT),
        b"IEND": b"",
    }
    parts = [_SIGNATURE]
    for kind, body in chunks.items():
        checksum = zlib_ng.crc32(body, zlib_ng.crc32(kind))
        parts += [len(body).to_bytes(4), kind, body, checksum.to_bytes(4)]
    return b"".join(parts)


def white(size: Size) -> Pixels:
    return np.full((size[1], size[0], 3), 255, np.uint8)


def cropped(pixels: Pixels, region: Region) -> Pixels:
    """What lies beyond the edge is black."""
    left, top, right, bottom = region
    width, height = size_of(pixels)
    if min(left, top) < 0 or right > width or bottom > height:
        return of_image(to_image(pixels).crop(region))
    return np.ascontiguousarray(pixels[top:bottom, left:right])


def resized(pixels: Pixels, size: Size) -> Pixels:
    """Gives Pillow's bicubic resize, which models are trained on, to within rounding."""
    width, height = size_of(pixels)
    if size == (width, height):
        return pixels
    if resizer is None:
        return of_image(to_image(pixels).resize(size, Image.Resampling.BICUBIC))
    bicubic = resizer.ResizeOptions(resizer.ResizeAlg.convolution(resizer.FilterType.catmull_rom))
    image = resizer.ImageData(width, height, resizer.PixelType.U8x3, pixels.tobytes())
    # One side at a time, in Pillow 13's order. The other moves sharp edges by up to 30 levels.
    down_first = height - size[1] > max(2 * (width - size[0]), 0)
    for step in ((width, size[1]) if down_first else (size[0], height), size):
        if step != (image.width, image.height):
            source, image = image, resizer.ImageData(*step, resizer.PixelType.U8x3)
            resizer.Resizer().resize(source, image, bicubic)
    return np.frombuffer(image.get_buffer(), np.uint8).reshape(size[1], size[0], 3)


def blurred(image: Image.Image, sigma: float) -> Image.Image:
    """Blurs a small copy and enlarges it, since a wide blur leaves no detail to lose."""
    factor = max(int(sigma / _SHARPEST_BLUR), 1)
    still_owed = math.sqrt(sigma**2 - (factor**2 - 1) / 12)  # averaging has blurred it a little
    small = image.reduce(factor).filter(ImageFilter.GaussianBlur(still_owed / factor))
    large = resized(of_image(small), (small.width * factor, small.height * factor))
    return to_image(cropped(large, (0, 0, *image.size)))
