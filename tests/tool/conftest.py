import os
import zlib

import pytest

os.environ["OPENCV_IO_ENABLE_OPENEXR"] = "1"
pytest.register_assert_rewrite("tool")


def pytest_collection_modifyitems(items):
    """See tests/support/part.h."""
    index, count = map(int, os.environ.get("VKHIST_TEST_PART", "0/1").split("/"))
    for number, item in enumerate(items):
        if (number + zlib.crc32(item.path.name.encode())) % count != index:
            item.add_marker(pytest.mark.skip("in another part"))


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
