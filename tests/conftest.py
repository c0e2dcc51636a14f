import os
from pathlib import Path
from random import Random

import pytest
from hypothesis import settings

from tabletop.server.assets import collect_assets

pytest_plugins = ["tests.server"]

settings.register_profile("quick", max_examples=60, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def public_data():
    """The folder of public unit files, which are not part of the project."""
    folder = os.environ.get("TABLETOP_PUBLIC_DATA")
    if not folder:
        pytest.skip("set TABLETOP_PUBLIC_DATA to the folder of public unit files")
    return Path(folder)


@pytest.fixture(scope="session", autouse=True)
def _assets():
    """As `serve` does when it starts."""
    collect_assets()


@pytest.fixture(autouse=True)
def _seeded_dice(monkeypatch):
    """The app's dice fall the same way at every run of a test."""
    chance = Random(0)
    monkeypatch.setattr("rules.core.dice.Random", lambda seed: chance if seed is None else Random(seed))


@pytest.fixture(autouse=True)
def _seeded_draws(monkeypatch):
    """Nor does a generated force follow its game's slug, which is left to chance."""
    for module in "muster.draft", "contracts.track":
        monkeypatch.setattr(f"tabletop.web.{module}.seed_for", lambda slug, force, roll: force + roll)
