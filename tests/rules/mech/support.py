"""A table for two or three 'Mechs, and short ways to give them orders with known dice."""

from msgspec import structs

from rules.core.dice import ScriptedDice
from rules.core.log import Event, Roll
from rules.core.ruleset import Ruleset
from rules.registry import read_order, skirmish
from tabletop.catalog.formats.slots import read_slots
from tabletop.catalog.starter import starter

ATLAS = "Atlas AS7-D"
FIRESTARTER = "Firestarter FS9-H"
GOLIATH = "Goliath GOL-1H"
GRIFFIN = "Griffin GRF-1N"
MARAUDER = "Marauder MAD-3R"


def refit(name, fitted=None, **figures):
    """A starter 'Mech with other figures. With `fitted`, it carries only that, a name a slot, by location."""
    design = structs.replace(starter(name), **figures)
    if fitted is None:
        return design
    names = {
        code: [slot.system for slot in slots if slot.system] + fitted.get(code, [])
        for code, slots in design.slots.items()
    }
    slots, mounts = read_slots(names, clan=False, superheavy=False)
    return structs.replace(design, slots=slots, mounts=mounts, quirks=())


class Scene:
    """Orders go to the first 'Mech, `mech`, unless they say otherwise. The second is `foe`."""

    def __init__(self, design, foe=MARAUDER, rules=None, **battle):
        designs = (starter(each) if isinstance(each, str) else each for each in (design, foe))
        self.table = skirmish("classic", *designs, rules=Ruleset(**rules or {}), **battle)
        self.mech, self.foe = self.table.units.values()

    def give(self, order, dice=None, rest=1, **fields):
        """Every face in `dice` must be thrown. Other dice show `rest`."""
        if not order.startswith("end_"):
            fields.setdefault("unit", 1)
        self.table.dice = ScriptedDice(dice, rest)
        read_order({"order": order, **fields}, "classic").carry_out(self.table)
        self.table.dice.check_all_thrown()
        return self

    def mark(self, **fields):
        return self.give("mark", **fields)

    def damage(self, location, amount, dice=None, **fields):
        return self.give("damage", dice, location=location, amount=amount, **fields)

    def critical(self, location, slot=None, dice=None):
        return self.give("critical", dice, location=location, slot=slot)

    def cripple(self, *slots):
        """Hits from earlier turns, in the order given."""
        for slot in slots:
            self.mark(slots={slot: True})
        self.mech.take_effect()
        return self

    def end_phase(self, dice=None, rest=6):
        return self.give("end_phase", dice, rest)

    def end_turn(self, dice=None, rest=6):
        return self.give("end_turn", dice, rest)

    def rolls(self, kind):
        """Those of the last order."""
        return [entry for entry in self.table.dice.log if isinstance(entry, Roll) and entry.kind == kind]

    def targets(self, kind):
        return [roll.target for roll in self.rolls(kind)]

    @property
    def story(self):
        names = {number: unit.name for number, unit in self.table.units.items()}
        return " | ".join(entry.sentence(names) for entry in self.table.dice.log if isinstance(entry, Event))

    @property
    def sheet(self):
        return self.mech.report()

    def mount(self, name):
        return next(index for index, mount in enumerate(self.mech.design.mounts) if mount.item.name == name)
