"""Getting the catalogue: the public one, or MegaMek's from its folder or its release."""

import gzip
import json
import tarfile
from io import BytesIO, StringIO
from zipfile import ZipFile

import pytest
from django.core.management import CommandError, call_command

from tabletop.catalog import stock
from tabletop.catalog.formats import tarballs, units
from tabletop.management.commands import import_units as command
from tabletop.models import CatalogEntry
from tests.factories import GameFactory
from tests.units.files import TANK, blk, cards, mtf, zipped
from tests.web.test_catalog import import_units, local_server, names  # noqa: F401
from tests.web.test_muster import page_of, upload

# ruff: noqa: F811

SHIP = blk(TANK, UnitType="Dropship")
UNITS = {"meks/heron.mtf": mtf(), "vehicles/tank.BLK": blk(TANK), "dropships/ship.blk": SHIP}
CLUTTER = {"MegaMek.jar": "x", "data/images/a.png": "x", "data/rat/default.zip": "not a zip", "mmconf/a.json": "{}"}
LAYOUTS = {
    "current": CLUTTER | {"data/mekfiles/unit_files.zip": zipped(UNITS)},
    "older": CLUTTER | {f"data/mechfiles/{name.split('/')[0]}.zip": zipped({name: UNITS[name]}) for name in UNITS},
    "loose": CLUTTER | {f"data/mekfiles/{name}": text for name, text in UNITS.items()},
}


def tarred(files):
    packed = BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as tar:
        for name, content in files.items():
            data = content.encode() if isinstance(content, str) else content
            member = tarfile.TarInfo(name)
            member.size = len(data)
            tar.addfile(member, BytesIO(data))
    return packed.getvalue()


def release(layout):
    return {f"MegaMek-0.50/{name}": content for name, content in LAYOUTS[layout].items()}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("packing", ["folder", "zip", "tar.gz"])
def test_megameks_unit_files_are_found(import_units, tmp_path, layout, packing):
    files = release(layout)
    for name in files:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
    if packing != "folder":
        files = {f"megamek.{packing}": zipped(files) if packing == "zip" else tarred(files)}
    assert import_units(files).splitlines() == [
        "Passed over: 1 file of a type that Tabletop does not play (DropShips 1).",
        "2 units read: 2 added.",
    ]
    assert (names(q="heron"), import_units.errors.getvalue()) == (["Heron HRN-1"], "")


def test_a_release_is_fetched_whatever_its_address_ends_in(import_units, local_server):
    assert "2 added" in import_units({"latest": tarred(release("current"))}, source=f"{local_server}/latest")


@pytest.mark.parametrize(("name", "pack"), [("a.zip", zipped), ("a.tgz", tarred)])
def test_only_the_unit_files_of_a_release_count_towards_the_limits(import_units, monkeypatch, name, pack):
    monkeypatch.setattr(units, "MOST_MEMBERS", 10)
    monkeypatch.setattr(units, "LARGEST_UNPACKED", units.MEGABYTE)
    pictures = {f"MegaMek-0.50/data/images/{count}.png": "x" * 100_000 for count in range(20)}
    assert "2 added" in import_units({name: pack(release("current") | pictures)})
    full = {f"data/mechfiles/{count}.zip": zipped(UNITS) for count in range(4)}
    with pytest.raises(CommandError, match="at most 10 files"):
        import_units({name: pack(full)})
    large = {f"data/mechfiles/{count}.zip": zipped({"a.mtf": "#" * 600_000}) for count in range(2)}
    with pytest.raises(CommandError, match="at most 1 MB"):
        import_units({name: pack(large)})


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "damaged"),
        (gzip.compress(b"not a tar" * 100), "damaged"),
        (tarred(UNITS)[:-40], "damaged"),
        (tarred(UNITS)[:-8] + bytes(8), "damaged"),
        (tarred({"a" * 100_000: ""}), "damaged"),
        (tarred({f"{count}.png": "" for count in range(11)}), "at most 10 files"),
        (tarred({"data/mekfiles/unit_files.zip": "x"}), "unit_files.zip: this is not a zip"),
    ],
    ids=range(7),
)
def test_a_damaged_or_oversized_release_is_refused(import_units, monkeypatch, content, message):
    monkeypatch.setattr(tarballs, "MOST_IN_A_RELEASE", 10)
    with pytest.raises(CommandError, match=message):
        import_units({"megamek.tar.gz": content})
    assert not CatalogEntry.objects.exists()


