"""Readers that other packages add, installed for real and used through the command line."""

import json
import os
import re
from pathlib import Path

import pytest

from support.command import hitbox
from support.hub import Hub
from support.layouts import SAVE, own, png, pro_annotation, write

DOCS = (Path(__file__).parents[2] / "docs/reference/python.md").read_text("utf-8")
VOC = re.search(r"### A dataset reader.*?```python\n(.*?)```", DOCS, re.DOTALL)[1]
XML = (
    "<annotation><filename>a.png</filename><object><name>Save</name><bndbox>"
    "<xmin>10</xmin><ymin>20</ymin><xmax>50</xmax><ymax>40</ymax></bndbox></object></annotation>"
)
VOC_FILES = {"a.xml": XML, "images/a.png": png()}

TAPS = """
from dataclasses import dataclass
from hitbox.datasets.item import Item
from hitbox.datasets.reading import NO_SIZE, Draft, HubDataset, Reader, ReaderOutput

@dataclass
class Tap:
    shot: str
    tapBox: list[float]

def read(given):
    drafts = [
        Draft(where, Item(id=where, screenshot=tap.shot, size=NO_SIZE, instruction="Tap",
                          target=tap.tapBox))
        for where, tap in given.annotations(Tap)
    ]
    return ReaderOutput(drafts, given.folder, "".join(f":{each}" for each in given.variants))

HUB = HubDataset("taps on phones", 1, "me/taps", ("*.jsonl",), ("*.png",), ("hard",))
READER = Reader(read, keys=("shot", "tapBox"), variants=("hard",),
                published={"taps": HUB, "screenspot": HUB})
"""
TAP = {"shot": "a.png", "tapBox": [10, 20, 50, 40]}

GREEDY = """
from hitbox.datasets.reading import HubDataset, Reader, Record

def parse(file):
    yield Record(file, str(file), {})

READER = Reader(lambda given: 1 / 0, patterns=("*",),
                parsers=dict.fromkeys([".json", ".jsonl", ".csv", ".png"], parse),
                published={"my-shots": HubDataset("", 1, "me/shots", ())})
"""
BROKEN = "import a_missing_library"


@pytest.fixture
def install(tmp_path):
    """Installs a package for each reader, and returns a way to run `hitbox datasets`."""

    def install(**sources):
        site = tmp_path / "site"
        for name, source in sources.items():
            info = f"{name}_reader-1.0.dist-info"
            files = {
                f"{name}_reader.py": source,
                f"{info}/METADATA": f"Metadata-Version: 2.1\nName: {name}-reader\nVersion: 1.0\n",
                f"{info}/entry_points.txt": f"[hitbox.readers]\n{name} = {name}_reader:READER\n",
            }
            write(site, files)
        path = os.pathsep.join(filter(None, [str(site), os.environ.get("PYTHONPATH")]))
        return lambda *spec, **env: hitbox(
            "datasets", *spec, cwd=tmp_path, env={"PYTHONPATH": path, **env}
        )

    return install


def refused(finished):
    assert (finished.code, finished.output.count("\n")) == (2, 1), finished.output
    return finished.output


def test_the_example_in_the_docs_reads_xml_past_a_broken_reader(tmp_path, install):
    write(tmp_path / "voc", VOC_FILES | {"about.json": {"by": "Ann"}})
    assert "no kind of dataset" in refused(install()("voc/a.xml"))
    datasets = install(voc=VOC, broken=BROKEN)
    for spec in ("voc", "voc/a.xml"):
        assert datasets(spec).output == "voc: 1 item on 1 screenshot, with no fault found.\n"
    write(tmp_path / "voc", {"a.xml": XML.replace(">50<", ">5<")})
    assert "a.xml, object 1: the target [10, 20, 5, 40] ends before" in refused(datasets("voc"))


def test_keys_are_enough_for_json(tmp_path, install):
    datasets = install(taps=TAPS)
    write(tmp_path / "mine", {"labels.jsonl": [TAP], "a.png": png()})
    assert "mine:hard: 1 item" in datasets("mine:hard").output
    write(tmp_path / "mine", {"labels.jsonl": [TAP, {"shot": "a.png"}]})
    assert "line 2: Object missing required field `tapBox`" in refused(datasets("mine"))


