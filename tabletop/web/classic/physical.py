"""The form for Classic physical attacks. Each blow is a button."""

from functools import cached_property
from typing import Any

from django.http import HttpResponse

from rules.classic.blow import Blow
from rules.classic.hits import Chart, Side
from rules.classic.orders.turn import Physical
from rules.classic.physical import blows_at, is_adjacent, on_blow, pairs_among, to_hit
from rules.classic.unit import ClassicUnit
from rules.classic.weapons.stand_in import target_off_sheet
from rules.core.errors import Refused
from rules.core.log import Modifier, total_of
from rules.core.odds.exact import chance_to_roll
from rules.core.pilots.abilities import aptitude_of
from rules.core.wording import signed
from tabletop.web.attack.parts import Advice, Blanks, Chip, asked_chips
from tabletop.web.classic.attack import (
    SAY_TARGETS_MOVE,
    ClassicFlow,
    Footing,
    Heading,
    OtherTargets,
    TargetMovement,
    TargetPicker,
    footing_of,
    heading_of,
    other_targets_of,
    target_movement_of,
    target_picker_of,
)
from tabletop.web.classic.result import Earlier, action_followed, earlier_of
from tabletop.web.forms import Form
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.frame import Link
from tabletop.web.guards import game_page
from tabletop.web.pages import Page
from tabletop.web.visit import Visit

ALWAYS_ASKED = frozenset({"side", "woods", "moved", "other", "chart", "target_number", "told"})
CHIPS = {"cover": "Partial cover"}  # the yes-or-no fields of the order that are a chip, while they are `asked`
PER_TARGET = {
    "side": "",
    "woods": "",
    "cover": "",
    "chart": "",
    "moved": "",
    "other": "0",
    "target_hexes": "",
    "target_jumped": "",
    "target_piloting": "5",
    "target_tons": "",
    "told[]": "",
}


class PhysicalFlow(ClassicFlow):
    orders = (Physical,)
    route = "physical"
    per_target = PER_TARGET

    def order(self) -> Physical:
        self.check_target()
        if self.lacking:
            raise Refused(f"{self.lacking} first.")
        return Form(Physical, self.usual | self.answers_to(self.asked | {"kind", "limb"})).valid()

    def drawbacks_of(self, unit: ClassicUnit) -> tuple[bool, ...]:
        return not is_adjacent(self.table, self.attacker, unit), *super().drawbacks_of(unit)

    @property
    def usual(self) -> dict[str, Any]:
        """The answers that weapon fire at the same target has left."""
        woods = self.kept.target_woods or (self.woods_round(self.target) if self.target else 0)
        return {"side": self.kept.side, "woods": woods, "cover": self.kept.cover and "cover" in self.asked}

    @property
    def lacking(self) -> str:
        """The first thing that a roll to hit depends on, and that nobody has said."""
        if all(blow.automatic for blow in self.attacker.blows()):
            return ""
        if self.is_own_move_unknown:
            return "Say how you moved"
        return SAY_TARGETS_MOVE if self.draft.target_hexes is None and self.is_target_move_unknown else ""

    @cached_property
    def asked(self) -> frozenset[str]:
        target, asked = self.target or target_off_sheet(), ALWAYS_ASKED
        if (target.movement is None or not self.table.battle.phased) and target.can_evade:
            asked |= {"target_hexes", "target_jumped"}
        if target.covered_locations(behind_cover=True) and not self.attacker.is_infantry:
            asked |= {"cover"}
        if self.target is None:
            asked |= {"target_piloting", "target_tons"}
        return asked

    @cached_property
    def draft(self) -> Physical:
        """The order but for its blow, which each button adds."""
        return Form(Physical, self.usual | self.answers_to(self.asked) | {"kind": ""}).valid()

    @cached_property
    def defender(self) -> ClassicUnit:
        """The target, or a stand-in for one on paper."""
        return self.draft.defender(self.table)


class PaperTarget(ViewModel):
    piloting: int
    tons: int | None


class Questions(Fragment):
    template = "classic/physical/questions.html"

    target: int
    target_movement: TargetMovement | None
    paper_target: PaperTarget | None
    side: Side
    woods: int
    moved: int | None
    recorded_hexes: int
    other: int
    chart: Chart | None
    asks_woods: bool
    chips: tuple[Chip, ...]
    unusual: tuple[str, ...]  # what is folded away and changes the attack
    other_targets: OtherTargets


class BlowButton(ViewModel):
    name: str
    kind: str
    limb: str
    problem: str
    damage: str
    modifiers: tuple[Modifier, ...]
    warning: str
    needs: int | None  # None if it hits without a roll
    chance: float


