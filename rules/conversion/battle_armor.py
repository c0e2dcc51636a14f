"""The card of a battle armour squad."""

from rules.alpha_strike.values import MINIMAL, Move
from rules.classic.arithmetic import all_that_apply
from rules.classic.infantry.design import CLAWS, BattleArmorDesign, Coating
from rules.conversion.card import Abilities, Figures
from rules.conversion.damage import Gun, damage_abilities, guns_of, plus, rounded, total_damage
from rules.conversion.equipment import armor_of, item_abilities
from rules.conversion.items import scaled
from rules.conversion.rounding import HAIR, damage_rounded_up
from rules.conversion.troops import best_move, troop_factor

STRUCTURE = 2
ARMORED_GLOVES, ANTI_PERSONNEL_MOUNT, VIBRO_CLAW = 0.1, 0.05, 0.1  # damage at short range
COATING_ABILITY: dict[Coating, str] = {
    "basic stealth": "STL",
    "standard stealth": "STL",
    "improved stealth": "STL",
    "mimetic": "MAS",
    "fire-resistant": "FR",
}
RACKS_TO_A_BOMB = 5


def convert_battle_armor(design: BattleArmorDesign) -> Figures:
    keys = [mount.key for mount in design.mounts]
    troops = troop_factor(len(design.locations)) + 0.5
    guns = _guns(design, troops)
    suit = total_damage(guns)
    if design.mounts_with("glove"):
        suit = plus(suit, (ARMORED_GLOVES, 0, 0))
    elif "is-anti-personnel-mount" in keys:
        suit = plus(suit, (ANTI_PERSONNEL_MOUNT, 0, 0))
    squad = plus(scaled(suit, troops), (VIBRO_CLAW, 0, 0), len(design.mounts_with("vibro-claw")))

    abilities = _abilities(design, keys)
    abilities.add(*(text for text in damage_abilities(guns, troops=troops) if text.startswith(("IF", "FLK", "HT"))))
    moves = best_move(design.walk, design.jump, "f", design.flies)
    if design.umu:
        moves += (Move(2 * design.umu, "s"),)
    return Figures("BA", 1, moves, armor_of(design), STRUCTURE, rounded(squad, way=_squad_value), abilities)


def _squad_value(damage: float) -> float:
    return MINIMAL if 0 < damage < 0.5 - HAIR else damage_rounded_up(damage)


def _guns(design: BattleArmorDesign, troops: float) -> list[Gun]:
    """One suit's weapons, with its share of the squad support weapon and without small arms."""
    return [
        gun._replace(multiplier=gun.multiplier / troops) if index in design.squad_support else gun
        for index, gun in guns_of(design).items()
        if design.weapons[index].category != "infantry"
    ]


def _abilities(design: BattleArmorDesign, keys: list[str]) -> Abilities:
    abilities = item_abilities(design)
    suits = len(design.locations)
    abilities["CAR"] = suits
    abilities["BOMB"] = keys.count("clan-ba-micro-bomb") * suits // RACKS_TO_A_BOMB
    abilities["MDS"] /= 2  # a suit's dispenser holds half as many
    if design.coating:
        abilities.add(COATING_ABILITY[design.coating])
    has_gloves = len(design.mounts_with("glove")) >= 2 and design.weight_class in ("exoskeleton", "light")
    can_hold_on = has_gloves or design.mounts_with("manipulator") or any(map(design.mounts_with, CLAWS))
    built_in = {
        "AM": design.can_climb,
        "ATMO": design.flies,
        "MEC": can_hold_on and not design.quad and design.weight_class != "assault",
        "UMU": design.umu,
    }
    abilities.add(*all_that_apply(built_in))
    return abilities
