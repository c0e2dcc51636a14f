"""Stand-ins for an opponent who is not using the app, so that such attacks go the same way as any other."""

from collections.abc import Sequence
from functools import cached_property

from msgspec.structs import replace

from rules.classic.cluster import ClusterRule, LocationRoll
from rules.classic.design import LOCATIONS, TORSOS, MechDesign, Mount
from rules.classic.equipment import ITEMS, Ammo, Gear, Weapon, ammo_named, item_named, munitions_for
from rules.classic.hits import Hit, Side, Spot, place_name
from rules.classic.mech import balance, piloting
from rules.classic.mech.unit import Mech
from rules.classic.salvo import HIGHEST_TARGET_NUMBER, Landing, Salvo
from rules.classic.unit import ClassicUnit
from rules.classic.vehicle.tables import FACING
from rules.classic.vehicle.unit import Vehicle
from rules.classic.weapons import small_arms
from rules.classic.weapons.guidance import ARTEMIS
from rules.classic.weapons.situation import Choice
from rules.core.dice import Dice
from rules.core.errors import Refused
from rules.core.log import SeveralUnitsEvent, total_of, units_among
from rules.core.table import Table
from rules.core.unit import design_from

OFF_SHEET = 0  # the number, and the force, of a stand-in
MOST_WEAPONS = 100
NAME = "The opponent"
BARE_BIPED = MechDesign(chassis=NAME, slots=dict.fromkeys(LOCATIONS["biped"], ()))


class Told(SeveralUnitsEvent, tag="Told"):
    """What the opponent should mark on their own sheet."""

    wording = "To mark: {text}"

    text: str


def _tell(table: Table, text: str) -> None:
    table.log(Told(text, about=units_among(table.dice.unit)))


class PaperMech(Mech, kw_only=True, tag="paper-mech"):
    """A biped whose sheet is kept elsewhere. It tells each hit and marks none."""

    groups_taken: int = 0

    def take_hit(self, table: Table, hit: Hit) -> Spot:
        spot = hit.spot or self.locate(table, hit.side, hit.chart)
        place = place_name(spot.location, spot.rear and spot.location in TORSOS)
        if hit.cover and spot.location in self.design.legs:
            _tell(table, f"nothing, as the cover stops a hit on the {place}")
            return spot
        checks = (
            (spot.through_armor, ", with a through-armour critical check"),
            (hit.forces_check, ", with a critical check even if the armour holds"),
            (hit.piercing, f", with a critical check at {hit.piercing} if the armour holds"),
            (hit.critical_modifier, f" (critical checks at {hit.critical_modifier:+})"),
        )
        _tell(table, f"{hit.points} to the {place}{''.join(text for applies, text in checks if applies)}")
        self.groups_taken += 1
        balance.count_damage(self, hit.points)
        return spot

    def be_pierced(self, table: Table, spot: Spot, needs: int) -> None:
        _tell(table, f"if the armour holds, 1 structure in the {place_name(spot.location)} on {needs}+")

    def take_heat(self, table: Table, points: int, energy: bool = False) -> None:
        _tell(table, f"{points} heat")

    def make_rolls_due(self, table: Table) -> None:
        """Tell them, with the total that counts towards the phase's roll for damage."""
        if self.groups_taken > 1:
            _tell(table, f"{self.damage_this_phase} damage in all")
        for due in self.piloting_due:
            modifier = total_of(piloting.modifiers_for(self, due)) - self.pilot.piloting
            _tell(table, f"a piloting roll ({due.reason}){f' at {modifier:+}' if modifier else ''}")


class PaperVehicle(Vehicle, kw_only=True, tag="paper-vehicle"):
    """A rammer whose sheet is kept elsewhere. Only its player knows its turrets and its motive system."""

    def take_hit(self, table: Table, hit: Hit) -> Spot:
        _tell(table, f"{hit.points} from the {hit.side}, on the vehicle’s own hit location table")
        return Spot(FACING[hit.side])

    def risk_motive_system(self, table: Table, side: Side) -> None:
        _tell(table, "a roll for motive damage")


