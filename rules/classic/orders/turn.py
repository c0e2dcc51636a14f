"""Orders of the Classic turn, other than attacks with weapons."""

from typing import Annotated

from msgspec import Meta

from rules.classic import physical
from rules.classic.design import GAME
from rules.classic.footing import Cause, RollDue
from rules.classic.hits import Chart, Side
from rules.classic.mech import heat_phase, mobility, piloting, warrior
from rules.classic.mech.sheet import Twist
from rules.classic.mech.unit import Mech
from rules.classic.movement import Booster, Gait, Hazards, Movement
from rules.classic.quirks.rows import is_short_of_speed
from rules.classic.unit import ClassicUnit
from rules.classic.weapons import fist_fire
from rules.classic.weapons.abilities import advice_on_a_blow
from rules.classic.weapons.situation import Hexes, Word
from rules.classic.weapons.stand_in import OFF_SHEET, target_off_sheet
from rules.core.errors import Refused
from rules.core.influences import Told
from rules.core.log import Advice, UnitAndTargetEvent, UnitEvent
from rules.core.order import AttackOrder, UnitOrder
from rules.core.pilots.abilities import held_by
from rules.core.sightings import note_move
from rules.core.table import Table
from rules.core.unit import Skill

Levels = Annotated[int, Meta(ge=0, le=20)]
RollModifier = Annotated[int, Meta(ge=-20, le=20)]


class UnitActed(UnitEvent, tag="UnitActed"):
    wording = "{unit} {act}"

    act: str


class PhysicalAttackMade(UnitAndTargetEvent, tag="PhysicalAttackMade"):
    wording = "{unit} attacks {target}: {kind}"

    kind: str


class Move(UnitOrder, kw_only=True, tag="move"):
    """Record the turn's movement. Giving it again corrects it."""

    game = GAME

    mode: Gait
    hexes: Hexes = 0
    masc: bool = False
    supercharger: bool = False
    depth: Levels | None = None  # of the water that it ends in; a move of any hexes that gives none ends on land
    rubble: bool = False
    pavement_turn: Hexes | None = None  # hexes run before turning on pavement

    def resolve(self, table: Table) -> None:
        unit = table.unit(self.unit, ClassicUnit)
        if unit.is_out:
            raise Refused(f"{unit.name} {unit.why_out}.")
        boosters: tuple[Booster, ...] = tuple(name for name in mobility.BOOSTER_NAMES if getattr(self, name))
        for booster in boosters:
            if not unit.has(booster):
                raise Refused(f"{unit.name} has no working {mobility.BOOSTER_NAMES[booster]}.")
        gait = mobility.gait_after_standing(unit, self.mode) if isinstance(unit, Mech) else self.mode
        movement, mp = Movement(gait, self.hexes, boosters), self.hexes + unit.mp_spent
        for booster in mobility.BOOSTER_NAMES:  # a run that only a booster makes possible uses it
            is_too_far = gait == "ran" and self.hexes and unit.speed.limit(movement) < mp <= unit.speed.boosted
            if is_too_far and unit.has(booster) and booster not in movement.boosters:
                movement = Movement(gait, self.hexes, (*movement.boosters, booster))
        table.log(UnitActed(unit.number, movement.description(unit.gait_words)))
        if warning := self._warning(unit, movement):
            table.log(Advice(f"{unit.name} {warning}.", about=(self.unit,)))
        depth = 0 if self.depth is None and self.hexes else self.depth
        note_move(table, unit, stood_still=gait == "stationary", stayed_put=not self.hexes)
        unit.move(table, movement, Hazards(depth, self.rubble, self.pavement_turn))

    def _warning(self, unit: ClassicUnit, movement: Movement) -> str:
        if movement.gait == "stationary":
            return "cannot cover hexes while standing still" if movement.hexes else ""
        if why := unit.why_cannot_act():
            return why
        if movement.gait == "ran" and is_short_of_speed(unit):
            return "has Poor Performance, and is not up to speed"
        limit = unit.speed.limit(movement)
        if unit.mp_spent and movement.gait == "jumped":
            return "cannot jump in the turn that it stands up"
        if unit.mp_spent:
            left = max(0, limit - unit.mp_spent)
            return f"has only {left} MP left after standing up" if movement.hexes > left else ""
        return f"has only {limit} MP for that" if max(1, movement.hexes) > limit else ""


