"""What can happen in a whole game.

A move is a function of the game and a battle's number, or None between battles. It posts through `game.post`, and
may well be refused. To add a feature's orders, write a move and give it a weight in `IN_BATTLE` or `BETWEEN_BATTLES`.
"""

from typing import get_args
from urllib.parse import urlencode

from rules.campaign.repairs import why_unfit
from rules.classic.paper_blows import PaperBlow
from rules.core.pilots.edge import TRIGGERS
from tabletop.catalog.search import key_of
from tabletop.play import access
from tabletop.storage.history import pending_orders
from tests.campaign.forms import Form
from tests.fuzz.games import designs_for
from tests.fuzz.opponent_moves import answer_for_the_app, give_to_the_app
from tests.fuzz.scenario_moves import mark_for_a_scenario, set_a_scenario
from tests.fuzz.test_hiding import UNIT_PAGES
from tests.fuzz.whole_game import FORCES, first_sum
from tests.rules.every_rule import EDITION_KEYS, HOUSE_RULES, choosing
from tests.rules.support.cards import BARRAGE, GUN_RUN, TANK

GM = access.GM
MOST_REPLIES = 20
RULE_CHANGES = {
    "classic": [
        {"rules.cluster": "standard"},
        {"rules.criticals": "standard"},
        *({f"rules.{rule.key}": False} for rule in HOUSE_RULES if not rule.slot),
        *({f"rules.{field}": value for field, value in choosing(rule).items()} for rule in HOUSE_RULES),
    ],
    "alpha-strike": [{"rules.variable_damage": True}, {"rules.variable_damage": False}],
}


def _order(game, battle, order, viewer=GM, **fields):
    return game.post(viewer, game.address(battle, "log/"), {"order": order, **fields})


def _tap(game, viewer, address, where=lambda fields: True):
    controls = list(filter(where, game.controls(viewer, address)))
    if controls:
        game.post(viewer, address, game.any_of(controls))


def _any_unit(game, battle):
    return game.random.choice(list(game.table(battle).units) or [1])


def recruit(game, battle, force=None):
    force = force or game.random.choice(FORCES)
    query = urlencode({"force": force, "q": game.random.choice(designs_for(game.game)).name})
    _tap(game, game.commander(force), game.address(battle, f"muster/?{query}"), lambda fields: "add" in fields)


def set_a_budget(game, battle):
    _order(game, battle, "set_budget", budget=game.random.choice([0, 250, 6000]))


def take_a_generated_unit(game, battle):
    """The page's draw depends on the campaign's address, so the unit is chosen here."""
    force, design = game.random.choice(FORCES), game.random.choice(designs_for(game.game))
    units = game.table(battle).fielded(force)
    fields = {"take.0.token": f"{key_of(design)}|3|4|Zoë|<b>&", "take.0.group": "Lance 1", "grouping": "lance"}
    fields |= {"beside": sum(not (unit.hidden or unit.retired) for unit in units), "faction": "DC", "year": 3052}
    hidden = game.random.choice(["false", "false", "true"])
    game.post(GM, game.address(battle, f"generate/?force={force}&hidden={hidden}"), fields | {"budget": 6000})


def name_a_pilot(game, battle):
    _order(game, battle, "set_pilot", unit=_any_unit(game, battle), name=game.random.choice(["Zoë", "<b>&", "{unit}"]))


def arrange_formations(game, battle):
    force = game.random.choice(FORCES)
    unit, group = _any_unit(game, battle), game.random.choice(["Lance 1", "Lance 1", "<b>&", ""])
    _order(game, battle, "set_group", unit=unit, group=group)
    _order(game, battle, "rename_formation", force=force, group=group or "Star 1", name="Zoë's {name}")
    _tap(game, game.commander(force), game.address(battle, f"formations/{force}/"), lambda fields: "order" in fields)


def play_with_bonuses(game, battle):
    force = game.random.choice(FORCES)
    _order(game, battle, "set_rules", **{"rules.formation_bonuses": True})
    _order(game, battle, "form_up", force=force)
    kind = game.random.choice(["battle-lance", "ranger-lance", "hammer-lance", "support-lance"])
    _order(game, battle, "set_formation_type", force=force, group="Lance 1", type=kind)
    ability = game.random.choice(["banking_initiative", "sharp_shooters", "forcing_the_initiative", "savages"])
    _order(game, battle, "set_command_ability", force=force, ability=ability)
    page, orders = game.address(battle, f"formations/{force}/"), ("assign_bonus", "plan_initiative")
    _tap(game, game.commander(force), page, lambda fields: fields.get("order") in orders)


