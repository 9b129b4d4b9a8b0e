"""The log of ScreenSpot-Pro's script, and MAI-UI's lines, which wrap an annotation."""

from typing import Any

import msgspec

from hitbox.core.errors import UsageError
from hitbox.core.files import convert
from hitbox.core.geometry import Point, Size
from hitbox.datasets.item import Item
from hitbox.datasets.paths import portable
from hitbox.datasets.readers.screenspot_pro import TagFields, shape
from hitbox.datasets.reading import NO_SIZE
from hitbox.datasets.records import Record
from hitbox.runs.importers.imported import Imported

# Both scripts also run on other datasets in this layout. A part of the file's name tells which.
_RECAST = {
    "osworld-g_refined": "osworld-g:refined",
    "osworld-g": "osworld-g",
    "_v2": "screenspot-v2",
    "element_grounding": "ui-vision",
    "mmbench": "mmbench-gui",
}


class Line(TagFields, kw_only=True):
    pred: Point | None
    raw_response: Any = None
    correctness: str | None = None
    id: str | int | None = None
    bbox: list[float] | None = None
    img_size: Size = NO_SIZE

    # The official script's names, then MAI-UI's.
    img_path: str = ""
    prompt_to_evaluate: str = ""
    task_filename: str = ""
    lang: str = "en"
    gt_type: str = "positive"
    img_filename: str = ""
    instruction: str = ""
    dataset_source: str = ""

    @property
    def dataset(self) -> str:
        file = (self.task_filename or self.dataset_source).lower()
        name = next((name for part, name in _RECAST.items() if part in file), "screenspot-pro")
        return f"{name}:cn" if self.lang == "cn" else name

    @property
    def screenshot(self) -> str:
        """A log has the whole path. These two datasets keep their images one folder deep."""
        depth = 2 if self.dataset.startswith(("screenspot-pro", "ui-vision")) else 1
        return portable(self.img_filename) or "/".join(portable(self.img_path).split("/")[-depth:])


def read(record: Record) -> Imported:
    line = convert(record.fields, Line, record.where)
    negative = line.gt_type == "negative"
    if line.bbox is None and not negative:
        raise UsageError(f"{record.where} has no bbox: restore it, or remove the record.")
    target, polygon = (None, None) if negative else shape(line.bbox or (), record.where)
    item = Item(
        id="" if line.id is None else f"{line.id}{'-negative' * negative}",
        screenshot=line.screenshot,
        size=line.img_size,
        instruction=line.prompt_to_evaluate or line.instruction,
        target=target,
        polygon=polygon,
        source="real",
        tags=line.tags,
    )
    reply = line.raw_response
    unanswered = reply is None and line.pred is None
    return Imported(
        where=record.where,
        dataset=line.dataset,
        item=item,
        reply=reply if isinstance(reply, str | None) else msgspec.json.encode(reply).decode(),
        point=line.pred,
        failure="the file holds neither a reply nor a point" if unanswered else None,
        correct=None if line.correctness is None else line.correctness.lower() == "correct",
        calls=max(len(reply), 2) if isinstance(reply, list) else 1,  # a search keeps each reply
    )
