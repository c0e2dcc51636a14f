"""What a unit can carry: figures, and words from a fixed vocabulary to which the resolvers give meaning."""

from typing import Literal

from msgspec import Struct

Bracket3 = tuple[int, int, int]  # short, medium, long

Category = Literal["energy", "ballistic", "missile", "artillery", "support", "infantry"]

Behavior = Literal[
    "direct",  # one hit for its damage
    "cluster",  # rolls on the column of its rack: LRM, SRM, MRM, MML, ATM, rockets, Silver Bullet
    "streak",  # the whole rack hits, and a miss spends nothing
    "lbx",  # direct with slugs, cluster with cluster ammunition
    "ultra",
    "rotary",
    "hag",
    "array",  # fires the machine guns whose `Mount.array` points at it
    "m-pod",  # a cluster that thins with each hex
    "bombast",  # set for damage, heat and accuracy
    "flamer",  # damage, or `heat_damage`
    "light-plasma-rifle",
    "plasma-rifle",
    "heavy-plasma-rifle",
    "plasma-cannon",
    "narc",
    "inarc",
    "tag",
    "ams",
    "b-pod",
]

Trait = Literal[
    "direct-fire",  # a targeting computer helps it
    "pulse",
    "autocannon",  # of the kinds that an edition may let outlast a critical hit
    "acid",  # its missiles eat through some special armours
    "indirect",
    "one-shot",  # needs no bin, and fires once a game
    "flak",
    "recoil",  # firing after moving forces a piloting roll
    "ppc",  # takes a capacitor
    "machine-gun",  # can join an array
    "artemis",  # takes Artemis fire control
    "apollo",  # takes Apollo fire control
    "lrm",
    "srm",
    "mrm",
    "atm",  # its cluster bonus is lost to ECM
    "half-burst",  # its burst dice are halved
    "heavy-burst",  # small arms that kill 1d6 more of a platoon
    "point-blank",  # small arms for hand-to-hand use: +1 to hit
    "unwieldy",  # small arms that need a crew or encumber their bearer: +1 to hit in their own hex
    "extended",  # half its rack is lost at or inside minimum range
    "support",  # small arms so heavy that two in a squad slow it
    "archaic",  # small arms of no use against a 'Mech
    "thunderbolt",  # one missile, which does half damage at or inside minimum range
    "c3-master",  # a TAG that is also a C3 computer
    "boosted",  # of a C3 master: only Angel ECM cuts its link
    "re-engineered",  # ignores what hardened, ferro-lamellor and reflective armour take off
]

Munition = Literal[
    "standard",
    "cluster",
    "er",
    "he",
    "artemis",
    "artemis-v",
    "narc",
    "semi-guided",
    "inferno",
    "tandem-charge",
    "acid",
    "armor-piercing",
    "precision",
    "explosive",
    "homing",
]

Sneak = Literal["camo", "ir", "ecm", "dest"]

Effect = Literal[
    "none",  # changes no sheet and no roll
    "heat-sink",  # `value` is the heat that it sheds
    "jump-jet",  # `heat`, if it has any, is for each hex
    "improved-jump-jet",
    "partial-wing",
    "case",
    "case-ii",
    "artemis-iv",
    "artemis-v",
    "apollo",
    "capacitor",  # `value` is the damage that its charge adds
    "targeting-computer",
    "masc",
    "supercharger",
    "ecm",
    "angel-ecm",
    "c3",
    "boosted-c3",  # only Angel ECM cuts its link
    "nova",  # ECM, and a C3 link that only another Nova cuts
    "a-pod",
    "coolant-pod",
    "radical-heat-sink",
    "ejection-seat",  # which an IndustrialMech otherwise lacks
    "aes",  # actuator enhancement: -1 to its arm's attacks, or in every leg -2 to piloting rolls and -1 to kicks
    "null-signature",
    "void-signature",
    "chameleon",
    "hatchet",
    "sword",
    "retractable-blade",
    "mace",
    "claw",
    "talons",
    "tool",  # an industrial tool swung as a weapon; `value` is its damage, as it is a vibroblade's
    "vibroblade",
    "armored-motive",
    "battle-claw",
    "vibro-claw",
    "magnetic-claw",
    "manipulator",
    "glove",
    "camo",
    "shield",  # `value` is the walking MP that it costs
    "lance",
    "spikes",
    "blue-shield",  # these three are rolled for, and their effects are played by hand
    "emergency-coolant",
    "viral-jammer",
    # These matter only to a unit's value or card
    "probe",
    "improved-sensors",
    "magnetic-clamps",
    "umu",
    "jump-booster",
    "jet-booster",
    "ram-plate",
    "modular-armor",
    "chain-drape",  # costs 1 walking MP
    "harjel-repair",  # `value` is the tenths that it adds to the worth of its location's armour
    "super-cooled-myomer",
    "sink-override",
    "insulator",
    "pulse-module",
    "drone",
    "mast-mount",
    "chassis-mod",  # `value` is the tenths that it adds to a vehicle's type modifier
    "armor-kit",
]


class Item(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    key: str  # stored in designs, so it never changes: "is-lrm-20"
    name: str
    clan: bool = False
    slots: int = 1  # on a 'Mech; 0 when that varies, so that all its slots in a location are one item
    explosion: int = 0  # damage when a critical hit strikes it; for ammunition, of each shot left
    by_hand: bool = False  # some rule of it is left to the players
    bv: float = 0  # Battle Value; for ammunition, of a full bin


class Weapon(Item, frozen=True, kw_only=True):
    category: Category
    behavior: Behavior = "direct"
    traits: frozenset[Trait] = frozenset()
    heat: int = 0  # of one shot
    damage: int = 0  # of one shot, missile or pellet, at short range
    damage_by_range: Bracket3 | None = None
    trooper_damage: float = 0  # of small arms, for each trooper
    capacitor_bv: int = 0  # what a capacitor adds to a PPC's Battle Value
    heat_damage: int = 0
    rack: int = 0  # its column of the Cluster Hits Table
    group: int = 0  # points in a damage group; 0 when each hit is a group
    cluster_bonus: int = 0
    min_range: int = 0
    ranges: Bracket3 = (0, 0, 0)
    to_hit: int = 0
    to_hit_by_range: Bracket3 | None = None
    burst_dice: int = 0  # d6 of conventional infantry that a hit kills
    ammo: str = ""  # the family of the bins that feed it; empty when it needs none

    @property
    def is_defensive(self) -> bool:
        """It is never part of its unit's attack."""
        return self.behavior in ("ams", "b-pod")

    @property
    def heats(self) -> bool:
        return self.behavior == "flamer" or "plasma" in self.behavior

    @property
    def jam_can_be_cleared(self) -> bool:
        return self.behavior == "rotary"


class Ammo(Item, frozen=True, kw_only=True):
    family: str
    munition: Munition = "standard"
    shots: int  # in a full bin
    weapon: Weapon  # the weapon's figures when it fires this: an MML's ranges, an ATM's damage, an LB-X's pellets


class Gear(Item, frozen=True, kw_only=True):
    effect: Effect = "none"
    value: int = 0
    to_hit: int = 0
    heat: int = 0
    burst_dice: int = 0
    hittable: bool = True
    spread: bool = False  # its slots in every location are one item
    defensive: bool = False  # its Battle Value counts towards defence
    divisor: float = 1  # of the damage that the wearers of an armour kit take
    encumbering: bool = False
    sneak: tuple[Sneak, ...] = ()


Equipment = Weapon | Ammo | Gear
