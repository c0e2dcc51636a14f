"""Rolls as the first release stored them."""

import json

import msgspec

from rules.core.log import Roll, total_of
from rules.core.wording import signed
from tests.rules.mech.support import GOLIATH, Scene

REAR_KICK = """{
    "kind": "to_hit", "purpose": "to hit: kick, rear right leg", "target": 4, "unit": 1, "force": 1,
    "modifiers": [["piloting", 5], ["kick", -2], ["kick to the rear", true]], "faces": [2, 1], "total": 3
}"""


def test_a_modifier_that_was_stored_as_true_counts_as_one():
    from_a_file, from_a_row = msgspec.json.decode(REAR_KICK, type=Roll), msgspec.convert(json.loads(REAR_KICK), Roll)
    assert from_a_file == from_a_row
    assert (from_a_row.faces, total_of(from_a_row.modifiers)) == ((2, 1), 4)
    assert signed(from_a_row.modifiers[-1].value) == "+1"


def test_a_kick_to_the_rear_is_stored_as_a_number():
    kick = next(blow for blow in Scene(GOLIATH).mech.blows() if blow.limb == "RRL")
    assert msgspec.json.encode(kick.modifiers[-1]) == b'["kick to the rear",1]'
