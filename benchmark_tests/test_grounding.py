"""Given a screenshot and an instruction, a model clicks the element that is meant.

There is a case for each model, item and condition. A hit passes. A miss, or a reply with no click,
is an expected failure: the run's checks judge the total. A request with no answer is an error.
"""


def test_click(answer):
    hit = answer.outcome == "hit"  # inside the assert, pytest would diff the words of every miss
    assert hit, f"{answer.instruction}: {answer.reason}"