class Blows(Fragment):
    template = "classic/physical/blows.html"

    sheet: Link
    may_strike: bool
    lacking: str
    unmoved: int | None  # the attacker's number, while its movement is not recorded
    buttons: tuple[BlowButton, ...]


class PhysicalPage(Page):
    template = "classic/physical.html"

    follows: int | None
    earlier: Earlier | None
    heading: Heading
    after: int
    per_target: Blanks
    targets: TargetPicker
    questions: Questions
    advice: Advice
    blows: Blows
    footing: Footing


@game_page
def physical(visit: Visit, number: int) -> HttpResponse:
    flow = PhysicalFlow.after_any_attack(visit, number)
    if response := flow.instead_of_form():
        return response
    page = PhysicalPage(
        title=f"{flow.attacker.name} strikes",
        follows=action_followed(visit),
        earlier=earlier_of(visit, flow.earlier),
        heading=heading_of(flow, "strikes"),
        after=flow.after,
        per_target=tuple(flow.per_target.items()),
        targets=target_picker_of(flow),
        questions=_questions(flow),
        advice=Advice(tuple(flow.draft.advice(flow.table))),
        blows=_blows(flow),
        footing=footing_of(flow),
    )
    return flow.show_form(page, [])


def _questions(flow: PhysicalFlow) -> Questions:
    draft = flow.draft
    target_movement = target_movement_of(flow, draft.target_hexes, draft.target_jumped)
    unusual = {
        "woods": flow.asks_target_woods and draft.woods,
        f"{draft.moved} hexes": draft.moved is not None,
        signed(draft.other): draft.other,
        f"{draft.chart} table": draft.chart,
    }
    return Questions(
        target=flow.target_field,
        target_movement=target_movement if "target_hexes" in flow.asked else None,
        paper_target=PaperTarget(draft.target_piloting, draft.target_tons) if "target_tons" in flow.asked else None,
        side=draft.side,
        woods=draft.woods,
        moved=draft.moved,
        recorded_hexes=flow.attacker.moved.hexes,
        other=draft.other,
        chart=draft.chart,
        asks_woods=flow.asks_target_woods,
        chips=tuple(_chips(flow)),
        unusual=tuple(name for name, applies in unusual.items() if applies),
        other_targets=other_targets_of(flow),
    )


def _chips(flow: PhysicalFlow) -> list[Chip]:
    attacker, defender, draft = flow.attacker, flow.defender, flow.draft
    chips = [
        Chip(field, label, getattr(draft, field), off="false" if flow.usual.get(field) else "")
        for field, label in CHIPS.items()
        if field in flow.asked
    ]
    possible = (blow for blow in blows_at(attacker, defender, draft.moved) if not blow.impossible)
    return chips + asked_chips(
        "told", (on_blow(attacker, blow, defender, draft.melee) for blow in possible), draft.told
    )


def _blows(flow: PhysicalFlow) -> Blows:
    visit, unit = flow.visit, flow.attacker
    blows = blows_at(unit, flow.defender, flow.draft.moved)
    blows.sort(key=lambda blow: (bool(blow.impossible), bool(blow.warning)))
    may_strike = visit.may_play(unit)
    return Blows(
        sheet=Link(unit.name, visit.unit_url(unit)),
        may_strike=may_strike,
        lacking=flow.lacking if may_strike else "",
        unmoved=unit.number if flow.is_own_move_unknown else None,
        buttons=(*(_button(flow, pair) for pair in pairs_among(blows)), *(_button(flow, [blow]) for blow in blows)),
    )


def _button(flow: PhysicalFlow, together: list[Blow]) -> BlowButton:
    """For one blow, or for a pair that one order strikes."""
    blow, is_pair = together[0], len(together) > 1
    modifiers = to_hit(flow.attacker, blow, flow.defender, flow.draft.melee)
    reminders = on_blow(flow.attacker, blow, flow.defender, flow.draft.melee).reminders
    needs = total_of(modifiers)
    chance = chance_to_roll(needs, aptitude=aptitude_of(flow.attacker, "piloting"))
    return BlowButton(
        name=f"{blow.kind} with both" if is_pair else blow.name,
        kind=blow.kind,
        limb="" if is_pair else blow.limb,
        problem=blow.impossible or ("" if chance else f"it would need {needs}"),
        damage=" + ".join(str(each.damage) for each in together) if is_pair or blow.damage else "",
        modifiers=tuple(modifiers),
        warning=" ".join(filter(None, (blow.warning, *reminders))),
        needs=None if blow.automatic else needs,
        chance=float(chance),
    )
