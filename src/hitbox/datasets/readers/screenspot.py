"""Reads ScreenSpot and ScreenSpot-v2, which give neither ids nor sizes."""

import msgspec

from hitbox.core.geometry import Box
from hitbox.datasets.boxes import corners
from hitbox.datasets.item import Item, tags_of
from hitbox.datasets.packed import unzip_images
from hitbox.datasets.paths import ConfinedFolder
from hitbox.datasets.reading import NO_SIZE, Draft, HubDataset, Reader, ReaderInput, ReaderOutput

_GROUPS = {"ios": "mobile", "android": "mobile", "windows": "desktop", "macos": "desktop"}
_ARCHIVE = "screenspotv2_image.zip"


class Annotation(msgspec.Struct):
    img_filename: str
    bbox: Box
    instruction: str
    data_type: str
    data_source: str


def read(given: ReaderInput) -> ReaderOutput:
    """JSON gives left, top, width and height in pixels; parquet gives corners in fractions."""
    packed = given.unpacked is not None
    drafts = []
    for where, each in given.annotations(Annotation):
        group = _GROUPS.get(each.data_source.lower(), "web")
        item = Item(
            id=given.new_id(each.img_filename, each.instruction),
            screenshot=each.img_filename,
            size=NO_SIZE,
            instruction=each.instruction,
            target=each.bbox if packed else corners(each.bbox),
            source="real",
            tags=tags_of(group=group, platform=each.data_source, ui_type=each.data_type),
        )
        drafts.append(Draft(where, item, grid=1 if packed else None))
    folder = given.folder_of_images("screenspotv2_image", "screenspot_imgs")
    archive = given.folder / _ARCHIVE
    if folder == given.folder and archive.exists():
        names = {draft.item.screenshot for draft in drafts}
        folder = unzip_images(ConfinedFolder(given.folder).admit(archive), names)
    return ReaderOutput(drafts, folder)


READER = Reader(
    read,
    keys=("img_filename", "data_source"),
    patterns=("screenspot_*.json", "data/*.parquet", "*.parquet"),
    subfolders=("annotations", "data"),
    published={
        "screenspot": HubDataset(
            "mobile, desktop and web", 1272, "rootsautomation/ScreenSpot", ("*.parquet",)
        ),
        "screenspot-v2": HubDataset(
            "ScreenSpot with its labels corrected",
            1272,
            "OS-Copilot/ScreenSpot-v2",
            ("screenspot_*_v2.json", _ARCHIVE),  # sizes are only in the images
        ),
    },
)
