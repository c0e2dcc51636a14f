"""What a 'Mech's sheet adds."""

from markupsafe import Markup

from rules.classic.design import TORSOS
from rules.classic.hits import place_name
from rules.classic.mech import destruction, heat_phase, mobility, targeting, warrior
from rules.classic.mech.piloting import piloting_modifiers
from rules.classic.mech.unit import Mech
from rules.classic.skill_rolls import mech_piloting, mech_to_hit
from rules.core.log import Modifier, total_of
from rules.core.unit import Mark
from tabletop.web.classic.panels.gear import risky_buttons, shield_buttons, shield_steppers
from tabletop.web.classic.panels.heat import heat_panel_of, heat_readout
from tabletop.web.classic.panels.open_sheet import OpenSheet
from tabletop.web.classic.panels.parts import (
    Banner,
    Button,
    Checkbox,
    Readout,
    Stepper,
    Switch,
    causes_of,
    mark_stepper,
    mark_switch,
    roll_or_skip,
    roll_readout,
    stealth_button,
    why_crippled,
    working_of,
)
from tabletop.web.classic.panels.slots import all_slots_of, slots_of
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.templating import order

MOST_HEAT = 200  # that can be marked by hand


class Wound(ViewModel):
    hits: int
    is_taken: bool
    stays_conscious_on: int | None  # none for the hit that kills
    order: Markup | None


class Wounds(Fragment):
    template = "classic/kinds/mech/wounds.html"

    boxes: tuple[Wound, ...]


class PilotPanel(Fragment):
    template = "classic/kinds/mech/pilot.html"

    name: str
    gunnery: int
    piloting: int
    wounds: Wounds
    to_hit_working: tuple[Modifier, ...]
    piloting_working: tuple[Modifier, ...]
    blows: tuple[tuple[str, int], ...]  # each one's name and damage
    crippled: str
    fight_on: Button | None


class Prone(Fragment):
    template = "classic/kinds/mech/prone.html"

    unit: int


class Hazards(Fragment):
    template = "classic/kinds/mech/hazards.html"

    depth: int | None
    can_skid: bool


class Footing(Fragment):
    template = "classic/kinds/mech/footing.html"

    unit: int
    causes: tuple[tuple[str, str], ...]


class MechMarks(Fragment):
    template = "classic/kinds/mech/marks.html"

    switches: tuple[Switch, ...]
    steppers: tuple[Stepper, ...]


