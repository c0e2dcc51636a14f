"""Weapon attacks: between two sheets, at a unit that is not in the app, and from one."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.classic.abilities import edge_ability_for_fire
from rules.classic.design import GAME
from rules.classic.edge import protectors_of
from rules.classic.hits import Side
from rules.classic.movement import Hazards
from rules.classic.quirks import firing
from rules.classic.salvo import Salvo
from rules.classic.unit import ClassicUnit
from rules.classic.weapons.abilities import note_aim
from rules.classic.weapons.attack import Attack
from rules.classic.weapons.form import advice
from rules.classic.weapons.plan import plan_shots
from rules.classic.weapons.situation import Choice, Situation
from rules.classic.weapons.stand_in import OFF_SHEET, AlreadyHit, attacker_with, target_off_sheet
from rules.classic.weapons.volley import Volley, pay_for
from rules.core.errors import Refused
from rules.core.log import Advice, UnitAndTargetEvent, UnitEvent, units_among
from rules.core.order import AttackOrder, UnitOrder
from rules.core.pilots.attack_rolls import AttackRolls
from rules.core.sightings import note_move, note_sight
from rules.core.table import Table

Weapons = Annotated[list[Choice], Meta(max_length=100)]
TargetNumber = Annotated[int, Meta(ge=-20, le=40)]


class FiredAt(UnitAndTargetEvent, tag="FiredAt"):
    wording = "{unit} fires at {target}"


class FiredOffSheet(UnitEvent, tag="FiredOffSheet"):
    wording = "{unit} fires at a unit that is not in the app"


class CameUnderFire(UnitEvent, tag="CameUnderFire"):
    wording = "{unit} comes under fire from the {side}"

    side: str


class Fire(AttackOrder, kw_only=True, tag="fire"):
    """With no target, the log tells the locations hit, for an opponent who keeps a paper sheet."""

    game = GAME

    target: int = OFF_SHEET
    weapons: Weapons = []
    situation: Situation = Situation()
    side: Side | None = None  # a script's shorthand for `situation.side`
    target_number: TargetNumber | None = None  # final: nothing is added to it

    def attack(self, table: Table) -> Attack:
        target = target_off_sheet() if self.target == OFF_SHEET else table.unit(self.target, ClassicUnit)
        situation = replace(self.situation, side=self.side) if self.side else self.situation
        return Attack(table, table.unit(self.unit, ClassicUnit), target, situation, self.target_number)

    def resolve(self, table: Table) -> None:
        declared, attack = self.attack(table.as_declared), self.attack(table)
        shots = plan_shots(declared, self.weapons)
        table.log(FiredOffSheet(self.unit) if self.target == OFF_SHEET else FiredAt(self.unit, self.target))
        for text in advice(declared, shots):
            table.log(Advice(text, about=units_among(self.unit, self.target)))
        self._note(attack, is_only_tag=all(shot.behavior == "tag" for shot in shots))
        note_aim(attack, shots)
        spotter = attack.spotter.number if attack.spotter else None
        patience = edge_ability_for_fire(attack.attacker, attack.movement.gait)
        second_chances = AttackRolls(table, attack.attacker, attack.target, patience)
        volley = Volley(shots, attack.rule, attack.situation, protectors_of(table, attack.target))
        with table.dice.between(self.unit, self.target, spotter), table.dice.reviewed_by(second_chances):
            landings = volley.land(table, attack.target)
        if self.target == OFF_SHEET:
            attack.target.make_rolls_due(table)
        if attack.situation.gait:  # a move that is recorded late still makes its rolls
            self._record_move(table, attack)
        if self.target != OFF_SHEET:
            note_sight(table, attack.attacker, attack.target, attack.situation.sight)
        for shot, landing in zip(shots, landings, strict=True):
            pay_for(attack.attacker, shot, landing)
            firing.after_firing(table, attack.attacker, shot, landing)

    def _record_move(self, table: Table, attack: Attack) -> None:
        unit, movement = attack.attacker, attack.movement
        if movement != unit.movement:
            note_move(table, unit, stood_still=movement.gait == "stationary", stayed_put=not movement.hexes)
        unit.move(table, movement, Hazards())

    def _note(self, attack: Attack, is_only_tag: bool) -> None:
        """Keep what bears on later attacks in the turn, and on the next attack form."""
        fire_state = attack.attacker.fire_state
        if attack.spotter and attack.is_phased:
            attack.spotter.fire_state.spotting = True
        if not is_only_tag:  # which comes before weapon fire, and makes no unit a target of it
            if not attack.is_secondary:
                fire_state.primary = self.target
            if self.target not in fire_state.targets:
                fire_state.targets.append(self.target)
        fire_state.last_target = self.target
        fire_state.last_situation = attack.situation.remembered if self.target == OFF_SHEET else None
        for choice in self.weapons:
            if choice.mount is not None:
                fire_state.last_choices.pop(choice.mount, None)
                if choice.ammo or choice.mode:
                    fire_state.last_choices[choice.mount] = Choice(ammo=choice.ammo, mode=choice.mode)


class TakeFire(UnitOrder, kw_only=True, tag="take_fire"):
    """Fire from an opponent who is not using the app: "I was hit by an LRM 20, from the left"."""

    game = GAME

    weapons: Weapons = []  # by name or key
    clan: bool = False  # settles a name that both tech bases use
    situation: Situation = Situation()
    side: Side | None = None
    target_number: TargetNumber | None = None  # with none, the weapons have already hit
    hits: Annotated[int, Meta(ge=1, le=100)] | None = None  # of each salvo, if the opponent made the cluster roll too

    def resolve(self, table: Table) -> None:
        declared, target = table.as_declared, table.unit(self.unit, ClassicUnit)
        situation = replace(self.situation, side=self.side) if self.side else self.situation
        attacker, choices = attacker_with(self.weapons, self.clan)
        attack = Attack(declared, attacker, declared.unit(self.unit, ClassicUnit), situation, self.target_number or 0)
        if self.target_number is None:
            attack.rule = AlreadyHit(attack.rule, self.hits, glances="low_profile" in situation.told)
        elif self.hits:
            raise Refused("Give the number to hit, or how many hit, but not both.")
        shots = plan_shots(attack, choices)
        for shot in shots:
            self._check_hits(shot.salvo)
        table.log(CameUnderFire(self.unit, situation.side))
        with table.dice.between(self.unit):
            Volley(shots, attack.rule, situation, protectors_of(table, target)).land(table, target)

    def _check_hits(self, salvo: Salvo) -> None:
        if self.hits and self.hits > salvo.size:
            raise Refused(f"{salvo.name} can hit with {salvo.size} at most.")