class Opponent(ClassicUnit, kw_only=True, tag="opponent"):
    """Some weapons and their ammunition, with no unit round them."""

    troopers: dict[int, int] = {}  # who hit with each mount of small arms

    @cached_property
    def design(self) -> MechDesign:
        return design_from(self.blueprint, MechDesign)

    def shape_salvo(self, mount: int, salvo: Salvo, distance: int | None) -> Salvo:
        if mount not in self.troopers:
            return salvo
        return small_arms.fired_by(self.troopers[mount], small_arms.damage_of(self.design.weapons[mount]), salvo)


class AlreadyHit(ClusterRule):
    """For salvos whose to-hit roll was made outside the app.

    A rule that has no cluster roll of its own to make falls back on the standard one.
    """

    def __init__(self, rule: ClusterRule, known_hits: int | None, glances: bool = False) -> None:
        super().__init__(rule.rules)
        self.rule, self.known_hits, self.glances = rule, known_hits, glances

    def land(self, dice: Dice, salvo: Salvo, lead: int | None = None) -> Landing:
        if self.glances and salvo.low_profile:
            salvo = salvo.glancing(salvo.low_profile)
        counter = self.rule if self.rule.rolls_to_hit_first else self
        return salvo.on_target(self.known_hits or counter.count_hits(dice, salvo, None), HIGHEST_TARGET_NUMBER)

    def throw_locations(self, dice: Dice, salvo: Salvo, groups: tuple[int, ...], floats: bool) -> list[LocationRoll]:
        return self.rule.throw_locations(dice, salvo, groups, floats)


def target_off_sheet(tons: int = 0) -> ClassicUnit:
    target = PaperMech(number=OFF_SHEET, force=OFF_SHEET, name=NAME, blueprint=replace(BARE_BIPED, tons=tons).blueprint)
    target.restore()
    return target


def attacker_with(choices: Sequence[Choice], clan: bool = False) -> tuple[ClassicUnit, list[Choice]]:
    """An attacker that carries just these weapons, and the same choices by its mounts. Small arms count troopers."""
    if sum(choice.count for choice in choices) > MOST_WEAPONS:
        raise Refused(f"An attack has {MOST_WEAPONS} weapons at most.")
    mounts: list[Mount] = []
    by_mount = []
    troopers = {}
    for choice in choices:
        weapon = item_named(choice.name, clan)
        if not isinstance(weapon, Weapon):
            raise Refused(f"There is no weapon called “{choice.name}”.")
        ammo = _ammo_for(weapon, choice.ammo)
        if weapon.category == "infantry":
            troopers[len(mounts)] = choice.count
        for _ in range(1 if len(mounts) in troopers else choice.count):
            link = None
            if ammo:
                mounts.append(Mount(ammo.key, "", shots=ammo.shots))
                if fire_control := _artemis_for(ammo):
                    link = len(mounts)
                    mounts.append(Mount(fire_control.key, ""))
            by_mount.append(Choice(mount=len(mounts), ammo=ammo.key if ammo else "", mode=choice.mode))
            mounts.append(Mount(weapon.key, "", link=link))
    design = MechDesign(chassis=NAME, mounts=tuple(mounts))
    return Opponent(
        number=OFF_SHEET, force=OFF_SHEET, name=NAME, blueprint=design.blueprint, troopers=troopers
    ), by_mount


def _ammo_for(weapon: Weapon, spelling: str) -> Ammo | None:
    loads = ammo_named(spelling, weapon.ammo) if spelling else munitions_for(weapon.ammo)
    if spelling and not loads:
        raise Refused(f"The {weapon.name} has no “{spelling}” ammunition.")
    return loads[0] if loads else None


def _artemis_for(ammo: Ammo) -> Gear | None:
    """Whoever fires Artemis ammunition has the fire control for it."""
    effects = [effect for effect, munition in ARTEMIS if munition == ammo.munition]
    gear = (found for found in ITEMS.values() if isinstance(found, Gear) and found.effect in effects)
    return next(gear, None) if effects else None
