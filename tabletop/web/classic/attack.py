"""What the Classic attack forms share: the heading, the target picker, and the way on from an attack."""

from collections.abc import Iterable
from functools import cached_property
from typing import ClassVar

from django.http import HttpResponse
from markupsafe import Markup

from rules.classic.arithmetic import first_that_applies
from rules.classic.infantry.unit import Infantry
from rules.classic.unit import ClassicUnit
from rules.classic.weapons.stand_in import OFF_SHEET
from rules.core.log import Modifier, total_of
from rules.core.sightings import sight_between, woods_round
from rules.core.unit import Unit
from tabletop.play.story import Story
from tabletop.web.attack.flow import AttackFlow
from tabletop.web.attack.parts import TargetChoice, target_choice_of
from tabletop.web.classic.drawing.diagram import draw_silhouette
from tabletop.web.classic.panels.turn import MOST_TOLD_OF_A_PHASE
from tabletop.web.classic.result import Struck, action_followed, lead_on, parties_to, story_followed, struck_of
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.frame import DiceSwitch, Link, dice_switch_of
from tabletop.web.guidance import last_phase_end
from tabletop.web.names import short_names
from tabletop.web.onward import ATTACK_FORMS, screen_due, units_due
from tabletop.web.pages import Page
from tabletop.web.stories import LogLine, ShortStory, log_line_of, short_story_of
from tabletop.web.visit import Visit

NEAR_AT_HAND = 12  # enemies that are one tap each
SAY_TARGETS_MOVE = "Say how far the target moved"


class Heading(Fragment):
    template = "classic/attack/heading.html"

    sheet: Link
    verb: str
    working: tuple[Modifier, ...] = ()  # the part that every weapon shares
    skip: Link | None = None  # to the next unit that has yet to attack
    dice_switch: DiceSwitch | None = None  # where no footing holds it


class Footing(Fragment):
    template = "classic/attack/footing.html"

    moves_url: str
    dice_switch: DiceSwitch | None


class TargetTile(Fragment):
    template = "classic/attack/target.html"

    choice: TargetChoice
    short_name: str
    silhouette: Markup
    health: float


class TargetPicker(Fragment):
    template = "classic/attack/targets.html"

    tiles: tuple[TargetTile, ...]
    is_on_paper: bool


class OtherTargets(Fragment):
    """Friends, and enemies past the first dozen."""

    template = "classic/attack/other_targets.html"

    choices: tuple[TargetChoice, ...]
    offers_paper: bool


class TargetMovement(ViewModel):
    """Asked of a target whose movement is not recorded, or in free play may be out of date."""

    hexes: int | None
    jumped: bool
    recorded_hexes: int | None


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
        """The unit that it swarms, the likeliest enemy, or else one that is not in the app."""
        if host := self.other(_host_of(self.attacker)):
            return host
        last = self.attacker.fire_state.last_target
        if last == OFF_SHEET:
            return None
        candidates = [unit for unit in (self.other(last), *self.enemies) if unit]
        return min(candidates, key=self.drawbacks_of, default=None)

    def drawbacks_of(self, unit: ClassicUnit) -> tuple[bool, ...]:
        """As the target to start on, the worst first. One that has just fired at the attacker has its range known."""
        return _host_of(unit) is not None, sight_between(self.table, self.attacker, unit) is None, unit.is_destroyed

    def woods_round(self, unit: ClassicUnit) -> int:
        """Those that it stands in, however much of them counts against an attack."""
        return 0 if unit.is_airborne else woods_round(self.table, unit, [self.attacker, *self.friends])

    @property
    def asks_target_woods(self) -> bool:
        return self.target is None or not (self.target.position.woods or self.target.is_airborne)

    @property
    def is_own_move_unknown(self) -> bool:
        """Infantry aims as well however it moved."""
        unit = self.attacker
        return unit.movement is None and unit.movement_counts and not (unit.is_infantry or unit.is_immobile)

    @property
    def is_target_move_unknown(self) -> bool:
        return self.target is None or (self.target.movement is None and self.target.can_evade)

    @cached_property
    def at_hand(self) -> list[ClassicUnit]:
        """The targets that have a tile."""
        near = self.enemies[:NEAR_AT_HAND]
        return near if self.target is None or any(unit is self.target for unit in near) else [*near, self.target]

    @cached_property
    def earlier(self) -> Story | None:
        """The attack that led to this form."""
        return story_followed(self.visit)

    def instead_of_form(self) -> HttpResponse | None:
        """A form that has been used gives way to the next screen, or to its result. So does one whose time is past."""
        visit, story = self.visit, self.latest_story if self.is_stale else None
        follows = story.action.number if story else action_followed(visit)
        if follows is None:
            return None
        onward = screen_due(visit, self.attacker)
        if onward and (story or onward != visit.url(self.route, self.attacker.number)):
            return lead_on(visit, onward, follows)
        return self._show_result(story) if story else None

    def show_form(self, page: Page, shown: Iterable[Unit | None]) -> HttpResponse:
        told_of = parties_to(self.visit, self.earlier) if self.earlier else ()
        return self.show(page, [*self.at_hand, *told_of, *shown])

    def _show_result(self, story: Story) -> HttpResponse:
        visit, struck = self.visit, self.struck_in(story)
        ended = last_phase_end(visit) if story.action.phase != self.table.battle.phase else None
        phase_end = None
        if ended and ended.news():
            phase_end = log_line_of(visit, ended, self.attacker.number, MOST_TOLD_OF_A_PHASE)
        back = Link("Back to the sheet", visit.unit_url(self.attacker))
        page = ResultPage(
            title=story.title,
            phase_end=phase_end,
            story=short_story_of(visit, story),
            struck=struck_of(visit, struck) if struck else None,
            way_on=WayOn(visit.url(self.route, self.attacker.number), back),
        )
        return self.show(page, [struck])


