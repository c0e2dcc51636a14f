"""The starter Alpha Strike cards: one for every Classic starter, and a few of types that Classic does not play."""

import tomllib
from pathlib import Path

import msgspec
from msgspec import structs

from rules.alpha_strike.design import CardDesign
from rules.alpha_strike.point_value import point_value
from rules.conversion import card_of
from tabletop.catalog.starter.classic import classic_starters


def starter_cards() -> list[CardDesign]:
    sheet = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    others = [msgspec.convert(dict(zip(sheet["columns"], row, strict=True)), CardDesign) for row in sheet["cards"]]
    converted = [structs.replace(card_of(design), battle_value=design.points) for design in classic_starters()]
    priced = [structs.replace(card, points=point_value(card)) for card in others]
    return [structs.replace(card, points_source="computed") for card in (*converted, *priced)]
