"""Record sheets, cards and a roster, laid out for A4 and Letter alike."""

from typing import Literal

from django.http import HttpResponse
from msgspec import Struct, structs

from rules.campaign.roster import roster
from rules.core.ruleset import Ruleset
from rules.core.unit import Unit
from tabletop.play import topics
from tabletop.storage.history import rules_in_force
from tabletop.web.forms import Form
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.games import Tab
from tabletop.web.guards import game_page
from tabletop.web.pages import Page, show
from tabletop.web.printing.paperwork import PAPERWORK, PRINTERS
from tabletop.web.printing.roster import Roster, roster_of
from tabletop.web.visit import Visit


class Choice(Struct, frozen=True):
    force: int | None = None
    unit: int | None = None
    state: Literal["current", "clean"] = "current"
    what: Literal["both", "sheets", "roster"] = "both"
    hidden: bool = False  # the GM hands these pages out

    def takes(self, unit: Unit) -> bool:
        return unit.number == self.unit or (self.unit is None and (self.hidden or not unit.hidden))

    @property
    def takes_roster(self) -> bool:
        return self.what == "roster" or (self.what == "both" and self.unit is None)


class Choices(Fragment):
    template = "printing/choices.html"

    chosen: Choice
    forces: tuple[tuple[int | str, str], ...]
    units: tuple[tuple[int | str, str], ...]
    sheets_name: str
    offers_hidden: bool


class ForcePapers(ViewModel):
    force_name: str
    papers: list[Fragment]  # one for each unit


class PrintPage(Page):
    template = "printing/page.html"

    choices: Choices
    has_units: bool
    roster: Roster | None
    forces: list[ForcePapers]
    units_share_pages: bool


@game_page
def print_page(visit: Visit) -> HttpResponse:
    table, choice = visit.table, _choice(visit)
    rules, _ = rules_in_force(visit.campaign, visit.battle)
    offered = {force: roster(table, force) for force in table.forces if choice.force in (None, force)}
    units = _units_on_paper(offered, choice, rules)

    with_wrecks = visit.battle is not None or choice.unit is not None
    forces = []
    if choice.what != "roster":
        for number, listed in units.items():
            force = table.forces[number]
            wanted = [unit for unit in listed if with_wrecks or not unit.is_destroyed]
            if wanted:
                forces.append(ForcePapers(force.name, [PRINTERS[type(unit)](unit, force, rules) for unit in wanted]))

    page = PrintPage(
        title=f"{visit.campaign.name}: print",
        choices=_choices(visit, choice, [unit for listed in offered.values() for unit in listed]),
        has_units=bool(units),
        roster=roster_of(visit, units, rules) if units and choice.takes_roster else None,
        forces=forces,
        units_share_pages=PAPERWORK[visit.game].units_share_pages,
    )
    return show(visit, page, tab=Tab.PRINT, follows=[topics.PLAY])  # the roster has the campaign's months and money


def _choice(visit: Visit) -> Choice:
    """A player starts on their own force."""
    choice = Form(Choice, visit.request.GET).valid()
    if "force" not in visit.request.GET and choice.unit is None:
        return structs.replace(choice, force=visit.viewer.force)
    return choice


def _choices(visit: Visit, choice: Choice, offered: list[Unit]) -> Choices:
    return Choices(
        chosen=choice,
        forces=(("", "Every force"), *((force.number, force.name) for force in visit.table.forces.values())),
        units=(("", "Every unit"), *((unit.number, unit.name) for unit in offered)),
        sheets_name=PAPERWORK[visit.game].sheets_name,
        offers_hidden=any(unit.hidden for unit in offered),
    )


def _units_on_paper(offered: dict[int, list[Unit]], choice: Choice, rules: Ruleset) -> dict[int, list[Unit]]:
    """By force, leaving out a force that has none."""
    units = {}
    for force, listed in offered.items():
        if taken := [_on_paper(unit, choice, rules) for unit in listed if choice.takes(unit)]:
            units[force] = taken
    return units


def _on_paper(unit: Unit, choice: Choice, rules: Ruleset) -> Unit:
    """Paper has no "marked this phase", so every hit is shown in effect."""
    copy = unit.copy()
    copy.play_under(rules)  # between battles, the table has no rules to give it
    copy.take_effect()
    if choice.state == "clean":
        copy.pilot.hits = 0
        copy.restore()
    return copy
