"""The picture on a unit's tile, for each kind of unit."""

from collections.abc import Callable
from typing import Any, ClassVar

from markupsafe import Markup

from rules.alpha_strike.orders.turn import MOVED
from rules.alpha_strike.to_hit import own_movement, target_movement
from rules.alpha_strike.unit import AlphaStrikeUnit
from rules.classic.infantry.battle_armor import BattleArmor
from rules.classic.infantry.platoon import Platoon
from rules.classic.mech.unit import Mech
from rules.classic.objective import Objective
from rules.classic.support.asset import Asset
from rules.classic.unit import ClassicUnit
from rules.classic.vehicle.unit import Vehicle
from rules.core.log import total_of
from rules.core.table import Table
from rules.core.unit import Unit
from tabletop.web.alpha_strike.face import CriticalChip, Heat, Track, critical_chips_of, figures_of, heat_of, tracks_of
from tabletop.web.classic.drawing.diagram import draw_silhouette
from tabletop.web.fragments import ViewModel


class Moved(ViewModel):
    """This turn's move, once it is recorded."""

    how: str
    on_its_attacks: int
    on_attacks_at_it: int


class Picture(ViewModel):
    """What differs between the tiles of different kinds of unit. Its template knows it as `picture`."""

    template: ClassVar[str]

    skills: str


class Silhouette(Picture):
    template = "table/pictures/silhouette.html"

    drawing: Markup


class MechPicture(Picture):
    template = "table/pictures/mech.html"

    drawing: Markup
    heat: int
    is_overheating: bool


class CardValues(ViewModel):
    defence_label: str
    defence: str
    damage: str


class CardPicture(Picture):
    template = "table/pictures/card.html"

    values: CardValues | None
    tracks: tuple[Track, ...]
    heat: Heat | None
    criticals: tuple[CriticalChip, ...]


def _gunnery_and_piloting(unit: ClassicUnit) -> str:
    return f"{unit.pilot.gunnery}/{unit.pilot.piloting}"


def _silhouette(unit: ClassicUnit, table: Table) -> Silhouette:
    return Silhouette(_gunnery_and_piloting(unit), draw_silhouette(unit))


def _asset(asset: Asset, table: Table) -> Silhouette:
    return Silhouette(f"Skill {asset.card.skill}", draw_silhouette(asset))


def _objective(objective: Objective, table: Table) -> Silhouette:
    return Silhouette(f"{objective.hit_points} left", draw_silhouette(objective))


def _mech(mech: Mech, table: Table) -> MechPicture:
    is_overheating = mech.heat > 0 and mech.heat_forecast().effects.is_dangerous
    return MechPicture(_gunnery_and_piloting(mech), draw_silhouette(mech), mech.heat, is_overheating)


def _card(unit: AlphaStrikeUnit, table: Table) -> CardPicture:
    return CardPicture(
        skills=f"Skill {unit.skill}",
        values=None if unit.is_out else _card_values(unit, table),
        tracks=tuple(track for track in tracks_of(unit) if track.printed),
        heat=heat_of(unit),
        criticals=() if unit.is_destroyed else critical_chips_of(unit),
    )


def _card_values(unit: AlphaStrikeUnit, table: Table) -> CardValues:
    figures = figures_of(unit, table.rules)
    _, defence = figures.movement
    damage = "/".join(figure.now for figure in figures.damage)
    if unit.card.turn.mode:  # the tile gives this turn's modifier in its place
        return CardValues("", "", damage)
    return CardValues(defence.label, defence.now, damage)


PICTURES: dict[type[Unit], Callable[[Any, Table], Picture]] = {
    Mech: _mech,
    Vehicle: _silhouette,
    BattleArmor: _silhouette,
    Platoon: _silhouette,
    Asset: _asset,
    Objective: _objective,
    AlphaStrikeUnit: _card,
}


def moved_of(unit: Unit, table: Table) -> Moved | None:
    """It too depends on nothing but the unit and the rules."""
    if unit.is_out:
        return None
    if isinstance(unit, ClassicUnit) and unit.movement:
        move = unit.movement
        how = move.description(unit.gait_words).removesuffix(" hexes").removesuffix(" hex")
        return Moved(how, total_of(unit.movement_modifiers(move)), total_of(unit.evasion(move)))
    if isinstance(unit, AlphaStrikeUnit) and (mode := unit.card.turn.mode):
        own = total_of(own_movement(table.rules, unit, mode))
        return Moved(MOVED[mode], own, target_movement(table.rules, unit, mode).value)
    return None


def picture_of(unit: Unit, table: Table) -> Picture:
    """It must depend on nothing but the unit and the table's rules, since it is kept until one of them changes."""
    return PICTURES[type(unit)](unit, table)
