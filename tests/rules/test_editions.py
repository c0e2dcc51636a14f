"""An edition made up for the test changes play, the sheet and the odds, side by side with Total Warfare."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from rules.classic import editions
from rules.classic.design import Mount
from rules.classic.editions.total_warfare import TotalWarfare
from rules.classic.editions.total_warfare.armor import Armor
from rules.classic.editions.total_warfare.criticals import Criticals
from rules.classic.editions.total_warfare.explosions import Blast, Explosions
from rules.classic.editions.total_warfare.legs import Legs
from rules.classic.editions.total_warfare.locations import CHARTS, Locations, columns
from rules.classic.editions.total_warfare.physical import PhysicalAttacks
from rules.classic.editions.total_warfare.piloting import Consciousness
from rules.classic.editions.total_warfare.to_hit import ToHit
from rules.classic.editions.total_warfare.weapons import Weapons
from rules.classic.mech.explosions import explosion_of
from rules.classic.mech.piloting import piloting_modifiers
from rules.classic.odds.lab import Battery, Trial
from rules.classic.weapons.situation import Choice
from rules.core.documents import document_of
from rules.core.log import total_of
from rules.core.ruleset import Ruleset
from rules.registry import lay_table, read_order
from tabletop.catalog.starter import starter_designs
from tests.rules.mech.support import ATLAS, Scene
from tests.rules.weapons.firing_range import duel, fire, fitted, groups, heat, rolls, shot

USUAL, TRIAL = "total-warfare", "trial"


class TrialArmor(Armor):
    def halved(self, points, armor_left):
        return (points + 1) // 2


class TrialConsciousness(Consciousness):
    def rolls(self, hits, new_hits):
        return super().rolls(hits, new_hits)[-1:]


class TrialCriticals(Criticals):
    life_support_hits = {10: 1, 20: 2}

    def hits_to_disable(self, item):
        return 2 if item.name == "AC/20" else 1

    def why_crippled(self, wear):
        return "a hit on the gyro" if wear.gyro_hits else ""


class TrialExplosions(Explosions):
    pilot_hits = 1

    def blast(self, design, code, arriving, whole):
        return Blast(min(arriving, 20), armor_if_it_stands=whole if whole > 20 else 0)


class TrialLegs(Legs):
    gyro_modifiers = (0, 2, 6)

    def walking_steps(self, footing):
        yield "leg hits", footing.design.walk - 2 * len(footing.hits)


class TrialLocations(Locations):
    charts = {**CHARTS, "biped": {**CHARTS["biped"], "normal": columns("CT RA RA RL RT HD LT LL LA LA CT")}}


class TrialPhysicalAttacks(PhysicalAttacks):
    kick = PhysicalAttacks.kick._replace(to_hit=-1)


class TrialToHit(ToHit):
    jammed_c3 = 1


class TrialWeapons(Weapons):
    jams_on = {**Weapons.jams_on, "ultra": {1: 0, 2: 0}}
    ams_uses = 2
    plasma_damage_dice = {"plasma-rifle": 4, "plasma-cannon": 6}
    changes = {
        "is-medium-laser": {"damage": 6},
        "is-ppc": {"damage": 11},
        "is-rotary-ac-5": {"damage": 6},
        "is-gauss-rifle": {"explosion": 14},
        "is-laser-ams": {"heat": 4},
    }

    def figures(self, weapon, ammo=None):
        return replace(weapon, **self.changes.get(weapon.key, {}))

    def shots_in_a_bin(self, ammo):
        return 2 * ammo.shots if ammo.family == "is-srm-6" else ammo.shots

    def engaged_by_ams(self, salvo):
        return super().engaged_by_ams(salvo).but(can_fall_off_table=True)


class TrialEdition(TotalWarfare):
    key = TRIAL
    name = "Trial"

    armor = TrialArmor()
    consciousness = TrialConsciousness()
    criticals = TrialCriticals()
    explosions = TrialExplosions()
    legs = TrialLegs()
    locations = TrialLocations()
    physical = TrialPhysicalAttacks()
    to_hit = TrialToHit()
    weapons = TrialWeapons()


TRIAL_EDITION = TrialEdition()


@pytest.fixture(autouse=True)
def listed(monkeypatch):
    monkeypatch.setitem(editions.BY_KEY, TRIAL, TRIAL_EDITION)


def under_each(ask):
    """The answer under Total Warfare and under the other. Each is asked twice, in turn, to catch a stale cache."""
    answers = [ask(key) for key in (USUAL, TRIAL, USUAL, TRIAL)]
    assert answers[:2] == answers[2:]
    return answers[:2]


def atlas(key):
    return Scene(ATLAS, rules={"classic": key})


def slots_of(scene, name):
    return [f"{code}:{index + 1}" for code, index in scene.mech.design.places_of(scene.mount(name))]


def test_an_ammunition_explosion():
    """Five shots of AC/20 are 100 points, in a torso with 21 structure and 10 rear armour."""

    def ask(key):
        scene = atlas(key)
        code, slot = slots_of(scene, "AC/20 ammo")[0].split(":")
        torso = scene.critical(code, int(slot)).mech.locations[code]
        return torso.structure, torso.rear, scene.mech.is_destroyed, scene.mech.pilot.hits

    assert under_each(ask) == [(0, 0, True, 6), (1, 0, False, 1)]


def test_consciousness_after_two_hits_to_the_head():
    def ask(key):
        return atlas(key).damage("HD", 1).damage("HD", 1).end_phase().targets("consciousness")

    assert under_each(ask) == [[3, 5], [5]]


def test_a_cannon_that_outlasts_its_first_hit():
    def ask(key):
        scene = atlas(key)
        cannon, slots = scene.mount("AC/20"), slots_of(scene, "AC/20")
        return [scene.cripple(slot).mech.works(cannon) for slot in slots[:2]]

    assert under_each(ask) == [[False, False], [True, False]]


def test_the_figures_on_a_sheet():
    def ask(key):
        scene = atlas(key).cripple("CT:4", "LL:4", "HD:1").mark(heat=30)
        mech, hot = scene.mech, scene.mech.heat_forecast()
        scene.mark(heat=0)
        kick = next(blow for blow in mech.blows() if blow.name == "kick, right leg")
        return {
            "walk": mech.speed.walk,
            "piloting": total_of(piloting_modifiers(mech)),
            "kick": total_of(kick.modifiers),
            "pilot hits at heat 10": hot.effects.pilot_hits,
            "crippled": mech.why_crippled(),
            "laser": mech.weapon_in(scene.mount("Medium Laser")).damage,
            "shots": mech.shots_left(scene.mount("SRM 6 ammo")),
        }

    usual, trial = under_each(ask)
    assert list(usual.values()) == [2, 5 + 3 + 1, 5 - 2, 0, "", 5, 15]
    assert list(trial.values()) == [1, 5 + 2 + 1, 5 - 1, 1, "a hit on the gyro", 6, 30]


def test_a_laser_against_reflective_armour():
    def ask(key):
        table = duel("is-small-laser", target=fitted(armor_type="reflective"), classic=key)
        return groups(fire(table, range=1))

    assert under_each(ask) == [[1], [2]]


def test_a_jam():
    def ask(key):
        table = duel("is-ultra-ac-5", "is-ultra-ac-5-ammo", classic=key)
        fire(table, {"mount": 0, "mode": 2}, to_hit=[1, 1])
        return table.units[1].state_of(0).jammed

    assert under_each(ask) == [True, False]


def test_an_anti_missile_system_against_two_salvos():
    """Each cluster roll is a 4: three missiles, or with -4 the lowest row, which is two."""

    def ask(key):
        target = fitted("is-laser-ams")
        table = duel("is-srm-6", "is-srm-6", "is-srm-6-ammo", target=target, classic=key)
        return len(groups(fire(table, 0, 1, to_hit=[6] * 4, dice={"cluster": [2] * 4})))

    assert under_each(ask) == [2 + 3, 0]


def test_a_jammed_c3_link():
    def ask(key):
        table = duel("is-medium-laser", "is-c3-slave", classic=key)
        return shot(table, range=9, c3_range=1, ecm="standard").target_number

    assert under_each(ask) == [4 + 4, 4 + 2]


@pytest.mark.parametrize(("weapon", "expected"), [("is-gauss-rifle", [20, 14]), ("is-rotary-ac-5", [5, 6])])
def test_the_explosion_of_a_jammed_or_explosive_weapon(weapon, expected):
    def ask(key):
        mech = duel(weapon, classic=key).units[1]
        mech.change(0).jammed = True
        return explosion_of(mech, 0)

    assert under_each(ask) == expected


def test_the_explosion_of_a_charged_ppc():
    def ask(key):
        mech = duel(Mount("is-ppc", "RT", link=1), "is-ppc-capacitor", classic=key).units[1]
        mech.change(0).charged = True
        return explosion_of(mech, 0)

    assert under_each(ask) == [10 + 5, 11 + 5]


def test_the_heat_of_an_anti_missile_system():
    def ask(key):
        table = duel("is-srm-6", "is-srm-6-ammo", target=fitted("is-laser-ams"), classic=key)
        fire(table)
        return heat(table, 2)

    assert under_each(ask) == [7, 4]


def test_plasma_against_a_platoon():
    def ask(key):
        platoon = next(design for design in starter_designs() if design.kind == "platoon")
        table = duel("is-plasma-rifle", "is-plasma-rifle-ammo", target=platoon, classic=key)
        return [roll.count for roll in rolls(fire(table, range=1), "damage")]

    assert under_each(ask) == [[2], [4]]


def test_the_exact_odds_of_one_battery():
    battery = Battery.of_weapons([Choice(name="Medium Laser")])

    def ask(key):
        trial = Trial(battery, Ruleset(classic=key), target_number=2)
        return trial.odds.mean_damage, trial.head_hits[0]

    assert under_each(ask) == [(5, Fraction(1, 36)), (6, Fraction(6, 36))]


def test_the_estimated_odds_of_a_head_hit():
    battery = Battery.of_weapons([Choice(name="Medium Laser")])

    def ask(key):
        return Trial(battery, Ruleset(classic=key), target_number=2).against(fitted(), 600)["head hit"].chance

    assert under_each(ask) == [pytest.approx(1 / 36, abs=0.03), pytest.approx(6 / 36, abs=0.05)]


def test_a_copy_keeps_the_edition_and_a_document_holds_nothing_of_it():
    mech = atlas(TRIAL).mech
    assert mech.copy().edition is TRIAL_EDITION
    assert document_of(mech) == document_of(atlas(USUAL).mech)


@pytest.fixture
def extreme_range_picks_the_edition(monkeypatch):
    """A stored ruleset can name only a listed edition, so here a switch stands for it."""
    monkeypatch.setattr(
        "rules.classic.sheet.edition_of", lambda rules: editions.BY_KEY[TRIAL if rules.extreme_range else USUAL]
    )


def documents_of(table):
    return {shelf.name: dict(shelf.stored) | shelf.edits() for shelf in table.shelves}


def test_units_follow_a_change_of_rules_and_its_undoing(extreme_range_picks_the_edition):
    scene = atlas(USUAL)
    table = scene.table = lay_table("classic", documents_of(scene.table), battle=1)
    opened_before = table.units[1]
    read_order({"order": "set_rules", "rules": {"extreme_range": True}}, "classic").carry_out(table)
    assert [opened_before.edition.key, table.units[2].edition.key] == [TRIAL, TRIAL]
    table.apply([change.reversed() for change in table.changes()])
    assert [unit.edition.key for unit in table.fielded()] == [USUAL, USUAL]


def test_between_battles_a_unit_is_under_the_rules_of_the_latest(extreme_range_picks_the_edition):
    table = lay_table("classic", documents_of(Scene(ATLAS, rules={"extreme_range": True}).table))
    assert table.units[1].edition is TRIAL_EDITION
    assert not table.battles.opened
