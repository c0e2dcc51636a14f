"""The button that hides a unit from the enemy alone, or reveals it."""

from markupsafe import Markup

from rules.core.unit import Unit
from tabletop.web.fragments import ViewModel
from tabletop.web.templating import order
from tabletop.web.visit import Visit


class Hiding(ViewModel):
    label: str
    vals: Markup


def hiding_of(visit: Visit, unit: Unit) -> Hiding | None:
    if visit.battle is None or visit.campaign.is_saved_force or not visit.may_change(unit):
        return None
    if unit.known_to_team:
        return Hiding("Reveal to the enemy", order("deploy_hidden", unit=unit.number, hidden=False))
    label = "Show to its own team" if unit.hidden else "Hide from the enemy"
    return Hiding(label, order("deploy_hidden", unit=unit.number))
