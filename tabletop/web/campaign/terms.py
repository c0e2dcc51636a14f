"""Where the games differ on a roster."""

from typing import NamedTuple

from rules.alpha_strike.game import ALPHA_STRIKE
from rules.asl.game import ASL
from rules.classic.game import CLASSIC
from rules.core.game import Game


class Terms(NamedTuple):
    record: str  # what a unit's damage is marked on
    skills: dict[str, str]  # each label, by the field of `Pilot`
    skills_wording: str  # filled in from a `pilot`
    buying_rate: str  # the field of `Prices` that prices the game's points
    has_record_sheets: bool = False  # which open between battles too, and which MegaMek reads
    has_typed_cards: bool = False


_SHEETS = Terms(
    record="sheet",
    skills={"gunnery": "Gunnery", "piloting": "Piloting"},
    skills_wording="{pilot.gunnery}/{pilot.piloting}",
    buying_rate="buy_bv",
    has_record_sheets=True,
)
_CARDS = Terms(
    record="card",
    skills={"gunnery": "Skill"},
    skills_wording="Skill {pilot.gunnery}",
    buying_rate="buy_pv",
    has_typed_cards=True,
)

TERMS: dict[Game, Terms] = {
    CLASSIC: _SHEETS,
    ALPHA_STRIKE: _CARDS,
    ASL: _CARDS._replace(has_typed_cards=False),  # its rosters are empty, and no page links to them
}
