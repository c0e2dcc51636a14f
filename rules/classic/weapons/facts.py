"""What is true of one weapon's shot, in the words that `rules.core.influences` lists."""

from collections.abc import Sequence
from rules.classic.hits import PARTIAL_COVER
from rules.core.influences import as_told
from rules.core.log import Modifier
from rules.classic import facts
from rules.classic.equipment import Weapon
from rules.classic.salvo import Bracket
from rules.classic.weapons.attack import Attack
from rules.core.influences import facts_among


def of_shot(attack: Attack, mount: int, weapon: Weapon, real: Bracket, counted: Bracket, working: Sequence[Modifier]) -> set[str]:
    """`counted` is the bracket whose modifier is used, and `working` is the number before any influence."""
    attacker, situation, rules = attack.attacker, attack.situation, attack.edition.to_hit
    holding = {
        "indirect": situation.indirect,
        "secondary": attack.is_secondary,
        "woods": attack.terrain.target_woods,
        "cover": PARTIAL_COVER in working,
        "jammed": attack.ecm,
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
        *(f"secondary:{each.value}" for each in working if each in (rules.secondary_in_front, rules.secondary_elsewhere)),
        *as_told(situation.told),
        *facts.of_attacker(attacker, attack.movement),
        *facts.of_target(attack.target, attack.target_movement),
    }
