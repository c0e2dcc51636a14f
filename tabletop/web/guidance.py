"""What play is waiting for, and what to do next, for a player who does not know the turn by heart."""

from rules.core.mission import holds_up_the_phase
from rules.core.orders.turn import EndPhase
from rules.core.pace import Pace
from rules.core.phase import Phase
from rules.core.tags import tag_of
from rules.core.teams import last_side_standing, name_of, sides_among
from rules.core.unit import Unit
from tabletop.play.story import Story
from tabletop.storage.history import of_order
from tabletop.web.goes import Progress, awaits_the_app, is_conducted, names_of, progress_of
from tabletop.web.help.guide import is_guided
from tabletop.web.visit import Visit


def last_force_standing(visit: Visit) -> int | None:
    """A force of the only side that has units left, once the others' are gone. A scenario gives its own result."""
    if visit.table.battle.mission:
        return None
    return next(iter(last_side_standing(visit.table, visit.table.fielded())), None)


def next_to_act(visit: Visit, unit: Unit) -> Unit | None:
    """The viewer's next unit to act, after this one. The GM is led by whose move it is, and fires a force at a time."""
    table, battle = visit.table, visit.table.battle
    own = [other for other in table.game.yet_to_act(table) if visit.is_own(other)] if battle.phased else []
    if any(other is unit for other in own):
        return unit
    own.sort(key=lambda other: not other.known_to_team)  # no phase waits for those
    friends = [other for other in own if other.force == unit.force]
    others = [other for other in own if other.force != unit.force]
    if battle.phase is not Phase.MOVEMENT:
        return next(iter(friends + others), None)
    go = progress_of(visit).go if others else None
    called = [other for other in own if go and other.force in go.side]
    return next(iter(called + others + friends), None)


def last_phase_end(visit: Visit) -> Story | None:
    """The story of how the last phase ended: who fell, who shut down, who won the initiative."""
    endings = of_order(visit.actions.filter(undone=False), tag_of(EndPhase))
    return next(iter(visit.newest(endings, 1, with_rolls=True)), None)


def prompt(visit: Visit) -> str:
    """One line, for either game."""
    table, battle, is_gm = visit.table, visit.table.battle, visit.viewer.is_gm
    if battle.over or not table.fielded() or holds_up_the_phase(battle) or is_guided(visit):
        return ""
    if not battle.mission and (victors := last_side_standing(table, table.fielded())):
        return f"Only {name_of(table, victors)} {'is' if len(victors) == 1 else 'are'} left standing."
    if not is_conducted(visit):
        return ""
    progress = progress_of(visit)
    if awaits_the_app(visit):
        return "It is the app’s go, and any player can answer for it."
    if progress.due:
        return _whose_turn(visit, progress, "move" if battle.phase is Phase.MOVEMENT else "attack")
    if battle.phase is Phase.INITIATIVE and (is_gm or not progress.awaited):
        return "Roll initiative to begin the turn." if is_gm else "Waiting for the GM to roll initiative."
    if progress.awaited:
        word = "Ready" if battle.phase is Phase.INITIATIVE else "Done"
        if visit.place in progress.awaited:
            return "Tap Ready to begin." if word == "Ready" else "Tap Done when you have finished."
        return f"Waiting for {names_of(visit, progress.awaited)} to tap {word}."
    if battle.pace is Pace.APP:
        return "All are done."
    if battle.phase is Phase.END:
        return "Go on to the next turn when ready." if is_gm else "Waiting for the GM to begin the next turn."
    if not is_gm:
        return "Waiting for the GM to end the phase."
    if battle.phase is Phase.PHYSICAL_ATTACK and battle.pace is Pace.EVERY_PHASE:
        return "Units in adjacent hexes may strike. Then end the phase."
    return "Nobody is left to act: end the phase."


def _whose_turn(visit: Visit, progress: Progress, verb: str) -> str:
    table, go = visit.table, progress.go
    sides = sides_among(table, [place.force for place in progress.due])
    acting = go.side if go else [force for side in sides for force in side]
    is_own = visit.place is not None and visit.place.force in acting and visit.place in progress.due
    is_opening = len(sides) > 1 and go is not None and all(each.left == each.units for each in progress.goes)
    if is_opening and table.battle.initiative[0] in acting:
        if is_own:
            return f"You lost the initiative, and {verb} first."
        return f"{name_of(table, acting)} lost the initiative, and {verb}{'s' if len(acting) == 1 else ''} first."
    if is_own:
        return f"Your turn to {verb}."
    if go or len(sides) == 1:
        return f"Waiting for {name_of(table, acting)} to {verb}."
    return f"Waiting for {'both' if len(sides) == 2 else 'several'} sides to {verb}."
