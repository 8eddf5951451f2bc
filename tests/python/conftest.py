import os

import pytest
import vkhist


@pytest.fixture(scope="session")
def vulkan():
    with vkhist.Context("vulkan") as context:
        yield context


@pytest.fixture(autouse=True)
def as_on_many_cores(monkeypatch):
    """Small arrays take the other way."""
    monkeypatch.setattr(vkhist._numpy, "THREADS_WIDE_INTEGERS", True)


@pytest.fixture
def seeds():
    first = int(os.environ.get("VKHIST_TEST_SEED", 0))
    return lambda count: range(first, first + count)
