import shutil
import threading

import numpy as np
import pytest
from PIL import Image

import hitbox
from hitbox.cli import main
from hitbox.core.images import read_size
from hitbox.running.session import Session
from hitbox.runs import screenshots
from hitbox.runs.screenshots import carry_screenshots, keep_screenshots
from support.swatches import write_dataset


def noise(path, size=(200, 120), seed=0):
    pixels = np.random.default_rng(seed).integers(256, size=(size[1], size[0], 3), dtype=np.uint8)
    Image.fromarray(pixels).save(path)
    return path


def kept(folder):
    return sorted((folder / "screenshots").iterdir())


@pytest.mark.parametrize("suffix", ["png", "jpg", "webp"])
def test_a_screenshot_is_kept_byte_for_byte_under_a_safe_name(tmp_path, suffix):
    source = noise(tmp_path / f"a.{suffix}").rename(tmp_path / "misnamed.html")
    keep_screenshots(tmp_path / "run", {("../data", "../../ü #?.html"): source})
    (copy,) = kept(tmp_path / "run")
    assert copy.read_bytes() == source.read_bytes()
    assert copy.stem.isalnum()
    assert copy.suffix == f".{suffix}"


def test_two_datasets_may_use_one_file_name(tmp_path):
    files = {(name, "a.png"): noise(tmp_path / f"{name}.png", seed=ord(name)) for name in "xy"}
    keep_screenshots(tmp_path / "run", files)
    assert len({path.read_bytes() for path in kept(tmp_path / "run")}) == 2


def test_a_stopped_run_copies_only_the_rest_when_it_is_resumed(tmp_path):
    files = {("d", name): noise(tmp_path / f"{name}.png") for name in "abc"}
    keep_screenshots(tmp_path / "run", {("d", "a"): files["d", "a"]})
    stop = threading.Event()
    stop.set()
    keep_screenshots(tmp_path / "run", files, stop)
    (first,) = kept(tmp_path / "run")
    first.write_bytes(b"not copied again")
    keep_screenshots(tmp_path / "run", files)
    assert len(kept(tmp_path / "run")) == 3
    assert first.read_bytes() == b"not copied again"


def test_only_images_are_kept(tmp_path):
    (tmp_path / "notes.png").write_text("Really private")
    files = {("d", name): tmp_path / f"{name}.png" for name in ("notes", "gone", "good")}
    good = noise(tmp_path / "good.png")
    keep_screenshots(tmp_path / "run", files)
    assert [path.read_bytes() for path in kept(tmp_path / "run")] == [good.read_bytes()]


def test_over_the_budget_the_large_are_shrunk_and_the_small_are_not(tmp_path, monkeypatch):
    monkeypatch.setattr(screenshots, "BUDGET_BYTES", 400_000)
    files = {("d", name): noise(tmp_path / f"{name}.png", (2000, 1000)) for name in "ab"}
    small = files["d", "small"] = noise(tmp_path / "small.png")
    keep_screenshots(tmp_path / "run", files)
    copies = kept(tmp_path / "run")
    assert sum(path.stat().st_size for path in copies) <= 400_000
    assert [path.read_bytes() for path in copies if path.suffix == ".png"] == [small.read_bytes()]
    shapes = [read_size(path) for path in copies if path.suffix == ".jpg"]
    assert [width / height for width, height in shapes] == pytest.approx([2, 2], abs=0.01)


@pytest.mark.parametrize(
    ("progress", "free", "whole"), [(0, 10**9, 0), (0.7, 10**9, 3), (1, 10**9, 4), (1, 10**6, 0)]
)
def test_shrinking_that_falls_behind_the_run_gives_way_to_copying_if_the_disk_has_room(
    tmp_path, monkeypatch, progress, free, whole
):
    monkeypatch.setattr(screenshots, "BUDGET_BYTES", 40_000)
    usage = shutil.disk_usage(tmp_path)._replace(free=free)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: usage)
    files = {("d", name): noise(tmp_path / f"{name}.png") for name in "abcd"}
    keep_screenshots(tmp_path / "run", files, progress=lambda: progress)
    suffixes = sorted(path.suffix for path in kept(tmp_path / "run"))
    assert suffixes == [".jpg"] * (4 - whole) + [".png"] * whole
    assert {path.stat().st_nlink for path in files.values()} == {1}


def test_a_quick_run_says_that_its_copies_are_whole_and_report_shrinks_them(
    tmp_path, monkeypatch, capfd
):
    write_dataset(data := tmp_path / "data", screens=2, colours=1)
    originals = {noise(path, (640, 400)): path.read_bytes() for path in data.rglob("*.png")}
    monkeypatch.setattr(screenshots, "BUDGET_BYTES", 400_000)
    monkeypatch.setattr(Session, "_progress", lambda session: 1)
    hitbox.evaluate(lambda image, text: (1, 1), dataset=data, report_dir=tmp_path / "run")
    assert "run `hitbox report" in " ".join(capfd.readouterr().err.split())
    assert [path.suffix for path in kept(tmp_path / "run")] == [".png"] * 2
    strange = noise(tmp_path / "run" / "screenshots" / f"{'0' * 32}.png", (640, 400))
    originals[strange] = strange.read_bytes()

    assert main(["report", str(tmp_path / "run")]) == 0
    copies = set(kept(tmp_path / "run")) - {strange}
    assert len(copies) == 2
    assert sum(path.stat().st_size for path in copies) <= 400_000
    assert all(path.name in (tmp_path / "run/report.html").read_text("utf-8") for path in copies)
    assert {path: path.read_bytes() for path in originals} == originals


def test_carrying_joins_folders_and_follows_no_link(tmp_path):
    for name in "abc":
        keep_screenshots(tmp_path / name, {("d", name): noise(tmp_path / f"{name}.png")})
    (tmp_path / "a" / "screenshots" / f"{'0' * 32}.png").symlink_to(tmp_path / "c.png")
    (tmp_path / "linked").mkdir()
    (tmp_path / "linked" / "screenshots").symlink_to(tmp_path / "c" / "screenshots")
    carry_screenshots([tmp_path / name for name in ("a", "b", "linked", "bare")], tmp_path / "new")
    own = {path.name for name in "ab" for path in kept(tmp_path / name) if not path.is_symlink()}
    assert {path.name for path in kept(tmp_path / "new")} == own
    assert len(own) == 2


def test_nothing_is_written_through_a_linked_folder(tmp_path):
    for name in ("run", "elsewhere"):
        (tmp_path / name).mkdir()
    (tmp_path / "run" / "screenshots").symlink_to(tmp_path / "elsewhere")
    keep_screenshots(tmp_path / "run", {("d", "a"): noise(tmp_path / "a.png")})
    assert len(kept(tmp_path / "run")) == 1
    assert not any((tmp_path / "elsewhere").iterdir())
