"""The top of a sheet: the way to other units, how the battle stands, and what this unit can do now."""

from markupsafe import Markup

from rules.core.phase import Phase
from rules.core.seats import place_of
from rules.core.unit import Unit
from tabletop.web.classic.panels.open_sheet import AnySheet
from tabletop.web.classic.panels.parts import Readout
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.guidance import last_force_standing, prompt
from tabletop.web.names import short_names
from tabletop.web.seats.names import by_teammate, player_name
from tabletop.web.templating import order
from tabletop.web.visit import Visit


class Lancemate(ViewModel):
    number: int
    name: str
    label: str  # short, unless it is the current one
    url: str
    is_current: bool
    is_destroyed: bool
    is_awaited: bool


class OtherForce(ViewModel):
    number: int
    name: str
    url: str


class Strip(Fragment):
    template = "classic/sheet/strip.html"

    units: tuple[Lancemate, ...]
    other_forces: tuple[OtherForce, ...]


class Outcome(Fragment):
    template = "classic/sheet/outcome.html"

    victory: str = ""
    end_battle: Markup | None = None
    report_url: str = ""  # once the battle is over


class AttackLink(ViewModel):
    label: str
    url: str
    style: str
    icon: str = ""


class Now(Fragment):
    template = "classic/sheet/now.html"

    readouts: tuple[Readout, ...]
    attack: AttackLink | None
    moves_url: str  # in the Movement Phase


def strip_of(sheet: AnySheet) -> Strip:
    visit, table = sheet.visit, sheet.visit.table
    is_fighting = visit.battle is not None and not table.battle.over
    awaited = {unit.number for unit in table.game.yet_to_act(table)} if sheet.phase else set()
    by_force: dict[int, list[Unit]] = {}
    for unit in table.fielded() if is_fighting else table.units.values():
        by_force.setdefault(unit.force, []).append(unit)
    in_force = by_force.pop(sheet.unit.force, [])
    by_player = by_teammate(visit, in_force)
    if by_player:
        in_force = by_player.pop(place_of(table, sheet.unit), [])
    teammates = [
        OtherForce(place.force, player_name(table, place), visit.unit_url(_first(units)))
        for place, units in by_player.items()
    ]
    names = short_names(in_force) | {sheet.unit.number: sheet.unit.name}
    return Strip(
        units=tuple(
            Lancemate(
                number=unit.number,
                name=unit.name,
                label=names[unit.number],
                url=visit.unit_url(unit),
                is_current=unit.number == sheet.unit.number,
                is_destroyed=unit.is_destroyed,
                is_awaited=unit.number in awaited,
            )
            for unit in in_force
        ),
        other_forces=(*teammates, *(_other_force(visit, force, by_force[force]) for force in sorted(by_force))),
    )


def _first(units: list[Unit]) -> Unit:
    return next((unit for unit in units if not unit.is_out), units[0])


def _other_force(visit: Visit, force: int, units: list[Unit]) -> OtherForce:
    first = _first(units)
    name = first.name if len(units) == 1 else visit.table.forces[force].name
    return OtherForce(force, name, visit.unit_url(first))


def outcome_of(visit: Visit) -> Outcome:
    if visit.battle is None:
        return Outcome()
    if visit.table.battle.over:
        return Outcome(report_url=visit.url("report"))
    victor = last_force_standing(visit) if visit.is_open else None
    if victor is None:
        return Outcome()
    return Outcome(prompt(visit), order("finish_battle", winner=victor) if visit.viewer.is_gm else None)


def now_of(sheet: AnySheet) -> Now:
    visit, moves_url = sheet.visit, ""
    if sheet.moves_now:
        moves_url = visit.url("move") if visit.is_own(sheet.unit) else "#move-now"
    attack = _attack_link(sheet) if sheet.may_attack and not moves_url else None
    return Now((_movement_points(sheet), *sheet.readouts()), attack, moves_url)


def _movement_points(sheet: AnySheet) -> Readout:
    speed, design = sheet.unit.speed, sheet.unit.design
    points = [speed.walk, speed.run] if sheet.runs else [speed.walk]
    if speed.jump:
        points.append(speed.jump)
    is_slowed = speed.walk < design.walk or speed.jump < design.jump
    return Readout("Move", "/".join(map(str, points)), "warning" if is_slowed else "")


def _attack_link(sheet: AnySheet) -> AttackLink:
    visit, unit = sheet.visit, sheet.unit
    if sheet.phase is Phase.PHYSICAL_ATTACK and sheet.blows:
        return AttackLink("Strike", visit.url("physical", unit.number), "primary")
    is_time_to_fire = sheet.phase in (None, visit.game.attack_phase)
    return AttackLink("Fire", visit.url("fire", unit.number), "primary" if is_time_to_fire else "outline", "target")
