import re

import pytest
from playwright.sync_api import expect

from tabletop.catalog.starter import starter
from tests.browser.classic import (
    fire_volley,
    location,
    open_sheet,
    pick_amount,
    say_nobody_moved,
    throw_until_done,
    use_real_dice,
)
from tests.browser.screens import tap
from tests.factories import GameFactory, battle_path, link_path
from tests.units.files import mtf


def armor_is(page, name, points):
    expect(location(page, name)).to_have_attribute("aria-label", re.compile(f"armour {points} of"))


def duel(device, blue="Atlas AS7-D", green="Marauder MAD-3R"):
    game = GameFactory(blue=[starter(blue)], green=[starter(green)])
    return device(link_path(game))


def test_a_newcomer_plays_a_battle_on_an_uploaded_mech_and_finds_it_after_a_restart(new_device, start_server):
    server = start_server()
    page = new_device(server.url)
    page.get_by_role("button", name="Classic, Total Warfare").click()
    page.wait_for_url("**/muster/")
    file = {"name": "Heron.mtf", "mimeType": "text/plain", "buffer": mtf().encode()}
    page.get_by_label("Upload unit files").set_input_files(file)
    page.locator("#force-1 summary").click()
    page.locator("#force-1").get_by_label("Gunnery").select_option("2")
    expect(page.locator("#force-1")).to_contain_text("2/5")
    tap(page.get_by_role("radio", name="Green force"))
    page.get_by_role("searchbox").fill("atlas as7-d")
    expect(page.locator("#results .add")).to_have_count(1)
    tap(page.locator("#results .add"))
    page.locator("#to-battle").click()
    page.wait_for_url("**/sheets/**")
    sheet = page.url

    fire_volley(page, "Atlas AS7-D", 3)
    story = page.locator(".story")
    expect(story.locator("> ol .dice")).to_have_count(3)  # two medium lasers and the LRM 10; the third laser faces aft
    story.get_by_text("Every die").click()
    expect(story).to_contain_text("needing 6")  # the LRM 10, three hexes inside its minimum of 6: 2 + 4
    page.goto(sheet)
    expect(page.locator(".bin .count")).to_have_text("11/12")
    expect(page.locator("#heat")).to_contain_text("weapons and equipment 10")  # 3 + 3 + 4

    pick_amount(page, 5)
    tap(location(page, "left arm"))
    armor_is(page, "left arm", 7)
    tap(page.locator(".slots").get_by_role("button", name="Medium Laser"))
    expect(page.locator("#weapons")).to_contain_text("hit this phase")
    tap(page.locator(".heat-scale").get_by_role("button", name="8", exact=True))
    tap(page.get_by_role("button", name="Hit 2"))
    page.locator(".bin summary").click()
    page.get_by_role("button", name="Shots left: less").click()
    expect(page.locator(".bin .count")).to_have_text("10/12")

    page.get_by_role("link", name="Log").click()
    latest = page.locator(".log-line").first
    tap(latest.get_by_role("button", name="Undo"))
    expect(latest).to_have_class(re.compile("undone"))
    tap(latest.get_by_role("button", name="Redo"))
    tap(page.locator("#end-phase"))
    expect(page.locator("#phase")).to_have_text("Movement Phase")

    server.stop()
    page.goto(sheet.replace(server.url, start_server().url))
    armor_is(page, "left arm", 7)
    expect(page.locator("#weapons")).to_contain_text("destroyed")
    expect(page.locator(".bin .count")).to_have_text("10/12")
    expect(page.locator(".wounds [aria-pressed=true]")).to_have_count(2)
    expect(page.locator(".now")).to_contain_text("3/5")  # heat 8 costs a walking point


@pytest.mark.parametrize("phases_ended", [0, 4], ids=["weapon attack", "initiative"])
def test_twelve_missiles_and_an_engine_hit_take_six_taps_and_no_scrolling(device, phases_ended):
    page = duel(device)
    for _ in range(phases_ended):
        tap(page.locator("#end-phase"))
    pick_amount(page, 5)
    tap(location(page, "left arm"))
    tap(location(page, "right leg"))
    pick_amount(page, 2)
    tap(location(page, "centre torso"))
    tap(page.locator(".slots").get_by_role("button", name="Engine").last)
    for name, points in ("left arm", 29), ("right leg", 36), ("centre torso", 45):
        armor_is(page, name, points)
    expect(page.locator(".slots .marked")).to_have_text("Engine")
    assert page.evaluate("[scrollY, document.documentElement.scrollWidth]") == [0, 390]


