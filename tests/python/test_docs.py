"""The Python examples of the README and the guide run, and print what their comments say."""

import inspect
import re
from pathlib import Path

import pytest
import vkhist

ROOT = Path(__file__).resolve().parents[2]


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_examples_run(page, capsys):
    examples = "".join(re.findall(r"^```python\n(.*?)^```", (ROOT / page).read_text(), re.MULTILINE | re.DOTALL))
    exec(examples, {})
    promised = re.findall(r"^ *print\(.*# (.*)", examples, re.MULTILINE)
    assert promised and capsys.readouterr().out.splitlines() == promised


def test_every_public_name_has_a_docstring_and_is_in_the_guide():
    guide = (ROOT / "docs/python.md").read_text()
    assert [name for name in vkhist.__all__ if not inspect.getdoc(getattr(vkhist, name)) or name not in guide] == []
