import pytest

from hitbox.cli import main
from hitbox.datasets.catalog import load_dataset
from support.command import Finished


@pytest.fixture(scope="session")
def primitives():
    return load_dataset("primitives")


@pytest.fixture
def command(capsys):
    """Runs `hitbox ...` in this process, for tests that call it many times."""

    def run(*arguments):
        code = main(list(map(str, arguments)))
        return Finished(code, "".join(capsys.readouterr()))

    return run
