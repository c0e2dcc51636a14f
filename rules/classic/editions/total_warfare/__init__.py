"""Total Warfare, a rulebook topic to a module: whatever another edition may change.

An edition subclasses the topics that it changes, and `TotalWarfare` to hold them. A topic is given figures and dice,
and answers with figures. It never sees a unit or marks a sheet: the resolvers do that, through `unit.edition`.
"""

from rules.classic.editions.total_warfare.armor import Armor
from rules.classic.editions.total_warfare.conditions import PlanetaryConditions
from rules.classic.editions.total_warfare.criticals import Criticals
from rules.classic.editions.total_warfare.explosions import Explosions
from rules.classic.editions.total_warfare.legs import Legs
from rules.classic.editions.total_warfare.locations import Locations
from rules.classic.editions.total_warfare.physical import PhysicalAttacks
from rules.classic.editions.total_warfare.piloting import Consciousness, Falls, Piloting
from rules.classic.editions.total_warfare.shields import Shields
from rules.classic.editions.total_warfare.strain import Strain
from rules.classic.editions.total_warfare.to_hit import ToHit
from rules.classic.editions.total_warfare.values import Values
from rules.classic.editions.total_warfare.weapons import Weapons
from rules.core.edition import Edition
from rules.core.planet.book import ConditionBook


class TotalWarfare(Edition):
    key = "total-warfare"
    name = "Total Warfare"

    armor = Armor()
    conditions: ConditionBook = PlanetaryConditions()
    consciousness = Consciousness()
    criticals = Criticals()
    explosions = Explosions()
    falls = Falls()
    legs = Legs()
    locations = Locations()
    physical = PhysicalAttacks()
    piloting = Piloting()
    shields = Shields()
    strain = Strain()
    to_hit = ToHit()
    values = Values()
    weapons = Weapons()
