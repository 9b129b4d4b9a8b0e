import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from hitbox.core.actions import Target
from hitbox.core.geometry import centre
from hitbox.datasets.official import BENCHMARKS
from support.layouts import load, osworld, parquet, png, pro_annotation, refusal, write, zipped

# ScreenSpot-Pro's Table 1: icons, then texts.
TABLE_1 = {
    "vscode": (22, 33), "pycharm": (38, 40), "android_studio": (44, 36), "quartus": (32, 13),
    "vmware": (9, 32), "photoshop": (25, 26), "premiere": (24, 28), "illustrator": (19, 12),
    "blender": (15, 56), "fruitloops": (31, 26), "unreal_engine": (6, 29), "davinci": (23, 21),
    "autocad": (7, 27), "solidworks": (14, 63), "inventor": (11, 59), "vivado": (32, 48),
    "matlab": (19, 74), "origin": (43, 19), "stata": (41, 8), "eviews": (7, 43), "word": (15, 69),
    "powerpoint": (25, 57), "excel": (13, 51), "windows_common": (47, 34),
    "macos_common": (23, 42), "linux_common": (19, 31),
}  # fmt: skip


def test_screenspot_pro_has_the_counts_of_its_paper(reference_data):
    dataset = load(reference_data / "screenspot-pro", need_images=False)

    def number(*tags):
        return sum(set(tags) <= set(item.tags) for item in dataset.items)

    assert (dataset.name, len(dataset.items)) == ("screenspot-pro", 1581)
    assert {
        name: tuple(number(f"application:{name}", f"ui_type:{kind}") for kind in ("icon", "text"))
        for name in TABLE_1
    } == TABLE_1
    assert "inventor_windows_60" in dataset.notes[0]


def test_screenspot_pro_without_its_images_is_refused(reference_data):
    message = refusal(reference_data / "screenspot-pro")
    assert "screenspot-pro/images/android_studio_mac/" in message
    assert message.endswith("1,578 more faults.")


def test_real_screens_load_with_their_images(reference_data):
    dataset = load(reference_data / "real-screens")
    assert (dataset.name, len(dataset.items), len(dataset.sizes)) == ("real-screens", 24, 5)


def test_chinese_is_a_dataset_of_its_own(tmp_path):
    files = {"annotations/word.json": [pro_annotation()], "images/word_mac/0.png": png()}
    folder = write(tmp_path / "ScreenSpot-Pro", files)
    assert load(folder) == load(folder / "annotations") == load(folder / "annotations/word.json")
    chinese = load(f"{folder}:cn")
    assert (chinese.name, chinese.items[0].instruction) == ("screenspot-pro:cn", "保存 0")


def test_the_recast_layout(tmp_path):
    records = [
        pro_annotation(id=0, ui_type=["Icon", "Button"]),
        pro_annotation(id=1, bbox=[10, 10, 50, 10, 10, 50]),
        pro_annotation(id=2, bbox=[0, 0, 0, 0], instruction_cn=""),
    ]
    write(tmp_path, {"recast.json": records, "images/word_mac/0.png": png()})
    box, triangle, absent = load(tmp_path).items
    assert (box.id, box.tags[-2:]) == ("0", ("ui_type:Icon", "ui_type:Button"))
    assert (Target.of(triangle).holds((15, 15)), Target.of(triangle).holds((45, 45))) == (
        True,
        False,
    )
    assert absent.target is None
    assert "record 3 has no instruction_cn" in refusal(f"{tmp_path}:cn")


SCREENSPOT = {"instruction": "save", "data_type": "icon", "data_source": "ios"}
AS_JSON = [SCREENSPOT | {"img_filename": "a.png", "bbox": [10, 20, 40, 20]}]
EMBEDDED = {"image": {"bytes": png(), "path": None}}


def test_every_copy_of_screenspot_gives_the_same_items(tmp_path, assets):
    row = SCREENSPOT | EMBEDDED | {"file_name": "a.png", "bbox": [0.05, 0.2, 0.25, 0.4]}
    copies = [
        {"screenspot_mobile.json": AS_JSON, "screenspot_imgs/a.png": png()},
        {
            "screenspot_mobile_v2.json": AS_JSON,
            "screenspotv2_image.zip": zipped({"screenspotv2_image/a.png": png(), "../x": "-"}),
        },
        {"data/test-00000.parquet": parquet([row])},
    ]
    first, *others = (load(write(tmp_path / str(n), files)) for n, files in enumerate(copies))
    assert first.items[0].target == (10, 20, 50, 40)
    assert first.items[0].tags == ("group:mobile", "platform:ios", "ui_type:icon")
    for other in others:
        assert other.items == first.items
        assert (other.root / "a.png").read_bytes() == png()
    assert not list(tmp_path.rglob("x"))


