"""Reads CUActSpot, which has a file for each click, drag or path. Its regions are polygons."""

import re
from typing import Literal

import msgspec
from msgspec.structs import replace

from hitbox.core.actions import Waypoint
from hitbox.core.errors import UsageError
from hitbox.core.text import count
from hitbox.datasets.boxes import along
from hitbox.datasets.item import Item, tags_of
from hitbox.datasets.readers.drags import Polygon
from hitbox.datasets.reading import NO_SIZE, Draft, GitHubDataset, Reader, ReaderInput, ReaderOutput

_FOLDERS = ("benchmark/CUActSpot/data/ActSpot", "data/ActSpot")
_SAYS_DRAG = re.compile(r"\bdrag\b", re.IGNORECASE)
# No file lists the items, and GitHub rations its own listings.
_IDS = {
    "Canvas": """
        011a 0318 049e 0826 0928 0d39 21ed 27dc 27f9 2871 2b24 2d7d 2e90 32e3 39d7 3ad5 3d0e 3d31
        3dce 3e20 4ca3 4e13 519f 546e 5788 5850 5ecc 637f 64da 672f 6c09 6c67 6eaa 6ff8 7517 86ce
        8d0c 918c 943c 95c5 9910 ae01 b2c1 b2d7 b3be b6f9 bd2a bef5 c2b1 c47b c544 c742 ce07 ce95
        cf0c d26b dfcc e2a8 e362 e641 e817 e92d edeb fd31
    """,
    "GUI": """
        0234 03d7 0adf 1752 1be9 1c5d 1daf 2103 23f8 2c46 3e61 4109 471d 480c 4969 4f24 54c3 6296
        64f2 68a5 6cba 6da4 7d43 898d 9ba5 a537 a934 b71e c34d d089 d2d8 d805 d854 d8e5 dc63 e819
        ed68 fc83
    """,
    "Image": """
        021e 0552 05ed 1b05 1c20 2127 21a9 296a 31e9 34b9 3e13 4104 4504 4b9a 4bdf 4bff 55c4 5f36
        789f 7b4d 816a 81d1 8374 861a 8eef 91fe 9534 962b a0ac a2cc a9f0 b31c b370 b3c2 ba81 ba8c
        c701 cda5 ce76 d74f ef6f fe0f
    """,
    "Table": """
        13fa 30a8 3261 38d6 3aa0 3b02 3f8c 3fd4 45da 476b 4dcf 5552 57a1 6562 7175 7973 85c3 8cd8
        91ab 966d 9cb3 9ec4 aa78 b464 c1c9 c35f c7a5 cf46 e239 e240 e534 fa42
    """,
    "Text": """
        00b8 0f7d 13bb 1ecc 22e4 2cdb 3549 376b 3a6d 3d92 4402 44e9 4e60 5792 5972 64cc 712e 7378
        74a4 8118 8651 8833 885b 8b2a 9236 9e73 a0cd b94f d756 dca9 f92f ff7a
    """,
}


class Region(msgspec.Struct):
    type: Literal["Target", "Banned"]
    points: Polygon
    rank: str | int = ""


class Annotation(msgspec.Struct):
    image_id: str
    polygons: list[Region]
    task: str = ""
    task_en: str | None = None


def read(given: ReaderInput) -> ReaderOutput:
    drafts = [Draft(where, _item(each, where)) for where, each in given.annotations(Annotation)]
    paths = sum(len(draft.item.waypoints) > 2 for draft in drafts)
    note = f"{count(paths, 'item needs', 'items need')} a path of more than two points."
    return ReaderOutput(drafts, given.records[0].file.parent, notes=[note] if paths else [])


def _item(each: Annotation, where: str) -> Item:
    targets = [region for region in each.polygons if region.type == "Target"]
    ranked = any(region.rank != "" for region in targets)
    waypoints = _by_rank(targets) if ranked else tuple((region.points,) for region in targets)
    if not (waypoints and all(waypoints)):
        raise UsageError(
            f"{where} has no Target, or its ranks do not run from 1 without a gap: restore it."
        )
    instruction = each.task_en or each.task
    item = Item(
        id=each.image_id,
        screenshot=f"{each.image_id}.png",
        size=NO_SIZE,
        instruction=instruction,
        target=None,
        source="real",
        tags=tags_of(group=each.image_id.partition("-")[0].lower()),
        ordered=ranked,
        banned=tuple(region.points for region in each.polygons if region.type == "Banned"),
    )
    # Four items ask for a drag, though only its start is judged.
    drags = len(waypoints) > 1 or _SAYS_DRAG.search(instruction)
    return along(replace(item, action="drag") if drags else item, waypoints)


def _by_rank(targets: list[Region]) -> tuple[Waypoint, ...]:
    """Regions of one rank are alternatives. A gap in the ranks leaves an empty waypoint."""
    ranks = range(1, len({str(region.rank) for region in targets}) + 1)
    return tuple(
        tuple(region.points for region in targets if str(region.rank) == str(rank))
        for rank in ranks
    )


def _files(suffix: str) -> tuple[str, ...]:
    names = (f"{modality}-{each}" for modality, ids in _IDS.items() for each in ids.split())
    return tuple(f"{_FOLDERS[0]}/{name}{suffix}" for name in names)


READER = Reader(
    read,
    keys=("image_id", "polygons"),
    patterns=tuple(f"{folder}/*.json" for folder in _FOLDERS),
    copies={"actspot": "cuactspot"},
    published={
        "cuactspot": GitHubDataset(
            "clicks, drags and paths, on windows, text, tables, canvases and pictures",
            208,
            "microsoft/Phi-Ground",
            "395640833d9b4748446d007257d87924df733ecb",
            _files(".json") + _files(".png"),  # sizes are only in the images
            lambda folder: _files(".png"),
            image_bytes=113_000_000,
        )
    },
)
