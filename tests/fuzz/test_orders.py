import pytest

from rules.registry import GAMES, ORDERS
from tabletop.models import Action
from tabletop.play import access
from tests.factories import battle_path
from tests.fuzz.games import check_it_exports, check_pages_open, send, under_way
from tests.fuzz.values import as_form, made_up, spoiled

LAST = ("finish_battle", "dismiss", "sell_unit", "retire_unit")  # after these, little else would be accepted


def orders_of(game):
    return {name: kind for (only, name), kind in sorted(ORDERS.items(), key=str) if only in (None, game)}


@pytest.mark.parametrize("game", GAMES)
def test_every_order_with_any_fields_is_carried_out_or_refused(game, client_for, random, tries):
    campaign = under_way(game)
    gm, player = client_for(campaign), client_for(campaign, access.player(1))
    pages = [battle_path(campaign, "log/")] * 3 + [f"/c/{campaign.slug}/log/"]
    accepted = set()
    for name, kind in sorted(orders_of(game).items(), key=lambda order: order[0] in LAST):
        for attempt in tries(3 if game == "asl" and not kind.game else 8 + 2 * len(kind.__struct_fields__)):
            fields = as_form(made_up(kind, random))
            fields = (spoiled(fields, random) if attempt % 3 == 2 else fields) | {"order": name}
            if send(random.choice([gm, gm, gm, player]), "POST", random.choice(pages), fields).status_code == 200:
                accepted.add(name)
                latest = Action.objects.latest("id").number
                if random.random() < 0.8:
                    send(gm, "POST", pages[-1], {"action": latest, "undone": True})
    assert len(accepted) > len(orders_of(game)) / (20 if game == "asl" else 3)
    for number in 1, 2, 3:
        check_pages_open(player if number == 2 else gm, campaign, number)
    check_it_exports(campaign)


@pytest.mark.parametrize("game", ["classic", "alpha-strike"])
def test_any_reply_to_a_request_for_dice_is_used_or_refused(game, client_for, random, tries):
    campaign = under_way(game)
    gm, page = client_for(campaign), battle_path(campaign, "log/")
    for force in 1, 2:
        send(gm, "POST", page, {"order": "choose_dice", "force": force, "real": True})
    attack = (
        {"order": "fire", "weapons.0.name": "LRM 20"} if game == "classic" else {"order": "strike", "range": "short"}
    )
    asked = 0
    for _ in tries(80):
        if pending := campaign.pending_orders.first():
            verb = random.choices(["answer", "back", "roll_rest", "cancel"], [10, 2, 1, 1])[0]
            faces = " ".join(str(random.randint(1, 6)) for _ in range(pending.question.count))
            fields = {"dice": verb, "pending": pending.key, "step": pending.step, "numbers": faces}
            send(gm, "POST", page, spoiled(fields, random) if random.random() < 0.5 else fields)
            asked += 1
        else:
            send(gm, "POST", page, {"unit": 1, "target": random.randint(2, 8), "target_number": 4, **attack})
    assert asked
    check_it_exports(campaign)
