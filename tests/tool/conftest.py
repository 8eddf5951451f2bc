import os

import pytest

os.environ["OPENCV_IO_ENABLE_OPENEXR"] = "1"
pytest.register_assert_rewrite("tool")


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
