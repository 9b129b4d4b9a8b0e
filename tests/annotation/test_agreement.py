import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hitbox.authoring.annotation.agreement import cohen, fleiss, report
from hitbox.core.errors import UsageError
from hitbox.datasets.catalog import load_dataset
from support.command import hitbox
from support.swatches import write_dataset


@pytest.fixture
def dataset(tmp_path):
    return load_dataset(str(write_dataset(tmp_path / "squares", screens=1)))


@pytest.fixture
def save(tmp_path):
    def save(name, *lines):
        path = tmp_path / f"{name}.jsonl"
        path.write_text("\r\n\r\n".join(map(json.dumps, lines)), encoding="utf-8-sig")
        return path

    return save


def line(item="red-0", valid=True, **keys):
    return {"item_id": item, "valid": valid, **(keys or {"answer": "t"})}


def test_the_files_of_gui_primitives_give_the_published_arithmetic(reference_data, tmp_path):
    files = sorted((reference_data / "gui-primitives" / "annotations").glob("*.jsonl"))
    finished = hitbox("audit", "--judgements", *files, cwd=tmp_path)
    assert finished.code == 0
    assert "Fleiss' kappa: well formed 0.9422, which box 0.7871" in finished.output
    assert "Well formed for a majority: 185; dropped: 11" in finished.output
    assert "96.9% (190/196)" in finished.output


@given(st.lists(st.tuples(st.sampled_from("tds"), st.sampled_from("tds")), min_size=1))
def test_both_kappas_match_their_definitions_for_two_people(rows):
    first, second = ([sum(row[i] == c for row in rows) / len(rows) for c in "tds"] for i in (0, 1))
    agreed = sum(a == b for a, b in rows) / len(rows)
    chances = {
        cohen: sum(p * q for p, q in zip(first, second, strict=True)),
        fleiss: sum(((p + q) / 2) ** 2 for p, q in zip(first, second, strict=True)),
    }
    for kappa, chance in chances.items():
        expected = None if chance == 1 else pytest.approx((agreed - chance) / (1 - chance))
        assert kappa(rows) == expected


def test_a_tie_drops_an_item_and_its_twin_stays_unpaired(save, dataset, tmp_path):
    rest = [line("green-0"), line("blue-0"), line("yellow-0")]
    files = [save("ada", line(), *rest), save("ben", line(valid=False), *rest)]
    lines = report(files, dataset, tmp_path / "clean")
    assert "  dropped red-0" in lines
    assert "which box undefined" in lines[1]
    clean = load_dataset(str(tmp_path / "clean"))
    pairs = {item.id: item.pair for item in clean.items}
    assert pairs == {"green-0": None, "blue-0": "0-1", "yellow-0": "0-1"}
    with pytest.raises(UsageError, match="not empty"):
        report(files, dataset, tmp_path / "clean")


def test_items_that_not_everyone_judged_are_counted_apart(save):
    lines = report([save("ada", line(), line("blue-0")), save("ben", line())], None, None)
    assert lines[:2] == [
        "2 files of judgements, on 1 item",
        "Left out, as not everyone judged them: 1 item",
    ]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ([[]], "holds no judgements"),
        ([[line(), line()]], "line 3 judges 'red-0' a second time"),
        ([[line("mauve-0")]], "not in this dataset"),
        ([[line(box=[0, 0, 1, 1])]], "another version of 'red-0'"),
        ([[line(box=None, instruction="older words")]], "another version of 'red-0'"),
        ([[line(answer="maybe")]], "Invalid enum value"),
        ([[line(annotator="ada")]], "neither `answer` nor `box`"),
        ([[line(box=None, annotator="ada")]] * 2, "a second file by 'ada'"),
        ([[line(box=None, annotator=name)] for name in ("ada", "Ada")], "a second file by 'Ada'"),
        ([[line(box=None, annotator="ada"), line("blue-0")]], "mixes 2 people"),
        ([[line()], [line("blue-0")]], "no item is judged in every file"),
        ([[line(valid=False)]], "no subset to write"),
    ],
)
def test_bad_files_are_refused(save, dataset, tmp_path, files, message):
    paths = [save(f"file{number}", *lines) for number, lines in enumerate(files)]
    with pytest.raises(UsageError, match=message):
        report(paths, dataset, tmp_path / "clean")


def test_boxes_and_the_clean_subset_need_the_dataset(save, tmp_path):
    with pytest.raises(UsageError, match="name the dataset"):
        report([save("ada", line(box=None))], None, None)
    with pytest.raises(UsageError, match="--clean"):
        report([save("ada", line())], None, tmp_path / "clean")
