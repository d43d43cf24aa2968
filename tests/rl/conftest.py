import contextlib
import warnings

import pytest

from plopp_widget.rl import compiled_play


@pytest.fixture
def without_numba(monkeypatch):
    """Environments that are made inside `with without_numba():` play as if it were missing."""

    @contextlib.contextmanager
    def block():
        with monkeypatch.context() as patch, warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Playing with the plain engine")
            patch.setattr(compiled_play, "has_numba", lambda: False)
            yield

    return block
