"""The printed sheets of battle armour and of platoons."""

from rules.classic.infantry.battle_armor import BattleArmor
from rules.classic.infantry.platoon import Platoon
from rules.core.ruleset import Ruleset
from rules.core.table import Force
from tabletop.web.fragments import Fragment
from tabletop.web.printing.record import Record, record_of


class BattleArmorSheet(Fragment):
    template = "printing/kinds/battle_armor.html"

    record: Record
    weight_class: str
    coating: str | None


class PlatoonSheet(Fragment):
    template = "printing/kinds/platoon.html"

    record: Record
    damage_by_troopers: tuple[tuple[int, int], ...]


def battle_armor_sheet_of(squad: BattleArmor, force: Force, rules: Ruleset) -> BattleArmorSheet:
    return BattleArmorSheet(record_of(squad, force, rules), squad.design.weight_class, squad.design.coating)


def platoon_sheet_of(platoon: Platoon, force: Force, rules: Ruleset) -> PlatoonSheet:
    damage = tuple((troopers, platoon.damage_by(troopers)) for troopers in range(platoon.design.troopers, 0, -1))
    return PlatoonSheet(record_of(platoon, force, rules), damage)
