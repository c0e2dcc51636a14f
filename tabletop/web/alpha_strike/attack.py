"""Alpha Strike: declaring an attack, and once the unit has had its attack, what came of it and who is next."""

from django.http import HttpResponse

from rules.alpha_strike.game import is_due
from rules.alpha_strike.odds import Outlook, outlook
from rules.alpha_strike.orders.turn import AreaAttack
from rules.alpha_strike.unit import AlphaStrikeUnit
from rules.core.phase import Phase
from tabletop.web.alpha_strike import face
from tabletop.web.alpha_strike.attack_flow import AlphaStrikeFlow
from tabletop.web.alpha_strike.attack_questions import (
    Blast,
    FinerPoints,
    Nearby,
    Questions,
    TargetCard,
    blast_of,
    finer_points_of,
    nearby_of,
    questions_of,
    target_cards_of,
)
from tabletop.web.alpha_strike.attack_rolls import BlastRoll, Rolls, Working, advice_of, rolls_of, working_of
from tabletop.web.attack.parts import Advice, Blanks, Options
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.frame import Link
from tabletop.web.guards import game_page
from tabletop.web.pages import Page, show_part
from tabletop.web.stories import ShortStory, short_story_of
from tabletop.web.visit import Visit


class Heading(Fragment):
    template = "alpha_strike/attack/heading.html"

    unit: int
    name: str
    skill: int
    cards_url: str
    hold_fire: str  # the button's label, if it is offered


class Declaration(Fragment):
    template = "alpha_strike/declaration.html"

    after: int
    per_target: Blanks
    again: bool
    ways: Options
    way: str
    blast: Blast | None
    enemies: tuple[TargetCard, ...]
    questions: Questions | Nearby | None
    finer_points: FinerPoints | None
    advice: Advice
    working: Working
    rolls: Rolls | BlastRoll


class Struck(Fragment):
    template = "alpha_strike/attack/struck.html"

    number: int
    classes: str
    head: face.Head
    state: face.DamageAndHeat
    troubles: tuple[face.Chip, ...]


class WayOn(Fragment):
    template = "alpha_strike/attack/way_on.html"

    onward: Link
    is_to_attack: bool


class Finished(ViewModel):
    struck: Struck | None
    has_attacked: bool
    again_url: str
    cards_url: str
    way_on: WayOn


class Barred(ViewModel):
    why: str
    cards_url: str


class AttackPage(Page):
    """It has one of the last three."""

    template = "alpha_strike/attack.html"

    heading: Heading
    story: ShortStory | None
    finished: Finished | None = None
    barred: Barred | None = None
    declaration: Declaration | None = None


class Outlooks(ViewModel):
    by_button: tuple[Outlook | None, ...]


@game_page
def attack(visit: Visit, number: int) -> HttpResponse:
    flow = AlphaStrikeFlow.after_any_attack(visit, number)
    unit, battle = flow.attacker, flow.table.battle
    is_finished = battle.phased and unit.card.turn.done and not flow.choices.again
    story = flow.latest_story if unit.card.turn.attacks else None
    title, heading = f"{unit.name} attacks", _heading(flow)
    told = short_story_of(visit, story) if story else None
    if is_finished:
        struck = flow.struck_in(story) if story else None
        return flow.show(AttackPage(title, heading, told, finished=_finished(flow, struck)), [struck])
    if not visit.may_play(unit):
        why = "The battle is over." if battle.over else "Your link cannot attack with this unit."
        return flow.show(AttackPage(title, heading, told, barred=Barred(why, visit.url("cards"))), [])
    return flow.show(AttackPage(title, heading, told, declaration=_declaration(flow)), _bearing_on(flow))


@game_page
def odds(visit: Visit, number: int) -> HttpResponse:
    options = AlphaStrikeFlow.in_address(visit, number).options
    outlooks = tuple(outlook(option.attack) if option.attack else None for option in options)
    return show_part("alpha_strike/odds.html", Outlooks(outlooks))


def _cards_url(flow: AlphaStrikeFlow) -> str:
    return f"{flow.visit.url('cards')}?force={flow.attacker.force}"


def _heading(flow: AlphaStrikeFlow) -> Heading:
    unit, hold_fire = flow.attacker, ""
    if flow.table.battle.phased and flow.visit.may_play(unit) and is_due(unit, Phase.COMBAT):
        hold_fire = "Done" if unit.card.turn.attacks else "Hold fire"
    return Heading(unit.number, unit.name, unit.skill, _cards_url(flow), hold_fire)


def _declaration(flow: AlphaStrikeFlow) -> Declaration:
    draft = flow.draft
    ways = [("weapons", "Weapons"), ("physical", "Physical"), ("area", "Area")]
    blast = None
    questions: Questions | Nearby | None = None
    if isinstance(draft, AreaAttack):
        blast, questions = blast_of(flow, draft), nearby_of(flow, draft)
    elif flow.target:
        questions = questions_of(flow, draft, flow.target)
    return Declaration(
        after=flow.after,
        per_target=tuple(flow.per_target.items()),
        again=flow.choices.again,
        ways=tuple((way, label) for way, label in ways if way != "physical" or flow.blows),
        way=flow.way,
        blast=blast,
        enemies=() if blast else target_cards_of(flow, flow.enemies),
        questions=questions,
        finer_points=finer_points_of(flow) if flow.asked else None,
        advice=advice_of(flow),
        working=working_of(flow),
        rolls=rolls_of(flow),
    )


def _bearing_on(flow: AlphaStrikeFlow) -> list[AlphaStrikeUnit]:
    """The picker shows every card's damage. A blast's list has only names."""
    return [] if flow.way == "area" else flow.others


def _finished(flow: AlphaStrikeFlow, struck: AlphaStrikeUnit | None) -> Finished:
    return Finished(
        struck=_struck(flow.visit, struck) if struck else None,
        has_attacked=bool(flow.attacker.card.turn.attacks),
        again_url=_again_url(flow),
        cards_url=_cards_url(flow),
        way_on=_way_on(flow, struck),
    )


def _again_url(flow: AlphaStrikeFlow) -> str:
    """A blast that scatters is sent again, so it keeps its figures and distances."""
    if flow.way != "area":
        return "?again=true"
    query = flow.visit.request.GET.copy()
    query.pop("after", None)
    query["again"] = "true"
    return f"?{query.urlencode()}"


def _struck(visit: Visit, unit: AlphaStrikeUnit) -> Struck:
    return Struck(
        number=unit.number,
        classes=face.classes_of(unit),
        head=face.head_of(unit, visit.unit_url(unit)),
        state=face.damage_and_heat_of(unit),
        troubles=face.troubles_of(unit, visit.table),
    )


def _way_on(flow: AlphaStrikeFlow, struck: AlphaStrikeUnit | None) -> WayOn:
    """The next attacker starts on the same target, unless that is done for."""
    visit, table = flow.visit, flow.table
    if following := flow.next_attacker():
        query = f"?target={struck.number}" if struck and not struck.is_destroyed else ""
        url = visit.url("card_attack", following.number) + query
        return WayOn(Link(f"Next: {following.name}", url), is_to_attack=True)
    waiting = table.game.yet_to_act(table)
    label = f"Over to {table.forces[waiting[0].force].name}" if waiting else "All have acted: back to the cards"
    return WayOn(Link(label, visit.url("cards")), is_to_attack=False)
