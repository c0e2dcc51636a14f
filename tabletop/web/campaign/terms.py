"""Where the games differ on a roster."""

from typing import NamedTuple

from rules.alpha_strike.game import ALPHA_STRIKE
from rules.asl.game import ASL
from rules.classic.game import CLASSIC
from rules.core.game import Game
from tabletop.catalog.designs import FULL_CATALOG


class Terms(NamedTuple):
    record: str  # what a unit's damage is marked on
    skills: dict[str, str]  # each label, by the field of `Pilot`
    skills_wording: str  # filled in from a `pilot`
    buying_rate: str  # the field of `Prices` that prices the game's points
    stocking_advice: str
    stocking_source: str  # for the command import_units
    has_record_sheets: bool = False  # which open between battles too, and which MegaMek reads
    has_typed_cards: bool = False


_SHEETS = Terms(
    record="sheet",
    skills={"gunnery": "Gunnery", "piloting": "Piloting"},
    skills_wording="{pilot.gunnery}/{pilot.piloting}",
    buying_rate="buy_bv",
    stocking_advice="To give every game about 4,100 ’Mechs, run this",
    stocking_source=FULL_CATALOG,
    has_record_sheets=True,
)
_CARDS = Terms(
    record="card",
    skills={"gunnery": "Skill"},
    skills_wording="Skill {pilot.gunnery}",
    buying_rate="buy_pv",
    stocking_advice="To give every game more cards, import saved Master Unit List searches",
    stocking_source="FOLDER",
    has_typed_cards=True,
)

TERMS: dict[Game, Terms] = {
    CLASSIC: _SHEETS,
    ALPHA_STRIKE: _CARDS,
    ASL: _CARDS._replace(has_typed_cards=False),  # its rosters are empty, and no page links to them
}
