import subprocess
import sys

import pytest

from hitbox.analysis.gate.criteria import check_slices_exist, parse_criteria
from hitbox.core.errors import UsageError
from support.simulation import benchmark, singles


@pytest.mark.parametrize(
    ("typed", "drop"),
    [("0", 0), ("2%", 0.02), ("0.02", 0.02), (" .5 %", 0.005), ("50%", 0.5)],
)
def test_a_drop_is_a_percentage_or_a_fraction(typed, drop):
    assert parse_criteria([typed], [], False).max_drop == pytest.approx(drop)


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("2", "write 2% or 0.02"),
        ("1", "could mean 1% or 100%"),
        ("0.5", "could mean 0.5% or 50%"),
        *((typed, "from 0% to 100%") for typed in ("", "-2%", "nan", "101%", "2,5%", "two")),
    ],
)
def test_a_drop_that_could_be_misread_is_refused(typed, advice):
    with pytest.raises(UsageError, match=advice):
        parse_criteria([typed], [], False)


def test_floors_name_their_slice_and_the_strictest_counts():
    typed = ["40%", "0.3", "containment:0.4", "group:Dev:100%", "source:real:1.0"]
    floors = parse_criteria([], typed, False).floors
    assert floors == {"overall": 0.4, "containment": 0.4, "group:Dev": 1, "source:real": 1}


@pytest.mark.parametrize("typed", ["40", "1", "containment:40", "containment", "containment=40%"])
def test_a_floor_that_could_be_misread_is_refused(typed):
    with pytest.raises(UsageError, match=f"--min-accuracy={typed} "):
        parse_criteria([], [typed], False)


def test_a_floor_must_name_a_selected_item():
    items = benchmark(1, ["containment"]) + singles(1, tags=("group:Dev",))
    known = ["9%", "containment:9%", "group:Dev:9%", "source:synthetic:9%"]
    check_slices_exist(parse_criteria([], known, False), items)
    with pytest.raises(UsageError, match="did you mean 'containment'"):
        check_slices_exist(parse_criteria([], ["containmnet:9%"], False), items)
    with pytest.raises(UsageError, match="names no selected item"):
        check_slices_exist(parse_criteria([], ["occlusion:9%"], False), items)


def test_reading_criteria_loads_no_numpy():
    code = "import sys, hitbox.analysis.gate.criteria; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_a_margin_of_zero_is_told_from_none():
    margins = ([], ["0"], ["1%", "3%", "group:Dev:5%"])
    none, zero, several = (parse_criteria(each, [], False) for each in margins)
    assert (none.max_drop, none.margin, zero.margin) == (0, 0.05, 0)
    assert (several.margin, several.slice_drops) == (0.03, {"group:Dev": 0.05})
