import json
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tabletop.catalog.designs import Catalog
from tabletop.catalog.formats import units
from tabletop.catalog.search import Query
from tabletop.models import CatalogEntry
from tests.units.files import mtf, zipped


@pytest.fixture
def import_units(tmp_path):
    """Writes files into a folder, and imports the only one or else the folder. Returns standard output."""

    def run(files, *options, source=None):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        run.output, run.errors = StringIO(), StringIO()
        path = tmp_path / next(iter(files)) if len(files) == 1 else tmp_path
        call_command("import_units", source or str(path), *options, stdout=run.output, stderr=run.errors)
        return run.output.getvalue()

    return run


@pytest.fixture
def local_server(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def names(game="classic", **query):
    return [listing.name for listing in Catalog(game).index.search(Query(**query))]


def test_the_starter_units_are_there_with_no_import():
    assert Catalog("classic").find("Atlas", "AS7-D").points == 1897
    assert Catalog("alpha-strike").find(mul_id=140).name == "Atlas AS7-D"


@pytest.mark.parametrize("typed", ["mad cat", "Timber Wolf", "timberwolf prime", "PRIME mad"])
def test_search_finds_either_clan_name(typed):
    assert names(q=typed) == ["Mad Cat (Timber Wolf) Prime"]


@pytest.mark.parametrize("chassis", ["Mad Cat", "Timber Wolf", "Mad Cat (Timber Wolf)"])
def test_find_takes_either_clan_name_or_both(chassis):
    assert Catalog("classic").find(chassis, "Prime").tons == 75


def test_names_that_begin_with_the_search_come_first():
    assert names(q="wol")[0].startswith(("Wolverine", "Wolf"))


def test_filters_combine():
    assert names(tons_from=100, tech="Inner Sphere", type="BattleMech", year_to=3000) == ["Atlas AS7-D"]
    assert names(role="Missile Boat", points_from=2900, points_to=2941) == ["Kraken (Bane) 3"]


def test_a_second_import_updates_and_never_duplicates(import_units):
    assert "1 added" in import_units({"heron.mtf": mtf()})
    assert "1 unchanged" in import_units({"heron.mtf": mtf()})
    assert Catalog("classic").find("Heron", "HRN-1").walk == 4
    assert "1 updated" in import_units({"renamed.MTF": mtf({"walk mp": "5", "role": "Scout"})})
    assert names(q="heron") == names(q="heron", role="Scout") == ["Heron HRN-1"]
    assert Catalog("classic").find("Heron", "HRN-1").walk == 5


def test_a_space_can_tell_two_designs_apart(import_units):
    import_units({"a.mtf": mtf({"chassis": "Heron II", "model": "C"}), "b.mtf": mtf({"model": "IIC", "mass": "55"})})
    assert [Catalog("classic").find(name).tons for name in ("Heron II C", "Heron IIC")] == [50, 55]


def test_an_imported_namesake_of_a_starter_unit_is_listed_once(import_units):
    import_units({"atlas.mtf": mtf({"chassis": "Atlas", "model": "AS7-D"})})
    assert names(q="as7-d") == names("alpha-strike", q="as7-d") == ["Atlas AS7-D"]


def test_json_has_a_line_for_each_unit_and_a_bad_file_does_not_stop_the_rest(import_units):
    archive = zipped({"deep/b.MTF": mtf({"model": "2"}), "__MACOSX/._b.mtf": "\0", "package.json": "{}", "a.png": "x"})
    with pytest.raises(CommandError, match=r"2 added\. 1 file refused"):
        import_units({"bad.mtf": mtf({"mass": "x"}), "good.mtf": mtf(), "more/units.ZIP": archive}, "--json")
    bad, good, deep = map(json.loads, import_units.output.getvalue().splitlines())
    assert bad.keys() == {"file", "error"}
    assert {key: figure for key, figure in good.items() if key not in ("bv", "card")} == {
        "file": "good.mtf",
        "name": "Heron HRN-1",
        "armor": 113,
        "structure": 83,
        "weapons": ["Small Laser", "LRM 10", "Medium Laser", "Medium Laser"],
        "by_hand": [],
    }
    assert deep["file"] == "deep/b.MTF"
    assert names(q="heron") == ["Heron 2", "Heron HRN-1"]


def test_a_dry_run_stores_nothing(import_units):
    assert "1 added" in import_units({"heron.mtf": mtf()}, "--dry-run")
    assert not CatalogEntry.objects.exists()


@pytest.mark.parametrize("name", ["unit_files.zip", "archive"])
def test_a_zip_is_fetched_from_a_url(import_units, local_server, name):
    assert "1 added" in import_units({name: zipped({"heron.mtf": mtf()})}, source=f"{local_server}/{name}?x=1")


def test_a_missing_url_or_path_is_one_clear_line(import_units, local_server, tmp_path):
    with pytest.raises(CommandError, match="answered 404"):
        import_units({}, source=f"{local_server}/gone.zip")
    with pytest.raises(CommandError, match="no such file or folder"):
        import_units({}, source=str(tmp_path / "gone"))
    with pytest.raises(CommandError, match="holds no units"):
        import_units({})


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lambda: b"not a zip", "not a zip"),
        (lambda: zipped({f"{count}.txt": "" for count in range(30_001)}), "at most 30,000 files"),
        (lambda: zipped({"big.mtf": "#" * 2**21}), "big.mtf: a unit file may be at most 1 MB"),
        (lambda: zipped({f"{count}.txt": "#" * 2**21 for count in range(3)}), "unpack to at most 4 MB"),
        (lambda: (whole := zipped({"a.mtf": mtf()}))[:60] + b"\xff" * 20 + whole[80:], "a.mtf"),
    ],
)
def test_a_damaged_or_oversized_zip_is_refused(import_units, monkeypatch, content, message):
    monkeypatch.setattr(units, "LARGEST_UNPACKED", 4 * units.MEGABYTE)
    with pytest.raises(CommandError, match=message):
        import_units({"units.zip": content()})
    assert not CatalogEntry.objects.exists()


def test_two_different_designs_of_one_name_are_both_kept_and_a_repeat_is_not(import_units):
    files = {"a.mtf": mtf(), "b.mtf": mtf({"walk mp": "5"}), "c.mtf": mtf({"role": "Scout"})}
    assert "3 units read: 2 added, 1 repeated." in import_units(files)
    assert "b.mtf: another unit is called “Heron HRN-1”" in import_units.errors.getvalue()
    assert [Catalog("classic").find("Heron", model).walk for model in ("HRN-1", "HRN-1 (2)")] == [4, 5]
    assert "2 unchanged, 1 repeated" in import_units(files)


def test_a_zip_inside_a_zip_is_named_and_not_opened(import_units):
    import_units({"outer.zip": zipped({"a.mtf": mtf(), "inner.zip": zipped({"b.mtf": mtf({"model": "HRN-2"})})})})
    assert "inner.zip: a zip inside a zip is not opened" in import_units.errors.getvalue()
    assert names(q="heron") == ["Heron HRN-1"]
