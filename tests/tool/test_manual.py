"""The man page has what --help has."""

import re

from tool import ROOT, output


def test_every_command_and_flag_is_in_both():
    help_text = output("--help").decode()
    page = (ROOT / "docs" / "vkhist.1").read_text().replace("\\-", "-")
    flags = set(re.findall(r'{"(?:-\w, )?(--[a-z0-9-]+)",', (ROOT / "tools" / "args" / "flags.c").read_text()))
    assert len(flags) > 40
    for text in help_text, page:
        assert set(re.findall(r"--[a-z][a-z0-9-]*", text)) == flags
    commands = set(re.findall(r"^ +vkhist (\w+)", help_text, re.MULTILINE))
    assert commands == set(re.findall(r'^\.BI? "vkhist (\w+)', page, re.MULTILINE))