def test_two_embedded_images_of_one_name_stay_apart(tmp_path, assets):
    rows = [
        SCREENSPOT
        | {"bbox": [0.1, 0.1, 0.2, 0.2], "image": {"bytes": png(size), "path": "../a.png"}}
        for size in [(200, 100), (300, 100)]
    ]
    dataset = load(write(tmp_path / "data", {"test.parquet": parquet(rows)}))
    assert [item.size for item in dataset.items] == [(200, 100), (300, 100)]
    assert all((dataset.root / name).is_relative_to(assets) for name in dataset.sizes)


def test_packed_files_that_cannot_be_read(tmp_path, assets, monkeypatch):
    def archive(data):
        return write(
            tmp_path / "z", {"screenspot_v2.json": AS_JSON, "screenspotv2_image.zip": data}
        )

    assert "cannot be unzipped" in refusal(archive(b"cut short"))
    assert "unpacks to too much" in refusal(archive(zipped({"a.png": bytes(101 * 2**20)})))
    broken = write(tmp_path / "p", {"test.parquet": b"cut short"})
    assert "no whole parquet file" in refusal(broken)
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    assert "parquet extra" in refusal(broken)


def test_osworld_g(tmp_path):
    shapes = [
        ("bbox", [10, 20, 40, 20]),
        ("polygon", [10, 10, 50, 10, 10, 50]),
        ("refusal", [0] * 4),
    ]
    groups = {"text_matching": [{"id": "a-0"}], "layout_understanding": [{"id": "a-0"}]}
    files = {
        "benchmark/OSWorld-G.json": [osworld(n, *shape) for n, shape in enumerate(shapes)],
        "benchmark/OSWorld-G_refined.json": [osworld(0, *shapes[0], "Click Save")],
        "benchmark/classification_result.json": {"classified": groups},
        "benchmark/images/a.png": png(),
    }
    folder = write(tmp_path / "OSWorld-G", files)
    dataset = load(folder)
    box, triangle, absent = dataset.items
    assert (dataset.name, dataset.notes, box.target) == ("osworld-g", [], (10, 20, 50, 40))
    assert box.tags[:2] == ("group:text_matching", "group:layout_understanding")
    assert (Target.of(triangle).holds((15, 15)), Target.of(triangle).holds((45, 45))) == (
        True,
        False,
    )
    assert absent.target is None
    refined = load(f"{folder}:refined")
    assert (refined.name, refined.items[0].instruction) == ("osworld-g:refined", "Click Save")
    assert refined == load(folder / "benchmark/OSWorld-G_refined.json")
    write(folder, {"benchmark/OSWorld-G_refined.json": []})
    assert "OSWorld-G_refined.json holds no items" in refusal(f"{folder}:refined")


def test_the_hubs_osworld_g_is_said_to_be_cut_down(tmp_path, assets):
    rows = [osworld(0, "polygon", [10, 20, 50, 40]) | EMBEDDED]
    dataset = load(write(tmp_path / "copy", {"data/test.parquet": parquet(rows)}))
    assert dataset.items[0].target == (10, 20, 50, 40)
    assert "has no refusals" in dataset.notes[-1]


def test_a_parquet_file_of_too_many_rows_is_refused(tmp_path, assets):
    import pyarrow.parquet

    rows = pyarrow.table({"image": pyarrow.nulls(1_000_001)})
    pyarrow.parquet.write_table(rows, tmp_path / "a.parquet")
    assert "over 1,000,000 rows" in refusal(tmp_path / "a.parquet")


def test_workers_unpack_one_file_at_the_same_time(tmp_path, assets):
    images = {f"{n}.png": png(colour=n) for n in range(20)}
    rows = [
        osworld(n, "bbox", [10, 20, 40, 20]) | {"image_path": name, "image": {"bytes": data}}
        for n, (name, data) in enumerate(images.items())
    ]
    folder = write(tmp_path / "copy", {"data/test.parquet": parquet(rows)})
    with ThreadPoolExecutor(3) as threads:
        for dataset in threads.map(load, [folder] * 3):
            assert {name: dataset.path_of(name).read_bytes() for name in dataset.sizes} == images


