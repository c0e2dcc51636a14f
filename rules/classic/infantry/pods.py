"""A-Pods and B-Pods: charges that a unit sets off, with no roll to hit, at infantry who are in its hex."""

from rules.classic.equipment import Equipment
from rules.classic.hits import GROUP, Hit, in_groups
from rules.classic.infantry.platoon import Platoon
from rules.classic.unit import ClassicUnit
from rules.core.table import Table

B_POD_DAMAGE = 20  # to battle armour
A_POD_FEWER = 1  # troopers than its die shows


def ready_pods(unit: ClassicUnit) -> dict[int, Equipment]:
    """By mount."""
    design = unit.design
    b_pods = (mount for mount, weapon in design.weapons.items() if weapon.behavior == "b-pod")
    pods = (*design.mounts_with("a-pod"), *b_pods)
    return {pod: design.mounts[pod].item for pod in pods if unit.works(pod) and not unit.state_of(pod).spent}


def effect_in_words(unit: ClassicUnit, pod: int) -> str:
    if pod in unit.design.weapons:
        return f"1d6 troopers of a platoon, or {B_POD_DAMAGE} damage to battle armour in groups of {GROUP}"
    return f"1d6 − {A_POD_FEWER} troopers of a platoon, and at least one"


def set_off(table: Table, unit: ClassicUnit, pod: int, target: ClassicUnit) -> None:
    """The losses take effect at once, so that they weaken the attack that the pod is meant to stop."""
    is_b_pod = pod in unit.design.weapons
    if isinstance(target, Platoon):
        roll = table.dice.roll(
            "damage", f"{unit.design.mounts[pod].item.name} against a platoon", 1, about=(unit.number, target.number)
        )
        troopers = roll.total if is_b_pod else max(1, roll.total - A_POD_FEWER)
        roll.effect = f"{troopers} against infantry"
        target.lose_troopers(table, troopers)
    elif is_b_pod:
        for group in in_groups(B_POD_DAMAGE):
            target.take_hit(table, Hit(group, damage_type="ballistic"))
    target.take_effect()
