"""The card of a battle armour squad."""

from rules.alpha_strike.values import HAIR, MINIMAL
from rules.classic.arithmetic import all_that_apply
from rules.classic.infantry.design import CLAWS, TROOPERS, BattleArmorDesign, Coating
from rules.conversion.card import Abilities, Figures
from rules.conversion.damage import Gun, damage_abilities, guns_of, plus, rounded, total_damage
from rules.conversion.equipment import add_move_abilities, armor_of, item_abilities
from rules.conversion.items import scaled
from rules.conversion.rounding import damage_rounded_up
from rules.conversion.troops import troop_factor, troop_moves

STRUCTURE = 2
# Damage at short range. MegaMek gives armoured gloves twice as much as a mount, which fits fewer published cards.
SMALL_ARMS, VIBRO_CLAW = 0.05, 0.1
COATING_ABILITY: dict[Coating, str] = {
    "basic stealth": "STL",
    "standard stealth": "STL",
    "improved stealth": "STL",
    "mimetic": "MAS",
    "fire-resistant": "FR",
}
BOMB_RACK = "clan-ba-micro-bomb"
RACKS_TO_A_BOMB = 5


def convert_battle_armor(design: BattleArmorDesign) -> Figures:
    troops = troop_factor(len(design.locations)) + 0.5
    guns = _guns(design, troops)
    suit = total_damage(guns)
    if design.mounts_with("glove") or any(mount.key == "is-anti-personnel-mount" for mount in design.mounts):
        suit = plus(suit, (SMALL_ARMS, 0, 0))
    squad = plus(scaled(suit, troops), (VIBRO_CLAW, 0, 0), len(design.mounts_with("vibro-claw")))

    abilities = _abilities(design)
    abilities.add(*(text for text in damage_abilities(guns, troops=troops) if text.startswith(("IF", "FLK", "HT"))))
    moves = troop_moves(design.walk, design.jump, design.umu, "f", design.flies)
    add_move_abilities(abilities, moves)
    return Figures("BA", 1, moves, armor_of(design), STRUCTURE, rounded(squad, way=_squad_value), abilities)


def _squad_value(damage: float) -> float:
    return MINIMAL if 0 < damage < 0.5 - HAIR else damage_rounded_up(damage)


def _guns(design: BattleArmorDesign, troops: float) -> list[Gun]:
    """The average suit's weapons, without small arms. A squad support weapon counts once in the squad's damage."""
    guns = []
    for index, gun in guns_of(design).items():
        if design.weapons[index].category == "infantry":
            continue
        if index in design.squad_support:
            guns.append(gun._replace(number=1 / troops))
        elif design.mounts[index].location in TROOPERS:
            guns.append(gun._replace(number=1 / len(design.locations)))
        else:
            guns.append(gun)
    return guns


def _abilities(design: BattleArmorDesign) -> Abilities:
    """What is counted, such as mine dispensers, is counted on the suit that has most."""
    shared = [mount for mount in design.mounts if mount.location not in TROOPERS]
    abilities = item_abilities(design, shared)
    for trooper in {mount.location for mount in design.mounts}.intersection(TROOPERS):
        own = [mount for mount in design.mounts if mount.location == trooper]
        for name, amount in item_abilities(design, shared + own).items():
            abilities[name] = max(abilities[name], amount)
    suits = len(design.locations)
    abilities["CAR"] = suits
    racks = sum(1 if mount.location in TROOPERS else suits for mount in design.mounts if mount.key == BOMB_RACK)
    abilities["BOMB"] = racks // RACKS_TO_A_BOMB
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
