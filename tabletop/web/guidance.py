"""What play is waiting for, and what to do next, for a player who does not know the turn by heart."""

from collections.abc import Sequence

from rules.core.orders.turn import EndPhase
from rules.core.phase import Phase
from rules.core.tags import tag_of
from rules.core.unit import Unit
from tabletop.play.story import Story
from tabletop.storage.history import of_order
from tabletop.web.visit import Visit


def last_force_standing(visit: Visit) -> int | None:
    """The only force that has units left, once the others' are off the table."""
    fielded = visit.table.fielded()
    standing = {unit.force for unit in fielded if not unit.is_out}
    forces = {unit.force for unit in fielded}
    return standing.pop() if len(standing) == 1 and len(forces) > 1 else None


def next_to_act(visit: Visit, unit: Unit) -> Unit | None:
    """The viewer's next unit to act, after this one. Forces take it in turns to move, and fire a force at a time."""
    table, battle = visit.table, visit.table.battle
    own = [other for other in table.game.yet_to_act(table) if visit.viewer.owns(other)] if battle.phased else []
    if any(other is unit for other in own):
        return unit
    friends = [other for other in own if other.force == unit.force]
    others = [other for other in own if other.force != unit.force]
    in_order = others + friends if battle.phase is Phase.MOVEMENT else friends + others
    return next(iter(in_order), None)


def last_phase_end(visit: Visit) -> Story | None:
    """The story of how the last phase ended: who fell, who shut down, who won the initiative."""
    endings = of_order(visit.actions.filter(undone=False), tag_of(EndPhase))
    return next(iter(visit.newest(endings, 1, with_rolls=True)), None)


def prompt(visit: Visit, yet_to_act: Sequence[Unit] | None = None) -> str:
    """One line, for either game. A page that has already found the units that are `yet_to_act` passes them in."""
    table, battle, is_gm = visit.table, visit.table.battle, visit.viewer.is_gm
    if battle.over or not table.fielded():
        return ""
    if victor := last_force_standing(visit):
        return f"Only {table.forces[victor].name} is left standing."
    if not battle.phased:
        return ""
    if battle.phase is Phase.INITIATIVE:
        return "Roll initiative to begin the turn." if is_gm else "Waiting for the GM to roll initiative."
    if battle.phase is Phase.END:
        return "Go on to the next turn when ready." if is_gm else "Waiting for the GM to begin the next turn."
    if yet_to_act is None:
        yet_to_act = table.game.yet_to_act(table)
    if waiting := list(dict.fromkeys(unit.force for unit in yet_to_act)):
        return _whose_turn(visit, waiting, "move" if battle.phase is Phase.MOVEMENT else "attack")
    return "Nobody is left to act: end the phase." if is_gm else "Waiting for the GM to end the phase."


def _whose_turn(visit: Visit, waiting: list[int], verb: str) -> str:
    table, own = visit.table, visit.viewer.force
    loser = next(iter(table.battle.initiative), None)
    if len(waiting) > 1 and loser in waiting:
        who = f"You lost the initiative, and {verb}"
        if loser != own:
            who = f"{table.forces[loser].name} lost the initiative, and {verb}s"
        return f"{who} first."
    if own in waiting:
        return f"Your turn to {verb}."
    if len(waiting) == 1:
        return f"Waiting for {table.forces[waiting[0]].name} to {verb}."
    return f"Waiting for {'both' if len(waiting) == 2 else 'several'} sides to {verb}."
