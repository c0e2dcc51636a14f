"""Formation bonuses and command abilities as influences: what they add to numbers, and how a sheet lists them."""

from collections.abc import Iterator

from rules.core.formations.groups import member_for
from rules.core.formations.tactics import FORMATION_HEADING, TACTICS, Tactic, command_abilities_of, setting_of
from rules.core.formations.wording import bonus_in_words
from rules.core.influences import Clause, Influence
from rules.core.table import Table
from rules.core.unit import Unit
from rules.core.wording import signed

MOST_COORDINATED = 3
ARMS = ({"mech"}, {"vehicle", "vtol"}, {"infantry", "battle armour"})


def bonus_influences(table: Table, unit: Unit) -> Iterator[Influence]:
    if unit.bonuses.source and unit.formation:
        text = bonus_in_words(unit.formation, table.game.key)
        yield Influence(key=unit.formation, kind=FORMATION_HEADING, name=unit.bonuses.source, text=text)
    for grant in unit.bonuses.tactics:
        tactic = TACTICS[grant.ability]
        clauses = _coordination(table, unit) if tactic.key == "coordinated_fire" else tactic.clauses
        if tactic.shares:
            yield tactic.as_influence(clauses, detail="this unit")
        else:
            yield tactic.as_influence(clauses, source=grant.source)


def _coordination(table: Table, unit: Unit) -> tuple[Clause, ...]:
    if table.battle_number is None:
        return ()
    hits: dict[int, int] = {}
    for comrade in table.fielded(unit.force):
        if comrade.group == unit.group and comrade.number != unit.number and not comrade.hidden:
            for target, turn in comrade.bonuses.last_hit.items():
                hits[target] = hits.get(target, 0) + (turn == table.battle.turn)
    return tuple(
        Clause(on="attack", when=("weapon", f"target:{target}"), add=-min(count, MOST_COORDINATED))
        for target, count in hits.items()
    )


def command_influences(table: Table, force: int) -> Iterator[Influence]:
    if force not in table.forces or not table.forces[force].command_abilities:
        return
    for tactic in command_abilities_of(table.forces[force]):
        if tactic.key in ("forcing_the_initiative", "warrior_code"):
            gain = _momentum(table, force) if tactic.key == "forcing_the_initiative" else _honour(table, force)
            yield tactic.as_influence((Clause(on="initiative", add=gain),), signed(gain) if gain else "")
        elif not tactic.shares:
            setting = _measure(table, force, tactic) if tactic.measured else setting_of(table.forces[force], tactic)
            yield tactic.as_influence(tactic.clauses + tactic.settings.get(setting, ()), setting)


def _sides(table: Table, force: int) -> tuple[list[Unit], list[Unit]]:
    """Its side's units and the enemy's, wrecks among them. Hidden ones count for nothing."""
    units = [unit for unit in table.fielded() if not unit.hidden] if table.battle_number is not None else []
    friends = [unit for unit in units if not table.are_enemies(force, unit.force)]
    return friends, [unit for unit in units if table.are_enemies(force, unit.force)]


def _measure(table: Table, force: int, tactic: Tactic) -> str:
    """Its setting, of which there is none between battles."""
    friends, enemies = _sides(table, force)
    if not friends:
        return ""
    if tactic.key == "combined_arms":
        families = {member_for(table.game, unit).family for unit in friends if unit.force == force}
        return "met" if all(families & arm for arm in ARMS) else "not met"
    if tactic.key == "small_unit_actions":
        return next((f"under {size}" for size in (12, 24) if len(friends) < size), "24 or more")
    ours, theirs = (sum(_began_turn(table, unit) for unit in units) for units in (friends, enemies))
    return "outnumbered" if ours < theirs else "not outnumbered"


def _began_turn(table: Table, unit: Unit) -> bool:
    return unit.bonuses.fell_in in (None, table.battle.turn)


def _momentum(table: Table, force: int) -> int:
    """A player would not call on it for a loss."""
    friends, enemies = _sides(table, force)
    lost, felled = (
        sum(unit.bonuses.fell_in == table.battle.turn - 1 for unit in units) for units in (friends, enemies)
    )
    return max(0, felled - lost)


def _honour(table: Table, force: int) -> int:
    friends, _ = _sides(table, force)
    return sum(unit.bonuses.honour for unit in friends if unit.force == force)
