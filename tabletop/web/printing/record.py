"""What every Classic record sheet has, on one side of paper."""

from collections import Counter

from markupsafe import Markup
from msgspec.structs import replace

from rules.classic.cluster import cluster_rule
from rules.classic.cluster_chart import cluster_columns, scattering_salvos
from rules.classic.equipment import Weapon
from rules.classic.unit import ClassicUnit
from rules.core.formations.groups import group_line
from rules.core.ruleset import Ruleset
from rules.core.table import Force
from rules.core.wording import signed
from rules.house import in_force
from tabletop.web.classic.drawing.diagram import draw_diagram
from tabletop.web.classic.figures import TOTALS, damage_text
from tabletop.web.fragments import ViewModel
from tabletop.web.influences import InfluenceGroup, influence_groups_of

ROOMY_LINES = 18  # of weapons and ammunition, past which the type is smaller
MOST_SHOTS_BOXED = 25


class WeaponLine(ViewModel):
    """Weapons that are alike, and in one place."""

    name: str
    count: int
    location: str
    heat: int
    damage: str
    minimum: int
    ranges: str
    to_hit: str
    is_wrecked: bool


class Bin(ViewModel):
    name: str
    location: str
    left: int
    used: int
    full: int
    has_boxes: bool
    is_wrecked: bool


class ChartRow(ViewModel):
    label: str
    cells: tuple[str, ...]
    note: str = ""


class Chart(ViewModel):
    """For the macro `chart` of printing/widgets.html."""

    caption: str
    corner: str
    headings: tuple[str, ...]
    rows: tuple[ChartRow, ...]
    legend: str = ""


class Record(ViewModel):
    unit: int
    name: str
    is_destroyed: bool
    force_name: str
    group: str
    type_name: str
    tons: float
    tech: str
    points: int | None
    diagram: Markup
    walk: int
    run: int
    jump: int
    pilot_name: str
    gunnery: int
    piloting: int
    weapons: tuple[WeaponLine, ...]
    bins: tuple[Bin, ...]
    is_crowded: bool
    equipment: tuple[str, ...]
    special_armor: str
    influences: tuple[InfluenceGroup, ...]
    cluster_chart: Chart | None
    house_rules: tuple[str, ...]
    cluster_summary: str  # of a house rule for cluster hits, on a sheet that has a use for it


def record_of(unit: ClassicUnit, force: Force, rules: Ruleset) -> Record:
    design, speed, cluster = unit.design, unit.speed, cluster_rule(rules)
    weapons, cluster_chart = _weapon_lines(unit), _cluster_chart(unit, rules)
    return Record(
        unit=unit.number,
        name=unit.name,
        is_destroyed=unit.is_destroyed,
        force_name=force.name,
        group=group_line(unit),
        type_name=design.type_name,
        tons=design.tons,
        tech=design.tech,
        points=unit.points,
        diagram=draw_diagram(unit),
        walk=speed.walk,
        run=speed.run,
        jump=speed.jump,
        pilot_name=unit.pilot.full_name,
        gunnery=unit.pilot.gunnery,
        piloting=unit.pilot.piloting,
        weapons=weapons,
        bins=tuple(_bin(unit, mount) for mount in design.bins),
        is_crowded=len(weapons) + len(design.bins) > ROOMY_LINES,
        equipment=tuple(dict.fromkeys(item.name for item in design.gear.values())),
        special_armor="" if design.armor_type == "standard" else design.armor_type,
        influences=influence_groups_of(unit),
        cluster_chart=cluster_chart,
        house_rules=tuple(in_force(rules)),
        cluster_summary=cluster.summary if cluster_chart and not cluster.is_usual() else "",
    )


def hit_chart(rows: list[ChartRow], legend: str) -> Chart:
    """Each row is a side, with a location for each of the `TOTALS`."""
    return Chart("Where it is hit", "Roll", tuple(str(total) for total in TOTALS), tuple(rows), legend)


def _weapon_lines(unit: ClassicUnit) -> tuple[WeaponLine, ...]:
    alike = Counter[tuple[Weapon, str, bool]]()
    for index in unit.design.weapons:
        mount = unit.design.mounts[index]
        location = f"{mount.location} rear" if mount.rear else mount.location
        weapon = unit.weapon_in(index)
        alike[replace(weapon, heat=unit.heat_of_firing(index, weapon.heat)), location, bool(unit.damage_to(index))] += 1
    return tuple(
        WeaponLine(
            name=weapon.name,
            count=count,
            location=location,
            heat=weapon.heat,
            damage=damage_text(weapon),
            minimum=weapon.min_range,
            ranges="/".join(str(hexes) for hexes in weapon.ranges) if weapon.ranges[-1] else "",
            to_hit=_to_hit_text(weapon),
            is_wrecked=is_wrecked,
        )
        for (weapon, location, is_wrecked), count in alike.items()
    )


def _to_hit_text(weapon: Weapon) -> str:
    if weapon.to_hit_by_range:
        return "/".join(signed(modifier) for modifier in weapon.to_hit_by_range)
    return signed(weapon.to_hit) if weapon.to_hit else ""


def _bin(unit: ClassicUnit, mount: int) -> Bin:
    left, full = unit.shots_left(mount), unit.capacity(mount)
    return Bin(
        name=unit.ammo_in(mount).name.replace(" ammo", ""),
        location=unit.design.mounts[mount].location,
        left=left,
        used=full - left,
        full=full,
        has_boxes=full <= MOST_SHOTS_BOXED,
        is_wrecked=bool(unit.damage_to(mount)),
    )


def _cluster_chart(unit: ClassicUnit, rules: Ruleset) -> Chart | None:
    """The columns that its weapons use, or under a rule that has no table, the damage of each die."""
    cluster = cluster_rule(rules)
    if columns := cluster_columns(unit, rules):
        is_signed = cluster.rows.start < 0
        headings = tuple(signed(row) if is_signed and row else str(row) for row in cluster.rows)
        rows = tuple(
            ChartRow(str(column.size), tuple(str(hits) for hits in column.hits), ", ".join(column.weapons))
            for column in columns
        )
        return Chart(cluster.title, cluster.row_name, headings, rows)
    rows = tuple(
        ChartRow(salvo.name, (" ".join(str(damage) for damage in salvo.groups(salvo.size)),), f"× {salvo.size}")
        for salvo in scattering_salvos(unit, rules)
    )
    return Chart(cluster.title, "Salvo", ("Damage for each die",), rows) if rows else None