class StandUp(UnitOrder, kw_only=True, tag="stand_up"):
    """One attempt, which costs 2 MP."""

    game = GAME

    def resolve(self, table: Table) -> None:
        mech = table.unit(self.unit, Mech)
        if why := mobility.why_cannot_stand(mech):
            raise Refused(f"{mech.name} {why}, so it cannot stand up.")
        table.log(UnitActed(mech.number, "tries to stand"))
        mobility.stand_up(table, mech)


class TwistTorso(UnitOrder, kw_only=True, tag="twist"):
    game = GAME

    to: Twist = ""

    def resolve(self, table: Table) -> None:
        mech = table.unit(self.unit, Mech)
        table.log(UnitActed(mech.number, f"twists its torso to the {self.to}" if self.to else "faces forward"))
        is_rigid = mech.design.config == "quad" and not mech.design.converts and not mech.has_quirk("ext_twist")
        if self.to and mech.has_quirk("no_twist"):
            table.log(Advice(f"{mech.name} has the No Torso Twist quirk.", about=(self.unit,)))
        elif self.to and (mech.prone or is_rigid):
            table.log(
                Advice(f"A {'prone ’Mech' if mech.prone else 'quad'} cannot twist its torso.", about=(self.unit,))
            )
        mech.twist = self.to


class HoldFire(UnitOrder, kw_only=True, tag="hold_fire"):
    """Nobody need wait for this unit to fire."""

    game = GAME

    def resolve(self, table: Table) -> None:
        table.log(UnitActed(self.unit, "holds its fire"))
        table.unit(self.unit, ClassicUnit).holding_fire = True


class Physical(AttackOrder, kw_only=True, tag="physical"):
    """With no target, the log tells the hits, for an opponent who keeps a paper sheet.

    The fields after `moved` are those of `physical.Melee`.
    """

    game = GAME
    fires_weapons = False

    target: int = OFF_SHEET
    target_piloting: Skill = 5  # these two describe a target that is not in the app
    target_tons: Annotated[int, Meta(ge=1, le=200)] | None = None

    kind: Word
    limb: Word = ""
    moved: Hexes | None = None  # before a charge, not counting the target's hex
    side: Side = "front"
    woods: Annotated[int, Meta(ge=0, le=2)] = 0
    cover: bool = False
    other: RollModifier = 0
    target_hexes: Hexes | None = None
    target_jumped: bool = False
    chart: Chart | None = None
    target_number: Annotated[int, Meta(ge=-20, le=40)] | None = None
    told: Told = ()

    @property
    def melee(self) -> physical.Melee:
        return physical.Melee(**{name: getattr(self, name) for name in physical.Melee.__struct_fields__})

    def defender(self, table: Table) -> ClassicUnit:
        if self.target != OFF_SHEET:
            return table.unit(self.target, ClassicUnit)
        if physical.kind_called(self.kind) == "charge" and self.target_tons is None:
            raise Refused("Give the target's tonnage: it decides what the charge costs the attacker.")
        target = target_off_sheet(self.target_tons or 0)
        target.play_under(table.rules)
        target.pilot.piloting = self.target_piloting
        return target

    def advice(self, table: Table) -> list[str]:
        """What looks against the rules, whichever blow is struck."""
        attacker, battle, found = table.unit(self.unit, ClassicUnit), table.battle, []
        if self.moved and self.moved > max(attacker.speed.run, attacker.speed.boosted, attacker.speed.jump):
            found.append(f"{attacker.name} cannot move {self.moved} hexes.")
        elif self.moved and battle.phased and attacker.movement and attacker.movement.gait == "stationary":
            found.append(f"{attacker.name} stood still, so it has no run-up for a charge.")
        strikes_early = attacker.is_infantry or held_by(attacker, "street_fighter")
        if battle.phased and battle.phase == table.game.attack_phase and not strikes_early:
            found.append(f"This is the {table.phase_name} Phase, so its damage does not hamper this attack yet.")
        return [*found, *advice_on_a_blow(attacker)]

    def resolve(self, table: Table) -> None:
        attacker, target = table.unit(self.unit, ClassicUnit), self.defender(table)
        if attacker is target:
            raise Refused("A unit cannot attack itself.")
        declared = physical.as_declared(table, attacker, target)
        blows = physical.choose_blows(*declared, physical.kind_called(self.kind), self.limb.upper(), self.moved)
        table.log(PhysicalAttackMade(attacker.number, target.number, blows[0].kind.replace("-", " ")))
        for text in self.advice(table):
            table.log(Advice(text, about=(self.unit,)))
        for blow, spot in physical.attack(table, attacker, blows, target, self.melee):
            fist_fire.follow_blow(table, attacker, blow, target, self.side, spot)
        if self.target == OFF_SHEET:
            target.make_rolls_due(table)


