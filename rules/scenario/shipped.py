"""The scenarios that come with the app."""

import tomllib
from pathlib import Path

import msgspec

from rules.core.scenario import Scenario

SCENARIOS = msgspec.convert(
    tomllib.loads(Path(__file__).with_name("scenarios.toml").read_text(encoding="utf-8")), dict[str, Scenario]
)
