"""Taking a hit from an opponent who is not using the app."""

from functools import cache
from itertools import groupby

from django.http import HttpResponse

from rules.classic.equipment import ITEMS, Weapon, munitions_for
from rules.classic.unit import ClassicUnit
from rules.classic.weapons.ammunition import label_of
from rules.classic.weapons.behaviors import BEHAVIORS
from tabletop.web.guards import game_page
from tabletop.web.screens import show
from tabletop.web.visit import Visit

USUAL_WEAPON = "is-medium-laser"


@cache
def _weapons_by_group() -> list[tuple[str, list[Weapon]]]:
    def group(weapon: Weapon) -> str:
        return f"{'Clan' if weapon.clan else 'Inner Sphere'} {weapon.category}"

    weapons = (item for item in ITEMS.values() if isinstance(item, Weapon) and not item.by_hand)
    fired = (weapon for weapon in weapons if not weapon.is_defensive and weapon.behavior != "array")
    ordered = sorted(fired, key=lambda weapon: (weapon.clan, weapon.category))
    return [(name, list(members)) for name, members in groupby(ordered, group)]


@game_page
def under_fire(visit: Visit, number: int) -> HttpResponse:
    unit = visit.unit(number, ClassicUnit)
    weapon = ITEMS.get(visit.request.GET.get("weapons.0.name", ""))
    if not isinstance(weapon, Weapon):
        weapon = ITEMS[USUAL_WEAPON]
        assert isinstance(weapon, Weapon)
    return show(
        visit,
        "classic/under_fire.html",
        unit=unit,
        groups=_weapons_by_group(),
        weapon=weapon,
        loads={ammo.key: label_of(ammo) for ammo in munitions_for(weapon.ammo)},
        modes=BEHAVIORS[weapon.behavior].modes(unit),
        story=visit.latest(number),
    )
