"""Campaign files and scripts. The readers of unit files, force lists and links are fuzzed beside their other tests."""

import json
import sys
from contextlib import suppress

import pytest
from django.core.management import CommandError, call_command

from rules.core.errors import Refused, Unreadable
from tabletop.catalog.formats.campaign import read_campaign, write_campaign
from tabletop.models import Campaign
from tabletop.play.archive import restore_campaign, save_campaign
from tests.fuzz.games import check_it_exports, check_pages_open, send
from tests.fuzz.test_orders import orders_of
from tests.fuzz.values import garbled, made_up
from tests.played import after_a_battle, give
from tests.units.files import cards, mtf


@pytest.mark.parametrize("game", ["classic", "alpha-strike"])
def test_a_garbled_campaign_is_refused_whole_or_can_be_played(game, client_for, random, tries):
    campaign = after_a_battle(game)
    give(campaign, "begin_battle", picks=[{"unit": 3}, {"unit": 4}])
    give(campaign, "area_damage", 2, units=[3, 4], points=2)
    document = json.loads(b"".join(write_campaign(save_campaign(campaign))))
    refused = 0
    for _ in tries(60):
        count, changed = Campaign.objects.count(), garbled(document, random)
        try:
            imported = restore_campaign(read_campaign(json.dumps(changed).encode()))
        except (Refused, Unreadable):
            assert Campaign.objects.count() == count
            refused += 1
            continue
        gm = client_for(imported)
        check_pages_open(gm, imported, number=random.randint(1, 4))
        for number in imported.actions.order_by("-number").values_list("number", flat=True)[:3]:
            send(gm, "POST", f"/c/{imported.slug}/log/", {"action": number, "undone": True})
        check_it_exports(imported)
    assert refused > 20


@pytest.mark.parametrize("game", ["classic", "alpha-strike", "asl"])
def test_any_script_gives_a_result_or_an_error(game, tmp_path, capsys, random, tries):
    (tmp_path / "heron.mtf").write_text(mtf())
    (tmp_path / "heron.json").write_text(cards(BFDamageShort=2, BFDamageMedium=2))
    file = {"classic": "heron.mtf", "alpha-strike": "heron.json"}.get(game)
    kinds, results = list(orders_of(game).items()), []

    def order():
        name, kind = random.choice(kinds)
        fields = made_up(kind, random)
        units = {field: random.choice("ab") for field in kind.unit_fields if field in fields}
        return {"order": name, **fields, **units, "rest": random.choice([None, 1, 3, 6])}

    for attempt in tries(300):
        script = {"units": {"a": file, "b": file} if file else {}, "orders": [order(), order()], "rules": {}}
        text = json.dumps(garbled(script, random) if attempt % 2 else script)
        (tmp_path / "script.json").write_text(text)
        print(text[:2000], file=sys.stderr)  # shown if it fails
        with suppress(CommandError):
            call_command("replay", str(tmp_path / "script.json"))
        results.append(json.loads(capsys.readouterr().out))
    assert {"error" in result for result in results} == {True, False}
    assert all(result.get("error") or "log" in result for result in results)
