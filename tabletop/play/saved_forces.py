"""A saved force is built outside any game, and copied into one. It is a campaign of one force that never fights."""

import re
from collections.abc import Iterable
from typing import Any

from rules.core.errors import Refused
from rules.core.formations.settling import keep_bonuses
from rules.core.formations.tactics import let_settings_lapse
from rules.core.ruleset import Ruleset
from rules.core.table import Force, Table
from rules.core.unit import Unit
from tabletop.models import Campaign, Link
from tabletop.play.new_game import start_game
from tabletop.storage import store
from tabletop.storage.database import writing

FORCE = BATTLE = 1  # the numbers of the only ones that it has
UNNAMED = "My force"

_KEY_IN_A_LINK = re.compile(r"/join/([0-9a-f]{32})", re.IGNORECASE)


def start_saved_force(game: str, address: str | None = None, rules: Ruleset | None = None) -> Campaign:
    return _save(game, Force(number=FORCE, name=UNNAMED), (), address, rules=rules or Ruleset())


def save_force(table: Table, force: int, units: Iterable[Unit], address: str | None = None) -> Campaign:
    """A copy of a game's force, undamaged. From a battle it keeps the rules and the budget that it was built for."""
    battle = {} if table.battle_number is None else {"rules": table.rules, "points_limit": table.battle.points_limit}
    return _save(table.game.key, table.force(force), units, address, **battle)


def _save(game: str, force: Force, units: Iterable[Unit], address: str | None, **battle: Any) -> Campaign:
    with writing():
        campaign = start_game(game, force.name, [(force.name, ())], address=address, **battle)
        loaded = store.load(campaign, BATTLE)
        table = loaded.table
        table.campaign.saved_force = True
        table.forces[FORCE].command_abilities = dict(force.command_abilities)
        let_settings_lapse(table.forces[FORCE], "turn", "battle")
        table.forces[FORCE].faction, table.forces[FORCE].year = force.faction, force.year
        for unit in map(as_new, units):
            unit.number, unit.force, unit.battle = table.next_number(table.units), FORCE, BATTLE
            table.name_apart(unit)
            table.units[unit.number] = unit
        keep_bonuses(table)
        store.save(campaign, loaded)
    return campaign


def as_new(unit: Unit) -> Unit:
    """A copy with its design, its crew and its load, and nothing that a battle has done to them."""
    copy = unit.copy()
    copy.stand_down()
    copy.restore()
    copy.hidden = copy.known_to_team = False
    copy.points_bought = None
    copy.pilot.hits = copy.pilot.kills = 0
    copy.pilot.record, copy.pilot.career = {}, None
    return copy


def units_of(saved: Campaign) -> list[Unit]:
    return [as_new(unit) for unit in store.load(saved, BATTLE, with_hidden=False).table.fielded()]


def command_abilities_of(saved: Campaign) -> dict[str, str]:
    return store.load(saved, BATTLE, with_hidden=False).table.forces[FORCE].command_abilities


def is_link(text: str) -> bool:
    """Whether pasted text is one of Tabletop's own links, from this server or any other."""
    return _KEY_IN_A_LINK.search(text) is not None


def linked_force(text: str) -> Campaign:
    key = _KEY_IN_A_LINK.findall(text)[0].lower()
    link = Link.objects.select_related("campaign").filter(key=key).first()
    if link is None:
        raise Refused(
            "No force is saved here at that link. If it is on another Tabletop, download it there, "
            "and open the file from the home page here."
        )
    if not link.campaign.is_saved_force:
        raise Refused("That link is to a game. Save the force from its Force lists page, and use the link to that.")
    return link.campaign
