"""UI-Vision's element grounding: a file each of basic, functional and spatial items."""

from collections import Counter

import msgspec

from hitbox.core.errors import UsageError
from hitbox.core.files import convert
from hitbox.core.geometry import Box, Size
from hitbox.datasets.item import Item
from hitbox.datasets.readers.ui_vision_pairs import join_pairs
from hitbox.datasets.reading import Draft, Reading, Source, tags_of


class Annotation(msgspec.Struct):
    image_path: str
    image_size: Size
    prompt_to_evaluate: str
    bbox: Box
    platform: str | None = None  # the application
    category: str | None = None
    element_type: str | None = None


def read(source: Source) -> Reading:
    numbers: Counter[str] = Counter()
    groups: dict[str, list[Draft]] = {}
    for file, where, fields in source.records:
        annotation = convert(fields, Annotation, where)
        group = file.stem.removeprefix("element_grounding_")
        item = Item(
            id=f"{file.stem}_{numbers[group]}",
            screenshot=annotation.image_path,
            size=annotation.image_size,
            instruction=annotation.prompt_to_evaluate,
            target=annotation.bbox,
            source="real",
            tags=tags_of(
                group=group,
                application=annotation.platform,
                ui_type=annotation.element_type,
                element=annotation.category,
            ),
        )
        numbers[group] += 1
        groups.setdefault(group, []).append(Draft(where, item))

    root = source.folder_of_images()
    if "pairs" not in source.variants:
        chosen = source.variants or list(groups)
        return Reading([draft for group in chosen for draft in groups.get(group, [])], root)
    if not {"basic", "spatial"} <= groups.keys():
        raise UsageError(
            f"pairs are joined from both the basic and the spatial file: name {source.top}, "
            "with both in it."
        )
    return Reading(join_pairs(groups["basic"], groups["spatial"]), root, "-pairs")
