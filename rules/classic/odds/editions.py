"""One 'Mech under one edition, with no game round it: what the odds lab sets side by side."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from rules.classic import physical
from rules.classic.design import ClassicDesign, MechDesign
from rules.classic.game import CLASSIC
from rules.classic.hits import place_name
from rules.classic.mech import criticals, explosions
from rules.classic.mech.unit import Mech
from rules.classic.movement import Movement
from rules.classic.odds.lab import Battery
from rules.classic.odds.volley import planned_odds
from rules.classic.unit import ClassicUnit
from rules.classic.weapons.attack import Attack
from rules.classic.weapons.plan import Planner
from rules.classic.weapons.situation import Situation
from rules.classic.weapons.stand_in import target_off_sheet
from rules.classic.weapons.volley import Volley
from rules.core.log import total_of
from rules.core.odds.estimate import Estimate, estimate
from rules.core.phase import Phase
from rules.core.ruleset import Ruleset
from rules.core.table import Table, skirmish

VOLLEYS = range(1, 13)
TRIALS = 150
MOST_GROUPS = 40  # a volley with more is tried a third as often
FALLEN, CRIPPLED, DESTROYED = STATES = ("fallen", "crippled or destroyed", "destroyed")


class Strike(NamedTuple):
    needs: int
    damage: int


@dataclass
class Specimen:
    """`needs` is the target number of a weapon that adds nothing of its own."""

    design: MechDesign
    rules: Ruleset
    needs: int

    def mean_damage(self) -> dict[str, Fraction]:
        """Of its volley, by weapon. Raises `Refused` if it has none."""
        table = self._table()
        shots = self._volley(table, table.unit(1, Mech), target_off_sheet()).shots
        names = [self.design.weapons[shot.mounts[0]].name for shot in shots]
        counts, means = Counter(names), dict.fromkeys(names, Fraction())
        for name, shot in zip(names, shots, strict=True):
            means[name] += planned_odds(self.rules, shot).mean_damage
        return {f"{counts[name]} × {name}": mean for name, mean in means.items()}

    def strikes(self) -> dict[str, Strike]:
        """Its physical attacks, having stood still, or for a charge, run as far as it can."""
        mech = self._table().unit(1, Mech)
        found: dict[str, Strike] = {}
        run_up = max(0, mech.speed.run - 1)
        for blow in mech.blows(run_up):
            if blow.damage and not blow.impossible:
                mech.movement = Movement("ran", run_up) if blow.kind == "charge" else None
                needs = total_of(physical.to_hit(mech, blow, None, physical.Melee()))
                found.setdefault(blow.kind.replace("-", " ").capitalize(), Strike(needs, blow.damage))
        return found

    def explosions(self) -> dict[str, str]:
        """What a critical hit on each explosive item does to the undamaged 'Mech, before any further check."""
        design, fresh, found = self.design, self._table().unit(1, Mech), {}
        for mount, mounted in enumerate(design.mounts):
            for code, index in design.places_of(mount)[:1] if explosions.explosion_of(fresh, mount) else ():
                table = self._table()
                mech = table.unit(1, Mech)
                mech.unplated.add(f"{code}:{index + 1}")
                criticals.hit_slot(table, mech, code, index + 1, offer=True)
                found[f"{mounted.item.name}, {place_name(code)}"] = _aftermath(mech)
        return found

    def under_fire(self, attacker: ClassicDesign, trials: int = TRIALS) -> dict[str, dict[int, Estimate]]:
        """For each of `STATES`, the chance of it after each volley from the front. A 'Mech that falls gets up."""
        table = self._table(attacker)
        volley = self._volley(table, table.unit(2, ClassicUnit), table.unit(1, Mech))

        def play(table: Table) -> Iterator[str]:
            mech, has_fallen = table.unit(1, Mech), False
            for count in VOLLEYS:
                if not mech.is_destroyed:
                    volley.land(table, mech)
                    mech.close_phase(table, Phase.WEAPON_ATTACK)
                    mech.new_turn()
                    has_fallen, mech.prone, mech.unconscious_since = has_fallen or mech.prone, False, None
                states = {
                    FALLEN: has_fallen,
                    CRIPPLED: mech.is_destroyed or mech.why_crippled(),
                    DESTROYED: mech.is_destroyed,
                }
                yield from (f"{state} {count}" for state, holds in states.items() if holds)

        groups = sum(len(shot.salvo.groups(shot.salvo.size)) for shot in volley.shots)
        counted = estimate(table, [1], play, trials if groups <= MOST_GROUPS else trials // 3)
        return {state: {count: counted(f"{state} {count}") for count in VOLLEYS} for state in STATES}

    def _table(self, *others: ClassicDesign) -> Table:
        return skirmish(CLASSIC, self.design, *others, rules=self.rules)

    def _volley(self, table: Table, attacker: ClassicUnit, target: ClassicUnit) -> Volley:
        """The weapons that cannot hit are left out."""
        attack = Attack(table, attacker, target, Situation(other=self.needs - attacker.pilot.gunnery))
        planner = Planner(attack)
        for choice in Battery.of_design(attacker.design, rules=self.rules).choices:
            shot = None if choice.mount is None else planner.shot(choice.mount, choice)
            if shot and not shot.problem:
                planner.claim(shot)
        return Volley(planner.shots, attack.rule, attack.situation)


def _aftermath(mech: Mech) -> str:
    if mech.is_destroyed:
        return "destroyed"
    lost = [place_name(code) for code, location in mech.locations.items() if location.lost]
    return f"loses the {' and '.join(lost)}" if lost else f"survives {mech.damage_this_phase} damage"
