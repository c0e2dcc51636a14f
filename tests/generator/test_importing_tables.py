"""Availability tables come in through `import_units`."""

import json

import pytest
from django.core.management import CommandError

from tabletop.catalog.availability import importing, reading
from tabletop.catalog.availability.factions import Faction
from tabletop.catalog.availability.tables import current_tables
from tabletop.models import AvailabilityTable, CatalogEntry
from tests.generator.tables import FACTIONS, chassis, faction, imported, year_file
from tests.units.files import mtf, zipped
from tests.web.test_catalog import import_units  # noqa: F401
from tests.web.test_importing import tarred

# ruff: noqa: F811

pytestmark = pytest.mark.django_db

YEAR = year_file(chassis("Heron", "FS:5,:0,", {"HRN-1": "General:8"}))
TABLES = {"data/forcegenerator/3025.xml": YEAR, "data/forcegenerator/factions.xml": FACTIONS}
YAML = """\
# A made-up Clan
key: NO
name: Clan Heron
nameChanges:
  3060: Heron Dominion
yearsActive:
  - start: 2807
    end: 3070
  - start: 3100
tags: [CLAN, MINOR]
color: {red: 1}
ratingLevels:
  - Solahma
fallBackFactions:
  - CLAN
aliases:
  3060: HD
"""


@pytest.mark.parametrize(("name", "pack"), [("megamek.zip", zipped), ("megamek.tar.gz", tarred)])
def test_a_release_brings_its_tables_with_its_units(import_units, name, pack):
    others = {"tools/commands/ci.yml": "on: [", "data/rat/3025.xml": "<", "data/universe/factions.xml": "<factions/>"}
    output = import_units({name: pack(TABLES | others | {"data/mekfiles/heron.mtf": mtf()})})
    assert output == "Availability tables read: 1 year and 11 factions.\n1 unit read: 1 added.\n"
    assert current_tables().years == [3025]


def test_tables_come_alone_from_a_folder_or_a_file_at_a_time(import_units):
    assert import_units({"3025.xml": YEAR}) == "Availability tables read: 1 year.\n"
    assert current_tables().years == []
    import_units({"factions.xml": FACTIONS})
    assert current_tables().years == [3025]
    assert import_units({"a/3050.xml": YEAR, "a/x.txt": ""}) == "Availability tables read: 2 years and 11 factions.\n"


def test_json_output_holds_only_units(import_units):
    output = import_units({"all.zip": zipped(TABLES | {"heron.mtf": mtf()})}, "--json")
    assert json.loads(output)["name"] == "Heron HRN-1"


def test_a_dry_run_stores_no_table(import_units):
    assert import_units({"t.zip": zipped(TABLES)}, "--dry-run").startswith("Dry run, nothing stored. Availability")
    assert not AvailabilityTable.objects.exists()


def test_a_whole_set_replaces_the_last_and_a_part_only_its_namesakes():
    imported(TABLES)
    assert imported({"3050.xml": YEAR}).years == [3025, 3050]
    assert {"NO", "FS"} <= imported({"factions/NO.yml": YAML}).factions.by_key.keys()
    tables = imported({"3049.xml": YEAR, "factions.xml": FACTIONS})
    assert (tables.years, "NO" in tables.factions.by_key) == ([3049], False)


def test_an_index_to_a_books_tables_is_not_taken_for_an_empty_year(import_units):
    import_units({"t.zip": zipped(TABLES | {"data/forcegenerator/3030.xml": "<rat><era/></rat>"})})
    assert "3030.xml: this holds no availability" in import_units.errors.getvalue()
    assert current_tables().years == [3025]


