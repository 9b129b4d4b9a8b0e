"""Reads image files, by one rule for what they show: upright, in RGB, flattened on white."""

import base64
import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from PIL import ExifTags, Image, ImageOps

from hitbox.core.errors import UsageError
from hitbox.core.files import digest, read_bytes
from hitbox.core.geometry import Size
from hitbox.core.limits import MAX_IMAGE_BYTES, MAX_IMAGE_PIXELS

if TYPE_CHECKING:
    from hitbox.core.pixels import Pixels

FORMATS = ("PNG", "JPEG", "WEBP")
_END_OF_JPEG = b"\xff\xd9"


@dataclass(frozen=True)
class Picture:
    """A picture is an encoded image, exactly as a backend receives it."""

    data: bytes
    media_type: str
    size: Size

    @cached_property
    def digest(self) -> str:
        return digest(self.data)

    @property
    def base64(self) -> str:
        return base64.b64encode(self.data).decode()

    @property
    def data_url(self) -> str:
        return f"data:{self.media_type};base64,{self.base64}"

    def open(self) -> Image.Image:
        return Image.fromarray(read_pixels(self.data).pixels)


class Decoded(NamedTuple):
    pixels: "Pixels"
    opaque: bool  # the file's own pixels were, so flattening has changed none


Decoder = Callable[[bytes, str], Decoded]


def read_image(path: Path) -> bytes:
    return read_bytes(path, MAX_IMAGE_BYTES)


def file_hash(path: Path) -> str:
    """Returns what a row records as `image_hash`."""
    return digest(read_image(path))


def read_size(path: Path) -> Size:
    """Reads the upright size, from the header alone."""
    with _opened(path, str(path)) as image:
        on_its_side = _orientation(image) in (5, 6, 7, 8)
        return (image.height, image.width) if on_its_side else image.size


def decode(data: bytes, name: str = "the image") -> Image.Image:
    return _flattened(_upright(data, name))


def read_pixels(data: bytes, name: str = "the image") -> Decoded:
    """Gives what `decode` does, as an array, and the usual PNG in a quarter of the time.

    That decoder holds the GIL. Work in the background, beside the requests, uses `decode`.
    """
    from hitbox.core import pixels

    with _opened(io.BytesIO(data), name) as header:
        stored = pixels.of_png(data, header.size) if _is_plain(header) else None
    if stored is not None and (rgb := pixels.if_opaque(stored)) is not None:
        return Decoded(rgb, opaque=True)
    image = _upright(data, name) if stored is None else Image.fromarray(stored)
    return Decoded(as_pixels(image), _is_opaque(image))


def as_pixels(image: Image.Image) -> "Pixels":
    from hitbox.core import pixels

    return pixels.of_image(_flattened(image))


def encode(image: "Image.Image | Pixels") -> Picture:
    """Encodes without loss."""
    from hitbox.core import pixels

    array = as_pixels(image) if isinstance(image, Image.Image) else image
    return Picture(pixels.to_png(array), "image/png", pixels.size_of(array))


def as_it_is(data: bytes, name: str, read: Decoder = read_pixels) -> Picture | None:
    """Keeps a file's bytes, unless a receiver might see other pixels in them than `decode`."""
    with _opened(stream := io.BytesIO(data), name) as image:
        # `verify` passes any JPEG. A whole one has an end marker after the header just read.
        if image.format == "JPEG" and data.rfind(_END_OF_JPEG) < stream.tell():
            raise OSError("the file is cut short")
        picture = Picture(data, Image.MIME[image.format or ""], image.size)
        if not _is_plain(image) or image.mode not in ("RGB", "RGBA", "L", "P"):
            return None
        if image.mode == "RGBA":
            return picture if read(data, name).opaque else None
        if image.has_transparency_data:
            return None
        image.verify()  # a damaged file is a fault of the data, not of the model
        return picture


def _upright(data: bytes, name: str) -> Image.Image:
    with _opened(io.BytesIO(data), name) as opened:
        image = ImageOps.exif_transpose(opened) if _orientation(opened) != 1 else opened
        image.load()
    return image


def _flattened(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        image = image.point(lambda value: value / 257)  # `convert` would clip 16 bits to white
    if not _is_opaque(image):
        white = Image.new("RGBA", image.size, "white")
        image = Image.alpha_composite(white, image.convert("RGBA"))
    return image if image.mode == "RGB" else image.convert("RGB")


def _is_opaque(image: Image.Image) -> bool:
    if image.mode == "RGBA":
        return image.getchannel("A").getextrema() == (255, 255)
    return not image.has_transparency_data


def _is_plain(image: Image.Image) -> bool:
    """Tells from the header that a file has one upright frame, and no see-through colour."""
    one_frame = getattr(image, "n_frames", 1) == 1
    return one_frame and _orientation(image) == 1 and "transparency" not in image.info


@contextmanager
def _opened(source: Path | io.BytesIO, name: str) -> Iterator[Image.Image]:
    too_large = UsageError(f"{name} has over {MAX_IMAGE_PIXELS:,} pixels: crop or shrink it.")
    try:
        with Image.open(source, formats=FORMATS) as image:
            if image.width * image.height > MAX_IMAGE_PIXELS:
                raise too_large
            yield image
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise too_large from None
    except FileNotFoundError:
        raise UsageError(f"{name} is missing: restore it, or correct its path.") from None
    except (OSError, SyntaxError, ValueError):
        raise UsageError(f"{name} is no whole PNG, JPEG or WebP image: save it again.") from None


def _orientation(image: Image.Image) -> int:
    # Without this test, `getexif` decodes a whole PNG in search of the tag.
    if "exif" not in image.info:
        return 1
    return int(image.getexif().get(ExifTags.Base.Orientation, 1))
