"""What a vehicle's sheet adds."""

from markupsafe import Markup

from rules.classic.hits import Spot, place_name
from rules.classic.skill_rolls import vehicle_driving, vehicle_to_hit
from rules.classic.vehicle import criticals, damage, systems, tables
from rules.classic.vehicle.design import VehicleDesign
from rules.classic.vehicle.sheet import SystemHit
from rules.classic.vehicle.systems import Box
from rules.classic.vehicle.unit import Vehicle
from rules.core.log import Modifier, total_of
from rules.core.wording import signed
from tabletop.web.classic.figures import TOTALS, VEHICLE_SIDES
from tabletop.web.classic.panels.open_sheet import OpenSheet
from tabletop.web.classic.panels.parts import (
    Banner,
    Button,
    Checkbox,
    Readout,
    Stepper,
    Switch,
    causes_of,
    roll_or_skip,
    roll_readout,
    stealth_button,
    why_crippled,
    working_of,
)
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.templating import order

HIGHEST_ELEVATION = 20
MOST_STUNS = 20


class CriticalTable(Fragment):
    template = "classic/kinds/vehicle/critical_table.html"

    place: str
    results: tuple[tuple[int, Button], ...]  # by the roll
    roll: Button


class Tick(ViewModel):
    """A box that holds one hit."""

    state: str
    button: Button


class Tally(Fragment):
    """A box that holds several."""

    template = "classic/kinds/vehicle/tally.html"

    result: str
    name: str
    heading: str
    effect: str
    state: str
    count: int
    rub_out: Markup | None
    mark: Markup | None


class MotivePanel(Fragment):
    template = "classic/kinds/vehicle/motive.html"

    heading: str
    motive: str
    moves: str
    moves_later: str  # when this phase's hits will change it
    slowed_by: tuple[Modifier, ...]
    driving_working: tuple[Modifier, ...]
    tallies: tuple[Tally, ...]
    rolls: tuple[Button, ...]


class CrewPanel(Fragment):
    template = "classic/kinds/vehicle/crew.html"

    name: str
    gunnery: int
    driving: int
    ticks: tuple[Tick, ...]
    sensors: Tally
    to_hit_working: tuple[Modifier, ...]
    stunned: str
    crippled: str


class Elevation(Fragment):
    template = "classic/kinds/vehicle/elevation.html"

    stepper: Stepper


class DrivingRoll(Fragment):
    template = "classic/kinds/vehicle/driving_roll.html"

    unit: int
    causes: tuple[tuple[str, str], ...]


class WeaponBoxes(ViewModel):
    name: str
    location: str
    ticks: tuple[Tick, ...]


class VehicleMarks(Fragment):
    template = "classic/kinds/vehicle/marks.html"

    weapons: tuple[WeaponBoxes, ...]
    stuns_due: Stepper
    stunned: Switch


class HitTable(Fragment):
    template = "classic/kinds/vehicle/hit_table.html"

    sides: tuple[str, ...]
    rows: tuple[tuple[int, tuple[str, ...]], ...]  # by the roll, a cell to each side
    flies: bool


