"""What each release saved must open in this one. `make.py` says what is in them."""

import gzip
import re
from pathlib import Path

import pytest

from tabletop import __version__
from tests.benchmarks.browser import Controls, every_address

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/campaign.json"))
ATLAS, FULL_CENTRE_TORSO = 3, 47

each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def enter(server, link):
    device = server.open(link)
    return device, device.get(link).headers["Location"].partition("?")[0]


def check_every_page_opens(gm, campaign, battle):
    addresses = [path for path in every_address(campaign, battle, ATLAS).values() if path.startswith(campaign)]
    statuses = {path: gm.get(path).status_code for path in addresses if not path.endswith("odds/")}
    assert max(statuses.values()) < 500, statuses
    assert statuses[f"{campaign}b/{battle}/log/"] == 200


def check_play_goes_on(gm, campaign):
    """The Atlas took five points, and before that fired a volley that was undone."""
    sheet = f"{campaign}b/2/sheets/{ATLAS}/"

    def centre_torso():
        return next(int(form["armor.CT"]) for form in Controls(gm.get(sheet).text).forms if "armor.CT" in form)

    def undo_buttons():
        return [fields for _, fields in Controls(gm.get(f"{campaign}b/2/log/").text).posts() if "undone" in fields]

    assert centre_torso() == FULL_CENTRE_TORSO - 5
    damage = undo_buttons()[1]
    assert gm.send_fields(sheet, **damage).status_code == 200
    assert centre_torso() == FULL_CENTRE_TORSO
    volley = undo_buttons()[2]
    assert gm.send_fields(sheet, **volley).status_code == 200
    assert "Heron HRN-1" in gm.get(f"{campaign}muster/?q=heron").text
    assert "Ann Lee" in gm.get(f"{campaign}forces/1/").text


def test_this_version_has_been_saved():
    assert __version__ in [folder.name for folder in RELEASES]


@each_release
def test_its_database_opens(release, start_server, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/tabletop.sqlite3").write_bytes(gzip.decompress((release / "database.sqlite3.gz").read_bytes()))
    server = start_server()
    classic, *others = [enter(server, link) for link in re.findall(r"/join/\w+", server.manage("campaigns"))]
    assert len(others) == 3
    for gm, campaign in classic, *others:
        check_every_page_opens(gm, campaign, battle=1)
    gm, campaign = classic
    [roll_the_rest] = [
        f for _, f in Controls(gm.get(f"{campaign}b/2/log/").text).posts() if f.get("dice") == "roll_rest"
    ]
    check_play_goes_on(gm, campaign)
    assert gm.send_fields(f"{campaign}b/2/log/", **roll_the_rest).status_code == 200
    assert server.errors == ""


@each_release
def test_its_export_imports(release, server):
    said = server.manage("import_campaign", str(release / "campaign.json"))
    gm, campaign = enter(server, re.search(r"/join/\w+", said)[0])
    check_every_page_opens(gm, campaign, battle=2)
    check_play_goes_on(gm, campaign)
    assert server.errors == ""
