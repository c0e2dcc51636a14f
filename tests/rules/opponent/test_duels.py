"""The app's choice of weapons against the two rules of thumb, on designs that its figures were not fitted to."""

import pytest

from tabletop.catalog.starter import starter
from tests.rules.opponent.duels import fire_everything, match, never_overheat

# Each can build more heat than it sheds, or there would be nothing to choose.
DESIGNS = ("Rifleman RFL-3N", "Hunchback HBK-4P", "Firestarter FS9-H", "Quickdraw QKD-4G", "Nova Prime")


@pytest.mark.parametrize(("rival", "seeds"), [(fire_everything, 20), (never_overheat, 100)])
def test_it_wins_more_duels_than_it_loses(rival, seeds):
    wins, losses = match([starter(name) for name in DESIGNS], rival, range(1000, 1000 + seeds))
    assert wins > losses
