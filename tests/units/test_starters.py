"""The starter units: the boxed sets are all there, with the values and cards that are published."""

from zipfile import ZipFile

import pytest

from tabletop.catalog.formats.cards import read_cards
from tabletop.catalog.starter import starter, starter_designs

BOXES = {
    "Beginner Box": "Griffin GRF-1N, Wolverine WVR-6R, Vindicator VND-1R, Locust LCT-1V, Thunderbolt TDR-5S",
    "A Game of Armored Combat": "Awesome AWS-8Q, BattleMaster BLR-1G, Catapult CPLT-C1, Commando COM-2D, "
    "Locust LCT-1V, Shadow Hawk SHD-2H, Thunderbolt TDR-5S, Wolverine WVR-6R",
    "Clan Invasion": "Adder Prime, Executioner Prime, Mongrel Prime, Nova Prime, Timber Wolf Prime, "
    "Elemental Battle Armor [Laser] (Sqd5)",
    "Alpha Strike": "Archer ARC-5R, Atlas AS7-S, Blackjack BJ-3, Fire Moth D, Locust LCT-3M, Nova Prime, "
    "Phoenix Hawk PXH-3K, Pouncer Prime, Timber Wolf Prime, Warhammer WHM-6R, Warhawk C, Wasp WSP-3W, Wraith TR1",
    "Mercenaries": "Caesar CES-3R, Chameleon CLN-7V, Devastator DVS-2, Flea FLE-17, Firefly FFL-4C, Ostsol OTL-4D, "
    "Quickdraw QKD-4G, Starslayer STY-3C, Galleon Light Tank GAL-100, Galleon Light Tank GAL-102, "
    "Maxim Heavy Hover Transport, Maxim Heavy Hover Transport (Escort)",
}
FIGURES = ("unit_type", "size", "move", "damage", "overheat", "armor", "structure", "specials", "points")


@pytest.mark.parametrize("game", ["classic", "alpha-strike"])
@pytest.mark.parametrize("box", BOXES)
def test_every_miniature_of_a_boxed_set_has_a_value_in_both_games(box, game):
    assert [name for name in BOXES[box].split(", ") if not starter(name, game).points] == []


@pytest.mark.parametrize(("name", "points"), [("Roc", 12), ("Stuka STU-K5", 47), ("Neptune Submarine", 33)])
def test_a_card_with_no_classic_design_has_its_point_value(name, points):
    assert starter(name, "alpha-strike").points == points


def test_values_and_cards_are_those_of_the_master_unit_list(public_data):
    with ZipFile(public_data / "cards.zip") as archive:
        pages = (archive.read(name).decode("utf-8-sig") for name in archive.namelist())
        records = {card.mul_id: card for page in pages for card in read_cards(page)}
    differences = {}
    for design in starter_designs():
        record = records[design.mul_id]
        theirs = {"points": record.battle_value}
        if design.game == "alpha-strike":
            theirs = {figure: getattr(record, figure) for figure in FIGURES}
        for figure, published in theirs.items():
            if getattr(design, figure) != published:
                differences[design.name, figure] = getattr(design, figure)
    assert differences == {
        ("Archer ARC-5R", "points"): 1672,  # as MegaMek has it; the list says 1,674
        # The list leaves out the LRM 5 in its rear.
        ("Maxim Heavy Hover Transport", "specials"): "EE,IF1,IT3,REAR0*/0*/0*,SRCH,SRM1/1,TUR(2/1/-)",
    }
