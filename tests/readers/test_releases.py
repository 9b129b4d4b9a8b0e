"""The benchmarks that model releases report, by name and by path, one or several at a time."""

import json
import re

import pytest
from huggingface_hub import constants, file_download
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

import hitbox
from hitbox.cli import main
from hitbox.core.errors import UsageError
from hitbox.datasets.catalog import STANDARD_NAMES, expand
from hitbox.datasets.official import BENCHMARKS
from support import command
from support.hub import COMMIT, Hub
from support.layouts import SAVE, encoded, load, own, png, pro_annotation, refusal, write
from support.releases import BOX, GROUNDUI, I2E, MMBENCH, SHOWDOWN, VENUS, releases
from support.server import Server

RELEASES = releases()
TAGS = {
    "osworld-g": "group:text_matching shape:bbox element:Icon",
    "mmbench-gui": "group:basic application:notes platform:macos ui_type:icon",
    "ui-vision": "group:basic application:Krita category:creativity",
    "showdown-clicks": "",
    "ui-i2e-bench": "group:implicit platform:web element:icon",
    "webclick": "group:calendars",
    "groundui": "platform:web group:omniact",
    "venusbench-gd": "group:reasoning platform:web",
    "cuactspot": "group:canvas",
}


@pytest.fixture
def hub(tmp_path, monkeypatch, assets):
    """Stands in for the Hub and for GitHub, under the real client."""
    served = [
        (repository, {name: encoded(name, content) for name, content in files.items()})
        for repository, files in RELEASES.values()
    ]
    with Hub(*served[0], served[1:]) as hub:
        template = hub.url + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(constants, "ENDPOINT", hub.url)
        for module in (constants, file_download):  # an older client keeps a copy
            monkeypatch.setattr(module, "HUGGINGFACE_CO_URL_TEMPLATE", template, raising=False)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", False)
        monkeypatch.setenv("HF_TOKEN", "hf_made_up")
        monkeypatch.setattr("hitbox.datasets.downloads.GITHUB", hub.url)
        monkeypatch.chdir(tmp_path)
        yield hub


def clicking(x, y):
    return lambda image, instruction: (x, y)


@pytest.mark.parametrize("name", TAGS)
def test_a_name_and_a_clone_give_the_same_items(hub, tmp_path, name):
    repository, files = RELEASES[name]
    named, cloned = load(name), load(write(tmp_path / "clones" / repository, files))
    assert (named.name, cloned.name, named.items) == (name, name, cloned.items)
    first = named.items[0]
    assert (first.instruction, first.size, first.source) == ("Save", (200, 100), "real")
    assert first.target == pytest.approx(BOX, abs=0.001)
    assert first.tags == tuple(TAGS[name].split())
    assert (hub.commits[repository] == COMMIT) == (name == "showdown-clicks")  # it has no pin
    if columns := name in BENCHMARKS and BENCHMARKS[name].columns:
        assert any(column.tags <= {*first.tags} for column in columns)


def test_standard_says_its_size_first_and_then_works_offline(hub, assets, monkeypatch, capsys):
    said = []
    monkeypatch.setattr(
        "hitbox.datasets.downloads.notify", lambda text: said.append((text, len(hub.fetched)))
    )
    result = hitbox.evaluate(clicking(30, 30), dataset="standard", progress=False)
    assert [each.dataset for each in result.summary.results] == list(STANDARD_NAMES)
    assert [row.outcome for row in result.rows].count("hit") == 5
    ((text, fetched_before),) = said
    assert (re.findall(r"(\S+) \(", text), fetched_before) == (list(STANDARD_NAMES), 0)
    assert text.endswith("ui-vision (0.1 MB): 128.0 MB in all.")
    assert "L1_annotations.json" not in hub.fetched
    assert hub.tokens["OpenGVLab/MMBench-GUI"]
    assert hub.tokens["xlang-ai/OSWorld-G"] is None

    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    assert main(["datasets", "standard,osworld-g:refined"]) == 0
    assert "osworld-g:refined: 1 item" in capsys.readouterr().out
    assert len(said) == 1
    for listing in assets.rglob("listing.json"):
        listing.unlink()  # as another program leaves the cache
    assert len(load("mmbench-gui").items) == 1


def test_the_size_is_of_what_is_wanted_and_missing(hub, capsys):
    files = hub.repositories["likaixin/ScreenSpot-Pro"]
    files |= {"images/big.png": bytes(2_500_000), "video.mp4": bytes(900_000)}
    files["annotations/word.json"] += b" " * 400_000
    load("screenspot-pro", need_images=False)
    assert "Downloading screenspot-pro (0.4 MB).\n" in capsys.readouterr().err
    load("screenspot-pro")
    assert "Downloading screenspot-pro (2.5 MB).\n" in capsys.readouterr().err


