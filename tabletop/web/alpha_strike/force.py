"""A force as a grid of cards."""

from collections import Counter
from collections.abc import Sequence

from markupsafe import Markup

from rules.alpha_strike.abilities import Meaning
from rules.alpha_strike.game import units_of
from rules.alpha_strike.unit import AlphaStrikeUnit
from rules.core.formations.groups import formations_of
from rules.core.orders.turn import PhaseEnded
from rules.core.phase import Phase
from rules.core.table import Force, Table
from rules.core.unit import Unit
from tabletop.play.story import Story
from tabletop.web.alpha_strike import face
from tabletop.web.alpha_strike.card_form import offers_card_form
from tabletop.web.alpha_strike.turn_buttons import TurnButtons, turn_buttons_of
from tabletop.web.formations.bonuses import BonusPanel, bonus_panels_of
from tabletop.web.formations.parts import Standing, formation_url, standing_of
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.guidance import prompt
from tabletop.web.pages import Page
from tabletop.web.seats.names import by_teammate, own_share, player_name
from tabletop.web.stories import ShortStory, UndoButton, short_story_of, undo_button_of
from tabletop.web.templating import order
from tabletop.web.visit import Visit

VERBS = {Phase.MOVEMENT: "move", Phase.COMBAT: "attack"}


class ForceLink(ViewModel):
    number: int
    name: str
    progress: str
    is_current: bool


class LastAction(ViewModel):
    title: str
    log_url: str
    undone: bool
    undo: UndoButton | None


class ForceBar(Fragment):
    template = "alpha_strike/force/bar.html"

    forces: tuple[ForceLink, ...]
    prompt: str
    last: LastAction | None
    tells_last: bool  # not while the notice tells it in full


class Notice(Fragment):
    template = "alpha_strike/force/notice.html"

    report_url: str = ""  # once the battle is over
    turn_end: ShortStory | None = None
    is_end_phase: bool = False


class InPlay(ViewModel):
    """What a card stops showing once its unit is off the table."""

    figures: face.Figures
    damage_and_heat: face.DamageAndHeat
    abilities: tuple[face.AbilityText, ...]
    turn_buttons: TurnButtons


class GridCard(Fragment):
    template = "alpha_strike/force/card.html"

    unit: int
    classes: str
    head: face.Head
    troubles: tuple[face.Chip, ...]
    in_play: InPlay | None


class Group(Fragment):
    template = "alpha_strike/force/group.html"

    first_unit: int
    name: str
    url: str  # blank for the units that are in no formation, which have no `standing`
    standing: Standing | None
    bonus: BonusPanel | None
    cards: tuple[GridCard, ...]


class MoveRest(Fragment):
    """One button for all of a force's units that have yet to move."""

    template = "alpha_strike/force/move_rest.html"

    vals: Markup | None = None
    who_moves: str = ""
    moves_url: str = ""


class Explanation(Fragment):
    """What an ability's chip opens."""

    template = "alpha_strike/force/explanation.html"

    ability: str
    meaning: Meaning


class ForcePage(Page):
    template = "alpha_strike/force/page.html"

    bar: ForceBar
    notice: Notice
    groups: list[Group]
    move_rest: MoveRest
    explanations: list[Explanation]
    muster_url: str  # these two are empty for a viewer who cannot use them
    card_form_url: str


def force_page_of(visit: Visit, asked_for: int | None) -> ForcePage:
    table = visit.table
    due = Counter(unit.force for unit in table.game.yet_to_act(table) if table.battle.phased)
    force = _force_to_show(visit, asked_for, due)
    units = units_of(table, force.number) if force else []
    story = visit.latest()
    notice = _notice(visit, story)
    return ForcePage(
        title=force.name if force else "Cards",
        bar=ForceBar(
            forces=_force_links(table, force, due),
            prompt=prompt(visit),
            last=_last_action(visit, story) if story else None,
            tells_last=notice.turn_end is None,
        ),
        notice=notice,
        groups=_groups(visit, units),
        move_rest=_move_rest(visit, force.number) if force else MoveRest(),
        explanations=_explanations(units),
        muster_url=visit.url("muster") if visit.is_open else "",
        card_form_url=f"{visit.url('card_form')}?force={force.number}" if force and offers_card_form(visit) else "",
    )


def _phase_in_play(table: Table) -> Phase | None:
    battle = table.battle
    return battle.phase if battle.phased and not battle.over else None


