"""A battle that was played on paper, entered by its result and by each unit's class of damage."""

from typing import Annotated, get_args

from msgspec import Meta, Struct

from rules.campaign.orders.muster import MOST_FORCES, MOST_UNITS
from rules.campaign.repair_classes import repair_class_of
from rules.campaign.repairs import CLASS_NAMES, FATAL_WOUNDS
from rules.core.contracts import Tier
from rules.core.errors import Refused
from rules.core.influences import Influence
from rules.core.log import NoUnitEvent, UnitEvent
from rules.core.orders.ending import FinishBattle
from rules.core.table import Table
from rules.core.unit import PaperDamage, Unit
from rules.core.wording import counted

FROM_BEST_TO_WORST = get_args(PaperDamage)
DAMAGE_NAMES = CLASS_NAMES | {"beyond_repair": "beyond repair"}


class PlayedOnPaper(NoUnitEvent, tag="PlayedOnPaper"):
    wording = "{name} was played on paper"

    name: str


class PaperDamageEntered(UnitEvent, tag="PaperDamageEntered"):
    wording = "{unit}: {harm}"

    harm: str


class Harm(Struct, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    unit: int
    damage: PaperDamage = ""
    wounds: Annotated[int, Meta(ge=0, le=FATAL_WOUNDS)] = 0  # new ones
    fired: bool = False  # every bin was opened


class EnterPaperBattle(FinishBattle, kw_only=True, tag="enter_paper_battle"):
    harm: Annotated[list[Harm], Meta(max_length=MOST_UNITS)] = []
    tiers: Annotated[dict[int, Tier], Meta(max_length=MOST_FORCES)] = {}  # of combat pay, by force on a track

    def resolve(self, table: Table) -> None:
        table.log(PlayedOnPaper(table.battle.name))
        for harm in self.harm:
            unit = table.unit(harm.unit, Unit)
            if unit.battle != table.battle_number:
                raise Refused(f"{unit.name} is not in this battle.")
            _enter(table, unit, harm)
        super().resolve(table)
        for number, force in table.forces.items():
            if force.contract and (track := force.contract.track_in(table.battle_number)):
                track.tier = self.tiers.get(number, 100 if number in table.battle.winners else 50)


def _enter(table: Table, unit: Unit, harm: Harm) -> None:
    told = []
    if harm.damage:
        unit.paper_damage = max(unit.paper_damage, harm.damage, key=FROM_BEST_TO_WORST.index)
        told.append(DAMAGE_NAMES[harm.damage])
    if harm.wounds:
        unit.pilot.hits = min(FATAL_WOUNDS, unit.pilot.hits + harm.wounds)
        told.append("its pilot is killed" if unit.pilot.hits == FATAL_WOUNDS else counted(harm.wounds, "wound"))
    if harm.fired:
        repair_class_of(unit).open_every_bin(unit)
        told.append("ammunition used")
    if told:
        table.log(PaperDamageEntered(unit.number, ", ".join(told)))
    if harm.damage in ("destroyed", "beyond_repair") or unit.pilot.hits == FATAL_WOUNDS:
        table.destroy(unit, "on paper")


def paper_damage_on(table: Table, unit: Unit) -> list[Influence]:
    """So that a sheet with no box marked does not pass for a whole one."""
    if not unit.paper_damage:
        return []
    return [
        Influence(
            key="paper_damage",
            kind="Damage",
            name="Not yet repaired",
            detail=DAMAGE_NAMES[unit.paper_damage],
            text="It was taken in a battle on paper. Mark it from that sheet before this unit fights.",
            by_hand=True,
        )
    ]