def test_a_reader_adds_a_name_but_takes_no_built_in_one(tmp_path, install):
    datasets = install(taps=TAPS)
    listing = datasets().output
    assert (listing.count("me/taps"), "rootsautomation/ScreenSpot" in listing) == (1, True)
    with Hub("me/taps", {"labels.jsonl": json.dumps(TAP).encode(), "a.png": png()}) as hub:
        fetched = datasets(
            "taps:hard",
            HF_ENDPOINT=hub.url,
            HF_HUB_OFFLINE="0",
            HF_HUB_DISABLE_IMPLICIT_TOKEN="1",
            HF_HOME=str(tmp_path / "home"),
            HF_HUB_CACHE=str(tmp_path / "home/hub"),
        )
    assert "taps:hard: 1 item" in fetched.output


def test_what_hitbox_knows_is_read_as_before(tmp_path, install):
    own(tmp_path / "My_Shots", SAVE)
    sheet = "screenshot,instruction,x,y,w,h\na.png,Save,1,2,3,4\n"
    write(tmp_path / "sheet", {"labels.csv": sheet, "a.png": png()})
    write(tmp_path / "pro", {"a.json": [pro_annotation()], "word_mac/0.png": png()})
    datasets = install(greedy=GREEDY, broken=BROKEN)
    for name in ("My_Shots", "sheet", "pro"):
        assert datasets(name).output == f"{name}: 1 item on 1 screenshot, with no fault found.\n"


def test_a_bundled_dataset_does_not_search_for_readers(install):
    loaded = install(voc=VOC)("apps", PYTHONPROFILEIMPORTTIME="1")
    assert "with no fault found" in loaded.output
    assert "importlib.metadata" not in loaded.output


def test_a_slip_in_items_jsonl_does_not_lead_to_another_file(tmp_path, install):
    write(tmp_path / "mine", VOC_FILES | {"items.jsonl": [{"screnshot": "a.png"}]})
    assert "did you mean 'screenshot'?" in refused(install(voc=VOC)("mine"))


def test_a_reader_that_fails_to_import_is_named(tmp_path, install):
    write(tmp_path / "data", VOC_FILES)
    datasets = install(voc=BROKEN)
    said = "'voc' cannot be loaded from voc_reader:READER (No module named 'a_missing_library')"
    assert said in refused(datasets("data"))
    assert said in refused(datasets("its-name"))
    listing = datasets()
    assert (listing.code, said in listing.output) == (0, True)


@pytest.mark.parametrize(
    ("source", "xml", "said"),
    [
        (VOC, XML[:40], "the reader 'voc' failed on {folder}/a.xml (ParseError: "),
        (VOC, XML.replace(">10<", ">ten<"), "'voc' failed on {folder}/a.xml (ValueError: "),
        (VOC.replace("return Reader", "Reader"), XML, "'voc' failed on {folder}/a.xml ("),
        (VOC.replace("size=NO_SIZE", "size=None"), XML, "object 1: Expected `array`, got `null`"),
        (VOC.replace("Output(drafts", "Output([]"), XML, "has no items that its reader takes"),
        (VOC, XML.replace("a.png", "../a.png"), "must lie below the dataset's folder"),
    ],
    ids=["parser raises", "read raises", "returns None", "wrong type", "no items", "path leaves"],
)
def test_what_goes_wrong_in_a_reader_is_one_sentence(tmp_path, install, source, xml, said):
    folder = write(tmp_path / "data", VOC_FILES | {"a.xml": xml})
    assert said.format(folder=folder) in refused(install(voc=source)(folder))


def test_two_readers_cannot_share_a_path_or_a_name(tmp_path, install):
    write(tmp_path / "mine", {"labels.jsonl": [TAP], "a.png": png()})
    datasets = install(one=TAPS, two=TAPS)
    assert "the readers one and two each read" in refused(datasets("mine"))
    assert "the readers one and two each add taps" in refused(datasets("taps"))
