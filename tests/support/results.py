"""What a run wrote, in forms that are easy to compare."""

import json
from collections import Counter
from xml.etree import ElementTree

from support.command import rows


def outcomes(folder):
    return Counter(row["outcome"] for row in rows(folder))


def timeless_rows(folder):
    return [{**row, "seconds": None} for row in rows(folder)]


def summary(folder):
    return json.loads((folder / "summary.json").read_bytes())


def junit_cases(path):
    """Each test case's name, and the tag that says how it ended."""
    return {
        case.get("name"): next((end.tag for end in case if end.tag != "system-out"), "passed")
        for case in ElementTree.parse(path).iter("testcase")
    }


def times_sent(server):
    return Counter((request.text, request.image_bytes) for request in server.requests)


def figures(value):
    """A summary without what depends on the clock or the folder."""
    if isinstance(value, dict):
        varying = ("seconds", "created", "folder", "report")
        return {k: figures(v) for k, v in value.items() if not any(word in k for word in varying)}
    return [figures(each) for each in value] if isinstance(value, list) else value
