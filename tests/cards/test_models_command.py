import re

from hitbox.models.cards.layers import whole_text
from hitbox.models.cards.loading import bundled_cards, load_card
from support.command import hitbox


def test_the_list_says_what_each_card_needs_and_loads_nothing_heavy(tmp_path):
    env = {"OPENAI_API_KEY": "sk-secret", "ANTHROPIC_API_KEY": "", "PYTHONPROFILEIMPORTTIME": "1"}

    finished = hitbox("models", cwd=tmp_path, env=env)

    table = {cells[0]: cells[1:] for cells in map(columns, finished.output.splitlines())}
    assert finished.code == 0
    assert set(bundled_cards()) <= set(table)
    assert table["gpt-5"] == ["pixel", "no", "no", "OPENAI_API_KEY; retired 2026-12-11"]
    assert table["claude-opus-4-7"] == ["pixel", "yes", "no", "ANTHROPIC_API_KEY (not set)"]
    assert table["paligemma2-3b"][0] == "loc1024, y first"
    assert "127.0.0.1:11434" in table["gemma3-27b-ollama"][-1]
    assert "sk-secret" not in finished.output
    imported = set(re.findall(r"^import time.*\| +(\w+)$", finished.output, re.MULTILINE))
    assert "yaml" in imported
    assert not imported & {"openai", "anthropic", "torch", "transformers", "numpy"}


def test_a_printed_card_is_a_card(tmp_path):
    copy = tmp_path / "mai-ui.yaml"
    copy.write_text(hitbox("models", "mai-ui", cwd=tmp_path).output)

    assert load_card(str(copy)) == load_card("mai-ui")


def test_each_card_is_printed_whole(tmp_path):
    for name, path in bundled_cards().items():
        copy = tmp_path / path.name
        copy.write_text(text := whole_text(path))
        assert "extends:" not in text
        assert load_card(str(copy)) == load_card(name)


def test_an_unknown_name(tmp_path):
    finished = hitbox("models", "gpt4o", cwd=tmp_path)

    assert finished.code == 2
    assert "did you mean 'gpt-4o'?" in finished.output


def columns(line):
    return re.split(r"  +", line)