def _force_to_show(visit: Visit, asked_for: int | None, due: Counter[int]) -> Force | None:
    """A player starts on their own force. Anyone else follows the force whose turn it is."""
    table = visit.table
    fielding = sorted({unit.force for unit in table.fielded()})
    for number in (asked_for, visit.viewer.force, *due, *fielding, *table.forces):
        if number is not None and number in table.forces:
            return table.forces[number]
    return None


def _force_links(table: Table, shown: Force | None, due: Counter[int]) -> tuple[ForceLink, ...]:
    return tuple(
        ForceLink(force.number, force.name, _progress(table, force.number, due[force.number]), force is shown)
        for force in table.forces.values()
        if force is shown or table.fielded(force.number)
    )


def _progress(table: Table, force: int, due: int) -> str:
    phase = _phase_in_play(table)
    if phase in VERBS:
        return f"{due} to {VERBS[phase]}" if due else "all done"
    units = table.fielded(force)
    standing = [unit for unit in units if not unit.is_destroyed]
    return f"{len(standing)} of {len(units)} standing"


def _last_action(visit: Visit, story: Story) -> LastAction:
    return LastAction(story.title, visit.url("log"), story.action.undone, undo_button_of(visit, story))


def _notice(visit: Visit, story: Story | None) -> Notice:
    if visit.table.battle.over:
        return Notice(report_url=visit.url("report"))
    phase = _phase_in_play(visit.table)
    has_turn_ended = story is not None and story.action.turn < visit.table.battle.turn
    if phase is not None and story and has_turn_ended and isinstance(story.entries[0], PhaseEnded):
        return Notice(turn_end=short_story_of(visit, story))
    return Notice(is_end_phase=phase is Phase.END)


def _groups(visit: Visit, units: list[AlphaStrikeUnit]) -> list[Group]:
    """By formation, with wrecks last in each. What the viewer's teammates run comes after their own."""
    teammates = {place: theirs for place, theirs in by_teammate(visit, units).items() if place != visit.place}
    others = {unit.number for theirs in teammates.values() for unit in theirs}

    def cards(members: Sequence[Unit]) -> tuple[GridCard, ...]:
        in_order = sorted(members, key=lambda unit: unit.is_out)
        return tuple(_grid_card(visit, visit.unit(unit.number, AlphaStrikeUnit)) for unit in in_order)

    bonuses = bonus_panels_of(visit, units)
    groups = []
    for each in formations_of(units):
        if members := [unit for unit in each.units if unit.number not in others]:
            url, standing = formation_url(visit, each), standing_of(visit.game, each)
            groups.append(Group(members[0].number, each.name, url, standing, bonuses.get(each.name), cards(members)))
    if loose := [unit for unit in units if not unit.group and unit.number not in others]:
        groups.append(Group(loose[0].number, "In no formation" if groups else "", "", None, None, cards(loose)))
    for place, theirs in teammates.items():
        heading = f"Run by {player_name(visit.table, place)}"
        groups.append(Group(theirs[0].number, heading, "", None, None, cards(theirs)))
    return groups


def _grid_card(visit: Visit, unit: AlphaStrikeUnit) -> GridCard:
    return GridCard(
        unit=unit.number,
        classes=face.classes_of(unit),
        head=face.head_of(unit, visit.unit_url(unit)),
        troubles=face.troubles_of(unit, visit.table),
        in_play=None if unit.is_out else _in_play(visit, unit),
    )


def _in_play(visit: Visit, unit: AlphaStrikeUnit) -> InPlay:
    rules = visit.table.rules
    return InPlay(
        figures=face.figures_of(unit, rules),
        damage_and_heat=face.damage_and_heat_of(unit),
        abilities=face.abilities_of(unit, rules),
        turn_buttons=turn_buttons_of(visit, unit),
    )


def _move_rest(visit: Visit, force: int) -> MoveRest:
    own = [unit for unit in units_of(visit.table, force) if visit.is_own(unit)]
    due = sum(visit.game.is_due(visit.table, unit) for unit in own)
    vals = order("move_rest", **own_share(visit, force))
    is_moving = _phase_in_play(visit.table) is Phase.MOVEMENT
    if not (is_moving and due and visit.is_open and visit.viewer.commands(force)):
        return MoveRest()
    if due == 1:
        return MoveRest(vals, "The last one moves", visit.url("move"))
    some_have_moved = any(unit.card.turn.mode for unit in own)
    return MoveRest(vals, f"The other {due} move" if some_have_moved else f"All {due} move", visit.url("move"))


def _explanations(units: list[AlphaStrikeUnit]) -> list[Explanation]:
    meanings = {ability.name: ability.meaning for unit in units for ability in unit.design.printed_abilities}
    return [Explanation(name, meaning) for name, meaning in meanings.items()]