def school_a_pilot(game, battle):
    unit, random = _any_unit(game, battle), game.random
    ability = random.choice(["lucky 2", "blood_stalker", "tactical_genius", "street_fighter", "edge_nimble", "sniper"])
    _order(game, battle, "add_ability", unit=unit, ability=ability)
    _order(game, battle, "set_edge", unit=unit, points=2, tokens=2, **{"triggers[]": random.sample(list(TRIGGERS), 9)})
    other, fields = random.choice(
        [
            ("remove_ability", {"ability": ability}),
            ("mark_uses", {"ability": "edge_tokens", "left": 1}),
            ("choose_quarry", {"quarry[]": [_any_unit(game, battle)]}),
            ("declare_ability", {"ability": ability}),
        ]
    )
    _order(game, battle, other, unit=unit, **fields)


def hide_or_reveal(game, battle):
    _order(game, battle, "set_hidden", unit=_any_unit(game, battle), hidden=game.random.random() < 0.4)


def remove_a_unit(game, battle):
    _order(game, battle, "dismiss", unit=_any_unit(game, battle))


def undo_or_redo(game, battle):
    """The action that made a campaign of the game is left alone."""
    actions = game.campaign.actions.exclude(order_json__contains="begin_campaign").order_by("-number")
    action = game.random.choice(actions[: game.random.choice([1, 3, 20])])
    viewer = game.commander(action.giver) if action.giver else GM
    game.post(viewer, game.address(battle, "log/"), {"action": action.number, "undone": not action.undone})


def _opponents(game, battle):
    units = [unit for unit in game.table(battle).units.values() if not unit.is_out]
    pairs = [(unit, target) for unit in units for target in units if unit.force != target.force]
    return game.random.choice(pairs) if pairs else (None, None)


def tap_on_a_unit(game, battle):
    unit, target = _opponents(game, battle)
    if unit:
        route = game.random.choice(UNIT_PAGES[game.game]).format(unit=unit.number, target=target.number)
        _tap(game, game.commander(unit.force), game.address(battle, route))


def attack(game, battle):
    unit, target = _opponents(game, battle)
    if unit and game.game == "classic":
        fields = {"weapons.0.mount": game.random.choice(list(unit.design.weapons) or [0]), "target_number": 5}
        _order(game, battle, "fire", game.commander(unit.force), unit=unit.number, target=target.number, **fields)
    elif unit:
        fields = {"range": "short", "target_number": 5}
        _order(game, battle, "strike", game.commander(unit.force), unit=unit.number, target=target.number, **fields)


def enter_woods(game, battle):
    _order(game, battle, "enter_woods", unit=_any_unit(game, battle), woods=game.random.randrange(3))


def shell(game, battle):
    points = game.random.choice([10, 60, 150] if game.game == "classic" else [1, 4, 9])
    _order(game, battle, "area_damage", points=points, **{"units[]": [_any_unit(game, battle)]})


def meet_a_paper_opponent(game, battle):
    """It lands a blow, or its swarm lets go."""
    unit, _ = _opponents(game, battle)
    if unit is None or game.game != "classic":
        return
    viewer = game.commander(unit.force)
    if unit.fire_state.swarmed_off_sheet:
        _order(game, battle, "lose_swarm", viewer, unit=unit.number)
    else:
        kind = game.random.choice(get_args(PaperBlow))
        figures = {"damage": 8} if kind == "swarm-damage" else {"tons": 55, "moved": 3}
        _order(game, battle, "take_blow", viewer, unit=unit.number, kind=kind, **figures)


def wound_a_pilot(game, battle):
    if game.game == "classic":
        _order(game, battle, "mark", unit=_any_unit(game, battle), pilot_hits=game.random.choice([1, 3, 6]))


def share_a_force(game, battle):
    force, seat = game.random.choice(FORCES), game.random.randint(0, 3)
    name, unit = game.random.choice(["Zoë", "<b>&", "{player}"]), _any_unit(game, battle)
    order, fields = game.random.choice(
        [
            ("take_seat", {"force": force, "name": name, "units[]": unit}),
            ("seat_unit", {"unit": unit, "seat": seat}),
            ("give_up_seat", {"force": force, "seat": seat}),
        ]
    )
    _order(game, battle, order, game.commander(force), **fields)


def deploy_hidden(game, battle):
    viewer = game.commander(game.random.choice(FORCES))
    _order(game, battle, "deploy_hidden", viewer, unit=_any_unit(game, battle), hidden=game.random.random() < 0.7)


def choose_dice(game, battle):
    force = game.random.choice(FORCES)
    choice = {"real": game.random.random() < 0.7, "rolls": game.random.choice(["all", "all", "skill", "to_hit"])}
    _order(game, battle, "choose_dice", game.commander(force), force=force, **choice)


