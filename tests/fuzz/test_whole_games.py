"""Seeded campaigns, played through the pages from muster over battles to settlement. `moves.py` has what can happen."""

import pytest

from tests.fuzz import career_moves, contract_moves, moves
from tests.fuzz.whole_game import FORCES, WholeGame
from tests.rules.every_rule import EDITION_KEYS, HOUSE_RULES

UNITS_A_SIDE = 3
ROUNDS = 3
MOVES_IN_BATTLE = 40
MOVES_BETWEEN = 8
SEEDS = 4


def fight(game):
    """Play all the battles that are under way at once, and end them in any order."""
    for battle in game.battles_under_way():
        game.make(moves.attack, battle)  # among so many moves, chance alone may never come to one
    for _ in range(MOVES_IN_BATTLE):
        if under_way := game.battles_under_way():
            game.play(moves.IN_BATTLE, game.random.choice(under_way))
    under_way = game.battles_under_way()
    for battle in game.random.sample(under_way, len(under_way)):
        game.make(moves.finish, battle)


def settle_in_any_order(game, between=moves.BETWEEN_BATTLES):
    for force in game.random.sample(FORCES, len(FORCES)):
        for _ in range(MOVES_BETWEEN // 2):
            game.play(between)
        game.make(moves.settle, force=force)


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize(("system", "edition"), [*(("classic", key) for key in EDITION_KEYS), ("alpha-strike", None)])
def test_quotes_are_kept_the_books_balance_and_the_export_imports(system, edition, seed, random, tries, monkeypatch):
    """The Classic games share out the house rules, so that each edition begins a battle under every one."""
    game = WholeGame(system, random, monkeypatch)
    for force in FORCES * UNITS_A_SIDE:
        game.make(moves.recruit, 1, force=force)
    for number in tries(ROUNDS):
        for _ in range(random.randint(1, 2) if number else 0):
            game.make(moves.begin_battle)
        for battle in game.battles_under_way() if edition else ():
            share = HOUSE_RULES[seed * ROUNDS + number % ROUNDS :: SEEDS * ROUNDS]
            game.make(moves.adopt_house_rules, battle, edition=edition, rules=share)
        fight(game)
        if not number:
            game.make(moves.begin_campaign)
        settle_in_any_order(game)
        game.check_the_books()
        game.check_the_export_imports()
    for move in "attack", "finish", "begin_battle", "settle", "undo_or_redo":
        assert game.accepted[move], move


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("system", ["classic", "alpha-strike"])
def test_under_contract_every_balance_equals_its_ledger(system, seed, random, tries, monkeypatch):
    game = WholeGame(system, random, monkeypatch)
    for force in FORCES * UNITS_A_SIDE:
        game.make(moves.recruit, 1, force=force)
    game.make(moves.finish, 1)
    game.make(moves.begin_campaign)
    game.make(contract_moves.choose_a_book)
    for force in FORCES:
        game.make(moves.settle, force=force)
    for number in tries(ROUNDS + 1):
        contract_moves.take_the_next_step(game, random.choice(FORCES))
        for battle in game.battles_under_way() if number % 2 else ():
            game.make(contract_moves.enter_from_paper, battle)
        fight(game)
        settle_in_any_order(game, contract_moves.BETWEEN_TRACKS)
        game.check_the_books()
    game.check_the_export_imports()
    assert not game.campaign.ledger.exclude(force__number__in=FORCES)
    for move in "sign", "begin_track", "settle":
        assert game.accepted[move], move


@pytest.mark.parametrize("seed", range(SEEDS // 2))
@pytest.mark.parametrize("system", ["classic", "alpha-strike"])
def test_with_careers_no_pilot_spends_more_than_they_earned(system, seed, random, tries, monkeypatch):
    game = WholeGame(system, random, monkeypatch)
    for force in FORCES * UNITS_A_SIDE:
        game.make(moves.recruit, 1, force=force)
    game.make(moves.finish, 1)
    game.make(moves.begin_campaign)
    for move in career_moves.choose_careers, *[career_moves.begin_a_career] * UNITS_A_SIDE, career_moves.refit:
        game.make(move)
    for number in tries(ROUNDS):
        if number:
            game.make(moves.begin_battle)
            fight(game)
        settle_in_any_order(game, career_moves.BETWEEN_BATTLES)
        game.check_the_books()
        career_moves.check_the_earnings(game)
    game.make(career_moves.read_the_chronicle)
    game.check_the_export_imports()
    for move in "begin_a_career", "settle":
        assert game.accepted[move], move
