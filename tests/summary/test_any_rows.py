"""Whatever the rows hold, the summary adds up and every report can be written."""

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from hitbox.analysis.figures import Sound
from hitbox.analysis.gate.criteria import parse_criteria
from hitbox.analysis.summary import Summary
from hitbox.reports.markdown import markdown
from hitbox.reports.metrics import junit_properties, metrics_csv
from hitbox.reports.terminal import summary_lines
from support.drags import REFUSAL, row_of
from support.simulation import SIZE, answer, run_of, singles, summarise

numbers = st.sampled_from([-5, 0, 10, 20, 1e15])
boxes = st.sampled_from([None, (0, 0, 10, 10), (10, 10, 10, 10), (5, 5, 5000, 20)])
fields = st.fixed_dictionaries(
    {
        "screenshot": st.sampled_from("abcd"),
        "size": st.sampled_from([SIZE, (1, 1)]),
        "target": boxes,
        "distractor": boxes,
        "anchor": boxes,
        "pair": st.sampled_from([None, *"pqr"]),
        "primitive": st.sampled_from([None, "containment", "own"]),
        "relation": st.sampled_from([None, "left", "right"]),
        "source": st.sampled_from([None, "real", "synthetic"]),
        "tags": st.lists(st.sampled_from(["x", "group:a", "group:b", "ui_type:icon"])).map(tuple),
        "to": boxes,
        "ordered": st.booleans(),
    }
)
points = st.tuples(numbers, numbers)
clicks = st.none() | st.just("error") | points
actions = clicks | st.just(REFUSAL) | st.lists(points, min_size=2, max_size=3)


@pytest.mark.filterwarnings("error")
@given(st.lists(st.tuples(fields, actions, clicks), min_size=1, max_size=12), st.integers(0, 2))
def test_any_rows_give_a_sound_summary(cases, never_run):
    rows = []
    for item, (changes, plain, other) in zip(singles(12), cases, strict=False):
        item = replace(item, **changes, action="drag" if changes["to"] else "click")
        first = row_of if plain is REFUSAL or isinstance(plain, list) else answer
        rows += [first(item, plain), answer(item, other, condition="zoom")]
    run = run_of(
        rows[never_run:],
        never_run=rows[:never_run],
        baseline=run_of(rows),
        criteria=parse_criteria(["1%"], ["own:5%"], True),
    )
    summary = summarise(run)
    assert summary.answered + summary.errors + summary.not_run == len(rows)
    for each in (each for result in summary.results for each in result.slices):
        score = each.score
        assert min(score.hits, score.misses, score.invalid) >= 0
        assert 0 <= score.least <= score.most <= 1
        if isinstance(score, Sound):
            assert score.errors == score.not_run == 0
            assert 0 <= score.low <= score.accuracy <= score.high <= 1
            assert not each.loose or each.loose.n < score.n or each.loose.hits >= score.hits
    assert msgspec.json.decode(msgspec.json.encode(summary), type=Summary) == summary
    texts = [*summary_lines(summary), *summary_lines(summary, verbose=True)]
    texts += [markdown(summary), metrics_csv(summary)]
    assert "nan" not in " ".join([*texts, *junit_properties(summary).values()])
