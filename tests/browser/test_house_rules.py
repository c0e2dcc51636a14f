from playwright.sync_api import expect

from tabletop.catalog.starter import starter
from tabletop.play import access
from tests.browser.classic import say_nobody_moved
from tests.browser.screens import tap
from tests.factories import GameFactory, battle_path, link_path


def test_the_gm_switches_rules_a_player_sees_them_and_the_next_volley_uses_them(device):
    game = GameFactory(blue=[starter("Bane 3")], green=[starter("Atlas AS7-D")])
    gm = device(link_path(game))
    gm.locator("#more summary").click()
    gm.get_by_role("link", name="Rules in force").click()
    tap(gm.get_by_role("button", name="The Big Red Die"))
    tap(gm.get_by_role("switch", name="Weapon grouping"))
    expect(gm.locator("#rulings")).to_contain_text("Each linked weapon is one white die.")

    tap(gm.get_by_role("button", name="A d20 for each slot"))
    tap(gm.get_by_role("radio", name="d10"))
    gm.get_by_text("Modifiers by weapon").click()
    gm.get_by_label("Weapon to modify").fill("lrm 15")
    tap(gm.get_by_role("button", name="Set modifier"))
    expect(gm.locator("#options-d20")).to_contain_text("LRM 15: +1")
    in_force = ["A d10 for each slot, modified by weapon", "The Big Red Die", "Weapon grouping"]
    expect(gm.locator("#in-force .chip")).to_have_text(in_force)
    assert gm.evaluate("document.documentElement.scrollWidth") == 390

    player = device(link_path(game, access.player(1)))
    player.goto(battle_path(game, "rules/"))
    expect(player.locator("#in-force")).to_contain_text("The Big Red Die")
    expect(player.locator("main").get_by_role("switch")).to_have_count(0)

    player.goto(battle_path(game, "fire/1/"))
    tap(player.get_by_role("radio", name="7", exact=True))
    say_nobody_moved(player)
    tap(player.locator("#go"))
    first_salvo = player.locator(".dice:has(.red)").first
    expect(first_salvo.locator(".die.red")).to_have_count(1)
    expect(first_salvo.locator(".die.white")).to_have_count(3)

    tap(gm.get_by_role("button", name="Standard cluster table"))
    expect(gm.locator("#rulings")).to_have_count(0)