class OpenMechSheet(OpenSheet[Mech]):
    def first_location(self) -> str:
        return "CT"

    def readouts(self) -> list[Readout]:
        mech = self.unit
        rolls = [roll_readout("To hit", mech_to_hit(mech)), roll_readout("Piloting", mech_piloting(mech))]
        return rolls if mech.is_simplified else [*rolls, heat_readout(mech)]

    def beside_diagram(self) -> Fragment:
        return slots_of(self)

    def banners(self) -> list[Banner]:
        mech = self.unit
        if not (self.is_playing and mech.checks_offered):
            return []
        places = ", ".join(check.location for check in mech.checks_offered)
        buttons = roll_or_skip("Roll", "critical_checks", unit=mech.number)
        return [Banner("checks-offered", f"Critical check: {places}", buttons, lapses=True)]

    def panels(self) -> list[Fragment]:
        if self.unit.is_simplified:
            return [self._pilot_panel()]
        return [heat_panel_of(self.unit, self.is_mine), self._pilot_panel()]

    def posture(self) -> Fragment | None:
        return Prone(self.unit.number) if self.unit.prone else None

    def boosters(self) -> list[Checkbox]:
        boxes = []
        for booster, needs in mobility.boosters(self.unit).items():
            label = f"Use the {mobility.BOOSTER_NAMES[booster]} (needs {needs}), as the dashed runs do"
            boxes.append(Checkbox(booster, label, booster in self.unit.moved.boosters))
        return boxes

    def hazards(self) -> Fragment:
        mech = self.unit
        return Hazards(mech.depth if mech.movement and mech.depth else None, bool(mech.edition.piloting.skid))

    def actions(self) -> list[Button]:
        mech, number = self.unit, self.unit.number
        buttons = [self._twist_button("left"), self._twist_button("right")]
        if mech.fire_state.stealth_off or mech.stealth_systems:
            buttons.append(stealth_button(mech))
        if heat_phase.coolant_pods(mech):
            buttons.append(Button("Use coolant pod", order("use_coolant_pod", unit=number)))
        if needs := heat_phase.radical_sink_roll(mech):
            flush = order("use_radical_sink", unit=number, on=not mech.radical_sink_on)
            buttons.append(Button(f"Radical heat sink ({needs}+)", flush, is_pressed=mech.radical_sink_on))
        buttons += [*shield_buttons(mech), *risky_buttons(mech)]
        power = Button("Power up" if mech.stays_down else "Power down", order("power", unit=number, on=mech.stays_down))
        return [*buttons, power, Button("Eject", order("eject", unit=number), "danger")]

    def skill_rolls(self) -> Fragment:
        return Footing(self.unit.number, causes_of(self.unit))

    def location_marks(self) -> list[Button]:
        if not self.is_playing or self.at in TORSOS or self.unit.locations[self.at].lost:
            return []
        return [Button("Blown off", order("critical", unit=self.unit.number, location=self.at), "danger")]

    def marks(self) -> Fragment:
        mech = self.unit
        switches = [
            mark_switch(mech, "prone", "Prone", mech.prone),
            mark_switch(mech, "shut_down", "Shut down", mech.shut_down),
            mark_switch(mech, "unconscious", "Pilot unconscious", mech.is_unconscious),
            mark_switch(mech, "auto_eject", "Eject if ammunition explodes", mech.auto_eject),
            mark_switch(mech, "ejected", "Pilot has ejected", mech.ejected),
        ]
        if mech.prone:
            for limb in targeting.forelimbs(mech):
                lean = order("mark", unit=mech.number, propped_on=limb)
                switches.append(
                    Switch(f"Leaning on the {place_name(limb)}", lean, limb == targeting.propping_limb(mech))
                )
        steppers = (
            mark_stepper(mech, "heat", "Heat", mech.heat, MOST_HEAT),
            mark_stepper(mech, "heat_built", "Weapon heat this turn", mech.heat_built, MOST_HEAT),
            *shield_steppers(mech),
        )
        return MechMarks(tuple(switches), steppers)

    def reference(self) -> list[Fragment]:
        return [all_slots_of(self.unit)]

    def _twist_button(self, way: str) -> Button:
        is_twisted = self.unit.twist == way
        twist = order("twist", unit=self.unit.number, to="" if is_twisted else way)
        return Button(f"Twist {way}", twist, is_pressed=is_twisted)

    def _pilot_panel(self) -> PilotPanel:
        mech = self.unit
        blows = (blow for blow in self.blows if blow.damage and not blow.impossible and not blow.against_skill)
        return PilotPanel(
            name=mech.pilot.full_name or "Pilot",
            gunnery=mech.pilot.gunnery,
            piloting=mech.pilot.piloting,
            wounds=Wounds(tuple(self._wound(hits) for hits in range(1, warrior.FATAL_HITS + 1))),
            to_hit_working=working_of(mech_to_hit(mech)),
            piloting_working=working_of(mech_piloting(mech)),
            blows=tuple((blow.name, blow.damage) for blow in blows),
            crippled=why_crippled(mech),
            fight_on=self._fight_on_button(),
        )

    def _fight_on_button(self) -> Button | None:
        mech = self.unit
        if not (self.is_playing and destruction.may_roll_to_fight_on(mech)):
            return None
        needs = total_of(piloting_modifiers(mech, Mark.MARKED))
        return Button(f"Roll to fight on ({needs}+)", order("fight_on", unit=mech.number), "quiet")

    def _wound(self, hits: int) -> Wound:
        """A tap on the last hit that was taken rubs it out."""
        taken = self.unit.pilot.hits
        tap = order("mark", unit=self.unit.number, pilot_hits=hits - 1 if hits == taken else hits)
        needs = self.unit.edition.consciousness.numbers.get(hits)
        return Wound(hits, hits <= taken, needs, tap if self.is_mine else None)