@pytest.mark.parametrize("variants", ["spatial", "basic:spatial", "pairs"])
def test_a_part_of_ui_vision_that_is_asked_for_must_be_there(tmp_path, variants):
    record = {"image_path": "a.png", "image_size": [200, 100], "bbox": [10, 20, 50, 40]}
    name = "annotations/element_grounding/element_grounding_basic.json"
    write(tmp_path, {name: [record | {"prompt_to_evaluate": "Save"}], "images/a.png": png()})
    assert [item.id for item in load(f"{tmp_path}:basic").items] == ["element_grounding_basic_0"]
    assert "no element_grounding_spatial.json" in refusal(f"{tmp_path}:{variants}")


def test_ui_vision(reference_data):
    dataset = load(reference_data / "ui-vision", need_images=False)
    groups = Counter(item.tags[0] for item in dataset.items)
    assert groups == {"group:basic": 1772, "group:spatial": 1935}
    assert {tag for item in dataset.items for tag in item.tags if "category:" in tag} == {
        tag for column in BENCHMARKS["ui-vision"].columns[:6] for tag in column.tags
    }
    assert all(item.tags[-1].startswith("category:") for item in dataset.items)
    assert "no area (element_grounding_spatial_1908)" in dataset.notes[-1]
    assert len(load(f"{reference_data}/ui-vision:basic", need_images=False).items) == 1772


def test_ui_vision_joins_into_477_sound_pairs(reference_data):
    dataset = load(f"{reference_data}/ui-vision:pairs", need_images=False)
    assert (dataset.name, len(dataset.sizes)) == ("ui-vision-pairs", 371)
    relations = Counter(item.relation for item in dataset.items)
    assert relations == {"left": 315, "right": 315, "above": 162, "below": 162}
    assert len({item.pair for item in dataset.items}) == 477
    for one, other in zip(dataset.items[::2], dataset.items[1::2], strict=True):
        assert (one.pair, one.screenshot) == (other.pair, other.screenshot)
        assert (one.target, one.distractor) == (other.distractor, other.target)
        assert one.instruction.replace(one.relation, other.relation, 1) == other.instruction
        axis = one.relation == "above"
        assert centre(one.target)[axis] < centre(one.anchor)[axis] < centre(other.target)[axis]


def primitive(item_id, image_path, **more):
    return {
        "item_id": item_id,
        "pair_id": 7,
        "primitive": "rel_pos_horizontal",
        "relation": "to the left of",
        "image_path": image_path,
        "image_size": [200, 100],
        "instruction": "Click left of Save",
        "anchor_id": None,
        "target_bbox": [10, 20, 50, 40],
        "distractor_bbox": [110, 20, 150, 40],
        **more,
    }


@pytest.mark.parametrize("copy", ["github", "hub"])
def test_gui_primitives_and_its_splits(tmp_path, copy):
    ids = ["synthetic-7-0", "ui_vision-7-1"]
    real = "/home/author/ui_vision/images/element_grounding/b.png"
    if copy == "github":
        drawn = "data/benchmark/synthetic/images/a.png"
        files = {
            "data/benchmark/items.jsonl": [primitive(ids[0], drawn), primitive(ids[1], real)],
            "data/benchmark/splits.json": {"human_verified": ids, "human_verified_clean": ids[:1]},
        }
    else:
        drawn = "images/a.png"
        files = {
            "data/items.jsonl": [
                primitive(ids[0], drawn, split="human_verified", human_verified_clean=True),
                primitive(ids[1], real, split="human_verified", human_verified_clean=False),
            ]
        }
    folder = write(tmp_path / "gui-primitives", {**files, drawn: png()})
    assert "add ':synthetic'" in refusal(folder)
    assert [item.id for item in load(f"{folder}:core:synthetic").items] == ids[:1]

    write(folder, {"images/element_grounding/b.png": png()})
    first, second = load(f"{folder}:core").items
    assert (first.relation, first.pair, first.tags) == ("left", "7", ("split:core", "split:clean"))
    assert (second.source, second.screenshot) == ("real", "images/element_grounding/b.png")
    clean = load(f"{folder}:clean")
    assert (clean.name, clean.items) == ("gui-primitives", [first])


def test_a_declared_scale_is_applied_or_refused_but_never_ignored(tmp_path):
    shared = {"dataset.json": {"scale": 2}, "word_mac/0.png": png((400, 200))}
    (item,) = load(write(tmp_path / "a", shared | {"a.json": [pro_annotation()]})).items
    assert (item.size, item.target) == ((400, 200), (20, 40, 100, 80))
    assert "has its own" in refusal(write(tmp_path / "b", shared | {"a.json": AS_JSON}))
