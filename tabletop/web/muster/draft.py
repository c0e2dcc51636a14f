"""A generated force before it is taken: its units by formation, any of which can be kept through a reroll."""

from collections.abc import Sequence
from contextlib import suppress
from zlib import crc32

from msgspec import structs

from rules.core.errors import Refused, Unreadable, read_as
from rules.core.formations.groups import Formation, formations_of, kind_of, unused_name
from rules.core.unit import Pilot, Unit
from rules.core.wording import counted
from rules.registry import new_unit
from tabletop.catalog.availability.tables import Tables
from tabletop.catalog.designs import Catalog
from tabletop.catalog.generator.forces import generate_force
from tabletop.catalog.generator.pools import price_of
from tabletop.catalog.generator.wishes import BudgetUnmet, GeneratedForce, Recruit, Wish
from tabletop.storage.history import rules_in_force
from tabletop.web.campaign.lines import PilotLine, pilot_line_of
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.muster.miniatures import spare_miniatures
from tabletop.web.muster.recruiting import Recruiting
from tabletop.web.muster.results import figures_line
from tabletop.web.muster.wanted import Wanted
from tabletop.web.valuing import counted_in, total_of
from tabletop.web.visit import Visit


class DraftedUnit(ViewModel):
    id: int
    name: str
    figures: str
    weapons: str
    pilot: PilotLine
    points: int
    token: str  # blank for a unit that the force has already
    number: int  # of such a unit
    is_kept: bool


class DraftedFormation(ViewModel):
    name: str  # blank for the units that are in none
    lacks: tuple[str, ...]
    units: tuple[DraftedUnit, ...]


class Taking(ViewModel):
    """All that is posted to take the units, so that what is taken is what was shown."""

    label: str
    fields: tuple[tuple[str, str], ...]


class Draft(Fragment):
    template = "muster/generator/draft.html"

    force: int
    points_name: str
    title: str = ""
    points: int = 0
    budget: int = 0
    formations: tuple[DraftedFormation, ...] = ()
    notes: tuple[str, ...] = ()
    problem: str = ""
    nearest: int | None = None  # a budget that can be met
    next_roll: int = 0
    taking: Taking | None = None


def token_of(recruit: Recruit) -> str:
    """A drawn unit and its pilot, for an address or a form."""
    pilot = recruit.pilot
    return f"{recruit.key}|{pilot.gunnery}|{pilot.piloting}|{pilot.name}|{pilot.callsign}"


def read_token(token: str, catalog: Catalog) -> Recruit:
    key, *crew = token.rsplit("|", 4)
    listing = catalog.index.by_key.get(key)
    if listing is None or len(crew) < 4:
        raise Unreadable("One of those units is not in the catalogue. Reroll them.")
    pilot = read_as(Pilot, dict(zip(("gunnery", "piloting", "name", "callsign"), crew, strict=True)))
    points = price_of(listing, (pilot.gunnery, pilot.piloting), catalog)
    return Recruit(key=key, name=listing.name, points=points or 0, pilot=pilot)


def unit_of(recruit: Recruit, catalog: Catalog, number: int, force: int) -> Unit:
    unit = new_unit(recruit.design_in(catalog), number, force)
    unit.pilot = recruit.pilot
    return unit


def seed_for(slug: str, force: int, roll: int) -> int:
    """Each game has its own draws, and a page that is fetched again shows the same one."""
    return crc32(f"{slug} {force} {roll}".encode())


def draft_of(visit: Visit, wanted: Wanted, recruiting: Recruiting, catalog: Catalog, tables: Tables) -> Draft:
    blank = Draft(recruiting.force, visit.game.points_name)
    if not wanted.faction:
        return blank
    present = [] if wanted.apart else counted_in(visit, recruiting.force)
    rules, _ = rules_in_force(visit.campaign, visit.battle)
    miniatures = dict(spare_miniatures(visit, catalog.index, recruiting.force)) if wanted.owned else None
    wish = read_as(Wish, structs.asdict(wanted) | {"game": visit.game.key, "miniatures": miniatures})
    seed = seed_for(visit.campaign.slug, recruiting.force, wanted.roll)
    try:
        keep = [_as_kept(unit, recruiting) for unit in present]
        keep += [read_token(token, catalog) for token in dict.fromkeys(wanted.keep)]
        force = generate_force(wish, catalog, tables, seed, keep, rules)
    except (Refused, Unreadable) as error:
        nearest = error.nearest if isinstance(error, BudgetUnmet) else None
        kept = _still_kept(visit, wanted, catalog)
        return structs.replace(blank, problem=str(error), nearest=nearest, formations=kept, next_roll=wanted.roll + 1)
    units = [unit_of(recruit, catalog, number, recruiting.force) for number, recruit in enumerate(force.units)]
    for unit in units:
        unit.play_under(rules)
    _form_up(visit, units, present, force, wish, recruiting)
    lines = [
        _line(visit, recruit, catalog, present[at].number if at < len(present) else 0, at < len(keep))
        for at, recruit in enumerate(force.units)
    ]
    return structs.replace(
        blank,
        title=f"{force.faction.name_in(wish.year)}, {wish.year}",
        points=total_of(visit.game, units).points,
        budget=wish.budget,
        formations=_formations(visit, units, lines),
        notes=tuple(force.notes),
        next_roll=wanted.roll + 1,
        taking=_taking(visit, wanted, recruiting, force, units, lines),
    )


