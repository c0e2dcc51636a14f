"""Keeping each unit's bonuses true as its formation is arranged, picked for and shot to pieces."""

from collections import defaultdict
from collections.abc import Sequence

from rules.core.formations.allotments import Allotment, FormationBonus, command_allotments, formation_bonuses
from rules.core.formations.events import BonusLapsed, BonusLost
from rules.core.formations.tactics import TACTICS
from rules.core.formations.wording import name_of
from rules.core.pilots.abilities import own_abilities, read_ability
from rules.core.pilots.state import Grant
from rules.core.table import Battle, Force, Table
from rules.core.unit import Unit

CHAMPION = "warrior_code/0"  # the slot


def are_in_play(table: Table) -> bool:
    battle = table.battles.get(table.battle_number or 0)
    if battle is None:
        return False
    return battle.rules.formation_bonuses or any(force.command_abilities for force in table.forces.values())


def keep_bonuses(table: Table) -> None:
    """After every order, and as each phase ends."""
    if are_in_play(table) and not table.battle.over:
        for unit in table.fielded():
            if unit.is_destroyed and unit.bonuses.fell_in is None:
                unit.bonuses.fell_in = table.battle.turn
        settle_bonuses(table, table.battle)


def settle_bonuses(table: Table, battle: Battle) -> None:
    """Units that can be seen are dealt with as if the hidden ones were not there."""
    fielded = [unit for unit in table.units.values() if unit.battle == battle.number]
    for force in table.forces.values():
        units = [unit for unit in fielded if unit.force == force.number]
        in_sight = [unit for unit in units if not unit.hidden]
        _settle(table, battle, force, in_sight, in_sight)
        if hidden := [unit for unit in units if unit.hidden]:
            _settle(table, battle, force, units, hidden)
    _distract(table, fielded)
    for unit in fielded:
        if not unit.is_destroyed:
            unit.bonuses.fell_in = None
        elif unit.is_out and unit.bonuses.fell_in is None:
            unit.bonuses.fell_in = 0


def _settle(table: Table, battle: Battle, force: Force, counted: list[Unit], settled: list[Unit]) -> None:
    bonuses = formation_bonuses(table.game, counted) if battle.rules.formation_bonuses else []
    numbers = {unit.number for unit in settled}
    sources: dict[int, str] = {}
    allotments = command_allotments(table.game, force, counted)
    for bonus in bonuses:
        _tell_of_losses(table, bonus, [unit for unit in bonus.formation.units if unit.number in numbers])
        allotments += bonus.allotments
        sources |= {unit.number: "" if bonus.obstacle else bonus.source for unit in bonus.formation.units}
    grants = defaultdict(list)
    for allotment in allotments:
        for number, ability in allotment.holders.items():
            if grant := _grant(table.units[number], allotment, ability):
                grants[number].append(grant)
    for unit in settled:
        unit.bonuses.source = sources.get(unit.number, "")
        _give(unit, grants[unit.number])


def _grant(unit: Unit, allotment: Allotment, ability: str) -> Grant | None:
    """The most that one unit may draw from a pool includes the uses that its pilot has anyway."""
    held = read_ability(ability)
    own = next((each for each in own_abilities(unit.pilot) if each.key == held.key), None)
    if own and allotment.pool:
        left = held.points - own.points
        return Grant(f"{held.key} {left}", allotment.source, allotment.pool) if left > 0 else None
    if own and allotment.share.if_held:
        return Grant(allotment.share.if_held, allotment.source)
    return Grant(ability, allotment.source, allotment.pool)


def _give(unit: Unit, grants: list[Grant]) -> None:
    """Uses that have been spent stay spent when their formation changes its name."""
    before = {held.key: held for held in (read_ability(grant.ability, grant.source) for grant in unit.granted)}
    unit.granted = [grant for grant in grants if grant.ability not in TACTICS]
    unit.bonuses.tactics = [grant for grant in grants if grant.ability in TACTICS]
    after = [read_ability(grant.ability, grant.source) for grant in unit.granted]
    accounts = {held.account for held in after}
    for held in after:
        old = before.get(held.key)
        if old and old.account not in accounts and old.account in unit.uses.spent:
            unit.uses.spent[held.account] = unit.uses.spent.pop(old.account)


def _tell_of_losses(table: Table, bonus: FormationBonus, members: Sequence[Unit]) -> None:
    had_it = [unit for unit in members if unit.bonuses.source]
    if bonus.has_lapsed and had_it:
        table.log(BonusLapsed(bonus.formation.title, tuple(unit.number for unit in had_it)))
    for allotment in bonus.allotments:
        for unit in had_it:
            pick = unit.awards.get(allotment.slot, "")
            was_held = Grant(pick, bonus.source) in (*unit.granted, *unit.bonuses.tactics)
            if was_held and unit.number not in allotment.holders and not unit.is_out:
                table.log(BonusLost(unit.number, name_of(pick), bonus.source))


def _distract(table: Table, fielded: Sequence[Unit]) -> None:
    """Infantry of an Anti-'Mech formation hamper the enemy that they are upon."""
    for unit in fielded:
        for grant in unit.bonuses.tactics:
            if grant.ability != "distracting_swarm" or unit.hidden or unit.is_out:
                continue
            distracted = Grant("distracted", grant.source)
            for enemy in fielded:
                is_upon = table.are_enemies(unit.force, enemy.force) and unit.may_be_upon(enemy)
                if is_upon and distracted not in enemy.bonuses.tactics:
                    enemy.bonuses.tactics.append(distracted)


def note_hit(table: Table, attacker: Unit, before: Unit, with_weapons: bool) -> None:
    """What later bonuses need to know of an attack, given a copy of its target from before it."""
    target = table.units[before.number]
    coordinates = any(grant.ability == "coordinated_fire" for grant in attacker.bonuses.tactics)
    if with_weapons and coordinates and target.health < before.health:
        attacker.bonuses.last_hit[target.number] = table.battle.turn
    if target.is_destroyed and not before.is_destroyed:
        for champion, quarry, honour in (attacker, target, 1), (target, attacker, -1):
            if CHAMPION in champion.awards and quarry.number in champion.uses.quarry and not champion.bonuses.honour:
                champion.bonuses.honour = honour