def test_a_slip_in_any_name_stops_every_download(hub):
    for dataset, said in [("standard,webclik", "webclick"), ("standard:cn", "not one dataset")]:
        with pytest.raises(UsageError, match=said):
            hitbox.evaluate(clicking(30, 30), dataset=dataset)
    assert hub.fetched == []


def test_an_import_needs_no_images_where_the_annotations_give_sizes(hub):
    for name in ("osworld-g", "mmbench-gui", "showdown-clicks"):
        assert load(name, need_images=False).items[0].size == (200, 100)
    assert not [name for name in hub.fetched if name.endswith((".png", ".zip"))]


def test_a_broken_download_from_github_goes_on_where_it_stopped(hub, monkeypatch):
    files = hub.repositories["xlang-ai/OSWorld-G"]
    image = files.pop("benchmark/images/a.png")
    assert "cannot be downloaded from xlang-ai/OSWorld-G on GitHub" in refusal("osworld-g")
    files["benchmark/images/a.png"] = image
    with monkeypatch.context() as patch:
        patch.setattr(constants, "HF_HUB_OFFLINE", True)
        assert "offline mode" in refusal("osworld-g")
    assert [item.target for item in load("osworld-g").items] == [tuple(BOX), None]
    assert sorted(hub.fetched) == sorted(files)


