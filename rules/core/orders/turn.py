from rules.core.errors import Refused
from rules.core.initiative import roll_initiative
from rules.core.log import NoUnitEvent
from rules.core.order import Order
from rules.core.phase import Phase
from rules.core.table import Table
from rules.core.turn import PhaseBegan, end_phase


class PhaseEnded(NoUnitEvent, tag="PhaseEnded"):
    wording = "The {phase} Phase ends"

    phase: Phase


class TurnEnded(NoUnitEvent, tag="TurnEnded"):
    wording = "Turn {turn} ends"

    turn: int


class EndPhase(Order, tag="end_phase"):
    """`turn` and `phase` say where the sender thought play stood, so two taps on two screens end one phase."""

    turn: int | None = None
    phase: Phase | None = None

    def resolve(self, table: Table) -> None:
        battle = table.battle
        _check_still(table, self.turn, self.phase)
        table.log(PhaseEnded(battle.phase))
        if battle.phase == Phase.INITIATIVE:
            roll_initiative(table)
        end_phase(table)
        table.log(PhaseBegan(battle.turn, battle.phase))


class EndTurn(Order, tag="end_turn"):
    """Run the phases that are left, and go on to the next turn's attack phase."""

    turn: int | None = None

    def resolve(self, table: Table) -> None:
        battle = table.battle
        _check_still(table, self.turn, None)
        table.log(TurnEnded(battle.turn))
        goal = battle.turn + 1, table.game.attack_phase
        while (battle.turn, battle.phase) != goal:
            end_phase(table)


def _check_still(table: Table, turn: int | None, phase: Phase | None) -> None:
    battle = table.battle
    if turn not in (None, battle.turn) or phase not in (None, battle.phase):
        raise Refused(f"Play has already moved on to the {battle.phase} Phase of turn {battle.turn}.")
