"""Orders that only infantry take, or suffer. Leg and swarm attacks are physical attacks."""

from rules.classic.design import GAME
from rules.classic.infantry import pods
from rules.classic.infantry.battle_armor import BattleArmor
from rules.classic.infantry.unit import Infantry
from rules.classic.orders.turn import UnitActed
from rules.classic.orders.weapons import MountIndex
from rules.classic.unit import ClassicUnit
from rules.classic.weapons.stand_in import OFF_SHEET, Told
from rules.core.errors import Refused
from rules.core.order import AttackOrder, UnitOrder
from rules.core.table import Table


class StopSwarming(UnitOrder, kw_only=True, tag="stop_swarming"):
    """They let go, or were brushed or shaken off. Any damage from that is applied separately."""

    game = GAME

    def resolve(self, table: Table) -> None:
        infantry = table.unit(self.unit, Infantry)
        if infantry.swarming is None:
            raise Refused(f"{infantry.name} is not swarming anything.")
        infantry.stop_swarming(table)


class Jettison(UnitOrder, kw_only=True, tag="jettison"):
    """Drop the launchers and weapon packs that keep a squad from jumping and climbing."""

    game = GAME

    dropped: bool = True

    def resolve(self, table: Table) -> None:
        squad = table.unit(self.unit, BattleArmor)
        if not squad.droppable:
            raise Refused(f"{squad.name} carries nothing that it can drop.")
        table.log(UnitActed(squad.number, f"{'drops' if self.dropped else 'has back'} its launchers and weapon packs"))
        squad.jettisoned = self.dropped


class SetOffPod(AttackOrder, kw_only=True, tag="set_off_pod"):
    """An A-Pod or a B-Pod. With no target, the log tells what to mark on a paper sheet."""

    game = GAME

    mount: MountIndex
    target: int = OFF_SHEET

    def resolve(self, table: Table) -> None:
        unit = table.unit(self.unit, ClassicUnit)
        pod = pods.ready_pods(unit).get(self.mount)
        if why := unit.why_cannot_act():
            raise Refused(f"{unit.name} {why}.")
        if pod is None:
            raise Refused(f"{unit.name} has no such pod left.")
        table.log(UnitActed(unit.number, f"sets off its {pod.name}"))
        unit.change(self.mount).spent = 1
        if self.target == OFF_SHEET:
            table.log(Told(pods.effect_in_words(unit, self.mount), about=(self.unit,)))
        else:
            pods.set_off(table, unit, self.mount, table.unit(self.target, Infantry))
