"""Resolves planned shots: the dice, what they do to the target, and what they cost the attacker."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rules.classic import edge
from rules.classic.aiming import aim_holds
from rules.classic.cluster import ClusterRule
from rules.classic.hits import DamageType, Hit, Side, Spot
from rules.classic.mech.damage import CoverStruck
from rules.classic.salvo import Landing, Salvo
from rules.classic.unit import ClassicUnit
from rules.classic.weapons import anti_missile
from rules.classic.weapons.ammunition import spend
from rules.classic.weapons.behaviors import BEHAVIORS
from rules.classic.weapons.shot import Shot
from rules.classic.weapons.situation import Situation
from rules.core.log import Names, SeveralUnitsEvent, Weight, units_among
from rules.core.table import Table

DAMAGE_TYPES: dict[str, DamageType] = {
    "energy": "energy",
    "ballistic": "ballistic",
    "missile": "missile",
    "artillery": "area",
}


class WeaponFired(SeveralUnitsEvent, tag="WeaponFired"):
    """Logged before its dice, and completed once they have fallen."""

    weight = Weight.HEADING

    weapon: str
    munition: str = ""
    size: int = 1
    hits: int = 0
    damage: int = 0
    jammed: bool = False
    shot_down: bool = False

    def sentence(self, names: Names) -> str:
        loaded = f", {self.munition}" if self.munition else ""
        outcome = f"hits with {self.hits} of {self.size}" if self.size > 1 else "hits"
        if not self.hits:
            outcome = "is shot down" if self.shot_down else "misses"
        damage = f" for {self.damage}" if self.damage else ""
        return f"{self.weapon}{loaded} {outcome}{damage}{', and jams' if self.jammed else ''}"

    def under_way(self, names: Names) -> str:
        return self.sentence(names) if self.hits else self.weapon


class Volley(NamedTuple):
    """It holds no unit, so odds can land one volley on many copies of a target."""

    shots: Sequence[Shot]
    rule: ClusterRule
    situation: Situation
    protectors: Sequence[int] = ()  # the units that may shield the target

    def land(self, table: Table, target: ClassicUnit) -> list[Landing]:
        lead = self.rule.open_volley(table.dice)
        landings = []
        for number, shot in enumerate(self.shots, 1):
            table.dice.shot, table.dice.firing = number, shot
            landings.append(self._land_shot(table, target, shot, lead))
        table.dice.shot, table.dice.firing = 0, None
        return landings

    def _land_shot(self, table: Table, target: ClassicUnit, shot: Shot, lead: int | None) -> Landing:
        heading = WeaponFired(
            shot.salvo.name, shot.munition_name, shot.salvo.size, about=units_among(table.dice.unit, target.number)
        )
        table.log(heading)
        systems = anti_missile.ready_systems(target, self.situation.side) if shot.engaged else []
        if shot.engaged and systems:
            landing = self._land_through_ams(table, target, shot.engaged, lead, systems[0])
        else:
            landing = self.rule.land(table.dice, shot.salvo, lead)
        heading.hits, heading.jammed, heading.shot_down = landing.hits, landing.jammed, landing.shot_down
        if landing.hits and BEHAVIORS[shot.behavior].marks:
            self._deliver(table, target, shot, landing)
        elif landing.hits and not self._is_shielded(table, target, shot, landing):
            losses = target.take_whole_salvo(table, shot, landing, self.situation)
            heading.damage = self._deliver(table, target, shot, landing) if losses is None else losses
        return landing

    def _is_shielded(self, table: Table, target: ClassicUnit, shot: Shot, landing: Landing) -> bool:
        if not self.protectors or not landing.damage:
            return False
        return edge.is_shielded(table, target, self.protectors, shot.salvo.name, landing.damage)

    def _land_through_ams(
        self, table: Table, target: ClassicUnit, salvo: Salvo, lead: int | None, system: int
    ) -> Landing:
        landing = self.rule.land(table.dice, salvo, lead)
        if landing.hits or landing.shot_down or (salvo.scatters and not self.rule.rolls_to_hit_first):
            anti_missile.fire_system(table, target, system)
            if salvo.size == 1 and anti_missile.shoots_down(table, target, salvo.name):
                return Landing(0, (), shot_down=True)
        return landing

    def _deliver(self, table: Table, target: ClassicUnit, shot: Shot, landing: Landing) -> int:
        """Returns the damage dealt."""
        behavior, situation, weapon = BEHAVIORS[shot.behavior], self.situation, shot.weapon
        covered = target.covered_locations(shot.meets_cover)
        spots: list[Spot] = []
        if behavior.needs_spots(shot, bool(covered)):
            spots = self._spots_past_cover(table, target, shot, landing, covered)
            if not spots:
                return 0
            landing = landing._replace(hits=len(spots), groups=landing.groups[: len(spots)])
        behavior.mark(table, target, shot, spots)
        payload = behavior.payload(table.dice, shot, landing, target.has_heat_scale)
        if payload.heat:
            target.take_heat(table, payload.heat, energy=True)
        if payload.infernos:
            target.take_infernos(table, payload.infernos, situation.side)
        groups = tuple(filter(None, payload.groups))
        hit = Hit(
            0,
            side=situation.side,
            damage_type=DAMAGE_TYPES.get(weapon.category, ""),
            weapon=weapon,
            critical_modifier=landing.critical_modifier,
            piercing=shot.piercing,
            cover=bool(covered),
            told=situation.told,
        )
        located = spots[: len(groups)] or self._spots(table, target, shot, groups)
        dealt = 0
        for points, spot in zip(groups, located, strict=True):
            placed = edge.from_behind(table, target, replace(hit, points=points, spot=spot))
            target.take_hit(table, placed)
            dealt += placed.points
        return dealt

    def _spots_past_cover(
        self, table: Table, target: ClassicUnit, shot: Shot, landing: Landing, covered: tuple[str, ...]
    ) -> list[Spot]:
        """Locate every hit, and leave out those that strike the cover."""
        chosen = self._spots(table, target, shot, landing.groups) if any(landing.groups) else [None] * landing.hits
        spots = [spot or target.locate(table, self.situation.side) for spot in chosen]
        for spot in spots:
            if spot.location in covered:
                table.log(CoverStruck(target.number, spot.location))
        return [spot for spot in spots if spot.location not in covered]

    def _spots(self, table: Table, target: ClassicUnit, shot: Shot, groups: tuple[int, ...]) -> Sequence[Spot | None]:
        """Where each group lands. None leaves the target to roll for it as it lands."""
        side = self.situation.side
        if not groups:
            return []
        if shot.spot:
            return [shot.spot] * len(groups)
        name = f"{shot.salvo.name} of a {shot.aimed_by.name}" if shot.aimed_by else shot.salvo.name
        if shot.aim and aim_holds(table, shot.edition, name, shot.aim):
            is_sharp = shot.aimed_by is not None and shot.aimed_by.key == "sharpshooter"
            return [Spot(shot.aim, rear=side == "rear", through_armor=is_sharp)] * len(groups)
        if shot.aim and shot.edition.to_hit.aims_past_cover:
            return [_spot_in_sight(table, target, shot, side)] * len(groups)
        if BEHAVIORS[shot.behavior].one_location or shot.aimed_by:
            return [target.locate(table, side)] * len(groups)
        thrown = []
        if target.locates_on_2d6:
            thrown = self.rule.throw_locations(table.dice, shot.salvo, groups, target.floats_criticals)
        if thrown:
            spots = [(target.locate(table, side, total=roll.total), roll.floated) for roll in thrown]
            return [spot._replace(through_armor=True) if floated else spot for spot, floated in spots]
        return [None] * len(groups)


def _spot_in_sight(table: Table, target: ClassicUnit, shot: Shot, side: Side) -> Spot:
    """A location that is behind cover is rolled again."""
    while True:
        spot = target.locate(table, side)
        if spot.location not in target.covered_locations(shot.meets_cover):
            return spot


def pay_for(attacker: ClassicUnit, shot: Shot, landing: Landing) -> None:
    """Spend a shot's ammunition and heat. A Streak launcher that finds no lock spends neither."""
    states = [attacker.change(mount) for mount in shot.mounts]
    for state in states:
        state.fired = True
    if shot.needs_lock and not landing.hits:
        return
    spend(attacker, shot.load, shot.rounds)
    attacker.add_heat(shot.heat)
    for state in states:
        state.charged = False
        state.jammed = landing.jammed
        if "one-shot" in shot.weapon.traits:
            state.spent = 1
    if "recoil" in shot.weapon.traits and attacker.moved.gait != "stationary":
        attacker.owe(shot.edition.piloting.roll_for_recoil(shot.weapon.name, attacker.design.tons))
