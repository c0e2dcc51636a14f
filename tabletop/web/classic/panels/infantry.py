"""What the sheets of battle armour and platoons add."""

from typing import TypeVar

from rules.classic.blow import Blow
from rules.classic.equipment import Weapon
from rules.classic.infantry.battle_armor import BattleArmor
from rules.classic.infantry.platoon import Platoon
from rules.classic.infantry.unit import Infantry
from rules.classic.skill_rolls import to_hit
from rules.classic.weapons.stand_in import OFF_SHEET
from rules.core.log import total_of
from tabletop.web.classic.panels.open_sheet import OpenSheet
from tabletop.web.classic.panels.parts import Banner, Button, Readout, roll_readout, why_crippled
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.frame import Link
from tabletop.web.templating import order

Kind = TypeVar("Kind", bound=Infantry)


class Troopers(ViewModel):
    """What classic/kinds/infantry.html shows of either kind."""

    name: str
    why_cannot_climb: str
    blows: tuple[tuple[str, str], ...]  # each one's name, and what it takes and does
    crippled: str


class SquadPanel(Fragment):
    template = "classic/kinds/battle_armor.html"

    troopers: Troopers
    outfit: str
    armor: str  # when it is not the standard


class PlatoonPanel(Fragment):
    template = "classic/kinds/platoon.html"

    troopers: Troopers
    outfit: str
    squad_size: int
    small_arms: tuple[str, ...]
    damage: tuple[tuple[int, int], ...]  # by the troopers who hit
    moves_or_shoots: bool
    has_field_guns: bool


class OpenInfantrySheet(OpenSheet[Kind]):
    runs = False

    def readouts(self) -> list[Readout]:
        unit = self.unit
        readouts = [
            roll_readout("To hit", to_hit(unit, [])),
            Readout("Troopers", str(unit.survivors), "warning" if unit.survivors < unit.full_strength else ""),
        ]
        if not unit.why_cannot_climb:
            readouts.append(Readout("Anti-’Mech", str(unit.anti_mech_skill.value)))
        return readouts

    def banners(self) -> list[Banner]:
        unit = self.unit
        if unit.swarming is None:
            return []
        host = self.visit.table.units.get(unit.swarming)
        text = f"Swarming {host.name if host else 'a unit'}"
        if not self.is_playing:
            return [Banner("swarming", text)]
        drop_off = Button("Drop off", order("stop_swarming", unit=unit.number), "quiet")
        attack = Link("Attack it", f"{self.visit.url('physical', unit.number)}?target={unit.swarming}")
        return [Banner("swarming", text, (drop_off,), attack if host or unit.swarming == OFF_SHEET else None)]

    def damage_of(self, weapon: Weapon) -> str:
        if weapon.category == "infantry":
            return f"{float(self.unit.trooper_damage(weapon)):.2f}"
        return super().damage_of(weapon)

    def troopers(self) -> Troopers:
        unit = self.unit
        return Troopers(
            name=unit.pilot.full_name or unit.design.type_name,
            why_cannot_climb=unit.why_cannot_climb,
            blows=tuple((blow.name.capitalize(), _in_words(blow)) for blow in self.blows),
            crippled=why_crippled(unit),
        )


class OpenBattleArmorSheet(OpenInfantrySheet[BattleArmor]):
    hint = (
        "To mark damage yourself, pick an amount and tap a trooper. "
        "Round pips are armour, and the square one is the trooper."
    )
    structure_name = "Trooper (0 is dead)"

    def panels(self) -> list[Fragment]:
        design = self.unit.design
        outfit = f"{design.weight_class} quad" if design.quad else design.weight_class
        special_armor = "" if design.armor_type == "standard" else design.armor_type
        return [SquadPanel(self.troopers(), outfit, design.coating or special_armor)]

    def actions(self) -> list[Button]:
        squad = self.unit
        if not squad.droppable:
            return []
        label = "Jettison weapon packs" if squad.design.packs else "Jettison launchers"
        jettison = order("jettison", unit=squad.number, dropped=not squad.jettisoned)
        return [Button(label, jettison, is_pressed=squad.jettisoned)]


class OpenPlatoonSheet(OpenInfantrySheet[Platoon]):
    hint = "To mark losses yourself, pick an amount of damage or of troopers, and tap the platoon."
    structure_name = "Troopers"

    def panels(self) -> list[Fragment]:
        platoon, design = self.unit, self.unit.design
        transport = "motorised" if design.transport == "motorized" else design.transport
        panel = PlatoonPanel(
            troopers=self.troopers(),
            outfit=f"mechanised, {transport}" if design.is_mechanized else transport,
            squad_size=design.squad_size,
            small_arms=tuple(f"{count} × {arm.name}" for arm, count in design.small_arms),
            damage=tuple((troopers, platoon.damage_by(troopers)) for troopers in range(platoon.troopers, 0, -1)),
            moves_or_shoots=platoon.moves_or_shoots,
            has_field_guns=len(design.weapons) > 1,
        )
        return [panel]


def _in_words(blow: Blow) -> str:
    if blow.impossible:
        return blow.impossible
    if blow.automatic:
        return f"{blow.damage} damage, with no roll to hit"
    needs = f"{total_of(blow.modifiers)}+ before the target’s modifiers"
    return f"{needs}, for {blow.damage} damage and a critical check" if blow.damage else needs
