"""Physical attacks, by any unit on any other. Each kind of unit says which blows it can strike."""

from collections.abc import Mapping
from math import ceil

from msgspec import Struct, structs

from rules.classic import abilities, edge, facts
from rules.classic.arithmetic import counting, first_that_applies, halved_up
from rules.classic.blow import Blow
from rules.classic.hits import GROUP, PARTIAL_COVER, Chart, Hit, Side, Spot, in_groups
from rules.classic.movement import Movement
from rules.classic.salvo import HIGHEST_TARGET_NUMBER
from rules.classic.unit import ClassicUnit
from rules.core.errors import Refused
from rules.core.influences import Bearing, as_told, facts_among, on_attack
from rules.core.log import Advice, Modifier, Names, UnitEvent, Weight, total_of, units_among
from rules.core.pilots.abilities import aptitude_of
from rules.core.pilots.attack_rolls import AttackRolls
from rules.core.sightings import note_displaced, sight_between
from rules.core.table import Table
from rules.core.unit import Unit

CHARGE_DIVISOR = 10  # of the target's tonnage, for what the charger takes
ALSO_CALLED = {"dfa": "death-from-above", "ram": "charge", "leg": "leg-attack", "swarm-attack": "swarm"}


class Melee(Struct, frozen=True, kw_only=True):
    """What the players read off the map for a physical attack."""

    side: Side = "front"  # of the target
    woods: int = 0  # in the target's hex: 1 light, 2 heavy
    cover: bool = False
    other: int = 0
    target_hexes: int | None = None  # in place of what is recorded
    target_jumped: bool = False
    chart: Chart | None = None  # when a difference in level changes the table
    target_number: int | None = None  # final: nothing is added to it
    told: tuple[str, ...] = ()


class BlowAimed(UnitEvent, tag="BlowAimed"):
    weight = Weight.HEADING
    wording = "{blow} {outcome}"

    blow: str
    outcome: str
    target: int = 0

    @property
    def units(self) -> tuple[int, ...]:
        return units_among(self.unit, self.target)

    def under_way(self, names: Names) -> str:
        return self.blow


class Pushed(UnitEvent, tag="Pushed"):
    wording = "{unit} is forced one hex back"


def charge(attacker: ClassicUnit, hexes: int) -> Blow:
    """With none of the attacker's own modifiers."""
    cautions = {
        "it fired a weapon this turn": attacker.fire_state.targets,
        "it jumped": attacker.moved.gait == "jumped",
        "it has no run-up": not hexes,
    }
    return Blow(
        kind="charge",
        name="charge",
        modifiers=(),
        damage=attacker.edition.physical.charge_damage(attacker.design, hexes),
        group=GROUP,
        against_skill=True,
        warning=first_that_applies(cautions),
    )


def owe_rolls(attacker: ClassicUnit, kind: str, target: ClassicUnit, landed: bool) -> None:
    """The piloting rolls that follow a blow of this kind."""
    rules = attacker.edition.physical
    if landed:
        if forced := rules.target_rolls.get(kind):
            target.owe(structs.replace(forced, cause="physical"))
        attacker.owe(rules.attacker_rolls.get(kind))
    else:
        attacker.owe(rules.rolls_after_a_miss.get(kind))


def force_back(table: Table, attacker: ClassicUnit, target: ClassicUnit) -> None:
    """The attacker follows into the hex that its target has left."""
    table.log(Pushed(target.number))
    note_displaced(attacker, woods=target.position.woods)
    note_displaced(target)


def collide(
    table: Table, attacker: ClassicUnit, target: ClassicUnit, under_water: bool = False, spot: Spot | None = None
) -> list[Spot]:
    """What follows a charge that hit, beside the piloting rolls. Returns where the attacker is hurt."""
    force_back(table, attacker, target)
    points = ceil(target.design.tons / CHARGE_DIVISOR)
    groups = in_groups(halved_up(points) if under_water else points)
    return [attacker.take_hit(table, Hit(group, spot, damage_type="physical")) for group in groups]


def cautioned(blow: Blow, cautions: Mapping[str, object]) -> Blow:
    """With the first of these that applies, unless it has a warning already."""
    return structs.replace(blow, warning=blow.warning or first_that_applies(cautions))


def blows_at(attacker: ClassicUnit, target: ClassicUnit, hexes: int | None = None) -> list[Blow]:
    """The attacker's physical attacks, as they would be against this target."""
    return [
        target.meet_blow(attacker, abilities.as_struck_by(attacker, blow))
        if blow.target in (None, target.number)
        else structs.replace(blow, impossible="it has hold of another unit")
        for blow in attacker.blows(hexes)
    ]


