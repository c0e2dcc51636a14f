"""Which topics an action has touched, so that only the pages that show one of them are fetched again."""

from collections.abc import Mapping, Sequence

from rules.core.conduct import is_calling_goes
from rules.core.documents import Change
from rules.core.pace import Pace
from rules.core.seats import seat_of
from rules.core.table import Table
from rules.core.unit import Unit
from tabletop.models import Action
from tabletop.play import topics
from tabletop.play.topics import Topic
from tabletop.storage.versions import EVERYTHING, Touched

# The parts of a unit that the pages of other units show, by their paths in its document
ROLL_CALL = (
    *(("name",), ("force",), ("group",), ("battle",), ("blueprint",), ("hidden",), ("retired",), ("destruction",)),
    *(("seat",), ("marks", "away"), ("swarming",), ("card", "carrier")),
    *(("grouping",), ("formation",), ("awards",), ("granted",), ("bonuses",), ("uses", "spent")),
)
DAMAGE = (("locations",), ("card",), ("damage_this_phase",))


def touched_by(action: Action, changes: Sequence[Change], table: Table) -> Touched:
    """For an action that has just been carried out, undone or redone on the table."""
    battle = table.battle_number
    if battle is None or action.payments or any(change.path[0] != "unit" for change in changes):
        return EVERYTHING
    involved = {int(number): _before_and_after(table, int(number)) for number in action.names}
    # Hiding or revealing a unit changes what can be told of the past, on any page.
    if any(len({unit.hidden for unit in states}) > 1 for states in involved.values()):
        return EVERYTHING
    # No topic is told to one team alone, and one that named the unit would give it away.
    if any(unit.known_to_team for states in involved.values() for unit in states):
        return EVERYTHING
    seen = {number: states for number, states in involved.items() if any(not unit.hidden for unit in states)}
    is_secret = action.secret or len(seen) < len(involved)

    touched = {topics.orders(action.giver)} if action.giver else set()
    if seen or not is_secret:
        touched |= {topics.PLAY, topics.battle(battle)}
    for number, states in seen.items():
        touched.add(topics.unit(number))
        touched |= {topics.news(unit.force) for unit in states if _is_news(table, unit, action)}
        touched |= _turn_topics(table, battle, states)
    if any(int(change.path[1]) in seen and _is_in_roll_call(change) for change in changes):
        touched.add(topics.roll_call(battle))
    if is_calling_goes(table.battle) and (topics.roll_call(battle) in touched or _bears_on_goes(table, seen, changes)):
        touched.add(topics.goes(battle))
    return Touched(sorted(touched), is_secret)


def _bears_on_goes(table: Table, seen: Mapping[int, Sequence[Unit]], changes: Sequence[Change]) -> bool:
    """Where seats say that they are done, more than a unit's own sheet decides if it is waited for."""
    game = table.game
    for states in seen.values():
        if len({(game.is_due(table, unit), game.takes_a_go(table, unit)) for unit in states}) > 1:
            return True
    if any(change.path[2:] == ("declared",) and int(change.path[1]) in seen for change in changes):
        return True
    if table.battle.pace is Pace.EVERY_PHASE:
        return False
    if any(int(change.path[1]) in seen and change.path[2:3] not in DAMAGE for change in changes):
        return True
    return any(len({game.may_act_yet(table, [unit]) for unit in states}) > 1 for states in seen.values())


def _is_news(table: Table, unit: Unit, action: Action) -> bool:
    """Whether someone other than its own player acted."""
    return unit.force != action.giver or (unit.force in table.forces and seat_of(table, unit) != action.seat)


def _before_and_after(table: Table, number: int) -> list[Unit]:
    """There is one state for a unit that has come or gone, and none for one that had gone already."""
    before = [table.units.as_stored(number)] if number in table.units.stored else []
    after = [table.units[number]] if number in table.units else []
    return before + after


def _is_in_roll_call(change: Change) -> bool:
    field = change.path[2:]
    return not field or any(field[: len(shown)] == shown for shown in ROLL_CALL)


def _turn_topics(table: Table, battle: int, states: Sequence[Unit]) -> set[Topic]:
    """A unit that has had its go changes its force's dots, and if it was the last, whose turn it is."""
    if len({table.game.is_due(table, unit) for unit in states}) == 1:
        return set()
    number, force = states[0].number, states[0].force
    friends = (other for other in table.fielded(force) if other.number != number and not other.hidden)
    if any(table.game.is_due(table, other) for other in friends):
        return {topics.due(force)}
    return {topics.due(force), topics.roll_call(battle)}
