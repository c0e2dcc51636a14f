"""The volley that the Classic attack form stands for."""

from functools import cached_property
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from rules.classic.orders.fire import Fire
from rules.classic.weapons.attack import Attack
from rules.classic.weapons.form import AttackPlan, Offer, plan_attack
from rules.classic.weapons.situation import Choice, Situation, Word
from rules.core.errors import Refused
from tabletop.web.classic.attack import ClassicFlow
from tabletop.web.forms import Form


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


class Draft(NamedTuple):
    order: Fire
    attack: Attack
    plan: AttackPlan


class FireFlow(ClassicFlow):
    orders = (Fire,)
    route = "fire"

    def order(self) -> Fire:
        self.check_target()
        if self.draft.order.situation.range is None:
            raise Refused("Pick the range first.")
        return self.draft.order

    @cached_property
    def typed(self) -> FireFields:
        return Form(FireFields, self.fields).valid()

    @cached_property
    def draft(self) -> Draft:
        """What the form leaves out is as it was for the unit's last attack."""
        fire_state = self.attacker.fire_state
        situation = self.typed.situation or fire_state.last_situation or Situation(arc="front")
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
