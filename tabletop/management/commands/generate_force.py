import json
from argparse import ArgumentParser
from typing import Any

from rules.core.errors import read_as
from rules.core.formations.types import FORMATION_TYPES
from tabletop.catalog.availability.eras import era_of
from tabletop.catalog.availability.names import names_in
from tabletop.catalog.availability.tables import current_tables
from tabletop.catalog.availability.unit_types import UNIT_TYPES, WEIGHT_CLASSES
from tabletop.catalog.designs import Catalog
from tabletop.catalog.generator.forces import generate_force
from tabletop.catalog.generator.pilots import TYPICAL_SKILLS
from tabletop.catalog.generator.pools import price_of
from tabletop.catalog.generator.wishes import POINTS, GeneratedForce, Recruit, Wish
from tabletop.management.base import TabletopCommand

TECH_BASES = {"inner-sphere": "Inner Sphere", "clan": "Clan", "mixed": "Mixed"}


class Command(TabletopCommand):
    help = "Generate a force for a faction and a year, to a budget."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--faction", metavar="KEY", required=True, help="such as DC, Kurita or 'Jade Falcon'")
        parser.add_argument("--year", metavar="Y", type=int, required=True)
        budget = parser.add_mutually_exclusive_group(required=True)
        budget.add_argument("--bv", metavar="N", type=int, help="a budget in Battle Value, for Classic")
        budget.add_argument("--pv", metavar="N", type=int, help="a budget in Point Value, for Alpha Strike")
        parser.add_argument(
            "--units", metavar="N", type=int, help="whole lances or stars to suit the budget by default"
        )
        parser.add_argument("--type", dest="types", choices=UNIT_TYPES, nargs="+", action="extend", default=[])
        parser.add_argument("--weight", dest="weights", choices=WEIGHT_CLASSES, nargs="+", action="extend", default=[])
        parser.add_argument("--tech", choices=TECH_BASES, help="only units of this tech base")
        parser.add_argument("--skill", choices=TYPICAL_SKILLS, default="", help="regular, if the budget allows")
        parser.add_argument("--roll-skills", action="store_true", help="roll each pilot's skills around that level")
        parser.add_argument("--rating", default="", help="an equipment rating, such as A or 'Front Line'")
        parser.add_argument("--salvage", action="store_true", help="allow units taken from the faction's enemies")
        parser.add_argument(
            "--formation", metavar="TYPE", choices=FORMATION_TYPES, default="", help="one of %(choices)s"
        )
        parser.add_argument("--seed", metavar="N", type=int, help="the same seed gives the same force")
        parser.add_argument("--json", action="store_true", dest="as_json", help="print the force as JSON")

    def handle(
        self, *args: Any, bv: int | None, pv: int | None, seed: int | None, as_json: bool, **options: Any
    ) -> None:
        game, budget = ("classic", bv) if pv is None else ("alpha-strike", pv)
        tech = TECH_BASES.get(options["tech"], "")
        wish = read_as(Wish, options | {"game": game, "budget": budget, "tech": tech})
        catalog = Catalog(game)
        force = generate_force(wish, catalog, current_tables(), seed)
        for note in force.notes:
            self.stderr.write(note, style_func=str)
        if as_json:
            self.stdout.write(json.dumps({"units": [_figures_of(unit, catalog) for unit in force.units]}))
        else:
            self._list(force, wish)

    def _list(self, force: GeneratedForce, wish: Wish) -> None:
        points, width = POINTS[wish.game], max(len(unit.name) for unit in force.units)
        self.stdout.write(f"{force.faction.name_in(wish.year)}, {wish.year} ({era_of(wish.year).name})")
        for unit in force.units:
            pilot = unit.pilot
            skills = f"{pilot.gunnery}/{pilot.piloting}" if wish.game == "classic" else f"Skill {pilot.gunnery}"
            value = f"{unit.points:>5,} {points}"
            self.stdout.write(f"  {unit.name:<{width}}  {value}  {skills}  {pilot.full_name}")
        self.stdout.write(f"{force.points:,} of {wish.budget:,} {points}")


def _figures_of(unit: Recruit, catalog: Catalog) -> dict[str, Any]:
    """A unit has no value in a game that does not have it."""
    listing, skills = catalog.index.by_key[unit.key], (unit.pilot.gunnery, unit.pilot.piloting)
    unit_type = next(kind for kind in UNIT_TYPES.values() if listing.type_name in kind.type_names)
    chassis, values = listing.name.removesuffix(listing.model).strip(), {}
    for game, points in POINTS.items():
        shelf = Catalog(game)
        twin = listing if game == listing.game else names_in(shelf.index, unit_type).find(chassis, listing.model)
        values[points.lower()] = price_of(twin, skills, shelf) if twin else None
    return {"name": unit.name, **values, "gunnery": unit.pilot.gunnery, "piloting": unit.pilot.piloting}
