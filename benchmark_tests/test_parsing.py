"""Each reply gives the click or the drag that it means, or none. No model is needed."""

import pytest

from hitbox import parse_click, parse_drag


@pytest.mark.parsing
def test_parsing(parsing_case):
    case = parsing_case
    parse = parse_drag if case.action == "drag" else parse_click
    found = parse(case.reply, case.size, case.space, case.order)
    expected = case.expect and tuple(pytest.approx(each, abs=0.01) for each in case.expect)
    assert found == expected, case.why
