import json
from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.db import transaction
from django.test import Client

from rules.campaign.orders.muster import Enlist
from rules.campaign.orders.roster import BeginBattle, Pick
from rules.core.errors import Refused, Unreadable
from rules.registry import read_order
from tabletop.catalog.designs import import_readings
from tabletop.catalog.formats.campaign import read_campaign, write_campaign
from tabletop.catalog.formats.units import Reading
from tabletop.catalog.starter import starter
from tabletop.models import Campaign
from tabletop.play import access, door
from tabletop.play.archive import restore_campaign, save_campaign
from tabletop.play.undo import set_undone
from tabletop.storage.ledger import balances
from tests.benchmarks.browser import every_address
from tests.played import ATLAS, PANTHER, TIMBER_WOLF, after_a_battle, give, table_of

OTHERS = (
    "Manticore Heavy Tank",
    "Warrior Attack Helicopter H-7",
    "Foot Platoon (SRM)",
    "Elemental Battle Armor [Laser] (Sqd5)",
)
STRANGE = (
    None,
    True,
    -1,
    0,
    1,
    2,
    7,
    99,
    10**5,
    2**31,
    10**30,
    0.5,
    "",
    "x",
    "\0",
    "{0.x}",
    "CT",
    "card",
    [],
    [0],
    {},
    {"9": 1},
)


def played(game="classic"):
    """In its second battle, with every kind of unit, dice in the log, an undone action and a library."""
    campaign = after_a_battle(game)
    import_readings([Reading("", [starter("Locust LCT-1V", game)])], campaign)
    give(campaign, "write_notes", notes="Zoë’s “notes”\n</script> 🎲")
    give(campaign, "hire_pilot", force=1, name="Cy")
    set_undone(campaign, access.GM, give(campaign, "sell_unit", unit=PANTHER).number, True)
    door.give(campaign, None, BeginBattle(picks=[Pick(unit=unit) for unit in (PANTHER, ATLAS, TIMBER_WOLF)]))
    for name in (
        OTHERS
        if game == "alpha-strike"
        else (*OTHERS[:2], "Foot Platoon (Rifle)", "Elemental Battle Armor [Laser](Sqd5)")
    ):
        design = starter(name, game)
        door.give(campaign, 2, Enlist(force=2, kind=design.kind, blueprint=design.blueprint))
    give(campaign, "end_phase", 2)
    attack = {
        "order": "fire",
        "weapons": [{"mount": next(iter(starter("Atlas AS7-D").weapons))}],
        "target_number": 2,
    }
    attack = attack if game == "classic" else {"order": "strike", "range": "short"}
    door.give(campaign, 2, read_order({**attack, "unit": ATLAS, "target": TIMBER_WOLF}, game))
    return campaign


def exported(campaign):
    return b"".join(write_campaign(save_campaign(campaign)))


@pytest.mark.parametrize("game", ["classic", "alpha-strike"])
def test_export_import_and_export_are_byte_for_byte_the_same(game, tmp_path, capsysbinary):
    campaign, file = played(game), tmp_path / "campaign.json"
    key = access.link_for(campaign, access.GM).key
    call_command("export_campaign", campaign.id)
    file.write_bytes(first := capsysbinary.readouterr().out)
    call_command("import_campaign", file)
    copy = Campaign.objects.get(id=capsysbinary.readouterr().out.split()[-1])
    call_command("export_campaign", copy.id)
    assert capsysbinary.readouterr().out == first
    assert copy != campaign
    assert key.encode() not in first
    assert campaign.slug.encode() not in first
    assert (balances(copy, with_hidden=True), copy.library.count()) == (balances(campaign, with_hidden=True), 1)


def test_an_imported_campaign_can_be_undone_and_played_on():
    campaign = played()
    copy = restore_campaign(read_campaign(exported(campaign)))
    last = campaign.actions.count()
    set_undone(copy, access.GM, last, True)
    assert table_of(copy, 2).units[TIMBER_WOLF].health == 1 > table_of(campaign, 2).units[TIMBER_WOLF].health
    assert give(copy, "end_phase", 2).number == last + 1


