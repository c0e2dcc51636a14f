"""What the Classic attack forms share: the heading, the target picker, and the page that tells the result."""

from typing import ClassVar

from django.http import HttpResponse
from markupsafe import Markup

from rules.classic.infantry.unit import Infantry
from rules.classic.unit import ClassicUnit
from rules.classic.weapons.stand_in import OFF_SHEET
from tabletop.play.story import Story
from tabletop.web.attack.flow import AttackFlow
from tabletop.web.attack.parts import TargetChoice, target_choice_of
from tabletop.web.classic.drawing.diagram import draw_diagram
from tabletop.web.classic.panels.turn import MOST_TOLD_OF_A_PHASE
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.frame import DiceSwitch, Link, dice_switch_of
from tabletop.web.guidance import last_phase_end
from tabletop.web.pages import Page
from tabletop.web.stories import LogLine, ShortStory, log_line_of, short_story_of
from tabletop.web.visit import Visit

NEAR_AT_HAND = 12  # enemies that are one tap each
SAY_TARGETS_MOVE = "Say how far the target moved"


class Heading(Fragment):
    template = "classic/attack/heading.html"

    sheet: Link
    verb: str
    dice_switch: DiceSwitch | None


class TargetPicker(Fragment):
    template = "classic/attack/targets.html"

    first: tuple[TargetChoice, ...]
    rest: tuple[TargetChoice, ...]
    is_on_paper: bool


class TargetMovement(ViewModel):
    """Asked of a target whose movement is not recorded, or in free play may be out of date."""

    hexes: int | None
    jumped: bool
    recorded_hexes: int | None


class Struck(Fragment):
    template = "classic/attack/struck.html"

    sheet: Link
    force: int
    conditions: tuple[str, ...]
    is_destroyed: bool
    diagram: Markup


class WayOn(Fragment):
    template = "classic/attack/way_on.html"

    again_url: str
    onward: Link


class ResultPage(Page):
    template = "classic/result.html"

    phase_end: LogLine | None
    story: ShortStory
    struck: Struck | None
    way_on: WayOn


class ClassicFlow(AttackFlow[ClassicUnit]):
    unit_kind = ClassicUnit
    takes_paper_targets = True

    route: ClassVar[str]

    def usual_target(self) -> ClassicUnit | None:
        """The unit that it swarms, the last one fired at, the first enemy, or else one that is not in the app."""
        if host := self.other(_host_of(self.attacker)):
            return host
        last = self.attacker.fire_state.last_target
        if last == OFF_SHEET:
            return None
        candidates = [unit for unit in (self.other(last), *self.enemies) if unit]
        in_the_clear = [unit for unit in candidates if _host_of(unit) is None]
        return next(iter(in_the_clear or candidates), None)

    @property
    def is_own_move_unknown(self) -> bool:
        """Infantry aims as well however it moved."""
        unit = self.attacker
        return unit.movement is None and not (unit.is_infantry or unit.is_immobile)

    @property
    def is_target_move_unknown(self) -> bool:
        return self.target is None or (self.target.movement is None and self.target.can_move)

    @property
    def result(self) -> Story | None:
        """It takes the place of a form that has been used."""
        return self.latest_story if self.is_stale else None

    def show_result(self, story: Story) -> HttpResponse:
        visit, struck = self.visit, self.struck_in(story)
        ended = last_phase_end(visit) if story.action.phase != self.table.battle.phase else None
        phase_end = None
        if ended and ended.news():
            phase_end = log_line_of(visit, ended, self.attacker.number, MOST_TOLD_OF_A_PHASE)
        page = ResultPage(
            title=story.title,
            phase_end=phase_end,
            story=short_story_of(visit, story),
            struck=_struck_of(visit, struck) if struck else None,
            way_on=WayOn(visit.url(self.route, self.attacker.number), self._onward()),
        )
        return self.show(page, [struck])

    def _onward(self) -> Link:
        if following := self.next_attacker():
            return Link(f"Next: {following.name}", self.visit.unit_url(following))
        return Link("Back to the sheet", self.visit.unit_url(self.attacker))


def _host_of(unit: ClassicUnit) -> int | None:
    return unit.swarming if isinstance(unit, Infantry) else None


def heading_of(visit: Visit, unit: ClassicUnit, verb: str) -> Heading:
    switch = dice_switch_of(visit.table.forces[unit.force]) if visit.may_change(unit) else None
    return Heading(Link(unit.name, visit.unit_url(unit)), verb, switch)


def target_picker_of(flow: ClassicFlow) -> TargetPicker:
    enemies = [target_choice_of(flow, unit) for unit in flow.enemies]
    farther = enemies[NEAR_AT_HAND:] + [target_choice_of(flow, unit) for unit in flow.friends]
    return TargetPicker(
        first=(*enemies[:NEAR_AT_HAND], *(choice for choice in farther if choice.is_picked)),
        rest=tuple(choice for choice in farther if not choice.is_picked),
        is_on_paper=flow.target is None,
    )


def target_movement_of(flow: ClassicFlow, hexes: int | None, jumped: bool) -> TargetMovement:
    recorded = flow.target.movement if flow.target else None
    return TargetMovement(hexes, jumped, recorded.hexes if recorded else None)


def _struck_of(visit: Visit, unit: ClassicUnit) -> Struck:
    sheet = Link(unit.name, visit.unit_url(unit))
    return Struck(sheet, unit.force, tuple(unit.conditions()), unit.is_destroyed, draw_diagram(unit))