class OpenVehicleSheet(OpenSheet[Vehicle]):
    @property
    def is_running(self) -> bool:
        """A wreck takes no more criticals or rolls, even in the phase that wrecks it."""
        return self.is_playing and not self.unit.is_destroyed

    def readouts(self) -> list[Readout]:
        vehicle = self.unit
        readouts = [roll_readout("To hit", vehicle_to_hit(vehicle)), roll_readout("Driving", vehicle_driving(vehicle))]
        if vehicle.design.flies:
            readouts.append(Readout("Elevation", str(vehicle.elevation)))
        return readouts

    def beside_diagram(self) -> Fragment:
        column = enumerate(criticals.column(self.unit, self.at), tables.LOWEST_CRITICAL)
        results = tuple(
            (total, Button(tables.NAMES[result].capitalize(), self._critical(result=result)))
            for total, result in column
        )
        return CriticalTable(place_name(self.at), results, Button("Roll a critical", self._critical(), "roll"))

    def banners(self) -> list[Banner]:
        if not self.is_running:
            return []
        vehicle, banners = self.unit, []
        for number, check in enumerate(vehicle.checks_offered, 1):
            buttons = roll_or_skip("Roll", "vehicle_critical", unit=vehicle.number, location=check.location)
            text = f"Critical roll: {place_name(check.location)}"
            banners.append(Banner(f"check-{number}", text, buttons, lapses=True))
        for hit in vehicle.hits:
            if hit.result in systems.PASSING and not vehicle.has_marked("turret-locked", hit.location):
                banners.append(self._jam_banner(hit))
        return banners

    def panels(self) -> list[Fragment]:
        boxes = systems.boxes(self.unit.design)
        return [self._motive_panel(boxes), self._crew_panel(boxes)]

    def posture(self) -> Fragment | None:
        vehicle = self.unit
        if not (vehicle.design.flies and self.is_running) or vehicle.is_immobile:
            return None
        fly = order("fly", unit=vehicle.number)
        return Elevation(Stepper("elevation", "Elevation (0 is landed)", vehicle.elevation, HIGHEST_ELEVATION, fly))

    def boosters(self) -> list[Checkbox]:
        if not self.unit.has("supercharger"):
            return []
        is_used = "supercharger" in self.unit.moved.boosters
        return [Checkbox("supercharger", "Use the supercharger, as the dashed moves do", is_used)]

    def actions(self) -> list[Button]:
        return [stealth_button(self.unit)] if self.is_running and self.unit.design.armor_type == "stealth" else []

    def skill_rolls(self) -> Fragment | None:
        return DrivingRoll(self.unit.number, causes_of(self.unit)) if self.is_running else None

    def marks(self) -> Fragment:
        vehicle, weapons = self.unit, []
        for mount, weapon in vehicle.design.weapons.items():
            malfunction = self._tick(Box("weapon-malfunction", mount=mount), "Malfunction")
            destroyed = self._tick(Box("weapon-destroyed", mount=mount), "Destroyed")
            weapons.append(WeaponBoxes(weapon.name, vehicle.design.mounts[mount].location, (malfunction, destroyed)))
        mark = order("mark_vehicle", unit=vehicle.number)
        stun = order("mark_vehicle", unit=vehicle.number, stunned=not vehicle.stunned)
        return VehicleMarks(
            weapons=tuple(weapons),
            stuns_due=Stepper("stuns_due", "Stunned turns to come", vehicle.stuns_due, MOST_STUNS, mark),
            stunned=Switch("Crew stunned this turn", stun, vehicle.stunned),
        )

    def reference(self) -> list[Fragment]:
        return [_hit_table(self.unit.design)]

    def _critical(self, **result: str) -> Markup | None:
        return order("vehicle_critical", unit=self.unit.number, location=self.at, **result) if self.is_running else None

    def _jam_banner(self, hit: SystemHit) -> Banner:
        if hit.location:
            clear = order("clear_malfunction", unit=self.unit.number, turret=hit.location)
        else:
            clear = order("clear_malfunction", unit=self.unit.number, mount=hit.mount)
        text = criticals.describe(self.unit, hit.result, hit.location, hit.mount)
        button = Button("Spend the turn freeing it", clear, "quiet")
        return Banner(f"jam-{hit.location or hit.mount}", text[0].upper() + text[1:], (button,))

    def _motive_panel(self, boxes: dict[Box, int]) -> MotivePanel:
        vehicle, design = self.unit, self.unit.design
        moves, working = _mobility(vehicle), vehicle.speed.working
        later = _mobility(vehicle.after_this_phase()) if vehicle.hits else moves
        effects = {Box(result): effect for result, effect in tables.MOTIVE_EFFECTS.items()}
        sides = VEHICLE_SIDES if self.is_running and not design.flies else ()
        return MotivePanel(
            heading="Rotor" if design.flies else "Motive system",
            motive=tables.MOTIVE_NAMES[design.motive],
            moves=moves,
            moves_later="" if later == moves else later,
            slowed_by=working if len(working) > 1 else (),
            driving_working=working_of(vehicle_driving(vehicle)),
            tallies=tuple(self._tally(box, boxes[box], effect) for box, effect in effects.items() if box in boxes),
            rolls=tuple(
                Button(side.capitalize(), order("motive_roll", unit=vehicle.number, side=side)) for side in sides
            ),
        )

    def _crew_panel(self, boxes: dict[Box, int]) -> CrewPanel:
        vehicle, sensors = self.unit, Box("sensors")
        ticks = [
            self._tick(box, criticals.describe(vehicle, *box).capitalize())
            for box, most in boxes.items()
            if most == 1 and box.mount is None and box.result not in tables.MOTIVE_EFFECTS
        ]
        return CrewPanel(
            name=vehicle.pilot.full_name or "Crew",
            gunnery=vehicle.pilot.gunnery,
            driving=vehicle.pilot.piloting,
            ticks=tuple(ticks),
            sensors=self._tally(sensors, boxes[sensors], "+1 to hit each; the fourth stops all fire"),
            to_hit_working=working_of(vehicle_to_hit(vehicle)),
            stunned=_when_stunned(vehicle),
            crippled=why_crippled(vehicle),
        )

    def _tick(self, box: Box, label: str) -> Tick:
        is_marked = bool(self.unit.has_marked(*box))
        return Tick(self._state_of(box), Button(label, self._marking(box, not is_marked), is_pressed=is_marked))

    def _tally(self, box: Box, most: int, effect: str) -> Tally:
        count, name = self.unit.has_marked(*box), tables.NAMES[box.result]
        return Tally(
            result=box.result,
            name=name,
            heading=name.removesuffix(" motive damage").capitalize(),
            effect=effect,
            state=self._state_of(box),
            count=count,
            rub_out=self._marking(box, False) if count else None,
            mark=self._marking(box, True) if count < most else None,
        )

    def _state_of(self, box: Box) -> str:
        in_effect = self.unit.suffers(*box)
        if self.unit.has_marked(*box) > in_effect:
            return "marked"
        return "out" if in_effect else ""

    def _marking(self, box: Box, hit: bool) -> Markup | None:
        if not self.is_mine:
            return None
        number = self.unit.number
        return order("mark_vehicle", unit=number, result=box.result, location=box.location, mount=box.mount, hit=hit)


def _mobility(vehicle: Vehicle) -> str:
    speed, modifiers = vehicle.speed, vehicle.driving_modifiers
    points = f"{speed.walk}/{speed.run}"
    return f"{points}, driving {signed(total_of(modifiers))}" if modifiers else points


def _when_stunned(vehicle: Vehicle) -> str:
    spells = ["now"] if vehicle.stunned else []
    if vehicle.stuns_due:
        spells.append("for the next turn" if vehicle.stuns_due == 1 else f"for the next {vehicle.stuns_due} turns")
    return " and ".join(spells)


def _hit_table(design: VehicleDesign) -> HitTable:
    rows = []
    for total in TOTALS:
        cells = tuple(_cell(design, damage.table_row(design, side, total)) for side in VEHICLE_SIDES)
        rows.append((total, cells))
    return HitTable(tuple(side.capitalize() for side in VEHICLE_SIDES), tuple(rows), design.flies)


def _cell(design: VehicleDesign, spot: Spot) -> str:
    cell = place_name(spot.location).removesuffix(" side")
    if spot.through_armor:
        cell += " ✱"
    if damage.strikes_motive_system(design, spot):
        cell += " †"
    return cell
