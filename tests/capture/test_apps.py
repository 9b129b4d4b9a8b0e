"""Tests the frozen `apps` dataset."""

from collections import Counter

from hitbox.datasets.catalog import load_dataset
from hitbox.datasets.item import PRIMITIVES
from support.command import hitbox


def test_it_passes_the_audit(tmp_path):
    finished = hitbox("audit", "apps", cwd=tmp_path)
    assert finished.code == 0, finished.output
    assert "NOT CHECKED" not in finished.output


def test_it_is_broad_small_and_credited():
    dataset = load_dataset("apps")
    counts = Counter(item.primitive for item in dataset.items)
    assert counts.total() >= 280
    assert min(counts[primitive] for primitive in PRIMITIVES) >= 20
    assert {item.source for item in dataset.items} == {"real"}
    assert sum(path.stat().st_size for path in dataset.root.iterdir()) < 10_000_000

    tags = {tag for item in dataset.items for tag in item.tags if tag.startswith("application:")}
    credits = (dataset.root / "README.md").read_text("utf-8")
    assert len(tags) >= 5
    assert all(tag.removeprefix("application:") in credits for tag in tags)
