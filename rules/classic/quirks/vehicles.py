"""The quirks that change what a hit does to a vehicle."""

from rules.classic.hits import Spot
from rules.classic.quirks import rolls
from rules.classic.vehicle import criticals
from rules.classic.vehicle.sheet import VehicleSheet
from rules.core.table import Table


def check_linkages(table: Table, vehicle: VehicleSheet, spot: Spot) -> None:
    for mount in vehicle.mounts_with_quirk("exposed_linkage"):
        is_exposed = mount in vehicle.design.weapons_in(spot.location) and not vehicle.damage_to(mount)
        if is_exposed and not vehicle.is_destroyed and rolls.linkage_breaks(table, vehicle, mount):
            criticals.suffer(table, vehicle, "weapon-destroyed", spot.location, mount=mount)
