"""Works out each shot of an attack. The attack form and the resolver both use this, so they cannot disagree."""

from collections import Counter
from collections.abc import Iterable
from functools import partial

from msgspec.structs import replace

from rules.classic.arithmetic import counting, first_that_applies
from rules.classic.equipment import Weapon, keys_called
from rules.classic.planet import why_grounded
from rules.classic.quirks import firing
from rules.classic.salvo import HIGHEST_TARGET_NUMBER, Bracket, Firing, Reach, Salvo
from rules.classic.unit import ClassicUnit
from rules.classic.weapons import anti_missile
from rules.classic.weapons.abilities import aiming_ability, lengthened
from rules.classic.weapons.ammunition import Load, loads_for
from rules.classic.weapons.attack import Attack
from rules.classic.weapons.behaviors import BEHAVIORS, Direct
from rules.classic.weapons.facts import of_shot
from rules.classic.weapons.guidance import guiding
from rules.classic.weapons.shot import Shot
from rules.classic.weapons.situation import Choice
from rules.classic.weapons.to_hit import can_aim, is_under_water, meets_cover, working
from rules.core.errors import Refused
from rules.core.influences import bearing, on_attack
from rules.core.log import Modifier
from rules.core.pilots.abilities import aptitude_of


class Planner:
    """Plans an attack weapon by weapon, keeping count of the ammunition that earlier shots have claimed."""

    def __init__(self, attack: Attack) -> None:
        self.attack = attack
        self.shots: list[Shot] = []
        self._claimed: Counter[str] = Counter()
        self._loads: dict[str, list[Load]] = {}
        self._influences, self._influences_on_target = attack.attacker.influences, attack.target.influences
        self._faces_ams = not attack.situation.no_ams and bool(
            anti_missile.ready_systems(attack.target, attack.situation.side)
        )

    def behavior(self, mount: int) -> Direct:
        return BEHAVIORS[self.attack.attacker.design.weapons[mount].behavior]

    def loads(self, mount: int) -> list[Load]:
        gun = self._gun(mount)
        if gun.key not in self._loads:
            self._loads[gun.key] = loads_for(self.attack.attacker, gun)
        return firing.loads_fed(self.attack.attacker, mount, self._loads[gun.key])

    def loads_differ_in_range(self, mount: int) -> bool:
        return len({load.weapon.ranges for load in self.loads(mount)}) > 1

    def is_claimed(self, mount: int) -> bool:
        return any(mount in shot.mounts for shot in self.shots)

    def claim(self, shot: Shot) -> None:
        self.shots.append(shot)
        self._claimed[shot.load.key] += shot.rounds

    def shot(self, mount: int, choice: Choice) -> Shot:
        """With no ammunition named, it takes the first that it can fire, or the best if their ranges differ."""
        mode = self._mode(mount, str(choice.mode).lower())
        loads = [load for load in self.loads(mount) if not choice.ammo or load.is_called(choice.ammo)]
        if not loads:
            shot = self._shot(mount, Load(self.attack.edition.weapons.figures(self._gun(mount))), mode)
            lack = f"no “{choice.ammo}” ammunition left" if choice.ammo else "no ammunition left"
            if self._loads[self._gun(mount).key] != self.loads(mount):
                lack = "its Static Ammo Feed keeps to the ammunition that it first fired"
            return replace(shot, problem=self._unfit(mount) or lack)
        shots = [self._shot(mount, load, mode) for load in loads]
        if self.attack.situation.range is not None and self.loads_differ_in_range(mount):
            shots.sort(key=lambda shot: (shot.target_number, -shot.salvo.full_damage))
        return min(shots, key=lambda shot: bool(shot.problem))

    def linked(self) -> list[Shot]:
        """The claimed shots, with any that fire as one joined together."""
        batteries: dict[object, list[Shot]] = {}
        for index, shot in enumerate(self.shots):
            alike = shot.salvo, shot.heat, shot.weapon.key, shot.load.key, shot.mode
            batteries.setdefault(alike if self._can_link(shot) else index, []).append(shot)
        return [self._joined(battery) if len(battery) > 1 else battery[0] for battery in batteries.values()]

    def _can_link(self, shot: Shot) -> bool:
        behavior = BEHAVIORS[shot.behavior]
        is_plain = not (shot.aim or shot.engaged or behavior.marks or behavior.one_location)
        is_placed = bool(self.attack.attacker.design.mounts[shot.mounts[0]].location)  # a stand-in's weapons are not
        return is_plain and is_placed and any(switch.links(shot.salvo) for switch in self.attack.switches)

    def _joined(self, battery: list[Shot]) -> Shot:
        first, count = battery[0], len(battery)
        salvo = first.salvo.but(name=f"{count} × {first.salvo.name}", size=count, group=0, scatters=True)
        mounts = tuple(mount for shot in battery for mount in shot.mounts)
        return replace(first, mounts=mounts, salvo=salvo, heat=first.heat * count, rounds=first.rounds * count)

    def _gun(self, mount: int) -> Weapon:
        """The weapon whose figures count, which for an array is its first gun."""
        attacker = self.attack.attacker
        return attacker.design.weapons[next(iter(self.behavior(mount).guns(attacker, mount)), mount)]

    def _mode(self, mount: int, wanted: str) -> str:
        modes = self.behavior(mount).modes(self.attack.target)
        if wanted and modes and wanted not in modes:
            name = self.attack.attacker.design.weapons[mount].name
            raise Refused(f"The {name} has no mode “{wanted}”. Choose from {', '.join(modes)}.")
        return wanted if wanted in modes else next(iter(modes), "")

    def _shot(self, mount: int, load: Load, mode: str) -> Shot:
        attacker, situation = self.attack.attacker, self.attack.situation
        rules = self.attack.edition.weapons
        key = "array" if attacker.design.weapons[mount].behavior == "array" else load.weapon.behavior
        behavior, reach = BEHAVIORS[key], self.reach(load)
        found = Bracket.SHORT if situation.range is None else reach.bracket(situation.range)
        bracket = Bracket.LONG if found is None else found  # so that the form still has figures to show

        weapon = behavior.figures(rules, load.weapon, mode, situation.range, bracket)
        if capacitor := attacker.charge_of(mount):
            weapon = replace(weapon, damage=weapon.damage + capacitor.value, heat=weapon.heat + capacitor.heat)
        if key == "bombast" and rules.bombast_takes_a_charge and attacker.state_of(mount).charged:
            weapon = replace(weapon, to_hit=0)
        load = load._replace(weapon=weapon)
        guns = behavior.guns(attacker, mount)
        rate = behavior.rate(mode, len(guns))

        salvo = behavior.salvo(rules, Salvo(name=_name(attacker, mount), damage=weapon.damage), weapon, rate, bracket)
        salvo = self._in_flight(mount, load, salvo, bracket)
        aim = situation.aim if situation.aim and can_aim(self.attack, weapon, salvo, situation.aim) else ""
        modifiers = counting(*working(self.attack, mount, load, reach, bracket, aim), *salvo.modifiers)
        facts = partial(of_shot, self.attack, mount, weapon, reach, bracket, aim, modifiers)
        influenced = on_attack(self._influences, self._influences_on_target, facts)
        for reason, value in bearing(self._influences, "cluster", facts).modifiers:
            salvo = salvo.with_cluster_modifier(reason, value)
        salvo = firing.with_quirks(attacker, mount, self.attack.target, salvo)
        salvo = salvo.but(
            modifiers=(Modifier("gunnery", attacker.pilot.gunnery), *modifiers, *influenced.modifiers),
            aptitude=aptitude_of(attacker, "gunnery"),
        )
        salvo = self.attack.target.meet_salvo(attacker, weapon, salvo)
        shot = Shot(
            edition=self.attack.edition,
            mounts=tuple(dict.fromkeys((mount, *guns))),
            behavior=key,
            load=load,
            mode=mode,
            salvo=self._prepared(salvo),
            engaged=self._engaged(weapon, salvo),
            bracket=found,
            heat=attacker.heat_of_firing(mount, weapon.heat * rate),
            rounds=rate if load.ammo else 0,
            needs_lock=key == "streak" and not situation.indirect,
            aim=aim,
            aimed_by=aiming_ability(self.attack, salvo) if aim else None,
            meets_cover=meets_cover(self.attack, load),
            influenced=influenced,
            piercing=rules.piercing_check(load.munition, weapon),
        )
        problem = self._unfit(mount) or self._unreachable(shot)
        return replace(shot, problem=problem) if problem else shot

    def reach(self, load: Load) -> Reach:
        reach = Reach(minimum=load.weapon.min_range, limits=load.weapon.ranges)
        for switch in self.attack.switches:
            reach = switch.reach(reach, _firing(load))
        reach = lengthened(self.attack.attacker, load.weapon, reach)
        return self.attack.edition.to_hit.reach(load.weapon, reach, is_under_water(self.attack))

    def _in_flight(self, mount: int, load: Load, salvo: Salvo, bracket: Bracket) -> Salvo:
        """The salvo as jamming, the unit that fires it, its guidance and the range leave it."""
        attack, distance = self.attack, self.attack.situation.range
        if salvo.streak and (attack.ecm == "angel" or attack.situation.indirect):
            salvo = salvo.but(streak=False, scatters=True)
        salvo = attack.attacker.shape_salvo(mount, salvo, distance)
        for guidance in guiding(attack, mount, load):
            salvo = salvo.with_cluster_modifier(guidance.name, guidance.cluster)
            salvo = salvo.but(modifiers=(*salvo.modifiers, Modifier(guidance.name, guidance.to_hit)))
        for switch in attack.switches:
            salvo = switch.at_range(salvo, _firing(load, distance, bracket))
        return salvo

    def _prepared(self, salvo: Salvo) -> Salvo:
        salvo, final = self.attack.rule.prepare(salvo), self.attack.target_number
        return salvo if final is None else salvo.but(modifiers=(Modifier("target number", final),))

    def _engaged(self, weapon: Weapon, salvo: Salvo) -> Salvo | None:
        if not (self._faces_ams and anti_missile.can_engage(weapon)):
            return None
        if salvo.size <= 1:
            return self._prepared(salvo)
        engaged = self._prepared(self.attack.edition.weapons.engaged_by_ams(salvo))
        is_spared = engaged == self._prepared(salvo)  # a final target number leaves no room for it
        return None if is_spared else engaged

    def _unfit(self, mount: int) -> str:
        """Why the weapon could not fire at anything."""
        attacker = self.attack.attacker
        weapon, state = attacker.design.weapons[mount], attacker.state_of(mount)
        guns = self.behavior(mount).guns(attacker, mount)
        if reason := attacker.why_cannot_fire(mount) or why_grounded(attacker, self._gun(mount).category):
            return reason
        return first_that_applies(
            {
                "it fires by itself, at missiles": weapon.behavior == "ams",
                "it is set off from the sheet, at infantry": weapon.behavior == "b-pod",
                "no guns left": not guns,
                "jammed": state.jammed,
                "its one shot is spent": "one-shot" in weapon.traits and state.spent > 0,
                "already in this attack": any(map(self.is_claimed, (mount, *guns))),
            }
        )

    def _unreachable(self, shot: Shot) -> str:
        """Why the weapon cannot make this shot."""
        attack, situation = self.attack, self.attack.situation
        left = shot.load.rounds - self._claimed[shot.load.key]
        arcs = attack.attacker.arcs_of(shot.mounts[0], situation.twisted)
        is_unmarkable = attack.target.is_infantry and not attack.edition.to_hit.can_mark_infantry
        return first_that_applies(
            {
                "no weapon can be aimed at a unit that is swarming": attack.target.is_swarming,
                "no ammunition left": shot.rounds and not left,
                f"ammunition for only {left} more": shot.rounds > left,
                "the target is outside its arc": situation.arc is not None and situation.arc not in arcs,
                "it cannot fire indirectly": situation.indirect and "indirect" not in shot.weapon.traits,
                "out of range": shot.bracket is None,
                "it cannot mark infantry": BEHAVIORS[shot.behavior].marks and is_unmarkable,
                f"it would need {shot.target_number} to hit": shot.target_number > HIGHEST_TARGET_NUMBER,
            }
        )


