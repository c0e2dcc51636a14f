"""MegaMek's Battlefield Support files. The card here is made up."""

import pytest

from rules.core.errors import Unreadable
from tabletop.catalog.formats.units import read_designs
from tests.rules.support.cards import asset

FILE = """\
# A comment
uuid: "0190a1b2-0000-7000-8000-000000000000"
chassis: "Picket Tank"
model: ""
assetType: "Vehicle"
year: 2801
techBase: "IS"
movement:
  mp: 5
  mode: "TRACKED"
tmm: 1
range: [3, 6, 9]
skill:
  standard: 6
  veteran: 5
damage:
  perHit: 5
  hits: 3
destroyCheck: 9
threshold: 6
cost:
  standard: 12
  veteran: 15
specials:
  - "No Turret"
  - "APC1"
"""


def read(text):
    return read_designs("picket.bfs", text.encode())


def test_a_file_gives_its_card_and_the_veterans():
    standard, veteran = read(FILE)
    assert (standard.name, standard.year) == ("Picket Tank", 2801)
    assert standard.card == asset(specials=("No Turret", "APC1")).card
    assert (veteran.name, veteran.card.skill, veteran.points) == ("Picket Tank (veteran)", 5, 300)


@pytest.mark.parametrize("resave", [str.lower, str.upper, lambda text: "\ufeff" + text.replace("\n", "\r\n\r\n")])
def test_case_and_line_ends_change_no_figure(resave):
    design = read(resave(FILE))[0]
    assert (design.card.destroy_check, design.card.mode, design.card.has("noturret")) == (9, "tracked", True)


def test_artillery_has_no_ranges_and_is_offered_no_attack():
    design = read(FILE.replace("[3, 6, 9]", "[-1, -1, -1]").replace("APC1", "Artillery (LT)"))[0]
    assert (design.weapons, design.by_hand) == ({}, ("Artillery (LT)",))


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("tmm: 1", "tmm: fast", "line 11: tmm should be a whole number"),
        ("threshold: 6\n", "", "threshold is missing"),
        ("[3, 6, 9]", "[3, 6]", "line 12: the range should be three numbers"),
        ("[3, 6, 9]", "[9, 6, 3]", "line 12: Give the last hex"),
        ('"Vehicle"', '"Fighter"', "line 5: “Fighter” is no assetType"),
        ("hits: 3", "hits: 300", "Groups must be 20 or less"),
        ("mp: 5", "mp: [5", "the YAML is damaged"),
        ("tmm: 1", "tmm: " + "[" * 50, "nested at most"),
    ],
)
def test_a_faulty_file_is_refused_by_its_cause(old, new, told):
    with pytest.raises(Unreadable, match=r"^picket\.bfs") as refusal:
        read(FILE.replace(old, new))
    assert told in str(refusal.value)