def is_adjacent(table: Table, attacker: ClassicUnit, target: Unit) -> bool:
    """As far as anyone has said. Infantry must be in their target's own hex."""
    sight = sight_between(table, attacker, target)
    return sight is not None and sight.hexes is not None and sight.hexes <= (0 if attacker.is_infantry else 1)


def can_reach_an_enemy(table: Table, unit: ClassicUnit) -> bool:
    """Whether it has yet to strike, and has a proper blow for an enemy that is known to be adjacent."""
    if unit.blows_struck or unit.why_cannot_act():
        return False
    enemies = (other for other in table.fielded() if table.are_enemies(unit.force, other.force) and not other.is_out)
    is_in_reach = any(is_adjacent(table, unit, enemy) for enemy in enemies)
    return is_in_reach and any(not (blow.impossible or blow.warning) for blow in unit.blows())


def pairs_among(blows: list[Blow]) -> list[list[Blow]]:
    """The blows that one order can strike together, such as a punch with each arm."""
    paired = [blow for blow in blows if blow.paired and not blow.impossible and not blow.warning]
    by_kind = {blow.kind: [other for other in paired if other.kind == blow.kind] for blow in paired}
    return [both for both in by_kind.values() if len(both) > 1]


def to_hit(attacker: ClassicUnit, blow: Blow, target: ClassicUnit | None, melee: Melee) -> list[Modifier]:
    """The working of the target number. With no target, only the attacker's part of it."""
    if blow.automatic:
        return []
    if melee.target_number is not None:
        return [Modifier("given", melee.target_number)]
    movement = Movement("jumped") if blow.from_above else attacker.moved
    modifiers = [*blow.modifiers, *attacker.movement_modifiers(movement)]
    if target:
        moved = target.moved.as_told(melee.target_hexes, melee.target_jumped)
        if blow.against_skill:
            skill = attacker.edition.physical.skill_of_target(target.pilot.piloting, target.is_immobile_after(moved))
            modifiers += counting(Modifier("difference in piloting skill", attacker.pilot.piloting - skill))
        modifiers += target.evasion(moved) + target.target_modifiers(distance=1, movement=moved)
        if target.is_infantry and not blow.against_skill:
            modifiers += target.concealment(0, moved.hexes)
    if not blow.from_above:
        modifiers += counting(Modifier("woods", _woods(target, melee)))
        if _meets_cover(attacker, target, melee):
            modifiers.append(PARTIAL_COVER)
    modifiers += on_blow(attacker, blow, target, melee).modifiers
    return modifiers + counting(Modifier("other", melee.other))


def on_blow(attacker: ClassicUnit, blow: Blow, target: ClassicUnit | None, melee: Melee) -> Bearing:
    """What the influences on the two come to."""

    def known() -> set[str]:
        found = {f"side:{melee.side}", *facts.of_blow(attacker, blow), *as_told(melee.told)}
        found |= facts_among(
            {"woods": _woods(target, melee), "cover": _meets_cover(attacker, target, melee) and not blow.from_above}
        )
        if target:
            found |= facts.of_target(target, target.moved.as_told(melee.target_hexes, melee.target_jumped))
        return found | facts.of_attacker(attacker, Movement("jumped") if blow.from_above else attacker.moved)

    return on_attack(attacker.influences, target.influences if target else (), known)


def _woods(target: ClassicUnit | None, melee: Melee) -> int:
    return target.woods_that_count(melee.woods) if target else melee.woods


def _meets_cover(attacker: ClassicUnit, target: ClassicUnit | None, melee: Melee) -> bool:
    """Cover spoils the aim, but stops no blow. Infantry strike from inside the target's hex, and so behind it."""
    if attacker.is_infantry:
        return False
    return bool(target.covered_locations(melee.cover)) if target else melee.cover


def kind_called(spelling: str) -> str:
    kind = "-".join(spelling.lower().replace("_", " ").split())
    return ALSO_CALLED.get(kind, kind)


def choose_blows(
    attacker: ClassicUnit, target: ClassicUnit, kind: str, limb: str = "", hexes: int | None = None
) -> list[Blow]:
    """With no limb named, both fists punch and any other attack uses the best limb."""
    blows = blows_at(attacker, target, hexes)
    named = [blow for blow in blows if blow.kind == kind and limb in ("", blow.limb)]
    if not named:
        kinds = ", ".join(dict.fromkeys(blow.name if limb else blow.kind for blow in blows)) or "none"
        raise Refused(f"{attacker.name} has no such physical attack. It has: {kinds}.")
    possible = [blow for blow in named if not blow.impossible]
    if not possible:
        raise Refused(f"{attacker.name} cannot make that attack: {named[0].impossible}.")
    allowed = [blow for blow in possible if not blow.warning] or possible
    return allowed if allowed[0].paired else [min(allowed, key=lambda blow: (total_of(blow.modifiers), -blow.damage))]