def reply_to_dice(game, battle, verb=None):
    """An order may be left waiting while anything else happens."""
    if waiting := pending_orders(game.campaign, battle):
        pending = game.random.choice(waiting)
        verb = verb or game.random.choice(["answer", "answer", "answer", "back", "roll_rest", "roll_rest", "cancel"])
        question = pending.question
        faces = " ".join(str(game.random.randint(1, question.sides)) for _ in range(question.count))
        if verb == "answer" and question.verdict and game.random.random() < 0.5:
            verb, faces = game.random.choice([("hits", f"{pending.handful.blanks[0]} 1"), ("rest_missed", "")])
        fields = {"dice": verb, "pending": pending.key, "step": pending.step, "numbers": faces}
        game.post(GM, game.address(battle, "log/"), fields)


def end_phase(game, battle):
    _order(game, battle, game.random.choice(["end_phase", "end_phase", "end_turn"]))


def conduct(game, battle):
    force, random = game.random.choice(FORCES), game.random
    orders = {
        "done": {"force": force, "done": random.random() < 0.9},
        "ask_for_time": {"force": force, "waits": random.random() < 0.3},
        "set_pace": {"pace": random.choice(["app", "app", "gm", "every-phase"])},
        "set_declared_fire": {"on": random.random() < 0.5},
        "set_team": {"force": force, "team": random.choice([0, 0, 1])},
    }
    [order] = random.choices(list(orders), [6, 1, 3, 2, 1])
    _order(game, battle, order, game.commander(force) if order == "done" else GM, **orders[order])


def switch_phases(game, battle):
    _order(game, battle, "set_phases", phased=game.random.random() < 0.6)


def change_a_rule(game, battle):
    _order(game, battle, "set_rules", **game.random.choice(RULE_CHANGES[game.game]))


def adopt_house_rules(game, battle, edition, rules):
    fields = {"classic": edition} | {field: value for rule in rules for field, value in choosing(rule).items()}
    _order(game, battle, "set_rules", **{f"rules.{field}": value for field, value in fields.items()})


def change_the_edition(game, battle):
    if game.game == "classic":
        _order(game, battle, "set_rules", **{"rules.classic": game.random.choice(EDITION_KEYS)})


def use_rare_gear(game, battle):
    """Few units have any, so these are mostly refused. Any 'Mech can lose a side torso."""
    if game.game == "classic":
        unit = _any_unit(game, battle)
        _order(game, battle, "set_shield", unit=unit, mount=0, stance=game.random.choice(["raised", "active"]))
        _order(game, battle, "use_risky_system", unit=unit, system="blue-shield")
        _order(game, battle, "mark", unit=unit, **{"structure.LT": 0})
        _order(game, battle, "fight_on", unit=unit)


def change_a_modifier(game, battle):
    random = game.random
    holder = random.choice([{}, {"force": random.choice(FORCES)}, {"unit": _any_unit(game, battle)}])
    applies = random.choice(["attacks", "attacks-on", "piloting", "initiative"])
    until = random.choice(["phase", "turn", "battle", "removed"])
    _order(game, battle, "add_modifier", name="Smoke", value=-1, applies=applies, until=until, **holder)
    if random.random() < 0.3:
        _tap(game, GM, game.address(battle, "modifiers/"), lambda fields: fields.get("order") == "remove_modifier")


def change_the_conditions(game, battle):
    random = game.random
    fields = {
        "conditions.light": random.choice(["day", "dusk", "moonless"]),
        "conditions.weather": random.choice(["clear", "sleet", "heavy-fog"]),
        "conditions.gravity": random.choice([0.8, 1, 1.5]),
    }
    _order(game, battle, "set_conditions", **fields)


def stop_the_guide(game, battle):
    _order(game, battle, "stop_guide")


def change_a_quirk(game, battle):
    if game.game == "classic":
        unit, random = _any_unit(game, battle), game.random
        quirk = random.choice(["weak_head_2", "cowl", "ramshackle", "flawed_cooling", "variable_range_targeting"])
        _order(game, battle, "set_quirk", unit=unit, quirk=quirk, has=random.random() < 0.8)
        _order(game, battle, "switch_quirk", unit=unit, quirk=quirk)


def finish(game, battle):
    """Orders that are still waiting for dice hold the ending back."""
    _order(game, battle, "finish_battle", winner=game.random.choice([*FORCES, *FORCES, None]))
    for _ in range(MOST_REPLIES):
        reply_to_dice(game, battle, "roll_rest")


def begin_campaign(game, battle):
    _order(game, None, "begin_campaign")


def begin_battle(game, battle):
    """Some units stay at home, so that another battle can be fought at the same time."""
    fit = [unit.number for unit in game.table().units.values() if not why_unfit(unit)]
    sent = {f"rows.{unit}.unit": unit for unit in fit if game.random.random() < 0.7}
    address = game.address(None, "new-battle/")
    [button] = [fields for fields in game.controls(GM, address) if "confirm" in fields]
    game.post(GM, address, {name: value for name, value in button.items() if not name.startswith("rows.")} | sent)


