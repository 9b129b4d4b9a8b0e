"""A made-up item or two in the files of each published dataset, as its owner lays them out."""

from pathlib import PurePosixPath

from hitbox.datasets.catalog import published_datasets
from support.layouts import osworld, parquet, png, pro_annotation, zipped

BOX, FRACTIONS = [10, 20, 50, 40], [0.05, 0.2, 0.25, 0.4]
EMBEDDED = {"image": {"bytes": png(), "path": None}}

MMBENCH = {
    "index": 0,
    "image_path": "a.png",
    "image_size": [200, 100],
    "bbox": FRACTIONS,
    "instruction": "Save",
    "data_type": "icon",
    "platform": "os_mac",
    "app_name": "notes",
    "grounding_type": "basic",
}
I2E = {
    "image": "screenshot/folder_1/a.png",
    "instruction": "Save",
    "bounding_box": BOX,
    "source": "web",
    "el_type": "Icon",
    "annotations": {"instr_type": 2},
}
GROUNDUI = {
    "image": "a.png",
    "instruction": "Save",
    "bbox": BOX,
    "source": "omniact",
    "platform": "web",
    "resolution": [200, 100],
    "raw_instruction": "save",
}
VENUS = {"img_filename": "web/a.png", "instruction": "Save", "instruction_zh": "保存", "bbox": BOX}
SHOWDOWN = (
    "id,image,instruction,x1,y1,x2,y2,width,height\n9b,frames/F/3.png,Save,10,20,50,40,200,100"
)
WEBCLICK = {"instruction": "Save", "bbox": FRACTIONS, "bucket": "calendars"}
SCREENSPOT = {"img_filename": "a.png", "instruction": "Save", "bbox": [10, 20, 40, 20]}
UI_VISION = {"image_path": "element_grounding/a.png", "image_size": [200, 100], "bbox": BOX}
OSWORLD = [osworld(0, "bbox", [10, 20, 40, 20]), osworld(1, "refusal", [0] * 4, "Fly")]


def actspot(name, ranks=("1",), task="Save"):
    corners = [[10, 20], [50, 20], [50, 40], [10, 40]]
    polygons = [{"type": "Target", "points": corners, "rank": rank} for rank in ranks]
    return {"image_id": name, "task": "保存", "task_en": task, "polygons": polygons}


def _actspot_files():
    image = png()
    return {
        path: image if path.endswith(".png") else actspot(PurePosixPath(path).stem)
        for path in published_datasets()[0]["cuactspot"].annotations
    }


def releases():
    """Gives each name's repository and files."""
    return {
        "screenspot-pro": (
            "likaixin/ScreenSpot-Pro",
            {"annotations/word.json": [pro_annotation()], "images/word_mac/0.png": png()},
        ),
        "screenspot-v2": (
            "OS-Copilot/ScreenSpot-v2",
            {
                "screenspot_web_v2.json": [SCREENSPOT | {"data_source": "shop"}],
                "screenspotv2_image.zip": zipped({"screenspotv2_image/a.png": png()}),
            },
        ),
        "osworld-g": (
            "xlang-ai/OSWorld-G",
            {
                "benchmark/OSWorld-G.json": OSWORLD,
                "benchmark/OSWorld-G_refined.json": [OSWORLD[0] | {"instruction": "Click Save"}],
                "benchmark/classification_result.json": {
                    "classified": {"text_matching": [{"id": "a-0"}]}
                },
                "benchmark/images/a.png": png(),
            },
        ),
        "mmbench-gui": (
            "OpenGVLab/MMBench-GUI",
            {
                "L1_annotations.json": [{"question": "What is this?"}],
                "L2_annotations.json": [MMBENCH],
                "MMBench-GUI-OfflineImages.zip": zipped(
                    {
                        "offline_images/os_ios/a.png": png((9, 9)),
                        "offline_images/os_mac/a.png": png(),
                    }
                ),
            },
        ),
        "ui-vision": (
            "ServiceNow/ui-vision",
            {
                "annotations/element_grounding/element_grounding_basic.json": [
                    UI_VISION | {"prompt_to_evaluate": "Save", "platform": "Krita"}
                ],
                "images/element_grounding/a.png": png(),
            },
        ),
        "showdown-clicks": (
            "generalagents/showdown-clicks",
            {"showdown-clicks-dev/data.csv": SHOWDOWN, "showdown-clicks-dev/frames/F/3.png": png()},
        ),
        "ui-i2e-bench": (
            "vaundys/I2E-Bench",
            {"I2E-bench-annotation.jsonl": [I2E], I2E["image"]: png()},
        ),
        "webclick": ("Hcompany/WebClick", {"test/0.parquet": parquet([WEBCLICK | EMBEDDED])}),
        "groundui": (
            "agent-studio/GroundUI-1K",
            {"data/train-0.parquet": parquet([GROUNDUI | EMBEDDED | {"image_path": "a.png"}])},
        ),
        "cuactspot": ("microsoft/Phi-Ground", _actspot_files()),
        "venusbench-gd": (
            "inclusionAI/VenusBench-GD",
            {
                "meta.json": [{"img_filename": "web/a.png"}],
                "instruction/reason_grounding.json": [VENUS],
                "instruction/refusal_grounding.json": [
                    VENUS | {"instruction": "Fly", "bbox": None}
                ],
                "images/web/a.png": png(),
            },
        ),
    }
