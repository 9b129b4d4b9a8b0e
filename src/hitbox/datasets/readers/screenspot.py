"""ScreenSpot and ScreenSpot-v2. They give neither ids nor sizes."""

import msgspec

from hitbox.core.files import convert
from hitbox.core.geometry import Box
from hitbox.datasets.item import Item
from hitbox.datasets.packed import unzip_images
from hitbox.datasets.paths import Fence
from hitbox.datasets.reading import NO_SIZE, Draft, Namer, Reading, Source, corners, tags_of

_GROUPS = {"ios": "mobile", "android": "mobile", "windows": "desktop", "macos": "desktop"}
_ARCHIVE = "screenspotv2_image.zip"


class Annotation(msgspec.Struct):
    img_filename: str
    bbox: Box
    instruction: str
    data_type: str
    data_source: str

    def item(self, name: Namer) -> Item:
        group = _GROUPS.get(self.data_source.lower(), "web")
        return Item(
            id=name(self.img_filename, self.instruction),
            screenshot=self.img_filename,
            size=NO_SIZE,
            instruction=self.instruction,
            target=self.bbox,
            source="real",
            tags=tags_of(group=group, platform=self.data_source, ui_type=self.data_type),
        )


def read(source: Source) -> Reading:
    """The JSON files give left, top, width and height in pixels. Parquet, corners in fractions."""
    packed = source.unpacked is not None
    name = Namer()
    drafts = []
    for _, where, fields in source.records:
        annotation = convert(fields, Annotation, where)
        if not packed:
            annotation.bbox = corners(annotation.bbox)
        drafts.append(Draft(where, annotation.item(name), grid=1 if packed else None))
    folder = source.folder_of_images("screenspotv2_image", "screenspot_imgs")
    archive = source.top / _ARCHIVE
    if folder == source.top and archive.exists():
        names = {draft.item.screenshot for draft in drafts}
        folder = unzip_images(Fence(source.top).admit(archive), names)
    return Reading(drafts, folder)
