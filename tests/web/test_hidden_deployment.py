"""A unit that is hidden from the enemy alone."""

import pytest

from rules.campaign.orders.muster import Enlist
from rules.core.conduct import awaited_seats
from rules.core.errors import Refused
from rules.core.pace import Pace
from rules.core.phase import Phase
from rules.core.seats import Place
from tabletop.catalog.starter import starter
from tabletop.play import access, door
from tabletop.storage.ledger import balances
from tabletop.web.onward import screen_due
from tabletop.web.visit import Visit
from tests.factories import GameFactory, battle_path
from tests.fuzz.devices import Device, element
from tests.fuzz.games import check_it_exports
from tests.played import give, table_of
from tests.web.test_saved_forces import handed_over, saved_force

GM, BLUE, GREEN, ALLY = access.GM, access.player(1), access.player(2), access.player(3)
ATLAS, HUNCHBACK, MARAUDER = 1, 2, 3


def new_game(key="classic", **options):
    blue = [starter("Atlas AS7-D", key), starter("Hunchback HBK-4G", key)]
    game = GameFactory(game=key, blue=blue, green=[starter("Marauder MAD-3R", key)], **options)
    give(game, "add_force", 1, name="Allies")
    give(game, "set_team", 1, force=1, team=1)
    give(game, "set_team", 1, force=3, team=1)
    give(game, "deploy_hidden", 1, BLUE, unit=HUNCHBACK)
    return game


@pytest.fixture(params=["classic", "alpha-strike"])
def game(request):
    return new_game(request.param)


def go_on_to(game, phase):
    while table_of(game, 1).battle.phase is not phase:
        give(game, "end_phase", 1)


def who_sees(game, name="Hunchback"):
    def sees(viewer):
        phone = Device(game, viewer)
        return any(name in phone.open(battle_path(game, page)).page for page in ("table/", "log/", "report/", "print/"))

    return [viewer for viewer in (GM, BLUE, ALLY, GREEN, access.SPECTATOR) if sees(viewer)]


def test_its_own_team_sees_it_and_nobody_else(game):
    assert who_sees(game) == [GM, BLUE, ALLY]
    assert "Hunchback" not in Device(game, BLUE).open(battle_path(game, "display/")).page
    check_it_exports(game)


def test_what_the_gm_hides_is_hidden_from_its_own_player_too(game):
    give(game, "set_hidden", 1, unit=HUNCHBACK, hidden=True)
    assert who_sees(game) == [GM]
    with pytest.raises(Refused):
        give(game, "deploy_hidden", 1, BLUE, unit=HUNCHBACK)


def test_the_enemy_can_neither_reveal_it_nor_hide_anothers_unit(game):
    with pytest.raises(Refused, match="no longer here"):
        give(game, "deploy_hidden", 1, GREEN, unit=HUNCHBACK, hidden=False)
    with pytest.raises(door.Forbidden):
        give(game, "deploy_hidden", 1, GREEN, unit=ATLAS)


def test_it_is_given_away_by_attacking(game):
    if game.game == "classic":
        give(game, "fire", 1, BLUE, unit=HUNCHBACK, target=MARAUDER, weapons=[{"name": "AC/20"}], target_number=7)
    else:
        give(game, "strike", 1, BLUE, unit=HUNCHBACK, target=MARAUDER, range="short")
    assert GREEN in who_sees(game)


def test_it_comes_out_of_hiding_when_the_battle_ends(game):
    give(game, "finish_battle", 1)
    assert GREEN in who_sees(game)
    assert not table_of(game).units[HUNCHBACK].hidden


def test_its_player_throws_its_dice_and_the_enemy_is_not_told_to_wait():
    game = new_game()
    give(game, "choose_dice", 1, force=1, real=True)
    blue, green = (Device(game, viewer).open(battle_path(game, "table/")) for viewer in (BLUE, GREEN))
    before = green.page
    give(game, "piloting_roll", 1, BLUE, unit=HUNCHBACK)
    blue.catch_up()
    assert 'id="keypad"' in blue.page
    assert green.fresh_page() == before


def test_a_phase_does_not_end_by_itself_before_its_player_has_had_the_chance_to_play_it():
    game = new_game(pace=Pace.APP)
    give(game, "deploy_hidden", 1, BLUE, unit=ATLAS)
    go_on_to(game, Phase.MOVEMENT)
    give(game, "move", 1, BLUE, unit=ATLAS, mode="stationary")
    give(game, "move", 1, GREEN, unit=MARAUDER, mode="stationary")
    table = table_of(game, 1)
    assert (table.battle.phase, awaited_seats(table)) == (Phase.MOVEMENT, [Place(1)])


