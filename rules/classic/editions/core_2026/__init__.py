"""The Core Rulebook of 2026, as its differences from Total Warfare. docs/editions.md lists them for players."""

from rules.classic.editions.core_2026.armor import CoreArmor
from rules.classic.editions.core_2026.conditions import CoreConditions
from rules.classic.editions.core_2026.criticals import CoreCriticals
from rules.classic.editions.core_2026.explosions import CoreExplosions
from rules.classic.editions.core_2026.legs import CoreLegs
from rules.classic.editions.core_2026.locations import CoreLocations
from rules.classic.editions.core_2026.order_of_play import CoreOrderOfPlay
from rules.classic.editions.core_2026.physical import CorePhysicalAttacks
from rules.classic.editions.core_2026.piloting import CoreConsciousness, CoreFalls, CorePiloting
from rules.classic.editions.core_2026.shields import CoreShields
from rules.classic.editions.core_2026.strain import CoreStrain
from rules.classic.editions.core_2026.to_hit import CoreToHit
from rules.classic.editions.core_2026.values import CoreValues
from rules.classic.editions.core_2026.weapons import CoreWeapons
from rules.classic.editions.total_warfare import TotalWarfare
from rules.core.phase import Phase


class Core2026(TotalWarfare):
    key = "core-2026"
    name = "Core Rulebook (2026)"
    phase_names = {Phase.WEAPON_ATTACK: "Ranged Attack"}

    armor = CoreArmor()
    conditions = CoreConditions()
    consciousness = CoreConsciousness()
    criticals = CoreCriticals()
    explosions = CoreExplosions()
    falls = CoreFalls()
    legs = CoreLegs()
    locations = CoreLocations()
    order_of_play = CoreOrderOfPlay()
    physical = CorePhysicalAttacks()
    piloting = CorePiloting()
    shields = CoreShields()
    strain = CoreStrain()
    to_hit = CoreToHit()
    values = CoreValues()
    weapons = CoreWeapons()
