"""Reads Showdown-Clicks, a CSV file in which `width` and `height` are the image's."""

from msgspec.structs import replace

from hitbox.datasets.readers import spreadsheet
from hitbox.datasets.reading import Draft, HubDataset, Reader, ReaderInput, ReaderOutput
from hitbox.datasets.records import plain_key

_FOLDER = "showdown-clicks-dev"
_SIDES = {"width": "image_width", "height": "image_height"}


def read(given: ReaderInput) -> ReaderOutput:
    records = [
        each._replace(fields={_SIDES.get(plain_key(k), k): v for k, v in each.fields.items()})
        for each in given.records
    ]
    output = spreadsheet.read(replace(given, records=records))
    drafts = [Draft(where, replace(item, source="real")) for where, item, _ in output.drafts]
    return output._replace(drafts=drafts)


READER = Reader(
    read,
    keys=("id", "image", "instruction", "x1", "y1", "x2", "y2", *_SIDES),
    # Anyone's own spreadsheet may have these columns.
    accepts=lambda record: record.file.as_posix().lower().endswith(f"/{_FOLDER}/data.csv"),
    patterns=(f"{_FOLDER}/data.csv",),
    parsers=spreadsheet.READER.parsers,
    copies={"showdown-clicks-dev": "showdown-clicks"},
    published={
        "showdown-clicks": HubDataset(
            "people's clicks on macOS (the dev split)",
            557,
            "generalagents/showdown-clicks",
            (f"{_FOLDER}/data.csv",),
            (f"{_FOLDER}/frames/*",),
        )
    },
    obeys_manifest=True,
)
