import pytest

from support.swatches import write_dataset


@pytest.fixture
def squares(tmp_path, monkeypatch):
    """24 items on 6 screenshots, in the working folder."""
    monkeypatch.chdir(tmp_path)
    return write_dataset(tmp_path / "squares", screens=6, size=(320, 200), side=20)
