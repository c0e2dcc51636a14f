"""Quirks and standing modifiers in force lists."""

import pytest

from rules.classic.design import Quirk
from rules.core.errors import Unreadable
from rules.core.ruleset import Ruleset
from rules.core.standing import Standing
from tabletop.catalog.force_lists import from_mul
from tabletop.catalog.formats.mul import lost_on_megamek
from tabletop.catalog.starter import starter
from tests.campaign.test_mul_state import OneDesign, again, exported, fresh


def brought(inside="", attributes=""):
    data = f'<unit><entity chassis="Griffin" model="GRF-1N" {attributes}>{inside}</entity></unit>'
    return from_mul(data.encode(), OneDesign(starter("Griffin GRF-1N")))


def test_a_list_adds_its_quirks_to_the_units_own():
    slot = '<location index="4"><slot index="6" type="PPC" quirks="accurate::jettison_capable"/></location>'
    [unit] = brought(slot, 'quirks="Stable::obsolete 2780::battle_fists_la"').units
    ppc = next(mount for mount, gun in unit.design.weapons.items() if gun.name == "PPC")
    assert unit.quirks == [
        *unit.design.quirks,
        Quirk("stable"),
        Quirk("obsolete", "2780"),
        Quirk("accurate", mount=ppc),
    ]


def test_a_quirk_on_a_slot_with_no_weapon_is_noted():
    result = brought('<location index="4"><slot index="1" type="PPC" quirks="accurate"/></location>')
    assert result.notes == ["Griffin GRF-1N: the quirks of its PPC are left out, as it has none there."]


@pytest.mark.parametrize("name", ["Griffin GRF-1N", "Manticore Heavy Tank", "Elemental Battle Armor [Laser] (Sqd5)"])
def test_the_gms_changes_go_out_and_come_back(name):
    unit = fresh(name)
    unit.set_quirks([*unit.quirks[1:-1], Quirk("hard_pilot"), Quirk("inaccurate", mount=max(unit.design.weapons))])
    assert "hard_pilot" in exported(unit).get("quirks").split("::")
    assert exported(unit).find("location/slot[@quirks]") is not None
    assert again(unit).quirk_state == unit.quirk_state


def test_megamek_cannot_be_told_of_a_quirk_that_was_removed():
    unit = fresh("Locust LCT-1V")
    unit.set_quirks([quirk for quirk in unit.quirks if quirk.key != "no_arms"])
    assert lost_on_megamek(unit) == ["that it lacks the quirk No/Minimal Arms"]


def test_a_weak_head_is_not_weakened_twice():
    unit, rules = fresh("Griffin GRF-1N"), Ruleset(quirks=True)
    unit.set_quirks([Quirk("weak_head_2")])
    unit.fit_to(rules)
    unit.mark_armor("HD", False, 5)
    back = again(unit)
    back.fit_to(rules)
    assert back.locations["HD"].armor == 5


def test_a_standing_modifier_travels_unless_it_runs_out_with_a_turn():
    unit = fresh("Griffin GRF-1N")
    lasting = Standing(name="Bent <frame>", value=1, applies="piloting", until="removed")
    passing = Standing(name="Smoke", value=2, applies="attacks", until="turn", turn=3)
    unit.modifiers = {each.key: each for each in (lasting, passing)}
    assert list(again(unit).modifiers.values()) == [lasting]
    with pytest.raises(Unreadable):
        brought('<tabletop><modifier name="Smoke" value="99" applies="attacks" until="battle"/></tabletop>')
