"""Whole battles of random orders between random designs: nothing crashes, no sheet is impossible, and all is undone."""

import contextlib
from collections import Counter
from random import Random
from typing import get_args

import msgspec
import pytest

from rules.classic.cluster import ClusterRule
from rules.classic.hits import Side
from rules.classic.mech.criticals import CriticalRule
from rules.classic.mech.hit_location import HANGS_FROM
from rules.classic.movement import Gait
from rules.classic.paper_blows import PaperBlow
from rules.classic.vehicle.systems import Box, boxes
from rules.core.dice import AskingDice, Dice
from rules.core.errors import Refused
from rules.core.log import Event, Roll, total_of
from rules.core.ruleset import Ruleset
from rules.registry import lay_table, read_events, read_order, skirmish
from tabletop.catalog.formats.units import files_at
from tabletop.catalog.starter import starter_designs
from tests.rules.core_2026.support import built
from tests.rules.declared_units import check_units_declared, give_call_signs
from tests.rules.every_rule import EDITION_KEYS, HOUSE_RULES, choosing
from tests.rules.support.cards import asset

PUBLIC_SETS = ["mechs-2026.zip", "others-2026.zip"]
UNITS = 4
ORDERS_IN_A_BATTLE = 120
SWITCHES = ("floating_criticals", "weapon_grouping", "glancing_blow", "direct_blow", "extreme_range")


def sometimes(random, chance=0.15):
    return random.random() < chance


def fire(random, unit, target):
    mounts = [mount for mount in unit.design.weapons if unit.works(mount)]
    weapons = [{"mount": mount} for mount in random.sample(mounts, min(len(mounts), random.randint(1, 6)))]
    situation = {"range": random.choice([0, 1, 2, 3, 3, 6]), "side": random.choice(get_args(Side))}
    return {"order": "fire", "target": target.number, "weapons": weapons, "situation": situation}


def move(random, unit, target):
    return {
        "order": "move",
        "mode": random.choice(get_args(Gait)),
        "hexes": random.randint(0, 6),
        "masc": unit.has("masc"),
        "supercharger": unit.has("supercharger"),
        "depth": random.randint(1, 3) if sometimes(random) else None,
        "rubble": sometimes(random),
        "pavement_turn": 4 if sometimes(random) else None,
    }


def physical(random, unit, target):
    kind = random.choice([blow.kind for blow in unit.blows()] or ["none"])
    return {"order": "physical", "target": target.number, "kind": kind, "side": random.choice(get_args(Side))}


def damage(random, unit, target):
    return {
        "order": "damage",
        "amount": random.choice([1, 2, 5, 10, 20]),
        "location": random.choice(["", *unit.design.locations]),
        "rear": sometimes(random),
        "damage_type": random.choice(["", "energy", "missile", "physical"]),
        "offer_checks": sometimes(random, 0.3),
    }


def take_blow(random, unit, target):
    return {"order": "take_blow", "kind": random.choice(get_args(PaperBlow)), "tons": 50, "moved": 3}


def critical(random, unit, target):
    return {"order": "critical", "location": random.choice(unit.design.locations), "slot": random.randint(1, 9)}


def mark(random, unit, target):
    code = random.choice(unit.design.locations)
    marks = [
        {"armor": {code: 0}},
        {"structure": {code: random.randint(0, 2)}},
        {"repair": [code]},
        {"slots": {f"{code}:{random.randint(1, 6)}": sometimes(random, 0.6)}},
        {"heat": random.randint(0, 45)},
        {"auto_eject": True},
    ]
    return {"order": "mark", **random.choice(marks)}


def vehicle_critical(random, unit, target):
    return {"order": "vehicle_critical", "location": random.choice(unit.design.locations)}


def mark_vehicle(random, unit, target):
    box = random.choice(list(boxes(unit.design))) if unit.kind == "vehicle" else Box("sensors")
    return {"order": "mark_vehicle", **box._asdict(), "hit": sometimes(random, 0.6)}


def clear_malfunction(random, unit, target):
    return {"order": "clear_malfunction", "mount": random.choice([None, *unit.design.weapons])}


def load_infernos(random, unit, target):
    return {"order": "load_ammo", "bin": random.choice([*unit.design.bins] or [0]), "ammo": "inferno"}


def set_shield(random, unit, target):
    stance = random.choice(list(unit.edition.shields.stances))
    return {"order": "set_shield", "mount": random.choice(unit.design.mounts_with("shield") or [0]), "stance": stance}


def charge_capacitor(random, unit, target):
    return {"order": "charge_capacitor", "mount": random.choice([*unit.design.weapons] or [0])}


