"""Inputs of any size, in each layout. A writer returns the files for so many items, by name.

Images are tiny. Where a layout embeds them, they are padded, since their bytes are then the cost.
"""

import base64
import csv
import io
import json
import math
import random
from itertools import groupby

from openpyxl import Workbook, load_workbook
from PIL import Image, ImageDraw

from support.layouts import osworld, parquet, png, pro_annotation, zipped

SIZE = [1280, 800]
BLANK = png(SIZE)
REPLY = '<think>The save icon is at the top left.</think>\n{{"coordinate": [{}, {}]}}'


def box(n):
    return [x := 100 + n * 337 % 1100, y := 100 + n * 91 % 650, x + 40, y + 20]


def fractions(n):
    return [edge / side for edge, side in zip(box(n), SIZE * 2, strict=True)]


def padded(n, length, image=BLANK):
    return image + random.Random(n).randbytes(length)


def images(folder, number):
    return {f"{folder}{n}.png": BLANK for n in range(number)}


def each(number, record):
    return [{"instruction": f"Save {n}", "bbox": box(n)} | record(n) for n in range(number)]


def as_csv(rows):
    writer = csv.DictWriter(text := io.StringIO(), rows[0])
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def own_items(number, to_a_screenshot=10):
    return [
        {"screenshot": f"{n // to_a_screenshot}.png", "instruction": f"Save {n}", "target": box(n)}
        for n in range(number)
    ]