def test_a_file_that_an_editor_has_saved_again_is_the_same_campaign():
    data = exported(played())
    tidied = json.dumps(json.loads(data), indent=2, ensure_ascii=False).replace("\n", "\r\n")
    assert exported(restore_campaign(read_campaign(tidied.encode("utf-8-sig")))) == data


def test_the_browser_exports_and_imports(client_for):
    campaign, stranger = played(), Client()
    response = client_for(campaign).get(f"/c/{campaign.slug}/export/")
    assert response["Content-Disposition"] == 'attachment; filename="the-long-road.json"'
    landed = stranger.post("/import/", {"file": SimpleUploadedFile("c.json", response.content)})
    assert stranger.get(f"{landed.url}export/").content == response.content
    assert stranger.get(f"/c/{campaign.slug}/campaign/").status_code == 403


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: data[: len(data) // 2], "cut short"),
        (lambda data: b"", "not a campaign file"),
        (lambda data: b"[" * 100_000, "not a campaign"),
        (lambda data: b'{"units": []}', "not a campaign that Tabletop exported"),
        (lambda data: data.decode().encode("utf-16"), "UTF-8"),
        (lambda data: data.replace(b'"version": 1', b'"version": 2'), "reads version 1"),
        (lambda data: data.replace(b'"armor":47,', b'"armor":1000000,'), "1,000,000 is not a figure"),
        (lambda data: data.replace(b"Blue force", b"x" * 101), "length <= 100"),
        (lambda data: data.replace(b'"event":"Sold"', b'"event":"Stolen"'), "action 12"),
    ],
    ids=range(9),
)
def test_a_damaged_file_is_refused_with_its_cause_and_changes_nothing(damage, cause, tmp_path):
    file = tmp_path / "campaign.json"
    file.write_bytes(damage(exported(played())))
    with pytest.raises(CommandError, match=cause):
        call_command("import_campaign", file)
    assert Client().post("/import/", {"file": SimpleUploadedFile("c.json", file.read_bytes())}).status_code == 422
    assert Campaign.objects.count() == 1


def garbled(value, random):
    """A copy with one value somewhere inside it replaced or removed, designs included."""
    if isinstance(value, str) and value.startswith('{"kind"'):
        return json.dumps(garbled(json.loads(value), random))
    if not (isinstance(value, dict | list) and value) or random.random() < 0.04:
        return random.choice(STRANGE)
    keys = list(value) if isinstance(value, dict) else range(len(value))
    key = random.choices(keys, [len(str(value[key])) ** 0.4 for key in keys])[0]
    copy = value.copy()
    if random.random() < 0.05:
        del copy[key]
    else:
        copy[key] = garbled(value[key], random)
    return copy


def addresses(campaign, battles, numbers):
    """Every page of the campaign. `numbers` stand for units, forces and actions alike."""
    root = f"/c/{campaign.slug}/"
    pages = (every_address(root, battle, number).values() for battle in battles for number in numbers)
    return sorted({address for some in pages for address in some if address.startswith(root)})


@pytest.mark.parametrize("game", ["classic", "alpha-strike"])
def test_a_garbled_file_is_refused_or_makes_a_campaign_whose_pages_open(game, client_for):
    document = json.loads(exported(played(game)))
    for seed in range(16):
        try:
            saved = read_campaign(json.dumps(garbled(document, Random(seed))).encode())
        except Unreadable:
            continue
        with transaction.atomic():
            campaign = restore_campaign(saved)
            client = client_for(campaign)
            for address in addresses(campaign, [1 + seed % 2], [1 + seed % 10]):
                assert client.get(address).status_code < 500, (seed, address)
            transaction.set_rollback(True)


def test_undoing_a_forged_action_cannot_damage_the_game():
    document = json.loads(exported(played()))
    forged = document["actions"][-1]
    forged["changes"] = [{"path": ["unit", str(ATLAS), "locations", "CT", "armor"], "before": -5, "after": 47}]
    campaign = restore_campaign(read_campaign(json.dumps(document).encode()))
    with pytest.raises(Refused, match="would damage the game"):
        set_undone(campaign, access.GM, forged["number"], True)