def settle(game, battle, force=None):
    """The bill may be edited first, and may go stale before it is confirmed. It is paid as shown or not at all."""
    force = force or game.random.choice(FORCES)
    viewer, address = game.commander(force), game.address(None, f"forces/{force}/settle/")
    html = game.get(viewer, address)
    if game.random.random() < 0.4:
        fields = Form(html).fields
        choices = [name for name in fields if name.endswith((".repair", ".heal", ".rearm", "spares"))]
        choices += [f"plan.salvage.{wreck}" for wreck in fields.get("plan.salvage[]", [])]
        for name in game.random.sample(choices, min(2, len(choices))):
            fields[name] = ["scrap"] if name.endswith(".repair") else [""]
        address += "?" + urlencode(fields, doseq=True)
        html = game.get(viewer, address)
    promised = first_sum(html.partition("Confirm, leaving")[2])
    [button] = [fields for fields in game.controls(viewer, address) if "confirm" in fields]
    is_stale = game.random.random() < 0.2
    if is_stale:
        game.play({change_the_books: 1, manage_a_force: 1})
    is_paid = game.post(viewer, address, button | Form(html).fields)
    assert is_paid or is_stale, (game.posts, address)
    assert not is_paid or game.balances(viewer)[force] == promised, (game.posts, address)


def call_in_support(game, battle):
    force, card = game.random.choice(FORCES), game.random.choice([GUN_RUN, BARRAGE])
    if game.game != "classic":
        return
    game.post(GM, game.address(battle, f"assets/new/?force={force}"), {"name": "Picket Tank", **TANK})
    figures = {f"card.{name}": value for name, value in card.items() if name != "splash"}
    _order(game, battle, "list_strike", **figures)
    _order(game, battle, "set_support_points", points=20)
    _order(game, battle, "buy_strike", game.commander(force), force=force, name=card["name"])
    strike, caught = max(game.table(battle).battle.strikes, default=1), {f"caught.{_any_unit(game, battle)}": 0}
    for order in "play_strike", "land_strike":
        _order(game, battle, order, game.commander(force), force=force, strike=strike, **caught)


def manage_a_force(game, battle):
    """Sell, retire, bring back, train, hire or dismiss."""
    force = game.random.choice(FORCES)
    _tap(game, game.commander(force), game.address(None, f"forces/{force}/"), lambda fields: "order" in fields)


def move_a_pilot(game, battle):
    seat = game.random.choice(["bench", "spare:0", "hidden:0", f"unit:{_any_unit(game, None)}"])
    _order(game, None, "seat_pilot", unit=_any_unit(game, None), seat=seat)


def hand_over(game, battle):
    _order(game, None, "hand_over", unit=_any_unit(game, None), force=game.random.choice(FORCES))


def change_the_books(game, battle):
    force, random = game.random.choice(FORCES), game.random
    changes = {
        "use_prices": {"preset": random.choice(["hinterlands", "mercenaries", "warchest"])},
        "adjust_balance": {"force": force, "amount": random.randint(-99, 99)},
        "set_contract": {"force": force, "scale": random.randint(1, 2), "support_percent": random.choice([0, 35])},
    }
    order = random.choice(list(changes))
    _order(game, None, order, **changes[order])


ANYWHERE = {
    school_a_pilot: 1.5,
    arrange_formations: 1,
    undo_or_redo: 4,
    recruit: 1,
    name_a_pilot: 1,
    hide_or_reveal: 1,
    remove_a_unit: 0.5,
}
IN_BATTLE = ANYWHERE | {
    set_a_budget: 0.3,
    set_a_scenario: 0.5,
    mark_for_a_scenario: 2,
    give_to_the_app: 0.5,
    answer_for_the_app: 2,
    take_a_generated_unit: 0.5,
    play_with_bonuses: 1,
    call_in_support: 1,
    attack: 7,
    tap_on_a_unit: 3,
    enter_woods: 1,
    shell: 3,
    meet_a_paper_opponent: 2,
    wound_a_pilot: 1,
    share_a_force: 1,
    deploy_hidden: 1,
    choose_dice: 2,
    reply_to_dice: 8,
    end_phase: 3,
    conduct: 5,
    switch_phases: 0.5,
    change_a_rule: 2,
    change_the_edition: 0.2,
    use_rare_gear: 0.5,
    change_a_modifier: 1,
    change_the_conditions: 1,
    stop_the_guide: 1,
    change_a_quirk: 1,
}
BETWEEN_BATTLES = ANYWHERE | {
    settle: 2,
    manage_a_force: 5,
    recruit: 3,
    move_a_pilot: 1,
    hand_over: 1,
    change_the_books: 1,
}
