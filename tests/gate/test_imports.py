"""Imports may lack items, or come from a search or marks. Neither may pass for a plain run."""

import json

import pytest

import hitbox
from hitbox.cli import main
from support.results import summary
from support.swatches import write_dataset

ITEMS = 120


def logged(method="plain", verb="Save"):
    """Gives the lines of a log that hits every item."""
    for n in range(ITEMS):
        line = {"id": str(n), "instruction": verb, "img_filename": f"{n}.png", "img_size": [99, 99]}
        replies = ["(5, 5)"] * (2 if method == "search" else 1)
        yield line | {"bbox": [0, 0, 9, 9], "pred": [5, 5], "generated_texts": replies}


def predicted(marks=False):
    """Gives the same in the format of GUI-Primitives, which can have marks."""
    for n in range(ITEMS):
        yield {
            "item_id": str(n),
            "primitive": "containment",
            "image_path": f"{n}.png",
            "instruction": "Save" + marks * "\nChoose a mark.",
            "target_bbox": [0, 0, 9, 9],
            "pred_xy": [5, 5],
            "meta": {"image_wh": [99, 99]},
        }


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        return main(list(arguments)), " ".join(capsys.readouterr().out.split())

    return run


@pytest.fixture
def imported(command, tmp_path):
    def make(name, *logs):
        files = [tmp_path / f"{name}-{number}.jsonl" for number in range(len(logs))]
        for file, lines in zip(files, logs, strict=True):
            file.write_text("\n".join(map(json.dumps, lines)))
        arguments = (*map(str, files), f"--name={name}", f"--report-dir={name}")
        assert command("import", *arguments)[0] == 0
        return name

    return make


def test_two_logs_pass_only_on_the_same_items_and_the_verdict_says_so(command, imported, tmp_path):
    whole, cut = imported("whole", logged()), imported("cut", [*logged()][:80])
    code, said = command("compare", cut, cut)
    assert (code, "the same 80 items, and this verdict covers only those" in said) == (0, True)
    assert summary(tmp_path / cut)["complete"] is None
    for pair in ((whole, cut), (cut, whole), (whole, imported("other", logged(verb="Quit")))):
        code, said = command("compare", *pair, "--min-accuracy=90%")
        assert (code, said.count("INCONCLUSIVE"), "PASS" in said) == (1, 2, False)


def test_a_cut_log_of_marks_does_not_pass_beside_a_whole_plain_one(command, imported):
    whole = imported("whole", predicted(), predicted(marks=True))
    cut = imported("cut", predicted(), [*predicted(marks=True)][:80])
    assert command("compare", whole, whole, "--gate-on=marks")[0] == 0
    code, said = command("compare", whole, cut, "--gate-on=marks")
    assert (code, "has lost 40 items" in said) == (1, True)


@pytest.mark.parametrize(
    ("plain", "aided", "aid"),
    [
        ([*logged()], [*logged("search")], "took several calls for an item"),
        ([*predicted()], [*predicted(marks=True)], "chose between marks"),
    ],
)
def test_an_aided_import_is_gated_only_against_its_like(command, imported, plain, aided, aid):
    plain, aided = imported("plain", plain), imported("aided", aided)
    for pair, side in (((plain, aided), "candidate"), ((aided, plain), "baseline")):
        code, said = command("compare", *pair)
        assert (code, said.split()[0], f"the {side} {aid}" in said) == (1, "INCONCLUSIVE", True)
    code, said = command("compare", aided, aided, "--min-accuracy=90%")
    assert (code, f"the candidate {aid}" in said, f"the model {aid}" in said) == (0, True, True)
    table = command("table", plain, aided)[1]
    assert ("Bold" in table, "upper bound" in table or "aided + search" in table) == (False, True)


def test_a_search_is_refused_as_a_baseline_before_the_first_request(imported, tmp_path):
    data, asked = write_dataset(tmp_path / "data", screens=1), []
    with pytest.raises(hitbox.UsageError, match="the baseline took several calls"):
        hitbox.evaluate(lambda *_: asked.append(1), data, baseline=imported("z", logged("search")))
    assert not asked
