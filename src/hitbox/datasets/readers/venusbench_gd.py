"""Reads VenusBench-GD, which has a file for each task. Nothing fits the refusal task's items."""

from hitbox.datasets.columns import CHINESE, Columns, text_at
from hitbox.datasets.paths import portable
from hitbox.datasets.reading import HubDataset, Reader, Record

_FOLDER = "instruction"


def _task(record: Record) -> str:
    """The owner's README and the Hub name two of the files differently."""
    category = text_at(record, "category")
    name = category if category.endswith("_grounding") else record.file.stem.lower()
    task = name.partition("_")[0]
    return "reasoning" if task == "reason" else task


def _platform(record: Record) -> str:
    first = portable(text_at(record, "img_filename")).partition("/")[0]
    return first if first in ("web", "mobile", "desktop") else text_at(record, "platform")


_COLUMNS = Columns(
    screenshot="img_filename",
    chinese="instruction_zh",
    tags={"group": _task, "platform": _platform, "application": "application"},
    absent=lambda record: _task(record) == "refusal",
    offer_refusal=True,  # the owner's code does, on every task
)
READER = Reader(
    _COLUMNS.read,
    keys=("img_filename", "instruction"),
    accepts=lambda record: record.file.parent.name == _FOLDER or "instruction_zh" in record.fields,
    patterns=(f"{_FOLDER}/*_grounding.json|{_FOLDER}/refusal_spatial.json",),
    subfolders=(_FOLDER,),
    variants=(CHINESE,),
    published={
        "venusbench-gd": HubDataset(
            "six tasks, from naming an element to refusing",
            6166,
            "inclusionAI/VenusBench-GD",
            (f"{_FOLDER}/*.json", "images/*"),  # sizes are only in the images
            variants=(CHINESE,),
            revision="7e5714566f912203c9989b06ef4c08bdf913e3fa",
        )
    },
)