def own(number):
    return {"items.jsonl": own_items(number), **images("", number // 10 + 1)}


def own_padded(number):
    """Each screenshot has a colour of its own, and is small so that its pixels cost little."""
    items = [each | {"target": [10, 20, 50, 40]} for each in own_items(number)]
    files = {f"{n}.png": padded(n, 200_000, png(colour=n)) for n in range(number // 10 + 1)}
    return {"items.jsonl": items, **files}


def own_outlined(number):
    turns = [math.tau * step / 64 for step in range(64)]
    rings = [
        each | {"polygon": [[x + 20 * math.cos(turn), y + 10 * math.sin(turn)] for turn in turns]}
        for each in own_items(number)
        for x, y, *_ in [each["target"]]
    ]
    return own(number) | {"items.jsonl": rings}


def own_4k(number):
    files = {"items.jsonl": own_items(number, 1)}
    image = Image.new("RGB", (3840, 2160), "white")
    ImageDraw.Draw(image).text((0, 0), ("File Edit View Help " * 40 + "\n") * 40)
    image.save(data := io.BytesIO(), "PNG")
    return files | {f"{n}.png": data.getvalue() for n in range(number)}


def sheet(number):
    return [
        {"image": f"{n // 10}.png", "instruction": f"Save {n}"}
        | dict(zip(("x1", "y1", "x2", "y2"), box(n), strict=True))
        for n in range(number)
    ]


def spreadsheet(number):
    return {"labels.csv": as_csv(sheet(number)), **images("", number // 10 + 1)}


def xlsx(number):
    rows, page = sheet(number), (book := Workbook(write_only=True)).create_sheet()
    for row in (rows[0].keys(), *(row.values() for row in rows)):
        page.append(list(row))
    book.save(data := io.BytesIO())
    return {"labels.xlsx": data.getvalue(), **images("", number // 10 + 1)}


def xlsx_styled_to_the_end(number):
    files = xlsx(number)
    book = load_workbook(io.BytesIO(files["labels.xlsx"]))
    book.active["A1048576"].number_format = "@"
    book.save(data := io.BytesIO())
    return files | {"labels.xlsx": data.getvalue()}


def _percentages(n):
    left, top, right, bottom = (100 * edge for edge in fractions(n))
    return {"x": left, "y": top, "width": right - left, "height": bottom - top, "rotation": 0}


_ORIGINAL = {"original_width": SIZE[0], "original_height": SIZE[1]}


def _screens(number):
    return ((key, list(same)) for key, same in groupby(range(number), lambda n: n // 10))


def label_studio(number):
    def results(n):
        region = {"id": f"r{n}", "to_name": "image", **_ORIGINAL}
        yield region | {"type": "rectangle", "from_name": "box", "value": _percentages(n)}
        value = _percentages(n) | {"text": [f"Save {n}"]}
        yield region | {"type": "textarea", "from_name": "instruction", "value": value}

    tasks = [
        {"id": key + 1, "data": {"image": f"/data/upload/1/8f3a1c2e-{key}.png"}}
        | {"annotations": [{"id": key + 1, "result": [r for n in same for r in results(n)]}]}
        for key, same in _screens(number)
    ]
    return {"export.json": tasks, **images("", len(tasks))}


def label_studio_csv(number):
    rows = [
        {"image": f"/data/upload/1/8f3a1c2e-{key}.png", "annotator": 1, "lead_time": 9}
        | dict.fromkeys(("id", "annotation_id"), key + 1)
        | {"box": json.dumps([_percentages(n) | _ORIGINAL for n in same])}
        | {"instruction": json.dumps([f"Save {n}" for n in same])}
        for key, same in _screens(number)
    ]
    return {"export.csv": as_csv(rows), **images("", len(rows))}


def labelme_embedded(number):
    return {
        f"{key}.json": {
            "shapes": [
                {"label": f"Save {n}", "shape_type": "rectangle"}
                | {"points": [box(n)[:2], box(n)[2:]]}
                for n in same
            ],
            "imagePath": f"{key}.png",
            "imageData": base64.b64encode(padded(key, 200_000)).decode(),
        }
        for key, same in _screens(number)
    }


def labelme(number):
    """As it saves by default: beside each image, and with a copy of it."""
    files = labelme_embedded(number)
    return files | images("", len(files))


def _pro(number):
    return [pro_annotation(n, img_size=SIZE, bbox=box(n)) for n in range(number)]


def screenspot_pro(number):
    return {"annotations/word.json": _pro(number), **images("images/word_mac/", number)}


def screenspot_v2(number):
    tags = {"data_type": "icon", "data_source": "ios"}
    records = each(number, lambda n: {"img_filename": f"{n}.png", "bbox": [*box(n)[:2], 40, 20]})
    return {
        "screenspot_mobile_v2.json": [record | tags for record in records],
        "screenspotv2_image.zip": zipped(images("screenspotv2_image/", number)),
    }


def _in_parquet(number, **more):
    def row(n):
        image = {"bytes": padded(n, 40_000), "path": f"{n}.png"}
        return {"image": image, "bbox": box(n) if "resolution" in more else fractions(n), **more}

    return {"data/test.parquet": parquet(each(number, row))}


def screenspot(number):
    return _in_parquet(number, data_source="ios", data_type="icon")


def webclick(number):
    return _in_parquet(number, bucket="calendars")


def groundui(number):
    return _in_parquet(number, resolution=SIZE, source="omniact", platform="web")


def osworld_g(number):
    records = [
        osworld(n, "bbox", [*box(n)[:2], 40, 20]) | {"image_path": f"{n}.png", "image_size": SIZE}
        for n in range(number)
    ]
    return {
        "OSWorld-G.json": records,
        "classification_result.json": {"classified": {"text_matching": records}},
        **images("images/", number),
    }


def ui_vision(number):
    def records(wording):
        return each(
            number // 3,
            lambda n: (
                {"image_path": f"{n // 4}.png", "image_size": SIZE, "platform": "gimp"}
                | {"prompt_to_evaluate": wording.format(("left", "right")[n % 2], n // 2)}
            ),
        )

    wordings = {"basic": "Save {1}", "functional": "Keep {1}", "spatial": '{} of "Save {}"'}
    return images("images/", number // 12 + 1) | {
        f"annotations/element_grounding/element_grounding_{group}.json": records(wording)
        for group, wording in wordings.items()
    }


def mmbench_gui(number):
    same = {"image_size": SIZE, "platform": "os_mac", "grounding_type": "basic"}
    records = each(number, lambda n: {"index": n, "image_path": f"{n // 2}.png", **same})
    return {
        "L2_annotations.json": [each | {"bbox": fractions(each["index"])} for each in records],
        "MMBench-GUI-OfflineImages.zip": zipped(images("offline_images/os_mac/", number // 2 + 1)),
    }


def cuactspot(number):
    def region(n, rank):
        left, top, right, bottom = box(n + rank)
        points = [[left, top], [right, top], [right, bottom], [left, bottom]]
        return {"type": "Target", "rank": rank, "points": points}

    return images("data/ActSpot/GUI-", number) | {
        f"data/ActSpot/GUI-{n}.json": {"image_id": f"GUI-{n}", "task": "Drag it"}
        | {"polygons": [region(n, 1), region(n, 2)]}
        for n in range(number)
    }


def _primitives(number):
    same = {"primitive": "proximity", "relation": "nearest to", "image_size": SIZE}
    return each(
        number,
        lambda n: (
            {"item_id": f"synthetic-{n}", "pair_id": n // 2, "image_path": f"{n // 2}.png"}
            | {"target_bbox": box(n), "distractor_bbox": box(n ^ 1), **same}
        ),
    )


def gui_primitives(number):
    return {"data/items.jsonl": _primitives(number), **images("", number // 2 + 1)}


def showdown_clicks(number):
    size = {"width": SIZE[0], "height": SIZE[1]}
    rows = [row | size | {"id": n, "image": f"{n}.png"} for n, row in enumerate(sheet(number))]
    return {"showdown-clicks-dev/data.csv": as_csv(rows), **images("showdown-clicks-dev/", number)}


def ui_i2e_bench(number):
    records = each(number, lambda n: {"image": f"{n}.png", "bounding_box": box(n), "el_type": "a"})
    return {"I2E-bench-annotation.jsonl": records, **images("", number)}


def venusbench_gd(number):
    records = each(number, lambda n: {"img_filename": f"web/{n // 2}.png"})
    return {"instruction/element_grounding.json": records, **images("images/web/", number // 2 + 1)}


def _answered(records, keys):
    """Two clicks in three are hits."""
    for n, record in enumerate(records):
        x, y = (edge + 9 for edge in box(n if n % 3 else n + 5)[:2])
        yield record | keys(n, [x, y], REPLY.format(x, y))


def _logged(number, keys):
    return {"a.json": (records := _pro(number)), "log.jsonl": list(_answered(records, keys))}


def script_log(number):
    """ScreenSpot-Pro's script and MAI-UI differ only in the names of some keys."""
    return _logged(number, lambda n, point, reply: {"pred": point, "raw_response": reply})


def kv_ground_log(number):
    return _logged(number, lambda n, point, reply: {"pred": point, "generated_texts": [reply]})


def lmms_eval_log(number):
    def keys(n, point, reply):
        sample = {"doc_id": n, "target": f"save {n}", "filtered_resps": [reply]}
        return sample | {"screenspot_pro_acc": {"ui_type": "icon"}}

    return _logged(number, keys)


def gui_primitives_log(number):
    def keys(n, point, reply):
        return {"pred_xy": point, "raw_text": reply, "meta": {"image_wh": SIZE}}

    return {"log.jsonl": list(_answered(_primitives(number), keys))}
