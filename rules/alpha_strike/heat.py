"""The heat scale: what raises it, what cools it, and how the End Phase settles it."""

from rules.alpha_strike.design import Family
from rules.alpha_strike.stats import SHUTDOWN, Critical
from rules.alpha_strike.transport import destroy_with_cargo
from rules.alpha_strike.unit import AlphaStrikeUnit
from rules.core.log import UnitEvent
from rules.core.table import Table

MOST_HEAT_RECEIVED = 2  # in one turn, from heat weapons
ENGINE_EXPLODES_ON = 12


class HeatReceived(UnitEvent, tag="HeatReceived"):
    tone = "warning"
    wording = "{unit} will gain {levels} heat in the End Phase"

    levels: int


class HeatSettled(UnitEvent, tag="CardHeatSettled"):
    wording = "{unit} goes from heat {before} to {after}"

    before: int
    after: int


class ShutDown(UnitEvent, tag="CardShutDown"):
    tone = "bad"
    wording = "{unit} shuts down, and can neither move nor attack next turn"


class Restarted(UnitEvent, tag="CardRestarted"):
    tone = "good"
    wording = "{unit} restarts"


def receive_heat(table: Table, unit: AlphaStrikeUnit, levels: int) -> None:
    if unit.is_simplified:
        return
    turn = unit.card.turn
    if gained := min(levels, MOST_HEAT_RECEIVED - turn.heat_received):
        turn.heat_received += gained
        table.log(HeatReceived(unit.number, gained))


def heat_after_firing(unit: AlphaStrikeUnit, overheat: int = 0) -> int:
    """Where the End Phase will leave a unit that makes a weapon attack, with this much more overheat."""
    if unit.is_simplified:
        return 0
    card, turn = unit.card, unit.card.turn
    engine = _has_damaged_engine(unit) and not _burns_fuel(unit)
    from_firing = 0 if turn.firing_counted else engine - unit.is_in_water
    built_up = max(0, card.heat + turn.overheat + overheat + from_firing)
    return min(SHUTDOWN, built_up + turn.heat_received)


def heat_after_end_phase(unit: AlphaStrikeUnit) -> int:
    """A turn without a weapon attack, or spent shut down, sheds all heat."""
    card, turn = unit.card, unit.card.turn
    if unit.is_simplified or not unit.design.tracks_heat:
        return 0
    if turn.fired:
        return heat_after_firing(unit)
    return min(SHUTDOWN, (card.heat if turn.keeps_heat else 0) + turn.heat_received)


def _has_damaged_engine(unit: AlphaStrikeUnit) -> bool:
    return unit.design.family is Family.MECH and Critical.ENGINE in unit.criticals_in_effect


def _burns_fuel(unit: AlphaStrikeUnit) -> bool:
    return unit.design.has("EE", "FC")


def risk_damaged_engine(table: Table, unit: AlphaStrikeUnit) -> None:
    if unit.card.turn.fired and _has_damaged_engine(unit) and _burns_fuel(unit) and not unit.is_destroyed:
        roll = table.dice.roll(
            "heat", "whether the damaged engine explodes", target=ENGINE_EXPLODES_ON, about=(unit.number,)
        )
        roll.effect = "it explodes" if roll.succeeded else "it holds"
        if roll.succeeded:
            destroy_with_cargo(table, unit, "its damaged engine explodes")


def settle_heat(table: Table, unit: AlphaStrikeUnit, heat: int) -> None:
    if heat == unit.card.heat:
        return
    before, was_shut_down = unit.card.heat, unit.is_shut_down
    unit.card.heat = heat
    if unit.is_shut_down:
        table.log(ShutDown(unit.number))
    elif was_shut_down:
        table.log(Restarted(unit.number))
    else:
        table.log(HeatSettled(unit.number, before, heat))
