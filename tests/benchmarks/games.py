"""Games to measure. This runs inside a measured server's own data folder."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import cycle, islice
from typing import Any

from django.urls import reverse

from rules.core import log
from rules.core.errors import Refused
from rules.core.pace import Pace
from rules.registry import GAMES, read_order
from tabletop.catalog.starter import starter
from tabletop.models import Action, Battle, Campaign
from tabletop.play import access, door
from tabletop.play.new_game import start_game
from tabletop.storage import store, versions
from tabletop.storage.actions import add_actions, rolls_of
from tabletop.storage.database import prepare_database, writing
from tabletop.storage.numbers import RowIds

LANCE = ("Atlas AS7-D", "Marauder MAD-3R", "Timber Wolf Prime", "Goliath GOL-1H")
ATTACKS_PLAYED = 12  # the rest of a log is copies of these, since playing them all would take minutes


def print_new_games(game: str, sides: Sequence[Sequence[str]], count: int = 1) -> None:
    prepare_database()
    forces = [(f"Force {number}", [starter(name, game) for name in names]) for number, names in enumerate(sides, 1)]
    for _ in range(count):
        _print_links(
            start_game(game, "Trial", forces, phase=GAMES[game].attack_phase, pace=Pace.EVERY_PHASE), len(sides)
        )


def print_played_game(game: str, units: int = 24, rolls: int = 0, battles: int = 1, actions: int = 0) -> None:
    """A campaign of two equal forces. Its last battle is in its attack phase, and the first of each side is fresh.

    The logs hold at least `rolls` and `actions`, shared evenly between the battles.
    """
    designs = [starter(name, game) for name in islice(cycle(LANCE), units // 2)]
    with writing():
        campaign = start_game(
            game,
            "Trial",
            [("Blue", designs), ("Green", designs)],
            phase=GAMES[game].attack_phase,
            pace=Pace.EVERY_PHASE,
        )
        _give(campaign, None, "begin_campaign", preset="free")
        attacks = [_attack(campaign, 2 + n % (units // 2 - 1), units // 2) for n in range(ATTACKS_PLAYED)]
        for battle in range(1, battles + 1):
            if battle > 1:
                _next_battle(campaign, battle)
            _copy(campaign, attacks, battle, rolls // battles, actions // battles)
    _print_links(campaign, forces=2)


def _print_links(campaign: Campaign, forces: int) -> None:
    viewers = [access.GM, access.SPECTATOR, *map(access.player, range(1, forces + 1))]
    print(reverse("enter", args=(campaign.slug,)), *(access.path_of(access.link_for(campaign, v)) for v in viewers))


def _give(campaign: Campaign, battle: int | None, order: str, **fields: Any) -> Action:
    action = door.give(campaign, battle, read_order({"order": order, **fields}, campaign.game))
    assert isinstance(action, Action)
    return action


def _attack(campaign: Campaign, unit: int, side: int) -> Action:
    if campaign.game == "alpha-strike":
        return _give(campaign, 1, "strike", unit=unit, target=unit + side, range="medium")
    design: Any = store.load(campaign, 1).table.units[unit].design
    for mounts in list(design.weapons), list(design.weapons)[:1]:
        with suppress(Refused):
            weapons = [{"mount": mount} for mount in mounts]
            return _give(campaign, 1, "fire", unit=unit, target=unit + side, target_number=7, weapons=weapons)
    raise RuntimeError(f"Unit {unit} could not fire.")


def _next_battle(campaign: Campaign, number: int) -> None:
    _give(campaign, number - 1, "finish_battle", winner=1)
    roster = store.load(campaign).table.units.values()
    _give(campaign, None, "begin_battle", picks=[{"unit": unit.number} for unit in roster if not unit.is_destroyed])
    loaded = store.load(campaign, number)
    loaded.table.battle.phase = loaded.table.game.attack_phase
    store.save(campaign, loaded)


def _copy(campaign: Campaign, attacks: list[Action], battle: int, rolls: int, actions: int) -> None:
    thrown, ids = rolls_of(attacks), RowIds(campaign)
    originals, number = cycle(Action.objects.filter(id__in=thrown).values()), campaign.counters["action"]
    copies: list[tuple[Action, list[log.Roll]]] = []
    while rolls > 0 or len(copies) < actions:
        row, number = next(originals), number + 1
        copy = Action(**{**row, "id": None, "number": number, "key": number, "battle_id": ids.of(Battle, battle)})
        copies.append((copy, thrown[row["id"]]))
        rolls -= len(thrown[row["id"]])
    add_actions(copies, ids)
    versions.touch(campaign, counters={**campaign.counters, "action": number})
