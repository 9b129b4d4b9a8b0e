import pytest


@pytest.fixture(scope="session")
def workplace(tmp_path_factory):
    """A folder with a tiny checkpoint, its card and a dataset."""
    from support.trainers import write_workplace

    return write_workplace(tmp_path_factory.mktemp("training"))


@pytest.fixture(scope="module")
def without_built_in_datasets():
    """To read them for each export would be slow. test_held_out.py tests that check."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("hitbox.training.held_out.BUNDLED", {})
        yield