def plain(order, **fields):
    return lambda random, unit, target: {"order": order, **fields}


# How to make each order, and how often it is given
ORDERS = {
    fire: 20,
    move: 8,
    physical: 8,
    damage: 8,
    mark: 5,
    critical: 3,
    plain("stand_up"): 6,
    plain("critical_checks"): 3,
    plain("rolls_due"): 2,
    take_blow: 2,
    plain("lose_swarm"): 1,
    plain("piloting_roll", modifier=2): 1,
    plain("use_coolant_pod"): 1,
    plain("use_radical_sink"): 1,
    plain("twist", to="left"): 1,
    plain("fall", levels=2): 0.5,
    plain("power", on=False): 0.2,
    plain("power", on=True): 1,
    plain("eject"): 0.1,
    vehicle_critical: 3,
    mark_vehicle: 3,
    clear_malfunction: 2,
    load_infernos: 1,
    plain("motive_roll", side="left"): 1,
    plain("driving_roll"): 1,
    plain("fly", elevation=3): 1,
    plain("stop_swarming"): 1,
    plain("jettison"): 1,
    plain("fight_on"): 1,
    plain("use_risky_system", system="blue-shield"): 1,
    set_shield: 1,
    charge_capacitor: 1,
}


def random_order(random, table):
    if sometimes(random, 0.2):
        return {"order": "end_turn" if sometimes(random) else "end_phase"}
    unit, target = random.sample(table.fielded(), 2)
    (make,) = random.choices(list(ORDERS), list(ORDERS.values()))
    return {"unit": unit.number, **make(random, unit, target)}


def check(unit):
    design = unit.design
    for code, location in unit.locations.items():
        fresh = unit.fresh_location(code)
        assert 0 <= location.armor <= fresh.armor - location.armor_marked
        assert 0 <= location.rear <= fresh.rear - location.rear_marked
        assert 0 <= location.structure <= fresh.structure - location.structure_marked
        assert not (location.lost and (location.armor or location.rear or location.structure))
    assert all(0 <= unit.shots_left(bin) <= unit.capacity(bin) for bin in design.bins)
    assert 0 <= unit.pilot.hits <= 6
    assert 0 <= unit.health <= 1
    assert unit.is_destroyed or not unit.cause_of_destruction()
    assert min(unit.speed.walk, unit.speed.run, unit.speed.jump) >= 0
    assert all(isinstance(phrase, str) for phrase in unit.conditions() + unit.rolls_due())
    CHECKS[unit.kind](unit)


def check_mech(mech):
    for code, location in mech.locations.items():
        assert bool(location.lost) == (location.structure == 0)
        assert location.lost or code not in HANGS_FROM or not mech.locations[HANGS_FROM[code]].lost
        assert all(mech.design.slots[code][number - 1].is_hittable for number in location.slots)
    assert mech.is_destroyed == bool(mech.cause_of_destruction())
    assert total_of(mech.speed.working) == mech.speed.walk
    assert min(mech.heat, mech.heat_forecast().level) >= 0


def check_vehicle(vehicle):
    assert {Box(hit.result, hit.location, hit.mount) for hit in vehicle.hits} <= boxes(vehicle.design).keys()
    assert all(vehicle.has_marked(*box) <= most for box, most in boxes(vehicle.design).items())
    assert total_of(vehicle.speed.working) == vehicle.speed.walk <= vehicle.design.walk
    assert vehicle.is_destroyed or all(location.structure for location in vehicle.locations.values())


def check_infantry(infantry):
    assert 0 <= infantry.survivors <= infantry.troopers <= infantry.full_strength
    assert infantry.is_destroyed == (infantry.survivors == 0)


def check_asset(unit):
    assert unit.is_destroyed or 1 <= unit.destroy_check <= unit.card.destroy_check


CHECKS = {
    "asset": check_asset,
    "mech": check_mech,
    "vehicle": check_vehicle,
    "battle-armor": check_infantry,
    "platoon": check_infantry,
}


def saved(table):
    """The documents, as the store would keep them."""
    return {shelf.name: dict(shelf.stored) | shelf.edits() for shelf in table.shelves}


def carried_out(order, documents, dice):
    table = lay_table("classic", documents, battle=1)
    table.dice = dice
    order.carry_out(table)
    return table


def check_log(table):
    events = [entry for entry in table.dice.log if isinstance(entry, Event)]
    assert table.dice.log[0] is events[0]
    assert read_events(msgspec.json.encode(events)) == events
    assert all(event.sentence({}) for event in events)
    check_units_declared(table)


