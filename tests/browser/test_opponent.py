"""One player fights a lance that the app runs, to the end of the battle."""

from collections import Counter

from playwright.sync_api import expect

from rules.core.conduct import APP_SEAT, awaited_seats, whose_go
from rules.core.dice import AskingDice, Dice
from rules.core.phase import Phase
from rules.core.seats import Place
from rules.opponent.turn import tasks
from tabletop.catalog.starter import starter
from tabletop.play.new_game import start_game
from tests.browser.screens import settle
from tests.factories import battle_path, link_path
from tests.played import table_of

OWN, ENEMY = "Awesome AWS-8Q", "Locust LCT-1V"
LANCE = 4
MOST_TURNS = 3
TAPS_A_UNIT = 3


def weaken(unit):
    """Any hit that reaches an enemy's torso destroys it, and the player's gunners seldom miss."""
    if unit.force == 1:
        unit.pilot.gunnery = 0
        return
    for location in unit.locations.values():
        location.armor, location.structure = 0, 1


def press(control):
    """By keyboard, since a second tap in one place within a moment is ignored."""
    control.focus()
    control.page.keyboard.press("Enter")
    settle(control.page)


def next_control(phone, table):
    """What the screen that the player has been led to calls for, and whether that is an answer for the app."""
    phase, go = table.battle.phase, whose_go(table)
    if go and go.side == (2,):
        unit = tasks(table, go)[0].tactics.unit.number
        question = phone.locator(f"#app-{'move' if phase is Phase.MOVEMENT else 'attack'}-{unit}")
        return question.get_by_role("button", name="2", exact=True).first, True
    if go is None and Place(2, APP_SEAT) in awaited_seats(table):
        return phone.get_by_role("button", name="Nobody is in reach"), True
    if go is None:
        return phone.locator("#end-phase"), False
    unit = next(unit for unit in table.game.yet_to_act(table) if unit.force == 1)
    if phase is Phase.MOVEMENT:
        return phone.locator(f"#move-{unit.number}").get_by_role("button", name="Still"), False
    phone.wait_for_url(f"**/fire/{unit.number}/*")
    target = next((enemy for enemy in table.fielded(2) if not enemy.is_destroyed), None)
    if target is None or table.battle.turn == 1:  # so that one whole turn is played
        return phone.locator("#hold-fire"), False
    phone.goto(f"{phone.url}&target={target.number}&situation.range=4")
    return phone.locator("#go"), False


def test_one_player_finishes_a_lance_battle_at_three_taps_for_each_enemy_unit_a_turn(device, monkeypatch):
    seeded, throw = Dice(seed=1), Dice.throw
    monkeypatch.setattr(Dice, "throw", lambda dice, roll: throw(seeded if isinstance(dice, AskingDice) else dice, roll))
    sides = [("Blue", [starter(OWN)] * LANCE), ("Green", [starter(ENEMY)] * LANCE)]
    game = start_game("classic", "Solo", sides, prepare=weaken, phase=Phase.INITIATIVE)
    phone = device(link_path(game))
    phone.goto(battle_path(game, "opponent/forces/"))
    press(phone.get_by_role("switch", name="The app runs Green"))
    phone.goto(battle_path(game, "move/"))
    press(phone.locator("#end-phase"))

    taps, fielded = Counter(), {}
    while enemies := [unit for unit in table_of(game, 1).fielded(2) if not unit.is_out]:
        table = table_of(game, 1)
        turn = table.battle.turn
        assert turn <= MOST_TURNS
        fielded.setdefault(turn, len(enemies))
        control, is_for_the_app = next_control(phone, table)
        press(control)
        taps[turn] += is_for_the_app

    assert all(fielded[turn] <= taps[turn] <= TAPS_A_UNIT * fielded[turn] for turn in fielded)
    assert game.actions.filter(order_json__contains="on average").count() >= LANCE
    expect(phone.locator("#prompt")).to_contain_text("Only Blue is left standing")
