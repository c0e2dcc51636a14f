"""What a unit can be told to do, other than move."""

from rules.classic.infantry.pods import ready_pods
from rules.classic.infantry.unit import Infantry
from tabletop.web.classic.panels.open_sheet import AnySheet
from tabletop.web.classic.panels.parts import Button
from tabletop.web.fragments import Fragment
from tabletop.web.frame import Link
from tabletop.web.seats.hiding import hiding_of
from tabletop.web.templating import order

ON_PAPER = 0, "Infantry on paper"


class Pods(Fragment):
    template = "classic/sheet/pods.html"

    targets: tuple[tuple[int, str], ...]  # each one's number and name
    chosen: int
    buttons: tuple[Button, ...]


class Actions(Fragment):
    template = "classic/sheet/actions.html"

    attacks: tuple[Link, ...]
    hold_fire: Button | None
    under_fire_url: str
    buttons: tuple[Button, ...]
    pods: Pods | None
    skill_rolls: Fragment | None


def actions_of(sheet: AnySheet) -> Actions:
    visit, unit = sheet.visit, sheet.unit
    attacks = [Link("Fire weapons", visit.url("fire", unit.number))] if sheet.may_attack else []
    if sheet.may_attack and sheet.blows:
        attacks.append(Link("Physical attack", visit.url("physical", unit.number)))
    buttons = list(sheet.actions()) if sheet.may_act else []
    if unit.known_to_team and (hiding := hiding_of(visit, unit)):
        buttons.append(Button(hiding.label, hiding.vals))
    return Actions(
        attacks=tuple(attacks),
        hold_fire=Button("Hold fire", order("hold_fire", unit=unit.number)) if sheet.may_attack else None,
        under_fire_url=visit.url("under_fire", unit.number),
        buttons=tuple(buttons),
        pods=_pods(sheet) if sheet.may_act else None,
        skill_rolls=sheet.skill_rolls() if sheet.may_act else None,
    )


def _pods(sheet: AnySheet) -> Pods | None:
    unit, pods = sheet.unit, ready_pods(sheet.unit)
    if not pods:
        return None
    targets = [ON_PAPER]
    table = sheet.visit.table
    for other in table.fielded():
        if isinstance(other, Infantry) and table.are_enemies(other.force, unit.force) and not other.is_destroyed:
            targets.append((other.number, other.name))
    buttons = []
    for mount, pod in pods.items():
        label = f"{pod.name} ({unit.design.mounts[mount].location})"
        buttons.append(Button(label, order("set_off_pod", unit=unit.number, mount=mount)))
    return Pods(tuple(targets), targets[-1][0], tuple(buttons))
