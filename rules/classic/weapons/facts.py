"""What is true of one weapon's shot, in the words that `rules.core.influences` lists."""

from rules.classic import facts
from rules.classic.equipment import Weapon
from rules.classic.salvo import Bracket
from rules.classic.weapons.attack import Attack
from rules.core.influences import facts_among


def of_shot(attack: Attack, mount: int, weapon: Weapon, real: Bracket, counted: Bracket) -> set[str]:
    """`counted` is the bracket whose modifier is used."""
    attacker, situation = attack.attacker, attack.situation
    holding = {
        "indirect": situation.indirect,
        "secondary": attack.is_secondary,
        "woods": attack.terrain.target_woods,
        "cover": attack.terrain.cover,
    }
    return {
        "weapon",
        f"weapon:{attacker.design.weapons[mount].name.lower()}",
        f"mount:{mount}",
        f"limb:{attacker.design.mounts[mount].location}",
        f"class:{weapon.category}",
        *(f"trait:{trait}" for trait in weapon.traits),
        f"range:{counted.name.lower()}",
        f"distance:{real.name.lower()}",
        f"arc:{situation.arc or 'front'}",
        f"side:{situation.side}",
        *facts_among(holding),
        *facts.of_attacker(attacker, attack.movement),
        *facts.of_target(attack.target, attack.target_movement),
    }