class PilotingRoll(UnitOrder, kw_only=True, tag="piloting_roll"):
    """A roll for anything that the app cannot see, made now. Failure is a fall."""

    game = GAME

    reason: Word = ""
    modifier: RollModifier = 0
    cause: Cause = ""

    def resolve(self, table: Table) -> None:
        mech = table.unit(self.unit, Mech)
        if mech.prone:
            raise Refused(f"{mech.name} is already prone.")
        table.log(UnitActed(mech.number, "makes a piloting roll"))
        due = RollDue(self.reason.strip() or "called for at the table", self.modifier, cause=self.cause)
        piloting.keep_footing(table, mech, due)


class Fall(UnitOrder, kw_only=True, tag="fall"):
    game = GAME

    levels: Levels = 0

    def resolve(self, table: Table) -> None:
        mech = table.unit(self.unit, Mech)
        table.log(UnitActed(mech.number, "takes a fall"))
        height = "1 level" if self.levels == 1 else f"{self.levels} levels"
        due = RollDue(f"down {height}" if self.levels else "in its own hex")
        piloting.fall(table, mech, due.reason, piloting.modifiers_for(mech, due), self.levels)


class RollsDue(UnitOrder, kw_only=True, tag="rolls_due"):
    """Make the piloting and consciousness rolls that are due without waiting for the phase to end, or waive them."""

    game = GAME

    waive: bool = False

    def resolve(self, table: Table) -> None:
        unit = table.unit(self.unit, ClassicUnit)
        if not unit.rolls_due():
            raise Refused(f"{unit.name} has no rolls to make.")
        table.log(UnitActed(unit.number, f"{'waives' if self.waive else 'makes'} the rolls that are due"))
        if not self.waive:
            unit.make_rolls_due(table)
        unit.waive_rolls_due()
        if isinstance(unit, Mech) and not table.battle.phased:  # nothing else ends the count towards 20
            unit.damage_this_phase = 0


class Power(UnitOrder, kw_only=True, tag="power"):
    """Shut down on purpose, and stay down until told otherwise."""

    game = GAME

    on: bool

    def resolve(self, table: Table) -> None:
        mech = table.unit(self.unit, Mech)
        if self.on and not mech.stays_down:
            when = "tries to restart in each Heat Phase" if mech.shut_down else "is already running"
            raise Refused(f"{mech.name} {when}.")
        table.log(UnitActed(mech.number, "powers up" if self.on else "powers down"))
        mech.stays_down = not self.on
        if self.on:
            heat_phase.try_to_restart(table, mech)
        else:
            piloting.shut_down(mech)


class UseCoolantPod(UnitOrder, kw_only=True, tag="use_coolant_pod"):
    """Each working heat sink sheds one more point this turn."""

    game = GAME

    def resolve(self, table: Table) -> None:
        mech = table.unit(self.unit, Mech)
        pods = heat_phase.coolant_pods(mech)
        if not pods or mech.coolant_flowing:
            raise Refused(
                "Only one coolant pod can be used in a turn." if pods else f"{mech.name} has no coolant left."
            )
        table.log(UnitActed(mech.number, "uses a coolant pod"))
        mech.change(pods[0]).spent, mech.coolant_flowing = 1, True


class UseRadicalSink(UnitOrder, kw_only=True, tag="use_radical_sink"):
    """Each working heat sink sheds one more point this turn. The roll against failure is made in the Heat Phase."""

    game = GAME

    on: bool = True

    def resolve(self, table: Table) -> None:
        mech = table.unit(self.unit, Mech)
        if not heat_phase.radical_sink_roll(mech):
            raise Refused(f"{mech.name} has no working radical heat sink.")
        if mech.heat_is_settled:
            raise Refused("This turn’s Heat Phase is over.")
        table.log(UnitActed(mech.number, f"{'opens' if self.on else 'closes'} its radical heat sink"))
        mech.radical_sink_on = self.on


class Eject(UnitOrder, kw_only=True, tag="eject"):
    game = GAME

    def resolve(self, table: Table) -> None:
        mech = table.unit(self.unit, Mech)
        if why := warrior.why_cannot_eject(mech):
            raise Refused(why)
        if mech.is_unconscious:
            raise Refused("An unconscious pilot cannot eject.")
        warrior.eject(table, mech)
