"""Reads the starter Alpha Strike cards."""

import tomllib
from pathlib import Path

import msgspec

from rules.alpha_strike.design import CardDesign


def starter_cards() -> list[CardDesign]:
    sheet = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return [msgspec.convert(dict(zip(sheet["columns"], row, strict=True)), CardDesign) for row in sheet["cards"]]
