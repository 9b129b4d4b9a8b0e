"""Reads the files of labelme and X-AnyLabeling, of which each image has one."""

import base64
import math
import os
from collections import Counter
from pathlib import Path

import msgspec
from msgspec.structs import replace

from hitbox.core.errors import UsageError
from hitbox.core.files import convert, digest, read_json
from hitbox.core.geometry import Point, bounds
from hitbox.core.images import read_image
from hitbox.datasets import regions
from hitbox.datasets.boxes import Shape
from hitbox.datasets.packed import ImageCache
from hitbox.datasets.paths import ConfinedFolder, file_name, portable
from hitbox.datasets.reading import Reader, ReaderInput, ReaderOutput
from hitbox.datasets.references import LocalImages
from hitbox.datasets.regions import NOTHING, Region

_OUTLINES = ("polygon", "oriented_rectangle", "rotation", "quadrilateral")


class _Shape(msgspec.Struct):
    points: list[Point]
    label: str | None = None
    description: str | None = None
    shape_type: str | None = None


class _Page(msgspec.Struct, rename="camel"):
    shapes: list[_Shape]
    image_path: str
    image_data: str | bool | None = None  # True: it is in the file, which is read again for it
    image_width: int | None = None
    image_height: int | None = None


def read(given: ReaderInput) -> ReaderOutput:
    given.manifest = replace(given.manifest, pixels=True)  # however small the boxes are
    pages: dict[Path, _Page] = {}
    for file, where, fields in given.records:
        if file in pages:
            raise UsageError(f"{file} has several images' shapes: give each image its own file.")
        pages[file] = convert(fields, _Page, where)
    empty = [file.name for file, page in pages.items() if not page.shapes]
    pages = {file: page for file, page in pages.items() if page.shapes}
    root, names = _images(pages, given.folder)
    drawn = [
        _region(f"{file}, shape {number}", shape, page, names[file])
        for file, page in pages.items()
        for number, shape in enumerate(page.shapes, start=1)
    ]
    drafts, notes = regions.drafts_of(drawn, given)
    return ReaderOutput(drafts, root, notes=[*regions.left_out(empty, "file", "shapes"), *notes])


def _region(where: str, shape: _Shape, page: _Page, screenshot: str) -> Region:
    size = (page.image_width, page.image_height) if page.image_width and page.image_height else None
    text, label = (shape.description or "").strip(), (shape.label or "").strip()
    if regions.says_absent([label]):
        return Region(where, screenshot, size, NOTHING, text)
    return Region(where, screenshot, size, _outline(shape, where), text, label)


def _outline(shape: _Shape, where: str) -> Shape:
    kind, points = (shape.shape_type or "polygon").strip().lower(), shape.points
    if kind == "rectangle" and len(points) in (2, 4):
        return bounds(points), None
    if kind == "circle" and len(points) == 2:
        (x, y), radius = points[0], math.dist(*points)
        outline = regions.ellipse(radius, radius)
        return regions.polygon([(round(x + dx, 4), round(y + dy, 4)) for dx, dy in outline])
    if kind in _OUTLINES and len(points) > 2:
        return regions.polygon(points)
    malformed = kind in ("rectangle", "circle", *_OUTLINES)
    raise regions.no_target(where, f"{kind} with the wrong number of points" if malformed else kind)


def _images(pages: dict[Path, _Page], folder: Path) -> tuple[Path, dict[Path, str]]:
    """Returns the images' folder, and each one's path from there."""
    local, names, embedded = LocalImages(folder), {}, set()
    for file, page in pages.items():
        path = os.path.normpath(file.parent / portable(page.image_path))
        name = _name_in(folder, Path(path))
        if page.image_data and not name:
            names[file] = file_name(path)
            embedded.add(file)
        elif name := name or _name_in(folder, file.parent / file_name(path)):
            names[file] = local.claim(name, path, str(file))
        else:
            names[file] = local.find(path, str(file))
    return _unpacked(pages, names, embedded, folder) if embedded else (folder, names)


def _unpacked(
    pages: dict[Path, _Page], names: dict[Path, str], embedded: set[Path], folder: Path
) -> tuple[Path, dict[Path, str]]:
    """A dataset has one root, so the images that are on disk join the unpacked ones."""
    names = dict(names)
    confined = ConfinedFolder(folder)
    on_disk = {file: confined.image(names[file]) for file in pages if file not in embedded}
    uses, hashes = Counter(names.values()), dict[str, str]()
    with ImageCache([*pages, *on_disk.values()]) as cache:
        for file in pages:
            if uses[names[file]] == 1 and not cache.lacks(names[file], 0):
                continue
            data = _embedded_image(file) if file in embedded else read_image(on_disk[file])
            if hashes.setdefault(names[file], content := digest(data)) != content:
                names[file] = f"{content}/{names[file]}"  # one name for two images
            if cache.lacks(names[file], len(data)):
                cache.put(names[file], data)
    return cache.folder, names


def _name_in(folder: Path, image: Path) -> str | None:
    is_there = image.is_relative_to(folder) and os.path.isfile(image)  # noqa: PTH113 (never raises)
    return image.relative_to(folder).as_posix() if is_there else None


def _embedded_image(file: Path) -> bytes:
    page = convert(read_json(file), _Page, str(file))
    try:
        return base64.b64decode(str(page.image_data))
    except ValueError:
        raise UsageError(f"{file} has damaged imageData: put the image at its imagePath.") from None


READER = Reader(
    read,
    keys=("shapes", "imagePath"),
    subfolders=("annotations", "labels"),
    variants=(regions.LABELS,),
    file_per_image=True,
    bulky_keys=("imageData",),
)