def test_looking_at_a_location_does_not_damage_it(device):
    page = duel(device)
    tap(location(page, "right torso"))
    expect(page.locator(".slots")).to_contain_text("AC/20")
    armor_is(page, "right torso", 32)


def test_the_damage_bar_offers_a_critical_check_and_does_not_force_it(device):
    page = duel(device)
    page.locator("#other-amount").fill("35")
    tap(location(page, "left arm"))
    expect(page.locator("#checks-offered")).to_contain_text("LA")
    tap(page.locator("#checks-offered").get_by_role("button", name="Skip"))
    expect(page.locator("#checks-offered")).to_have_count(0)
    expect(page.locator(".slots .marked")).to_have_count(0)


def test_a_weapon_left_unticked_stays_so_while_others_follow_the_range(device):
    page = duel(device)
    page.locator("#attack").click()
    tap(page.locator("#range-12"))
    say_nobody_moved(page)
    expect(page.locator("#go")).to_contain_text("Fire 1 weapon")
    tap(page.get_by_role("checkbox", name="LRM 20"))
    tap(page.locator("#range-3"))
    expect(page.locator("#go")).to_contain_text("Fire 4 weapons")
    expect(page.get_by_role("checkbox", name="LRM 20")).not_to_be_checked()
    expect(page.locator(".chances")).to_contain_text("Kill")


def test_a_reload_in_mid_attack_resumes_it_and_the_last_entry_can_be_corrected(device):
    page = duel(device)
    use_real_dice(page, "Blue force")
    fire_volley(page, "Marauder MAD-3R", 12)
    keypad = page.locator("#keypad")
    tap(keypad.get_by_role("button", name="9", exact=True))
    tap(keypad.get_by_role("button", name="11", exact=True))
    page.reload()
    tap(keypad.get_by_role("button", name="Correct"))
    for total in 7, 7, 7, 7:  # 12 missiles, in three groups on the centre torso
        tap(keypad.get_by_role("button", name=str(total), exact=True))
    armor_is(page, "centre torso", 35 - 12)
    page.get_by_text("Every die").click()
    expect(page.locator(".story").get_by_text("on the table")).to_have_count(5)


def test_a_hit_by_an_opponent_without_the_app_resolves_on_the_sheet_alone(device):
    page = duel(device)
    use_real_dice(page, "Blue force")
    page.get_by_role("link", name="I was hit by").click()
    page.get_by_role("combobox", name="Weapon").select_option("is-lrm-20")
    tap(page.locator("#by-weapon").get_by_role("radio", name="Left"))
    tap(page.get_by_role("button", name="Resolve the hit"))
    assert throw_until_done(page, total=7) == 4
    armor_is(page, "left torso", 32 - 12)


def test_a_kick_is_aimed_and_struck_from_the_sheet(device):
    page = duel(device)
    use_real_dice(page, "Blue force")
    tap(page.locator("#end-phase"))
    page.get_by_role("link", name="Strike").click()
    say_nobody_moved(page)
    kick = page.get_by_role("button", name="Kick, right leg")
    expect(kick).to_contain_text("3+")
    tap(kick)
    tap(page.locator("#keypad").get_by_role("button", name="8", exact=True))
    tap(page.locator("#keypad").get_by_role("button", name="1", exact=True))
    throw_until_done(page, total=2)
    armor_is(page, "right leg", 0)
    expect(page.locator(".story")).to_contain_text("20 damage")


def test_four_on_four_for_three_turns_with_one_side_on_real_dice(device):
    blue = ["Atlas AS7-D", "Awesome AWS-8Q", "Marauder MAD-3R", "Warhammer WHM-6R"]
    green = ["Archer ARC-2R", "Thunderbolt TDR-5S", "BattleMaster BLR-1G", "Catapult CPLT-C1"]
    game = GameFactory(blue=[starter(name) for name in blue], green=[starter(name) for name in green])
    page = device(link_path(game))
    use_real_dice(page, "Blue force")
    thrown = 0

    def end_phases_until(phase):
        throws = 0
        while page.locator("#phase").text_content() != f"{phase} Phase":
            tap(page.locator("#end-phase"))
            throws += throw_until_done(page)
        return throws

    def sheets():
        for number in range(1, 9):
            page.goto(battle_path(game, f"sheets/{number}/"))
            if page.locator("#attack, #to-moves").count():
                yield number

    for _ in range(3):
        thrown += end_phases_until("Movement")
        for _ in sheets():
            tap(page.get_by_role("button", name="Stand still"))
            expect(page.locator("#move-now")).not_to_contain_text("not recorded")
        thrown += end_phases_until("Weapon Attack")
        for _ in sheets():
            page.locator("#attack").click()
            page.wait_for_url("**/fire/**")
            tap(page.locator("#range-15"))
            if "Fire" in page.locator("#go").inner_text():
                tap(page.locator("#go"))
                thrown += throw_until_done(page)
                expect(page.locator("#result")).to_be_visible()
        page.goto(battle_path(game, "sheets/1/"))

    expect(page.locator(".where")).to_contain_text("Turn 4")
    assert thrown >= 3 + 4  # at least each turn's initiative, and the first turn's volleys
    open_sheet(page, "Green force")
    expect(page.locator(".diagram .sound")).not_to_have_count(11)


