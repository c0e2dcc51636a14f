"""What can happen under contract. See `moves.py`."""

from typing import get_args
from urllib.parse import urlencode

from rules.campaign.contracts.book import BOOKS
from rules.core.unit import PaperDamage
from rules.scenario.shipped import SCENARIOS
from tests.campaign.forms import Form
from tests.fuzz import moves
from tests.fuzz.moves import GM
from tests.fuzz.whole_game import FORCES


def _confirm(game, viewer, address):
    for button in [fields for fields in game.controls(viewer, address) if "confirm" in fields][-1:]:
        game.post(viewer, address, button | Form(game.get(viewer, address)).fields)


def choose_a_book(game, battle):
    game.post(GM, game.address(None, "contracts/"), {"order": "use_contracts", "book": game.random.choice(list(BOOKS))})


def make_offers(game, battle, force=None):
    """Rolled ones are often long and quiet, so most are typed."""
    random = game.random
    force = force or random.choice(FORCES)
    fields = {"order": "roll_offer", "force": force, "rival": random.choice([None, *(set(FORCES) - {force})])}
    if random.random() < 0.7:
        steps = {"steps.support": random.randint(1, 13), "steps.salvage": random.choice([1, 3, 6, 13])}
        fields |= {"order": "write_offer", "employer": "Hesperus", "kind": "Raid", **steps}
        fields["tracks"] = random.choice(["1", "2", "1 0", "1 1"])
    game.post(GM, game.address(None, f"forces/{force}/contracts/"), fields)
    moves.reply_to_dice(game, None, "roll_rest")


def sign(game, battle, force=None):
    force = force or game.random.choice(FORCES)
    for offer in game.table().forces[force].offers[-1:]:
        query = urlencode({"offer": offer.number, "scale": game.random.randint(1, 2)})
        _confirm(game, game.commander(force), game.address(None, f"forces/{force}/sign/?{query}"))


def end_a_month(game, battle, force=None):
    force = force or game.random.choice(FORCES)
    viewer, address = game.commander(force), game.address(None, f"forces/{force}/contracts/")
    for fields in game.controls(viewer, address):
        if "end_month" in fields:
            game.post(viewer, address, fields)


def leave_a_contract(game, battle):
    force = game.random.choice(FORCES)
    game.post(game.commander(force), game.address(None, "log/"), {"order": "leave_contract", "force": force})


def begin_track(game, battle, force=None):
    force = force or game.random.choice(FORCES)
    query = urlencode({"scenario": game.random.choice(["", *SCENARIOS]), "keep": game.random.choice(["", "true"])})
    _confirm(game, GM, game.address(None, f"forces/{force}/track/?{query}"))


def enter_from_paper(game, battle):
    random, address = game.random, game.address(battle, "paper/")
    fields = {"order": "enter_paper_battle", "winner": random.choice([*FORCES, None])}
    for unit in game.table(battle).units:
        harm = {"unit": unit, "damage": random.choice(get_args(PaperDamage)), "wounds": random.choice([0, 0, 2, 6])}
        fields |= {f"harm.{unit}.{name}": value for name, value in harm.items()} | {f"harm.{unit}.fired": "true"}
    game.post(GM, address, fields)


def take_the_next_step(game, force):
    """Go on until a track is under way, as far as that can be done."""
    for _ in range(8):
        state = game.table().forces[force]
        if game.battles_under_way():
            return
        if state.unsettled:
            game.make(moves.settle, force=force)
        elif not state.contract:
            game.make(make_offers, force=force)
            for each in FORCES:
                game.make(sign, force=each)
        else:
            game.make(begin_track if state.contract.tracks_due else end_a_month, force=force)


BETWEEN_TRACKS = moves.BETWEEN_BATTLES | {
    choose_a_book: 1,
    make_offers: 2,
    sign: 2,
    end_a_month: 2,
    leave_a_contract: 0.5,
}