def test_a_path_may_hold_a_comma_or_be_named_standard(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("a", "b", "c,d", "standard"):
        own(tmp_path / name, SAVE)
    assert expand(["a:cn, c,d:cn,b", "c,d", "standard"]) == [
        "a:cn",
        "c,d:cn",
        "b",
        "c,d",
        "standard",
    ]
    for empty in ("a,", "a,,b", ""):
        with pytest.raises(UsageError, match="has an empty name"):
            expand([empty])
    with Server() as server:
        options = ("--dataset=a,c,d,standard", server.option(), "--report-dir=r")
        ran = command.hitbox("run", *options, cwd=".")
    assert [row["dataset"] for row in command.rows("r")] == ["a", "c,d", "standard"], ran.output
    recorded = json.loads((tmp_path / "r/run.json").read_bytes())["options"]["dataset"]
    assert recorded == [str(tmp_path / name) for name in ("a", "c,d", "standard")]


@given(st.lists(st.sampled_from(["apps", "ui-vision:pairs", "no such/a.csv"]), min_size=1))
def test_commas_are_the_same_as_repeating_the_option(names):
    assert expand([",".join(names)]) == expand([" , ".join(names)]) == expand(names) == names


@pytest.mark.parametrize(
    ("box", "target"),
    [([-1, -1, 0.25, 0.4], (0, 0, 50, 40)), ([-1, 20, 50, 40], (0, 20, 50, 40))],
)
def test_mmbench_reads_minus_one_as_zero(tmp_path, box, target):
    files = {"L2_annotations.json": [MMBENCH | {"bbox": box}], "offline_images/os_mac/a.png": png()}
    (item,) = load(write(tmp_path, files)).items
    assert (item.id, item.screenshot, item.target) == ("0", "os_mac/a.png", target)


@pytest.mark.parametrize(("kind", "group"), [(1, "explicit"), (2.0, "implicit"), ("Explicit",) * 2])
def test_i2e_gives_its_kinds_as_numbers_or_words(tmp_path, kind, group):
    files = {"a.jsonl": [I2E | {"annotations": {"instr_type": kind}}], I2E["image"]: png()}
    assert load(write(tmp_path, files)).items[0].tags[0] == f"group:{group.lower()}"


@pytest.mark.parametrize(
    ("click", "accuracy"), [((10, 30), 0), ((30, 40), 0), ((10.01, 20.01), 1), ((49, 39), 1)]
)
def test_groundui_counts_an_edge_as_outside(tmp_path, click, accuracy):
    folder = write(tmp_path / "g", {"metadata_1k.jsonl": [GROUNDUI], "images/a.png": png()})
    hitbox.evaluate(clicking(*click), dataset=folder, report_dir=tmp_path / "r", progress=False)
    (row,) = hitbox.load_run(tmp_path / "r").rows
    assert (row.outcome, row.target[0] > 10) == ("hit" if accuracy else "miss", True)


def test_groundui_keeps_a_target_that_is_one_pixel(tmp_path):
    records = [GROUNDUI, GROUNDUI | {"bbox": [0, 0, 1, 1]}]
    dataset = load(write(tmp_path / "g", {"metadata_1k.jsonl": records, "images/a.png": png()}))
    assert len(dataset.items) == 2
    assert dataset.notes[0].startswith("1 target is the top left pixel")
    assert "looks like fractions" in refusal(own(tmp_path, SAVE | {"target": [0, 0, 1, 1]}))


def test_a_stray_inverted_box_stays_in_the_total_as_a_miss(tmp_path):
    inverted = I2E | {"instruction": "Open", "bounding_box": [30, 30, 12, 30]}
    folder = write(tmp_path / "i", {"a.jsonl": [I2E, inverted], I2E["image"]: png()})
    result = hitbox.evaluate(clicking(30, 30), folder, report_dir=tmp_path / "r", progress=False)
    assert [row.outcome for row in result.rows] == ["hit", "miss"]
    assert load(folder).notes[0].startswith("1 target ends before starting")
    assert "ends before it starts" in refusal(write(folder, {"a.jsonl": [I2E, *[inverted] * 2]}))
    # In this layout, it may be the only sign that the boxes are widths and heights.
    records = [pro_annotation(), pro_annotation(id=1, bbox=[30, 30, 12, 30])]
    pro = write(tmp_path / "p", {"a.json": records, "word_mac/0.png": png()})
    assert 'declare "box_format": "xywh"' in refusal(pro)


@pytest.mark.parametrize("file", ["refusal_spatial.json", "refusal_grounding.json"])
@pytest.mark.parametrize("box", [{}, {"bbox": None}, {"bbox": [-1] * 4}, {"bbox": BOX}])
def test_venusbench_refusals_have_no_target_whatever_their_box(tmp_path, file, box):
    absent = {"img_filename": "web/a.png", "instruction": "Fly", "instruction_zh": "飞", **box}
    files = {"instruction/element_grounding.json": [VENUS], f"instruction/{file}": [absent]}
    folder = write(tmp_path / "VenusBench-GD", files | {"images/web/a.png": png()})
    english, chinese = load(folder), load(f"{folder}:cn")
    assert (chinese.name, english.items[1].tags[0]) == ("venusbench-gd:cn", "group:refusal")
    assert [(i.instruction, i.target) for i in chinese.items] == [
        ("保存", tuple(BOX)),
        ("飞", None),
    ]
    assert [item.id for item in english.items] == [item.id for item in chinese.items]


@pytest.mark.parametrize(
    ("record", "said"),
    [
        (VENUS | {"bbox": None}, "record 1 has no bbox"),
        (I2E | {"bounding_box": [1, 2, 3]}, "record 1 has 3 coordinates"),
        (I2E | {"bounding_box": "wide"}, "`$.bounding_box`"),
        (MMBENCH | {"image_size": [0, 0]}, "`$.image_size[0]`"),
        (GROUNDUI | {"bbox": [50, 20, 10, 40]}, "ends before it starts"),
        ({"image": "a.png", "instruction": "Save", "bbox": BOX}, "no known layout"),
    ],
)
def test_a_fault_is_named_by_the_files_own_key(tmp_path, record, said):
    assert said in refusal(write(tmp_path, {"a.json": [record], "a.png": png()}))


def test_a_file_of_ones_own_is_not_taken_for_a_published_one(tmp_path):
    sheet = write(tmp_path / "mine", {"data.csv": SHOWDOWN, "frames/F/3.png": png()})
    assert (load(sheet).name, load(sheet).items[0].source) == ("mine", None)
    others = {"instruction/steps.json": [{}], "test/0.parquet": b"", "a.png": png()}
    mine = write(tmp_path / "I2E-Bench", others | {"labels.jsonl": [GROUNDUI | I2E | SAVE]})
    assert (load(mine).name, load(mine).items[0].tags) == ("I2E-Bench", ("platform:web",))


def test_a_baseline_without_ui_visions_categories_still_pairs(tmp_path, monkeypatch):
    folder = write(tmp_path / "ui-vision", RELEASES["ui-vision"][1])
    with monkeypatch.context() as patch:
        patch.setattr("hitbox.datasets.readers.ui_vision.UI_VISION_CATEGORIES", {})
        (before,) = load(folder).items
        hitbox.evaluate(clicking(30, 30), dataset=folder, report_dir=tmp_path / "r", progress=False)
    assert [replace(before, tags=(*before.tags, "category:creativity"))] == load(folder).items
    gated = hitbox.evaluate(
        clicking(30, 30), dataset=folder, baseline=tmp_path / "r", progress=False
    )
    assert (gated.checks[-1].name, gated.checks[-1].evidence is None) == ("gate", False)