def as_declared(table: Table, attacker: ClassicUnit, target: ClassicUnit) -> tuple[ClassicUnit, ClassicUnit]:
    """The two as they stood when the attack was declared. One that is on paper is on no table."""

    def earlier(unit: ClassicUnit) -> ClassicUnit:
        return table.as_declared.unit(unit.number, ClassicUnit) if unit.number in table.as_declared.units else unit

    return earlier(attacker), earlier(target)


def attack(
    table: Table, attacker: ClassicUnit, blows: list[Blow], target: ClassicUnit, melee: Melee
) -> list[tuple[Blow, Spot]]:
    """Returns each blow that landed on one location."""
    striker, struck = as_declared(table, attacker, target)
    aimed = [(blow, to_hit(striker, blow, struck, melee)) for blow in blows]
    within_reach = [(blow, modifiers) for blow, modifiers in aimed if total_of(modifiers) <= HIGHEST_TARGET_NUMBER]
    if not within_reach:
        raise Refused(f"That attack needs {total_of(aimed[0][1])}, so it cannot hit.")
    for warning in dict.fromkeys(blow.warning for blow in blows if blow.warning):
        table.log(Advice(f"{attacker.name}: {warning}.", about=(attacker.number, target.number)))
    for reminder in dict.fromkeys(text for blow in blows for text in on_blow(striker, blow, struck, melee).reminders):
        table.log(Advice(reminder, about=(attacker.number, target.number)))
    landed = []
    for blow, modifiers in within_reach:
        attacker.blows_struck.append((blow.kind, blow.limb))
        attacker.add_heat(blow.heat)
        with table.dice.between(attacker.number, target.number):
            spots = _strike(table, attacker, blow, target, melee, modifiers)
            if spots:
                attacker.strike_home(table, blow, target, spots)
        hit = spots is not None
        if spots and len(spots) == 1:
            landed.append((blow, spots[0]))
        attacker.follow_through(table, blow, target, hit)
        if hit and not target.is_destroyed:
            with table.dice.between(attacker.number, target.number):
                target.reel(table, blow, melee.side)
    return landed


def _strike(
    table: Table, attacker: ClassicUnit, blow: Blow, target: ClassicUnit, melee: Melee, modifiers: list[Modifier]
) -> list[Spot] | None:
    """Where it lands, or None if it misses."""
    heading = BlowAimed(attacker.number, blow.name[0].upper() + blow.name[1:], "misses", target.number)
    table.log(heading)
    if not blow.automatic and not _connects(table, attacker, blow, target, modifiers):
        return None
    heading.outcome = "hits"
    blow = abilities.past_bulwark(table, target, blow)
    if target.take_whole_blow(table, blow) is not None or not (blow.damage or blow.forces_check):
        return []
    heading.outcome = f"hits for {blow.damage}"
    chart = melee.chart or _chart(attacker, blow, target, melee)
    side: Side = "rear" if blow.from_above and target.is_prone else blow.side or melee.side
    hit = Hit(
        0,
        side=side,
        chart=chart,
        damage_type="physical",
        forces_check=blow.forces_check,
        seeks_leg=blow.seeks_leg,
        is_kick=blow.kind == "kick",
        told=melee.told,
    )
    hit = abilities.as_placed(table, target, blow, hit)
    groups = in_groups(blow.damage, blow.group) if blow.group else [blow.damage]
    hits = (structs.replace(hit, points=points) for points in groups)
    return [target.take_hit(table, edge.from_behind(table, target, each)) for each in hits]


def _connects(table: Table, attacker: ClassicUnit, blow: Blow, target: ClassicUnit, modifiers: list[Modifier]) -> bool:
    second_chances = AttackRolls(table, attacker, target, "edge_melee_specialist")
    roll = table.dice.roll(
        "to_hit",
        f"to hit: {blow.name}",
        target=total_of(modifiers),
        modifiers=modifiers,
        about=table.dice.parties,
        verdict=not (blow.dodge or second_chances.reads_total),
        aptitude=aptitude_of(attacker, "piloting"),
    )
    roll = second_chances.review(roll)
    roll.effect = "hit" if roll.succeeded else "miss"
    return roll.succeeded and not abilities.dodges(table, target, blow, roll)


def _chart(attacker: ClassicUnit, blow: Blow, target: ClassicUnit, melee: Melee) -> Chart:
    if target.is_prone and not attacker.is_infantry:
        return "normal"
    return "punch" if blow.kind == "charge" and _meets_cover(attacker, target, melee) else blow.chart