def play(seed, designs, edition="total-warfare", **chosen):
    """Return how often each event happened. The rules that are not `chosen` are left to chance."""
    random = Random(seed)
    rules = Ruleset(
        cluster=random.choice(ClusterRule.kinds()).key,
        criticals=random.choice(CriticalRule.kinds()).key,
        **{switch: sometimes(random, 0.3) for switch in SWITCHES},
    )
    rules = msgspec.convert(msgspec.structs.asdict(rules) | {"classic": edition, **chosen}, Ruleset)
    table = skirmish("classic", *random.sample(designs, UNITS), rules=rules, phased=sometimes(random, 0.8))
    give_call_signs(table)
    start = documents = saved(table)
    history, happened = [], Counter()
    for _ in range(ORDERS_IN_A_BATTLE):
        order = read_order(random_order(random, table), "classic")
        with contextlib.suppress(Refused):
            table = carried_out(order, documents, Dice(random.getrandbits(32)))
            rolls = [entry for entry in table.dice.log if isinstance(entry, Roll)]
            history.append(table.changes())
            assert carried_out(order, documents, AskingDice([], rolls)).changes() == history[-1]
            documents = saved(table)
            check_log(table)
            for unit in table.units.opened.values():
                check(unit)
            happened.update(type(entry).__name__ for entry in table.dice.log)
    table = lay_table("classic", documents, battle=1)
    for changes in reversed(history):
        table.apply([change.reversed() for change in changes])
    assert saved(table) == start
    return happened


@pytest.mark.parametrize("edition", EDITION_KEYS)
def test_battles_between_starter_mechs(edition):
    designs = [design for design in starter_designs() if design.kind == "mech"]
    happened = sum((play(seed, designs, edition) for seed in range(15)), Counter())
    assert {"CriticalHit", "Exploded", "Fell", "ShutDown", "KnockedOut", "StoodUp", "Destroyed"} <= happened.keys()


def one_of_each_kind(seed, designs):
    random = Random(seed)
    designs = [*designs, asset(), asset(asset_type="infantry", specials=("AMS", "ECM6")), asset(mode="vtol")]
    return [random.choice([design for design in designs if design.kind == kind]) for kind in CHECKS]


@pytest.mark.parametrize("edition", EDITION_KEYS)
def test_battles_that_mix_every_kind_of_unit(edition):
    happened = sum((play(seed, one_of_each_kind(seed, starter_designs()), edition) for seed in range(20)), Counter())
    assert {"CriticalHit", "VehicleSystemHit", "TrooperKilled", "TroopersLost", "SwarmBegun"} <= happened.keys()
    assert "AssetWornDown" in happened


@pytest.mark.parametrize("edition", EDITION_KEYS)
@pytest.mark.parametrize("rule", HOUSE_RULES, ids=lambda rule: rule.key)
def test_battles_under_every_house_rule(rule, edition):
    seed = HOUSE_RULES.index(rule)
    mechs = [design for design in starter_designs() if design.kind == "mech"]
    for designs in (mechs, one_of_each_kind(seed, starter_designs())):
        assert play(seed, designs, edition, **choosing(rule))["WeaponFired"]


@pytest.mark.parametrize("edition", EDITION_KEYS)
def test_battles_between_mechs_with_rare_equipment(edition):
    designs = [
        built({"LA": ["ISLargeShield"] * 7, "RA": ["IS Lance"] * 5, "RT": ["Autocannon/2", "IS Ammo AC/2"]}),
        built({"LA": ["ISSmallShield"] * 3, "CT": ["Spikes"], "RT": ["Bombast Laser"] * 3 + ["Blue Shield"]}),
        built({"RA": ["Retractable Blade"] * 6, "RT": ["ISMASC"] * 5, "LL": ["Spikes"]}, armor_type="reflective"),
        built({"RT": ["Light Plasma Rifle"] * 2 + ["Light Plasma Rifle Ammo"]}, gyro="heavy-duty"),
    ]
    happened = sum((play(seed, designs, edition) for seed in range(8)), Counter())
    assert {"ShieldStruck", "CriticalHit", "Fell"} <= happened.keys()


@pytest.fixture(scope="module")
def published(public_data):
    designs = []
    for name in PUBLIC_SETS:
        with files_at(public_data / name) as files:
            designs += [design for file in files for design in file.read().designs]
    return designs


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.parametrize("edition", EDITION_KEYS)
def test_battles_between_published_designs(published, seed, edition):
    assert play(seed, published, edition)["ArmorLost"]


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.parametrize("edition", EDITION_KEYS)
def test_battles_that_mix_every_kind_of_published_design(published, seed, edition):
    assert play(seed, one_of_each_kind(seed, published), edition)["ArmorLost"]
