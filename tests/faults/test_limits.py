"""Each limit is refused by name, by the real program, under a cap on its memory and its processor time.

Uploads are in tests/serving/test_uploads.py, and the hourly limit is in test_hosting.py.
"""

import re
import shutil
import zipfile

import pytest

from tests.benchmarks.browser import Controls
from tests.benchmarks.server import Home
from tests.units.files import cards, mtf

MEGABYTE = 2**20
CAPPED = ("prlimit", f"--data={300 * MEGABYTE}", "--cpu=15")

pytestmark = pytest.mark.skipif(not shutil.which("prlimit"), reason="needs prlimit, from Linux")


def many_members(path):
    with zipfile.ZipFile(path, "w") as archive:
        for number in range(30_001):
            archive.writestr(f"{number}.mtf", "")


def bomb(path):
    with (
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("a.mtf", "w") as file,
    ):
        for _ in range(513):
            file.write(bytes(MEGABYTE))


def bzip2_bomb(path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("a.mtf", bytes(4 * MEGABYTE))


def huge(path):
    with path.open("wb") as file:
        file.truncate(2048 * MEGABYTE)  # it takes no room on the disk


def hollow(field, item):
    return lambda path: path.write_text(f'{{"{field}":[{",".join([item] * 8_000_000)}]}}')


def text(content):
    return lambda path: path.write_text(content)


@pytest.mark.parametrize(
    ("command", "name", "make", "named"),
    [
        ("import_units", "many.zip", many_members, "at most 30,000 files"),
        ("import_units", "bomb.zip", bomb, "at most 512 MB"),
        ("import_units", "bzip2.zip", bzip2_bomb, "Deflate"),
        ("import_units", "hollow.json", hollow("Units", "{}"), "at most 3,000,000 values"),
        ("import_campaign", "hollow.json", hollow("format", "[]"), "at most [\\d,]+ values"),
        ("import_units", "huge.mtf", huge, "at most 1 MB"),
        ("import_units", "huge.blk", huge, "at most 1 MB"),
        ("import_units", "long.mtf", text(mtf({"chassis": "x" * 101})), "100"),
        ("import_units", "thick.mtf", text(mtf({"CT armor": "1000000"})), "1000000|at most|to \\d"),
        ("import_units", "thick.json", text(cards(BFArmor=1_000_000)), "(?i)armo"),
        ("import_campaign", "huge.json", huge, "at most 1,024 MB"),
        ("import_campaign", "deep.json", text("[" * 100_000), "deep.json"),
        ("replay", "huge.json", huge, "at most"),
        ("replay", "deep.json", text("[" * 100_000), "deep.json"),
    ],
    ids=lambda value: value if isinstance(value, str) and "." in value else "",
)
def test_a_file_past_a_limit_is_refused(tmp_path, command, name, make, named):
    make(tmp_path / name)
    assert re.search(named, Home(tmp_path / "data", wrapper=CAPPED).failure(command, str(tmp_path / name)))


def test_a_battle_takes_500_units_and_a_name_100_characters(start_server):
    server = start_server(wrapper=("prlimit", f"--data={600 * MEGABYTE}", "--cpu=30"))  # each thread's stack counts
    links = server.start_game("classic", ["Locust LCT-1V"] * 499)
    gm, muster = server.open(links.gm), f"{links.battle}muster/"
    key = next(fields["add"] for _, fields in Controls(gm.get(muster).text).posts() if "add" in fields)
    assert gm.send_fields(muster, add=key).status_code == 200
    assert gm.send_fields(muster, add=key).text == "A battle holds at most 500 units."
    assert gm.send_fields(muster, order="rename_force", force=1, name="x" * 100).status_code == 200
    refused = gm.send_fields(muster, order="rename_force", force=1, name="x" * 101)
    assert (refused.status_code, "100" in refused.text) == (422, True)