def test_an_archive_of_countless_megameks_is_refused(import_units):
    copies = {f"{count}/data/mekfiles/heron.mtf": mtf() for count in range(101)}
    with pytest.raises(CommandError, match="at most 100 copies of MegaMek"):
        import_units({"megameks.zip": zipped(copies)})


def test_with_no_argument_the_public_catalogue_is_fetched(local_server, tmp_path, monkeypatch):
    (tmp_path / "HEAD.zip").write_bytes(zipped({"heron.mtf": mtf()}))
    monkeypatch.setattr(command, "FULL_CATALOG", f"{local_server}/HEAD.zip")
    call_command("import_units", stdout=StringIO())
    assert names(q="heron") == ["Heron HRN-1"]


def test_what_is_not_played_is_counted_and_is_no_error(import_units):
    files = {"ship.blk": SHIP, "search.json": cards(BFStructure=0), "heron.mtf": mtf()}
    assert [json.loads(line)["name"] for line in import_units(files, "--json").splitlines()] == ["Heron HRN-1"]
    assert "does not play (DropShips 1) and 1 record with no card." in import_units.errors.getvalue()
    assert "0 units read." in import_units({"ship.blk": SHIP})


def test_a_damaged_file_among_them_is_still_an_error(import_units):
    with pytest.raises(CommandError, match="1 file refused"):
        import_units({"ship.blk": SHIP, "tank.blk": blk(TANK, cruiseMP="fast")})


def test_an_upload_of_a_type_that_is_not_played_says_so(client_for):
    game = GameFactory()
    assert "DropShips have no Classic sheet" in client_for(game).post(page_of(game), upload(ship_blk=SHIP)).text


@pytest.mark.parametrize("played", ["classic", "alpha-strike"])
def test_muster_says_how_to_get_the_catalogue_only_while_it_is_missing(import_units, client_for, monkeypatch, played):
    monkeypatch.setattr(stock, "FEWEST_IN_A_CATALOG", 2)
    game = GameFactory(game=played)
    client = client_for(game)
    import_units({"heron.mtf": mtf()})
    assert "import_units" in client.get(page_of(game, "q=zzz")).text
    import_units({"tank.blk": blk(TANK)})
    assert "import_units" not in client.get(page_of(game, "q=zzz")).text


def test_json_gives_the_value_and_the_card_of_the_file_alone(import_units, public_data):
    with ZipFile(public_data / "mechs-2026.zip") as archive:
        (atlas,) = (archive.read(name) for name in archive.namelist() if name.endswith("/Atlas AS7-D.mtf"))
    import_units({"search.json": cards(Name="Atlas AS7-D", Variant="AS7-D", Id=140)})
    line = json.loads(import_units({"atlas.mtf": atlas}, "--json"))
    assert line["bv"] == 1897
    assert line["card"] == {
        "size": 4,
        "move": '6"',
        "armor": 10,
        "structure": 8,
        "damage": ["5", "5", "2"],
        "overheat": 0,
        "abilities": ["AC2/2/-", "IF1", "LRM1/1/1", "REAR1/1/-"],
        "pv": 52,
    }


def test_json_gives_a_saved_record_as_it_is_with_its_minimal_damage(import_units):
    line = json.loads(import_units({"search.json": cards(BFDamageLong=0, BFDamageLongMin=True)}, "--json"))
    assert (line["bv"], line["card"]["pv"], line["card"]["damage"][2]) == (987, 24, "0*")


def test_json_has_no_value_or_card_for_a_design_with_an_unknown_item(import_units):
    line = json.loads(import_units({"heron.mtf": mtf().replace("Small Laser", "Death Ray")}, "--json"))
    assert (line["bv"], line["card"], line["by_hand"]) == (None, None, ["Death Ray"])


def test_a_note_on_several_files_is_printed_once(import_units):
    import_units({f"{model}.mtf": mtf({"model": model}).replace("Small Laser", "Death Ray") for model in "abc"})
    (note,) = import_units.errors.getvalue().splitlines()
    assert note.startswith("a.mtf and 2 more: ")
    assert "Death Ray" in note
