"""Battle armour and conventional infantry in a list."""

from collections.abc import Iterator

from rules.classic.infantry.battle_armor import BattleArmor
from rules.classic.infantry.design import FIELD_GUNS, PLATOON, SQUAD
from rules.classic.infantry.platoon import Platoon
from tabletop.catalog.formats.mul.kind import Kind


class BattleArmorKind(Kind[BattleArmor]):
    wrecked_by = "dead troopers"

    def codes(self, unit: BattleArmor) -> tuple[str, ...]:
        return (SQUAD, *unit.design.locations)

    def location_of(self, unit: BattleArmor, mount: int) -> str:
        code = unit.design.mounts[mount].location
        return code if code in unit.locations and mount not in unit.design.squad_support else SQUAD

    def slot_of(self, unit: BattleArmor, mount: int) -> tuple[str, int]:
        """A suit's armour takes slots too."""
        code, index = super().slot_of(unit, mount)
        return code, index + dict(unit.design.lines_before).get(mount, 0)

    def lost_on_megamek(self, unit: BattleArmor) -> Iterator[str]:
        design = unit.design
        if not design.complete and design.coating and any(unit.state_of(bin).spent for bin in design.bins):
            yield "perhaps its shots left, since its design was stored without the slots of its armour"

    def passing(self, unit: BattleArmor) -> Iterator[str]:
        if unit.jettisoned:
            yield "that it has jettisoned its launchers or packs"


class PlatoonKind(Kind[Platoon]):
    wrecked_by = "dead troopers"

    def codes(self, unit: Platoon) -> tuple[str, ...]:
        return (PLATOON, FIELD_GUNS)
