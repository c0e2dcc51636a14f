from rules.core.conduct import ATTACKING, all_are_done, in_the_open, is_contested
from rules.core.declared_fire import close_declarations, outstanding
from rules.core.errors import Refused
from rules.core.initiative import roll_initiative
from rules.core.log import NoUnitEvent, Weight
from rules.core.order import Order
from rules.core.pace import Pace
from rules.core.phase import Phase
from rules.core.table import Table
from rules.core.teams import last_side_standing
from rules.core.turn import PhaseBegan, check_still, end_phase


class PhaseEnded(NoUnitEvent, tag="PhaseEnded"):
    wording = "The {phase} Phase ends"

    phase: str  # as its edition names it


class PhasePassedOver(NoUnitEvent, tag="PhasePassedOver"):
    weight = Weight.DETAIL
    wording = "Nobody can act in the {phase} Phase"

    phase: str


class TurnEnded(NoUnitEvent, tag="TurnEnded"):
    wording = "Turn {turn} ends"

    turn: int


class EndPhase(Order, tag="end_phase"):
    """`turn` and `phase` say where the sender thought play stood, so two taps on two screens end one phase.

    While any declared attack has yet to be made, it calls for those and leaves the phase open.
    """

    turn: int | None = None
    phase: Phase | None = None
    by_itself: bool = False  # the app gave it, since every seat was done

    def resolve(self, table: Table) -> None:
        battle = table.battle
        check_still(table, self.turn, self.phase)
        if self.by_itself and not all_are_done(table):
            raise Refused("Someone has yet to finish the phase.")
        if outstanding(table):
            close_declarations(table)
            return
        table.log(PhaseEnded(table.phase_name))
        _end(table)
        if battle.phased and battle.pace is not Pace.EVERY_PHASE:
            _pass_over_idle_phases(table)
        table.log(PhaseBegan(battle.turn, table.phase_name))


class EndTurn(Order, tag="end_turn"):
    """Run the phases that are left, and go on to the next turn's attack phase."""

    turn: int | None = None

    def resolve(self, table: Table) -> None:
        battle = table.battle
        check_still(table, self.turn, None)
        table.log(TurnEnded(battle.turn))
        goal = battle.turn + 1, table.game.attack_phase
        while (battle.turn, battle.phase) != goal:
            end_phase(table)


def _end(table: Table) -> None:
    if table.battle.phase == Phase.INITIATIVE:
        roll_initiative(table)
    end_phase(table)


def _pass_over_idle_phases(table: Table) -> None:
    """Up to the next turn's movement at most, though no unit could ever act again."""
    battle = table.battle
    while battle.phase is not Phase.MOVEMENT and _is_idle(table):
        if battle.phase in ATTACKING:
            table.log(PhasePassedOver(table.phase_name))
        _end(table)


def _is_idle(table: Table) -> bool:
    """Nobody has anything to decide in the Initiative Phase, unless it is whether the battle is over."""
    if table.battle.phase is not Phase.INITIATIVE:
        return all_are_done(table)
    return is_contested(table) and not last_side_standing(table, in_the_open(table))