@pytest.mark.parametrize("text", [YAML, "\N{BYTE ORDER MARK}" + YAML.replace("\n", "\r\n")])
def test_a_yaml_faction_goes_before_the_xml(text):
    xml = FACTIONS.replace("</factions>", faction("NO", "Someone else") + "</factions>")
    heron = imported({"universe/factions/NO.yml": text, "factions.xml": xml}).factions.find("hd")
    spells, names = ((2807, 3070), (3100, None)), ((3060, "Heron Dominion"),)
    assert heron == Faction("NO", "Clan Heron", True, ("CLAN",), ("Solahma",), spells, names, ("HD",))
    assert [heron.name_in(year) for year in (3059, 3060)] == ["Clan Heron", "Heron Dominion"]
    assert [heron.is_active(year) for year in (2806, 3070, 3071, 3200)] == [False, True, False, True]


DAMAGED = {
    "code": ("3050.xml", YEAR.replace("General:8", "General:x"), "line 5: “General:x” is not an availability code"),
    "cut short": ("3050.xml", YEAR[:-20], "line 6: the XML is damaged"),
    "empty": ("3050.xml", "", "line 1: the XML is damaged"),
    "no units": ("3050.xml", year_file(), "line 1: the table lists no <chassis>"),
    "no type": ("3050.xml", YEAR.replace("unitType", "type"), "line 4: the unitType of <chassis> is missing"),
    "root": ("3050.xml", "\n<html/>", "line 2: this should begin with <ratgen>"),
    "entity": ("3050.xml", "\n<!DOCTYPE r [<!ENTITY a 'b'>]>" + YEAR, "line 2: a table may not declare entities"),
    "encoding": ("3050.xml", "<?xml version='1.0' encoding='x'?>" + YEAR, "line 1: its encoding cannot be read"),
    "deep": ("3050.xml", "<a>" * 100, "line 1: a table may have at most"),
    "years": ("factions.xml", FACTIONS.replace("3028-", "soon-"), "line 9: “soon” should be a whole number"),
    "circle": ("factions/IS.yml", "key: IS\nname: X\nfallBackFactions: [IS]", "line 3: IS is among its own parents"),
    "yaml": ("factions/NO.yml", YAML.replace("    end", "   end"), "line 8: the YAML is damaged"),
    "no key": ("factions/NO.yml", "name: X", "line 1: the faction's key is missing"),
    "no list": (
        "factions/NO.yml",
        "key: A\nname: X\nfallBackFactions: IS",
        "line 3: fallBackFactions should be a list",
    ),
    "alias": ("factions/NO.yml", "key: &a A\nname: *a", "line 2: a file may use no YAML aliases"),
    "deep yaml": ("factions/NO.yml", "[" * 30 + "]" * 30, "line 1: a file may .* be nested at most"),
    "latin": ("factions/NO.yml", "key: A\nname: Cl\xe1n\n".encode("latin-1"), "line 2: this is not UTF-8"),
}


@pytest.mark.parametrize(("name", "text", "complaint"), DAMAGED.values(), ids=DAMAGED)
def test_a_damaged_table_is_refused_by_file_and_line_and_nothing_changes(import_units, name, text, complaint):
    imported(TABLES)
    before = list(AvailabilityTable.objects.values())
    with pytest.raises(CommandError, match=f"^{name}, {complaint}"):
        import_units({"all.zip": zipped({"heron.mtf": mtf(), "3039.xml": YEAR, name: text})})
    assert list(AvailabilityTable.objects.values()) == before
    assert not CatalogEntry.objects.exists()


@pytest.mark.parametrize(
    ("module", "limit", "complaint"),
    [
        (importing, "LARGEST_TABLE", "such a table may be at most"),
        (importing, "LARGEST_IMPORT", "the tables of an import may come to at most"),
        (importing, "MOST_FACTIONS", "at most 4 factions"),
        (reading, "MOST_ELEMENTS", "at most 4 elements"),
        (reading, "LONGEST_LIST", "at most 4 parents, ratings"),
    ],
)
def test_a_table_past_a_limit_is_refused_by_name(import_units, monkeypatch, module, limit, complaint):
    monkeypatch.setattr(module, limit, 4)
    with pytest.raises(CommandError, match=complaint):
        import_units({"t.zip": zipped(TABLES)})
