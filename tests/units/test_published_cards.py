"""Cards and Point Values worked out here, against the Master Unit List record with the same id."""

import re
from collections import defaultdict
from statistics import mean

import pytest

from rules.alpha_strike.point_value import point_value
from rules.conversion import card_of
from rules.core.errors import Refused
from rules.registry import valuation
from tests.units.test_published_mechs import read_all


def designs_in(path):
    return [design for reading in read_all(path) for design in reading.designs]


@pytest.fixture(scope="module")
def records(public_data):
    return {card.mul_id: card for card in designs_in(public_data / "cards.zip")}


@pytest.fixture(scope="module")
def converted(public_data):
    """Every design's card by its kind, and the designs that have none."""
    cards, refused = defaultdict(list), []
    for design in designs_in(public_data / "mechs-2026.zip") + designs_in(public_data / "others-2026.zip"):
        try:
            cards[design.kind].append(card_of(design))
        except Refused:
            refused.append(design)
    return cards, refused


def figures(card):
    return card.unit_type, card.size, card.moves, card.armor, card.structure, card.profile, card.overheat, card.points


def meanings(abilities):
    """Order, spacing, a dash for 0 and a figure of 1 that is left out make no difference."""
    return {
        (ability.name, ability.damage, frozenset(meanings(ability.inside)))
        if any(ability.damage) or ability.inside
        else re.sub(r"(?<=[A-Z])1$| ", "", ability.text.upper())
        for ability in abilities
    }


def is_whole(card, record):
    return figures(card) == figures(record) and meanings(card.printed_abilities) == meanings(record.printed_abilities)


@pytest.mark.parametrize(
    ("kind", "count", "figures_rate", "whole_rate"),
    [
        ("mech", 4100, 0.97, 0.95),
        ("vehicle", 1100, 0.96, 0.87),
        ("battle-armor", 1100, 0.91, 0.86),
        ("platoon", 450, 0.69, 0.63),
    ],
)
def test_cards_match_the_published_ones(converted, records, kind, count, figures_rate, whole_rate):
    cards, _ = converted
    pairs = [(card, records[card.mul_id]) for card in cards[kind] if card.mul_id in records]
    assert len(pairs) > count
    assert mean(figures(card) == figures(record) for card, record in pairs) >= figures_rate
    assert mean(is_whole(card, record) for card, record in pairs) >= whole_rate


def test_the_glossary_explains_every_ability(converted):
    cards, _ = converted
    abilities = {ability for kind in cards.values() for card in kind for ability in card.printed_abilities}
    assert {ability.name for ability in abilities if ability.meaning.title == "Not a known ability"} == set()


def test_every_design_that_has_a_battle_value_has_a_card(converted):
    _, refused = converted
    assert [design.name for design in refused if valuation(design).points] == []


@pytest.mark.parametrize(
    ("unit_type", "rate"),
    [
        ("BM", 0.99), ("IM", 0.86), ("PM", 1), ("CV", 0.98), ("SV", 0.83),
        ("BA", 0.99), ("CI", 0.98), ("AF", 0.97), ("CF", 0.9),
    ],
)  # fmt: skip
def test_published_cards_are_priced_as_printed(records, unit_type, rate):
    cards = [card for card in records.values() if card.unit_type == unit_type]
    assert mean(point_value(card) == card.points for card in cards) >= rate