def _name(attacker: ClassicUnit, mount: int) -> str:
    design = attacker.design
    name, mounted = design.weapons[mount].name, design.mounts[mount]
    return f"{name} ({mounted.location}{', rear' if mounted.rear else ''})" if mounted.location else name


def _firing(load: Load, distance: int | None = None, bracket: Bracket = Bracket.SHORT) -> Firing:
    weapon = load.weapon
    family = next((trait for trait in ("atm", "lrm", "srm") if trait in weapon.traits), "")
    return Firing(family, load.munition, "pulse" if "pulse" in weapon.traits else weapon.category, distance, bracket)


def plan_shots(attack: Attack, choices: Iterable[Choice]) -> list[Shot]:
    """The shots that these choices declare. Raises `Refused` if any of them is impossible."""
    if reason := attack.attacker.why_cannot_act():
        raise Refused(f"{attack.attacker.name} {reason}.")
    planner = Planner(attack)
    for choice in choices:
        for _ in range(choice.count):
            shot = _best_shot(planner, choice)
            if shot.problem:
                raise Refused(f"{shot.salvo.name} cannot fire: {shot.problem}.")
            planner.claim(shot)
    if not planner.shots:
        raise Refused("Pick at least one weapon.")
    return planner.linked()


def _best_shot(planner: Planner, choice: Choice) -> Shot:
    """The first mount of that name that can fire, passing over any that has fired this turn if another has not."""
    attacker = planner.attack.attacker
    mounts = sorted(_mounts_for(planner, choice), key=lambda mount: attacker.state_of(mount).fired)
    first = planner.shot(mounts[0], choice)
    others = (planner.shot(mount, choice) for mount in mounts[1:])
    return next((shot for shot in others if not shot.problem), first) if first.problem else first


def _mounts_for(planner: Planner, choice: Choice) -> list[int]:
    attacker = planner.attack.attacker
    design = attacker.design
    if choice.mount is not None:
        if choice.mount not in design.weapons:
            raise Refused(f"{attacker.name} has no such weapon.")
        return [choice.mount]
    name = choice.name.replace("(r)", "(R)")
    keys = keys_called(name.removesuffix("(R)"), design.weapons.values())
    mounts = [
        mount
        for mount, weapon in design.weapons.items()
        if weapon.key in keys
        and choice.location.upper() in ("", design.mounts[mount].location.upper())
        and (design.mounts[mount].rear or not name.endswith("(R)"))
        and not planner.is_claimed(mount)
    ]
    if not mounts:
        where = f" in {choice.location}" if choice.location else ""
        raise Refused(f"{attacker.name} has no {'further ' if planner.shots else ''}“{choice.name}”{where}.")
    return mounts
