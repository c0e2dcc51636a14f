"""What each game, and each kind of unit, puts on paper."""

from collections.abc import Callable
from typing import Any, NamedTuple

from rules.alpha_strike.game import ALPHA_STRIKE
from rules.alpha_strike.unit import AlphaStrikeUnit
from rules.asl.game import ASL
from rules.classic.game import CLASSIC
from rules.classic.infantry.battle_armor import BattleArmor
from rules.classic.infantry.platoon import Platoon
from rules.classic.mech.unit import Mech
from rules.classic.objective import Objective
from rules.classic.support.asset import Asset
from rules.classic.vehicle.unit import Vehicle
from rules.core.game import Game
from rules.core.ruleset import Ruleset
from rules.core.table import Force
from rules.core.unit import Unit
from tabletop.web.fragments import Fragment
from tabletop.web.printing.asset import asset_sheet_of
from tabletop.web.printing.card import printed_card_of
from tabletop.web.printing.infantry import battle_armor_sheet_of, platoon_sheet_of
from tabletop.web.printing.mech import mech_sheet_of
from tabletop.web.printing.objective import objective_sheet_of
from tabletop.web.printing.vehicle import vehicle_sheet_of


class Paperwork(NamedTuple):
    sheets_name: str = "Sheets"
    units_share_pages: bool = False
    has_piloting: bool = False


PAPERWORK: dict[Game, Paperwork] = {
    CLASSIC: Paperwork(has_piloting=True),
    ALPHA_STRIKE: Paperwork("Cards", units_share_pages=True),
    ASL: Paperwork(),
}

# Each is given a unit of its own kind.
PRINTERS: dict[type[Unit], Callable[[Any, Force, Ruleset], Fragment]] = {
    Mech: mech_sheet_of,
    Vehicle: vehicle_sheet_of,
    BattleArmor: battle_armor_sheet_of,
    Platoon: platoon_sheet_of,
    Asset: asset_sheet_of,
    Objective: objective_sheet_of,
    AlphaStrikeUnit: printed_card_of,
}