def _as_kept(unit: Unit, recruiting: Recruiting) -> Recruit:
    """Units in plain sight and hidden ones are never put in one formation, which would tell of the hidden."""
    is_placed = bool(unit.group) or unit.hidden or recruiting.hidden
    return Recruit(
        key="", name=unit.name, points=unit.points or 0, pilot=unit.pilot, design=unit.design, is_placed=is_placed
    )


def _still_kept(visit: Visit, wanted: Wanted, catalog: Catalog) -> tuple[DraftedFormation, ...]:
    """So that a wish that cannot be met does not lose them."""
    lines = []
    for token in dict.fromkeys(wanted.keep):
        with suppress(Unreadable):
            lines.append(_line(visit, read_token(token, catalog), catalog, 0, is_kept=True))
    return (DraftedFormation("", (), tuple(lines)),) if lines else ()


def _form_up(
    visit: Visit, units: list[Unit], present: list[Unit], force: GeneratedForce, wish: Wish, recruiting: Recruiting
) -> None:
    for unit, own in zip(units, present, strict=False):
        unit.group, unit.grouping, unit.formation = own.group, own.grouping, own.formation
    # The name of a formation in plain sight must not skip that of a hidden one.
    taken = {unit.group for unit in counted_in(visit, recruiting.force) if recruiting.hidden or not unit.hidden}
    for members in force.formations:
        name = unused_name(kind_of(wish.formation, force.grouping), taken)
        taken.add(name)
        for at in members:
            units[at].group, units[at].grouping, units[at].formation = name, force.grouping, wish.formation


def _line(visit: Visit, recruit: Recruit, catalog: Catalog, number: int, is_kept: bool) -> DraftedUnit:
    listing, token = catalog.index.by_key.get(recruit.key), "" if number else token_of(recruit)
    return DraftedUnit(
        id=number or crc32(token.encode()),
        name=recruit.name,
        figures=figures_line(listing) if listing else "",
        weapons=listing.figures.weapons if listing else "",
        pilot=pilot_line_of(visit.game, recruit.pilot),
        points=recruit.points,
        token=token,
        number=number,
        is_kept=is_kept,
    )


def _formations(visit: Visit, units: list[Unit], lines: list[DraftedUnit]) -> tuple[DraftedFormation, ...]:
    def drafted(formation: Formation) -> DraftedFormation:
        lacks = tuple(shortfall.text for shortfall in formation.shortfalls(visit.game))
        return DraftedFormation(formation.title, lacks, tuple(lines[unit.number] for unit in formation.units))

    formations = [drafted(formation) for formation in formations_of(units)]
    if others := tuple(lines[unit.number] for unit in units if not unit.group):
        formations.append(DraftedFormation("Others" if formations else "", (), others))
    return tuple(formations)


def _taking(
    visit: Visit,
    wanted: Wanted,
    recruiting: Recruiting,
    force: GeneratedForce,
    units: Sequence[Unit],
    lines: list[DraftedUnit],
) -> Taking | None:
    new = sum(bool(line.token) for line in lines)
    if not new:
        return None
    in_sight = sum(not unit.hidden and not unit.retired for unit in visit.table.fielded(recruiting.force))
    fields = {
        "beside": in_sight,
        "faction": wanted.faction,
        "year": wanted.year,
        "budget": 0 if wanted.apart else wanted.budget,
        "grouping": force.grouping,
        "formation": wanted.formation,
    }
    for at, (unit, line) in enumerate(zip(units, lines, strict=True)):
        if line.token:
            fields |= {f"take.{at}.token": line.token, f"take.{at}.group": unit.group}
        elif unit.group and not force.units[at].is_placed:
            fields[f"joining.{line.number}"] = unit.group
    return Taking(f"Take {counted(new, 'unit')}", tuple((name, str(value)) for name, value in fields.items()))
