"""What every attack in the Combat Phase has in common: who may make it, and what it uses up."""

from collections.abc import Iterator

from rules.alpha_strike.unit import AlphaStrikeUnit
from rules.core.errors import Refused
from rules.core.log import Advice, Roll, SeveralUnitsEvent, UnitAndTargetEvent, Weight
from rules.core.phase import Phase
from rules.core.table import Table


class Attacked(UnitAndTargetEvent, tag="CardAttacked"):
    wording = "{unit} attacks {target} {manner}"

    manner: str


class RollRead(SeveralUnitsEvent, tag="CardRoll"):
    weight = Weight.HEADING
    wording = "{purpose}: {effect}"

    purpose: str
    effect: str


class Remark(SeveralUnitsEvent, tag="CardRemark"):
    wording = "{text}"

    text: str


def tell(table: Table, roll: Roll, effect: str) -> None:
    """Say what came of the roll just thrown, in a heading that the short story draws its dice beside."""
    roll.effect = effect
    table.dice.log.insert(table.dice.place_of(roll), RollRead(roll.purpose, effect, about=roll.units))


def check_can_act(unit: AlphaStrikeUnit) -> None:
    if unit.is_out:
        raise Refused(f"{unit.name} {unit.why_out}.")
    if unit.is_shut_down:
        raise Refused(f"{unit.name} is shut down.")
    if unit.is_stunned:
        raise Refused(f"The crew of {unit.name} is stunned.")


def combatants(table: Table, attacker_number: int, target_number: int) -> tuple[AlphaStrikeUnit, AlphaStrikeUnit]:
    attacker, target = table.unit(attacker_number, AlphaStrikeUnit), table.unit(target_number, AlphaStrikeUnit)
    check_can_act(attacker)
    if attacker is target:
        raise Refused("A unit cannot attack itself.")
    if target.is_out:
        raise Refused(f"{target.name} is already destroyed.")
    return attacker, target


def doubts(table: Table, attacker: AlphaStrikeUnit, target: AlphaStrikeUnit | None, uses: str) -> Iterator[str]:
    """Why an attack looks against the rules. It is still carried out."""
    battle, turn = table.battle, attacker.card.turn
    if battle.phased:
        if battle.phase != table.game.attack_phase:
            yield f"Attacks belong in the {Phase.COMBAT} Phase, and this is the {battle.phase} Phase."
        if uses in turn.attacks or (uses == "rear" and "main" in turn.attacks):
            how = f" with its {uses}" if uses.endswith("arc") else ""
            yield f"{attacker.name} has already attacked{how} this turn."
    if turn.mode == "sprint":
        yield f"{attacker.name} sprinted, so it may not attack."
    if turn.only_spots and battle.phased:
        yield f"{attacker.name} spotted as a unit that would not attack."
    if target and not table.are_enemies(target.force, attacker.force):
        yield f"{target.name} is on the same side."
    if target and target.is_destroyed:
        yield f"{target.name} is already marked destroyed."
    if target and target.card.carrier is not None:
        yield f"{target.name} is being carried, so it may not be picked as a target."


def advise(table: Table, texts: list[str]) -> None:
    """Log doubts about the attack that is being rolled."""
    for text in texts:
        table.log(Advice(text, about=table.dice.parties))


def spend_attack(attacker: AlphaStrikeUnit, uses: str) -> None:
    """A unit with arcs is done when each has fired. Rear weapons and beacons leave its main attack."""
    turn = attacker.card.turn
    if uses not in turn.attacks:
        turn.attacks.append(uses)
    arcs = {f"{battery.arc} arc" for battery in attacker.design.batteries}
    turn.done = turn.done or (arcs or {"main"}) <= set(turn.attacks)