def test_a_player_with_units_in_plain_sight_is_waited_for_no_longer_for_having_a_hidden_one(game):
    give(game, "set_pace", 1, pace="app")
    go_on_to(game, Phase.MOVEMENT)
    mode = "walked" if game.game == "classic" else "ground"
    give(game, "move", 1, GREEN, unit=MARAUDER, mode=mode)
    blue, green = (Device(game, viewer).open(battle_path(game, "turn/")) for viewer in (BLUE, GREEN))
    assert "hidden units first" in element(blue.page, "call")
    assert "to move 1" in element(green.page, "call")
    give(game, "move", 1, BLUE, unit=ATLAS, mode=mode)
    assert table_of(game, 1).battle.phase is not Phase.MOVEMENT


def test_a_player_is_led_to_a_hidden_unit_first(rf):
    game = new_game(pace=Pace.APP)
    go_on_to(game, Phase.WEAPON_ATTACK)
    game.refresh_from_db()
    assert screen_due(Visit(rf.get("/"), game, BLUE, 1)).endswith(f"/fire/{HUNCHBACK}/")


def test_a_turn_goes_round_with_every_unit_hidden_and_a_teammate_who_has_left():
    game = new_game(pace=Pace.APP)
    go_on_to(game, Phase.MOVEMENT)
    turn = table_of(game, 1).battle.turn
    give(game, "deploy_hidden", 1, BLUE, unit=ATLAS)
    give(game, "take_seat", 1, GREEN, force=2, name="Ann", units=[MARAUDER])
    give(game, "deploy_hidden", 1, GREEN, unit=MARAUDER)
    give(game, "give_up_seat", 1, GREEN, force=2, seat=1)
    for phase in Phase.MOVEMENT, Phase.WEAPON_ATTACK, Phase.PHYSICAL_ATTACK:
        for viewer in BLUE, GREEN:
            assert table_of(game, 1).battle.phase is phase
            give(game, "done", 1, viewer, force=viewer.force)
    battle = table_of(game, 1).battle
    assert (battle.turn, battle.phase, sorted(battle.initiative)) == (turn + 1, Phase.MOVEMENT, [1, 2])


def test_a_third_side_that_is_wholly_hidden_rolls_no_initiative():
    game = new_game()
    give(game, "set_team", 1, force=3, team=0)
    panther = starter("Panther PNT-9R")
    door.give(game, 1, Enlist(force=3, kind=panther.kind, blueprint=panther.blueprint, hidden=True))
    go_on_to(game, Phase.MOVEMENT)
    assert sorted(table_of(game, 1).battle.initiative) == [1, 2]
    assert "initiative for Allies" not in Device(game, GREEN).open(battle_path(game, "log/")).page


def test_a_teams_initiative_is_thrown_by_the_one_player_who_has_real_dice():
    game = new_game()
    panther = starter("Panther PNT-9R")
    give(game, "take_seat", 1, force=3, name="Ann")
    ann = access.player(3, 1)
    door.give(game, 1, Enlist(force=3, kind=panther.kind, blueprint=panther.blueprint), ann)
    give(game, "choose_dice", 1, ann, force=3, seat=1, real=True)
    go_on_to(game, Phase.INITIATIVE)
    question = give(game, "end_phase", 1).question
    assert (question.kind, question.force) == ("initiative", 3)


def test_a_players_list_can_arrive_hidden_from_the_enemy(game):
    phone = Device(game, BLUE).open(battle_path(game, "lists/"))
    assert "Hidden from the enemy" in phone.page
    link = handed_over(saved_force("Panther PNT-9R", game=game.game))
    phone.post({"bring": "true", "force": 1, "link": link, "hidden": "true"})
    assert who_sees(game, "Panther") == [GM, BLUE, ALLY]


def test_a_player_can_bring_a_unit_on_hidden_and_is_shown_what_it_cost():
    game = new_game()
    give(game, "begin_campaign", 1)
    give(game, "charge_prices", None, charged=True)
    panther = starter("Panther PNT-9R")
    before = balances(game, with_hidden=True)[1]
    door.give(game, 1, Enlist(force=1, kind=panther.kind, blueprint=panther.blueprint, hidden=True, bought=True), BLUE)
    assert who_sees(game, "Panther") == [GM, BLUE, ALLY]
    assert balances(game, with_hidden=False, seen_by=1)[1] == balances(game, with_hidden=True)[1] < before
    assert balances(game, with_hidden=False, seen_by=2)[1] == before
