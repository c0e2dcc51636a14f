"""Safari 15.4 and Chrome 100 drop a colour that they cannot read, and a shape with no fill is black."""

import re

from django.conf import settings

SUPPORTS = re.compile(r"@supports [^{]*\{(?:[^{}]*\{[^{}]*\})*\s*\}")


def test_no_colour_needs_a_newer_browser_than_the_oldest_at_the_table():
    sheets = list((settings.RESOURCES / "static").rglob("*.css"))
    assert sheets
    for sheet in sheets:
        for_all = SUPPORTS.sub("", sheet.read_text(encoding="utf-8"))
        assert re.findall(r"light-dark|color-mix|oklch|oklab", for_all) == [], sheet.name
