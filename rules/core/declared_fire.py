"""Declared fire: an attack is kept on its unit with no die thrown, and is made once every attack has been declared.

A declaration is rehearsed on a copy of the table, so it is refused and advised on just as the attack would be. Its
sheet is then marked as having fired, which leads its player on, until the declarations are closed.
"""

from itertools import takewhile

import msgspec

from rules.core.dice import Dice
from rules.core.documents import document_of
from rules.core.log import Advice, NoUnitEvent, Roll, SeveralUnitsEvent, UnitEvent
from rules.core.order import AttackOrder, Order
from rules.core.seats import Place
from rules.core.table import Table
from rules.core.unit import Declaration, Unit


class AttackDeclared(SeveralUnitsEvent, tag="AttackDeclared"):
    wording = "Declared: {attack}"

    attack: str


class DeclarationsClosed(NoUnitEvent, tag="DeclarationsClosed"):
    wording = "Declared fire is resolved"


class DeclarationLapsed(UnitEvent, tag="DeclarationLapsed"):
    tone = "warning"
    wording = "An attack that {unit} declared is not made. {reason}"

    reason: str


def is_declaring(table: Table) -> bool:
    battle = table.battle
    return battle.declared_fire and battle.phased and battle.phase is table.game.attack_phase and not battle.resolving


def outstanding(table: Table) -> list[tuple[Unit, Declaration]]:
    """In the order that they were declared, so that a TAG comes before the missiles that it guides."""
    if not table.battle.declared_fire:
        return []
    declared = [(unit, declaration) for unit in table.fielded() for declaration in unit.declared]
    return sorted(declared, key=lambda pair: pair[1].serial)


def carry_out_or_declare(order: Order, table: Table, giver: Place | None) -> None:
    """`giver` is None for the GM."""
    if not isinstance(order, AttackOrder) or table.battle_number is None:
        order.carry_out(table)
    elif is_declaring(table.as_declared):
        _declare(order, table, giver)
    else:
        waiting = table.unit(order.unit, Unit).declared
        if waiting and is_declared_by(order, waiting[0]):
            del waiting[0]
        order.carry_out(table)


def is_declared_by(order: Order, declaration: Declaration) -> bool:
    return bool(msgspec.json.decode(msgspec.json.encode(order)) == msgspec.json.decode(declaration.order))


def _declare(order: AttackOrder, table: Table, giver: Place | None) -> None:
    attacker = table.unit(order.unit, Unit)
    table.reveal(attacker)
    rehearsal = _copy_of(table)
    order.carry_out(rehearsal)
    title, *before_the_dice = takewhile(lambda entry: not isinstance(entry, Roll), rehearsal.dice.log)
    attack = title.sentence({number: table.units[number].name for number in title.units})
    if weapons := table.game.mark_declared(table, rehearsal, attacker):
        attack += f" with {weapons}"
    table.log(AttackDeclared(attack, about=title.units))
    for entry in before_the_dice:
        if isinstance(entry, Advice):
            table.log(entry)
    serial = table.counters.get("action", 0) + 1
    attacker.declared.append(Declaration(msgspec.json.encode(order).decode(), serial, giver))


def _copy_of(table: Table) -> Table:
    """Its dice always fall alike, and tell nothing of the real ones."""
    documents = {
        shelf.name: {**shelf.stored, **{number: document_of(state) for number, state in shelf.opened.items()}}
        for shelf in table.shelves
    }
    copy = Table(table.game, documents, table.battle_number, table.counters)
    copy.dice = Dice(seed=0)
    return copy


def close_declarations(table: Table) -> None:
    """Every seat says afresh that it is done, once it has read what came of them."""
    table.log(DeclarationsClosed())
    if table.battle.resolving:
        return
    for unit in table.fielded():
        if unit.declared:
            table.game.unmark_declared(unit)
    table.battle.resolving, table.battle.done = True, {}


def let_declarations_lapse(table: Table) -> None:
    """When the turn or the battle is ended over them."""
    for unit, _ in outstanding(table):
        table.log(DeclarationLapsed(unit.number, "Play has moved on."))
        if not table.battle.resolving:
            table.game.unmark_declared(unit)
        del unit.declared[0]
    table.battle.resolving = False
