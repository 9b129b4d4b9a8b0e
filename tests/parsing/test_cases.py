import pytest

from hitbox.core.errors import UsageError
from hitbox.models.replies.cases import ParsingCase, load_cases


def test_a_case_needs_only_a_reply_and_its_click(tmp_path):
    path = tmp_path / "mine.jsonl"
    path.write_bytes(
        b'\xef\xbb\xbf{"reply": "(1, 2)", "expect": [1, 2]}\r\n\r\n'
        b'{"id": 7, "reply": "no", "expect": null, "size": ["80", "60"], "space": "Unit"}\r\n'
    )
    assert load_cases(path) == [
        ParsingCase(id="mine-1", reply="(1, 2)", expect=(1, 2)),
        ParsingCase(id="7", reply="no", expect=None, size=(80, 60), space="unit"),
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "holds no case"),
        ("[1, 2]", "line 1: Expected `object`"),
        ('{"reply": "(1, 2)"}', "line 1: .*missing required field `expect`"),
        ('{"reply": "", "expect": null, "spaec": "unit"}', "unknown field `spaec`"),
        ('{"reply": "", "expect": null, "space": "thousands"}', "did you mean 'thousand'"),
        ('{"reply": "", "expect": null, "size": [0, 5]}', r"size\[0\]"),
        ('{"reply": "", "expect": [[1, 2], [3, 4]]}', 'with "action": "drag" a list'),
        ('{"id": "a", "reply": "", "expect": null}\n' * 2, "line 2: the id 'a' is used twice"),
    ],
)
def test_a_bad_file_is_refused_with_its_place(tmp_path, content, message):
    path = tmp_path / "mine.jsonl"
    path.write_text(content)
    with pytest.raises(UsageError, match=f"mine.jsonl.*{message}"):
        load_cases(path)
