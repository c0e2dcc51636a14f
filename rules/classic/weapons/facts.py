"""What is true of one weapon's shot, in the words that `rules.core.influences` lists."""

from collections.abc import Sequence

from rules.classic import facts
from rules.classic.equipment import Weapon
from rules.classic.hits import PARTIAL_COVER
from rules.classic.salvo import Bracket, Reach
from rules.classic.weapons.abilities import range_swap
from rules.classic.weapons.attack import Attack
from rules.classic.weapons.to_hit import SPOTTING, c3_bracket, has_computer
from rules.core.influences import as_told, facts_among
from rules.core.log import Modifier


def of_shot(
    attack: Attack, mount: int, weapon: Weapon, reach: Reach, real: Bracket, aim: str, working: Sequence[Modifier]
) -> set[str]:
    """`working` is the number before any influence."""
    attacker, situation, rules = attack.attacker, attack.situation, attack.edition.to_hit
    counted = c3_bracket(attack, reach, real)  # the bracket whose modifier is used
    holding = {
        "indirect": situation.indirect,
        "secondary": attack.is_secondary,
        "woods": attack.terrain.target_woods,
        "cover": PARTIAL_COVER in working,
        "jammed": attack.ecm,
        "aimed": aim,
        "computer": has_computer(attack, weapon),
        "spotting": SPOTTING in working,
        "hot": any(modifier.reason == "heat" for modifier in working),
    }
    return {
        "weapon",
        f"weapon:{attacker.design.weapons[mount].name.lower()}",
        f"mount:{mount}",
        f"limb:{attacker.design.mounts[mount].location}",
        f"class:{weapon.category}",
        *(f"trait:{trait}" for trait in weapon.traits),
        f"range:{counted.name.lower()}",
        f"range-modifier:{reach.modifiers[counted] + range_swap(attacker, reach, counted).value}",
        f"distance:{real.name.lower()}",
        f"arc:{situation.arc or 'front'}",
        f"side:{situation.side}",
        *facts_among(holding),
        *(
            f"secondary:{each.value}"
            for each in working
            if each in (rules.secondary_in_front, rules.secondary_elsewhere)
        ),
        *as_told(situation.told),
        *facts.of_attacker(attacker, attack.movement),
        *facts.of_target(attack.target, attack.target_movement),
    }