def _host_of(unit: ClassicUnit) -> int | None:
    return unit.swarming if isinstance(unit, Infantry) else None


def heading_of(flow: ClassicFlow, verb: str, working: Iterable[Modifier] = ()) -> Heading:
    visit, unit, skip = flow.visit, flow.attacker, None
    others = [other for other in units_due(visit) if other is not unit]
    if others and ATTACK_FORMS.get(flow.table.battle.phase) == flow.route:
        following = min(others, key=lambda other: other.number < unit.number)
        skip = Link(following.name, f"{visit.url(flow.route, following.number)}?follows=0")
    return Heading(Link(unit.name, visit.unit_url(unit)), verb, tuple(working), skip)


def plain_heading_of(visit: Visit, unit: ClassicUnit, verb: str) -> Heading:
    return Heading(Link(unit.name, visit.unit_url(unit)), verb, dice_switch=_dice_switch(visit, unit))


def _dice_switch(visit: Visit, unit: ClassicUnit) -> DiceSwitch | None:
    return dice_switch_of(visit, visit.table.forces[unit.force]) if visit.may_change(unit) else None


def footing_of(flow: ClassicFlow) -> Footing:
    return Footing(f"{flow.visit.url('move')}?stay=true", _dice_switch(flow.visit, flow.attacker))


def target_picker_of(flow: ClassicFlow) -> TargetPicker:
    names = short_names(flow.at_hand)
    tiles = tuple(_tile(flow, unit, names[unit.number]) for unit in flow.at_hand)
    return TargetPicker(tiles, is_on_paper=flow.target is None)


def other_targets_of(flow: ClassicFlow) -> OtherTargets:
    units = (unit for unit in (*flow.enemies[NEAR_AT_HAND:], *flow.friends) if unit is not flow.target)
    return OtherTargets(tuple(target_choice_of(flow, unit) for unit in units), offers_paper=flow.target is not None)


def _tile(flow: ClassicFlow, unit: ClassicUnit, short_name: str) -> TargetTile:
    sight, woods = sight_between(flow.table, flow.attacker, unit), unit.woods_that_count(flow.woods_round(unit))
    modifiers = unit.evasion(unit.moved) + unit.target_modifiers(sight.hexes if sight else None)
    notes = {
        "immobile": unit.is_immobile,
        "prone": unit.is_prone,
        "woods": woods,
        "moved?": unit.movement is None and unit.can_evade,
    }
    choice = target_choice_of(flow, unit, total_of(modifiers) + woods, first_that_applies(notes))
    return TargetTile(choice, short_name, draw_silhouette(unit), unit.health)


def target_movement_of(flow: ClassicFlow, hexes: int | None, jumped: bool) -> TargetMovement:
    recorded = flow.target.movement if flow.target else None
    return TargetMovement(hexes, jumped, recorded.hexes if recorded else None)