def test_a_unit_that_is_not_in_the_app_can_be_fired_at_and_punched(device):
    page = device(link_path(GameFactory(blue=[starter("Atlas AS7-D")])))
    use_real_dice(page, "Blue force")
    fire_volley(page, "A unit that is not in the app", 12)
    throw_until_done(page)
    expect(page.locator(".story")).to_contain_text("To mark: 5 to the left torso")
    page.get_by_role("link", name="Back to the sheet").click()
    page.get_by_role("link", name="Physical attack").click()
    say_nobody_moved(page)
    tap(page.get_by_role("button", name="Punch, left arm"))
    throw_until_done(page)
    expect(page.locator(".story")).to_contain_text("To mark: 10 to the")


def test_the_sheet_leads_a_newcomer_from_unit_to_unit_and_to_the_report(device):
    page = duel(device)
    for _ in range(5):
        tap(page.locator("#end-phase"))
    tap(page.locator("#gait-walked").get_by_role("button", name="3"))
    page.get_by_role("link", name="Next: Marauder MAD-3R").click()
    page.wait_for_url("**/sheets/2/")
    tap(page.get_by_role("button", name="Stand still"))
    tap(page.get_by_role("button", name="All have moved"))
    expect(page.locator("#phase")).to_have_text("Weapon Attack Phase")

    pick_amount(page, 20)
    tap(location(page, "head"))
    expect(page.locator("#victory")).to_have_count(0)  # it can still shoot back
    tap(page.locator("#end-phase"))
    tap(page.get_by_role("button", name="End the battle"))
    page.get_by_role("link", name="Read the report").click()
    expect(page.locator("main")).to_contain_text("Blue force wins")


def test_the_keypad_can_be_put_aside_while_a_player_throws(device):
    page = duel(device)
    use_real_dice(page, "Blue force")
    fire_volley(page, "Marauder MAD-3R", 12)
    page.get_by_text("Put the keypad aside").click()
    expect(page.locator("#keypad")).to_be_hidden()
    page.get_by_text("Dice are awaited").click()
    assert throw_until_done(page, total=2) == 1


def test_the_keys_stay_where_they_are_from_roll_to_roll(device):
    page = duel(device)
    use_real_dice(page, "Blue force")
    fire_volley(page, "Marauder MAD-3R", 3)
    two = page.locator("#keypad").get_by_role("button", name="2", exact=True)
    place = two.bounding_box()
    tap(two)
    expect(page.locator("#keypad")).to_contain_text("Last:")
    assert two.bounding_box() == place


def test_correcting_a_move_does_not_roll_again_for_rubble(device):
    page = duel(device)
    use_real_dice(page, "Blue force")
    page.get_by_text("Water, rubble or pavement").click()
    page.get_by_label("Entered rubble").check()
    tap(page.locator("#gait-walked").get_by_role("button", name="2"))
    assert throw_until_done(page, total=12) == 1
    tap(page.locator("#gait-walked").get_by_role("button", name="3"))
    assert throw_until_done(page, total=12) == 0


def test_a_long_name_does_not_widen_the_log(device):
    page = duel(device, green="Elemental Battle Armor [Laser](Sqd5)")
    page.get_by_role("link", name="Log").click()
    box = page.get_by_label("Show the actions of").bounding_box()
    assert box["x"] + box["width"] <= 390 - 8


@pytest.mark.parametrize("phases_ended", [0, 5], ids=["weapon attack", "movement"])
def test_a_roll_made_at_the_foot_of_the_sheet_is_told_there(device, phases_ended):
    page = duel(device)
    for _ in range(phases_ended):
        tap(page.locator("#end-phase"))
    page.get_by_text("Piloting roll or fall").click()
    tap(page.get_by_role("button", name="Fall", exact=True))
    expect(page.locator("#notices")).to_contain_text("10 damage to Atlas AS7-D")
