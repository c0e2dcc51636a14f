"""Fist Fire: a weapon in the arm that has just struck fires into the same location."""

from msgspec.structs import replace

from rules.classic.blow import Blow
from rules.classic.hits import Side, Spot, place_name
from rules.classic.quirks import firing
from rules.classic.unit import ClassicUnit
from rules.classic.weapons.attack import Attack
from rules.classic.weapons.plan import Planner
from rules.classic.weapons.shot import Shot
from rules.classic.weapons.situation import Choice, Situation
from rules.classic.weapons.volley import Volley, pay_for
from rules.core.log import Modifier
from rules.core.pilots.abilities import held_by
from rules.core.pilots.attack_rolls import AttackRolls
from rules.core.pilots.rerolls import note
from rules.core.table import Table

TO_HIT = -1


def follow_blow(table: Table, attacker: ClassicUnit, blow: Blow, target: ClassicUnit, side: Side, spot: Spot) -> None:
    held = held_by(attacker, "fist_fire")
    if held is None or blow.limb not in ("LA", "RA"):
        return
    attack = Attack(table, attacker, target, Situation(range=1, side=side))
    shots = _ready_in(attack, blow.limb, Modifier(held.name, TO_HIT))
    if not shots:
        return
    place = place_name(spot.location)
    options = [f"Fire the {shot.weapon.name}, needing {shot.target_number}" for shot in shots]
    with table.dice.between(attacker.number, target.number):
        picked = table.dice.offer(f"{held.name}, into the {place}", options, "Hold fire", about=table.dice.parties)
        if picked is None:
            return
        shot = replace(shots[picked], spot=Spot(spot.location, spot.rear))
        note(table, attacker, held, f"into the {place}", target.number)
        with table.dice.reviewed_by(AttackRolls(table, attacker, target)):
            [landing] = Volley([shot], attack.rule, attack.situation).land(table, target)
    pay_for(attacker, shot, landing)
    firing.after_firing(table, attacker, shot, landing)


def _ready_in(attack: Attack, arm: str, bonus: Modifier) -> list[Shot]:
    """One of each direct-fire weapon there that has not fired this turn."""
    attacker, planner = attack.attacker, Planner(attack)
    shots: dict[str, Shot] = {}
    for mount, weapon in attacker.design.weapons.items():
        has_fired = attack.is_phased and attacker.state_of(mount).fired
        if attacker.design.mounts[mount].location != arm or weapon.category not in ("energy", "ballistic") or has_fired:
            continue
        shot = planner.shot(mount, Choice())
        if not shot.problem and not weapon.is_defensive:
            shots.setdefault(weapon.key, replace(shot, salvo=shot.salvo.but(modifiers=(*shot.salvo.modifiers, bonus))))
    return list(shots.values())
