"""The volley that the Classic attack form stands for."""

from collections.abc import Collection
from functools import cached_property
from typing import ClassVar, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from rules.classic.orders.fire import Fire
from rules.classic.weapons.attack import Attack
from rules.classic.weapons.form import AttackPlan, Offer, plan_attack
from rules.classic.weapons.situation import Choice, Hexes, Situation, Word
from rules.core.errors import Refused
from tabletop.web.classic.attack import SAY_TARGETS_MOVE, ClassicFlow
from tabletop.web.forms import Form

PER_TARGET = {  # a blank is filled with what is kept of the new target
    "range": "",
    "side": "",
    "arc": "",
    "twisted": "",
    "woods": "",
    "target_woods": "",
    "cover": "",
    "secondary": "",
    "other": "0",
    "target_hexes": "",
    "target_jumped": "",
    "indirect": "",
    "aim": "",
    "ecm": "",
    "c3_range": "",
    "no_ams": "",
    "tagged": "",
    "in_the_open": "",
    "told[]": "",
}


class Row(Struct):
    """One weapon's line, as the player left it."""

    mount: int
    ticked: bool = False
    offered: bool = False  # it could fire when the form was drawn, so leaving it unticked was a choice
    ammo: Word = ""
    mode: Word = ""


class FireFields(Struct):
    situation: Situation | None = None
    rows: list[Row] = []


class OwnHexes(Struct):
    """A `Situation` reads a blank as 0, and the form must tell the two apart."""

    hexes: Hexes | None = None


class Draft(NamedTuple):
    order: Fire
    attack: Attack
    plan: AttackPlan


class FireFlow(ClassicFlow):
    orders = (Fire,)
    route = "fire"
    per_target: ClassVar = {f"situation.{name}": blank for name, blank in PER_TARGET.items()}

    def order(self) -> Fire:
        self.check_target()
        if self.lacking:
            raise Refused(f"{self.lacking} first.")
        return self.draft.order

    @property
    def lacking(self) -> str:
        """The first thing that the volley depends on, and that nobody has said."""
        told = self.draft.order.situation
        if told.range is None:
            return "Pick the range"
        if told.gait is None and self.is_own_move_unknown:
            return "Say how you moved"
        if told.gait not in (None, "stationary", self.attacker.moved.gait) and self.own_hexes is None:
            return "Say how far you moved"
        return SAY_TARGETS_MOVE if told.target_hexes is None and self.is_target_move_unknown else ""

    @property
    def own_hexes(self) -> int | None:
        return Form(OwnHexes, self.fields["situation"]).valid().hexes if self.typed.situation else None

    @cached_property
    def typed(self) -> FireFields:
        return Form(FireFields, self.fields).valid()

    @property
    def answered(self) -> Collection[str]:
        """The fields of the situation that the form holds."""
        return list(self.fields["situation"]) if self.typed.situation else []

    @cached_property
    def usual(self) -> Situation:
        """The situation before anything is answered."""
        if self.target is None:
            fire_state = self.attacker.fire_state
            last = fire_state.last_situation if fire_state.last_target == self.target_field else None
            return last or Situation(arc="front")
        kept = self.kept
        return Situation(
            range=kept.hexes,
            side=kept.side,
            arc=kept.arc,
            woods=kept.woods,
            target_woods=kept.target_woods or self.woods_round(self.target),
            cover=kept.cover,
        )

    @cached_property
    def draft(self) -> Draft:
        """What the form leaves out is as it was last said, if neither unit has moved since."""
        fire_state = self.attacker.fire_state
        situation = replace(self.usual, **{field: getattr(self.typed.situation, field) for field in self.answered})
        if self.target is None or situation.aim not in self.target.locations:
            situation = replace(situation, aim="")
        order = Fire(unit=self.attacker.number, target=self.target_field, situation=situation)
        attack = order.attack(self.table)
        usual = plan_attack(attack)
        order.situation = situation.answering(usual.questions)
        if order.situation != situation:
            attack = order.attack(self.table)
            usual = plan_attack(attack)
        rows = {row.mount: row for row in self.typed.rows}
        choices = [choice for offer in usual.offers if (choice := self._choice(offer, rows.get(offer.mount)))]
        is_usual = choices == [Choice(mount=offer.mount) for offer in usual.offers if offer.ticked]
        plan = usual if is_usual and not fire_state.last_choices else plan_attack(attack, choices)
        able = {offer.mount for offer in plan.offers if offer.ticked}
        order.weapons = [choice for choice in choices if choice.mount in able]
        return Draft(order, attack, plan)

    def _choice(self, offer: Offer, row: Row | None) -> Choice | None:
        """How to fire a weapon, or None to hold it. One that has only now become able to fire is ticked."""
        if not (row.ticked if row and row.offered else offer.ticked):
            return None
        picked = row or self.attacker.fire_state.last_choices.get(offer.mount, Choice())
        ammo = picked.ammo if any(load.key == picked.ammo for load in offer.loads) else ""
        return Choice(mount=offer.mount, ammo=ammo, mode=picked.mode if picked.mode in offer.modes else "")
