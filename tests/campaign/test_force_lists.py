import base64
import gzip
import json
from xml.etree.ElementTree import fromstring
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec import structs

from rules.campaign.soundness import check_unit
from rules.core.documents import document_of
from rules.core.errors import Unreadable
from rules.core.unit import Pilot
from rules.registry import read_order, skirmish
from tabletop.catalog.designs import Catalog, import_readings
from tabletop.catalog.force_lists import from_link, from_mul
from tabletop.catalog.formats.mekbay import write_link
from tabletop.catalog.formats.mul import write_mul
from tabletop.catalog.formats.units import files_at
from tabletop.catalog.starter import starter, starter_designs
from tabletop.play import access
from tabletop.storage.ledger import balances
from tests.campaign.forms import Form
from tests.factories import GameFactory, battle_path
from tests.played import after_a_battle, table_of
from tests.units.files import mtf

ATLAS = """<?xml version="1.0" encoding="UTF-8"?>
<unit version="0.50.11">
  <entity chassis="Atlas" model="AS7-D" type="Biped" externalId="hq-17">
    <pilot size="1" name="Zoë Lee" nick="" gunnery="3" piloting="4" hits="2" ejected="false"/>
    Words between the elements mean nothing.
    <location index="1"> Center Torso
      <armor points="Destroyed"/>
      <armor points="28" type="Internal"/>
      <armor points="9" type="Rear"/>
      <slot index="4" type="System" isHit="true" isDestroyed="true"/>
    </location>
    <location index="2"><slot index="11" type="IS Ammo AC/20" shots="3"/></location>
    <location index="5" isDestroyed="true" />
    <Force force="First Company|1||Command Lance|2||"/>
  </entity>
</unit>"""

shares_a_database = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


def bring(text, game="classic", **options):
    return from_mul(text if isinstance(text, bytes) else text.encode(), Catalog(game), **options)


def entity(chassis, model, inside="", version="0.50.11"):
    return f'<unit version="{version}"><entity chassis="{chassis}" model="{model}">{inside}</entity></unit>'


def one(*args, **kwargs):
    (unit,) = bring(entity(*args, **kwargs)).units
    return unit


def again(units):
    return bring(write_mul("Blue", units)).units


def shots(unit):
    return [(unit.ammo_in(bin).key, unit.shots_left(bin)) for bin in unit.design.bins]


def test_a_list_gives_the_pilot_the_damage_the_ammunition_and_the_lance():
    (atlas,) = bring(ATLAS).units
    sheet = atlas.report()
    assert atlas.pilot == Pilot(name="Zoë Lee", gunnery=3, piloting=4, hits=2)
    assert (sheet["armor"]["CT"], sheet["armor"]["CTR"], sheet["structure"]["CT"]) == (0, 9, 28)
    assert (atlas.hits_on("gyro"), sheet["lost"]) == (1, ["LA"])
    assert [left for key, left in shots(atlas) if key == "is-ac-20-ammo"] == [3, 5]
    assert (atlas.group, atlas.external_id, atlas.is_destroyed) == ("Command Lance", "hq-17", False)


@pytest.mark.parametrize(
    "saved",
    [
        b"\xef\xbb\xbf" + ATLAS.encode(),
        ATLAS.replace("\n", "\r\n").encode(),
        b"\n\n" + ATLAS.encode(),
        ATLAS.replace("location", "LOCATION").replace('"true"', '"TRUE"').encode(),
        ATLAS.replace("UTF-8", "UTF-16").encode("utf-16"),
        ATLAS.replace("UTF-8", "ISO-8859-1").encode("latin-1"),
    ],
)
def test_how_a_list_was_saved_makes_no_difference(saved):
    assert bring(saved).units == bring(ATLAS).units


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not a MegaMek force list"),
        (ATLAS[:300], "damaged"),
        (ATLAS.encode("latin-1"), "UTF-8"),
        ("<html/>", "neither <unit> nor <record>"),
        ('<!DOCTYPE unit [<!ENTITY a "b">]><unit/>', "DOCTYPE"),
        (ATLAS.replace('gunnery="3"', 'gunnery="9"'), r"unit 1 \(Atlas\): gunnery .* 0 to 8"),
        (ATLAS.replace('points="28"', 'points="lots"'), "Atlas AS7-D: points"),
        (ATLAS.replace("Zoë Lee", "x" * 101), "100 characters"),
        ("<unit>" + '<entity chassis="Atlas"/>' * 501 + "</unit>", "at most 500"),
        (entity("Heron", "", '<construction_data filename="a.mtf">AAAA</construction_data>'), "damaged"),
    ],
    ids=range(10),
)
def test_a_bad_list_is_refused_with_its_cause(text, cause):
    with pytest.raises(Unreadable, match=cause):
        bring(text)


def test_a_destroyed_side_torso_takes_its_arm():
    assert one("Panther", "PNT-9R", '<location index="2" isDestroyed="true"/>').report()["lost"] == ["RT", "RA"]


def test_a_limb_that_was_blown_off_is_gone_though_it_lists_armour():
    unit = one("Atlas", "AS7-D", '<location index="4"><armor points="14"/><blownOff/></location>')
    assert (unit.report()["lost"], unit.locations["RA"].armor) == (["RA"], 0)


def test_more_armour_than_the_design_has_is_ignored_and_reported():
    brought = bring(entity("Locust", "LCT-1V", '<location index="0"><armor points="90"/></location>'))
    assert brought.units[0].locations["HD"].armor == 8
    assert "head has more points" in brought.notes[0]


def test_mekbay_numbers_a_quads_legs_its_own_way():
    leg = '<location index="11"><armor points="3"/></location>'
    assert one("Goliath", "GOL-1H", leg, version="mekbay-1").locations["RRL"].armor == 3


def test_a_bin_can_hold_another_munition():
    slot = '<location index="2"><slot index="12" type="IS Precision Ammo AC/20" shots="1"/></location>'
    unit = one("Atlas", "AS7-D", slot)
    assert ("is-ac-20-precision-ammo", 1) in shots(unit)
    assert shots(again([unit])[0]) == shots(unit)


def test_crews_are_read_as_one_pilot():
    crew = """<crew crewType="tripod"><crewMember slot="1" name="Gunner" gunnery="2" piloting="6" hits="1"/>
              <crewMember slot="0" name="Ann" nick="Ace" gunnery="5" piloting="3" hits="Dead"/></crew>"""
    unit = one("Atlas", "AS7-D", crew)
    assert unit.pilot == Pilot(name="Ann", callsign="Ace", gunnery=2, piloting=3, hits=1)
    assert unit.pilot.full_name == "Ann “Ace”"
    assert again([unit])[0].pilot == unit.pilot
    assert one("Atlas", "AS7-D", '<pilot gunneryL="2" gunneryM="3" gunneryB="4"/>').pilot.gunnery == 3
    assert one("Atlas", "AS7-D", '<pilot hits="Dead"/>').is_destroyed


@pytest.mark.parametrize("chassis", ["Mad Cat", "Timber Wolf", "Mad Cat (Timber Wolf)", "Timber Wolf (Mad Cat)"])
def test_a_clan_design_is_found_by_either_name(chassis):
    assert one(chassis, "Prime").design == structs.replace(starter("Timber Wolf Prime"), points_source="computed")


def test_a_custom_unit_brings_its_own_design():
    packed = base64.encodebytes(gzip.compress(mtf().encode())).decode()
    unit = one("Heron", "", f'<construction_data filename="Heron.mtf">{packed}</construction_data>')
    assert unit.design.chassis == "Heron"


def test_of_a_battles_record_only_the_chosen_sections_come_in():
    record = """<record><survivors><entity chassis="Atlas" model="AS7-D"/><entity chassis="Pilot"/></survivors>
                <salvage><entity chassis="Locust" model="LCT-1V"/></salvage></record>"""
    assert [unit.name for unit in bring(record).units] == ["Atlas AS7-D"]
    assert "salvage" in bring(record).notes[0]
    assert [unit.name for unit in bring(record, sections=["salvage"]).units] == ["Locust LCT-1V"]


def test_a_vehicle_keeps_its_motive_damage_and_its_critical_hits():
    inside = """<motive damage="3" penalty="5"/><turretlock direction="0"/><tcriticals sensors="2" driver="hit"/>
        <location index="1"><stabilizer isHit="true"/><slot index="1" type="Medium Laser" isHit="true"/></location>"""
    tank = one("Manticore Heavy Tank", "", inside)
    assert tank.speed.walk == 1  # of 4
    assert {hit.result for hit in tank.hits} == {
        *("moderate", "heavy", "turret-locked", "sensors", "driver", "stabilizer", "weapon-destroyed")
    }
    assert again([tank]) == [tank]


def test_an_alpha_strike_game_takes_the_cards_and_says_that_damage_is_left_behind():
    brought = bring(ATLAS, "alpha-strike")
    assert (brought.units[0].skill, brought.units[0].health) == (3, 1)
    assert "does not carry over" in brought.notes[0]


def test_the_export_uses_megameks_names_and_numbers():
    (exported,) = fromstring(write_mul("Blue", bring(ATLAS).units))
    assert exported.find("location[@index='2']/slot[@index='11']").attrib == {
        "index": "11",
        "type": "IS Ammo AC/20",
        "shots": "3",
    }
    assert exported.find("location[@index='1']/slot").attrib == {
        "index": "4",
        "type": "System",
        "isHit": "true",
        "isDestroyed": "true",
    }
    assert exported.find("location[@index='5']").get("isDestroyed") == "true"
    assert exported.find("Force").get("force") == "Blue|1||Command Lance|2||"


def lasting(unit):
    """What a list can say of a unit. Nothing is kept of what was inside a lost location."""
    sheet = unit.report()
    whole = [mount for mount in range(len(unit.design.mounts)) if unit.works(mount)]
    hits = {code: slots for code, slots in sheet.get("slots_hit", {}).items() if code not in sheet["lost"]}
    bins = [unit.shots_left(bin) for bin in unit.design.bins if bin in whole]
    return sheet["armor"], sheet["structure"], sheet["lost"], hits, whole, bins, unit.is_destroyed, unit.speed.walk


@shares_a_database
@given(
    st.sampled_from([design for design in starter_designs() if design.game == "classic"]),
    st.integers(0, 12),
    st.integers(0, 999),
)
def test_any_damage_survives_export_and_import(design, hits, seed):
    table = skirmish("classic", design, phased=False)
    table.dice = type(table.dice)(seed)
    unit = table.units[1]
    for _ in range(hits):
        if not unit.is_destroyed:
            read_order({"order": "damage", "unit": 1, "amount": 7}, "classic").carry_out(table)
    unit.stand_down()
    assert lasting(again([unit])[0]) == lasting(unit)


@shares_a_database
@given(st.data())
def test_a_garbled_list_is_refused_or_gives_sound_units(data):
    parts = ATLAS.replace("Atlas", data.draw(st.sampled_from(["Atlas", "SRM Carrier"]))).split('"')
    parts[9] = "AS7-D" if parts[7] == "Atlas" else ""
    values = st.sampled_from(
        ["", "0", "7", "12", "13", "-1", "9999", "true", "Dead", "N/A", "Rear", "٣", "IS Ammo SRM-6"]
    )
    for place in data.draw(st.lists(st.integers(5, len(parts) // 2 - 1), max_size=4)):
        parts[2 * place + 1] = data.draw(values)
    try:
        units = bring('"'.join(parts)).units
    except Unreadable:
        return
    for unit in units:
        unit.number = unit.force = 1
        check_unit(unit)


# MekBay


def linked(link, game="classic"):
    brought = from_link(link, Catalog(game))
    return [(unit.name, unit.pilot.gunnery, unit.pilot.piloting, unit.group) for unit in brought.units], brought.missing


@pytest.mark.parametrize(
    "link",
    [
        "https://mekbay.com/?gs=cbt&name=My Own&units=Alpha;lance~BMAtlas_AS7D:3:4,BMGriffin_GRF1N|~BMNonesuch_N1",
        " <mekbay.com/?units=Alpha%3Bx~bmatlas_as7d%3A3%3A4%2CBMGriffin_\r\nGRF1N%7CBMNonesuch_N1&mul_ids=1>\n",
    ],
)
def test_a_link_gives_units_skills_and_lances_and_names_what_is_missing(link):
    assert linked(link) == ([("Atlas AS7-D", 3, 4, "Alpha"), ("Griffin GRF-1N", 4, 5, "Alpha")], ["Nonesuch N1"])


def test_a_link_can_name_units_by_number_and_cards_by_one_skill():
    assert linked("?gs=as&mul_ids=140:2,999999", "alpha-strike") == (
        [("Atlas AS7-D", 2, 5, "")],
        ["Master Unit List number 999999"],
    )


@pytest.mark.parametrize("key", ["BMMadCat_Prime", "BMTimberWolf_Prime", "BMMadCatTimberWolf_Prime"])
@pytest.mark.parametrize("game", ["classic", "alpha-strike"])
def test_a_key_finds_a_clan_design_by_either_name(key, game):
    assert linked(f"?units={key}", game)[0][0][0] == "Mad Cat (Timber Wolf) Prime"


@pytest.mark.parametrize(
    ("link", "cause"),
    [("?instance=abc", "MekBay's server"), ("hello", "not a MekBay link"), ("?units=BMAtlas_AS7D:x", "0 to 8")],
)
def test_a_link_that_cannot_be_read_says_why(link, cause):
    with pytest.raises(Unreadable, match=cause):
        linked(link)


def test_our_own_link_reads_back():
    units = bring(ATLAS).units
    assert linked(write_link("A & B", units, is_classic=True))[0] == [("Atlas AS7-D", 3, 4, "Command Lance")]


@shares_a_database
@given(st.lists(st.sampled_from([*"|~;,:%&=3 \0é", "units=", "mul_ids=", "BMAtlas_AS7D", "140", "%00", "%ff"])))
def test_any_text_is_refused_or_read_as_a_link(pieces):
    try:
        units = from_link("?units=" + "".join(pieces), Catalog("classic")).units
    except Unreadable:
        return
    for unit in units:
        unit.number = unit.force = 1
        check_unit(unit)


# The page


def upload(text):
    return {"bring": "true", "force": 1, "file": SimpleUploadedFile("lance.mul", text.encode())}


def buy(client, page, bill, force=1):
    fields = Form(bill.text).fields
    return client.post(page, {"buy": "true", "force": force, "sealed": fields["sealed"], "quoted": fields["quoted"]})


def test_the_rest_come_in_when_one_is_not_in_the_catalogue_and_one_undo_takes_them_out(client_for):
    campaign = GameFactory()
    client, page = client_for(campaign), battle_path(campaign, "lists/")
    response = client.post(page, upload(ATLAS.replace("</unit>", '<entity chassis="&lt;b>Yeti" model="Y1"/></unit>')))
    assert "&lt;b&gt;Yeti Y1" in response.text
    assert [(unit.name, unit.battle) for unit in table_of(campaign, 1).fielded(1)] == [("Atlas AS7-D", 1)]
    assert b'shots="3"' in client.get(battle_path(campaign, "lists/1.mul")).content
    client.post(page, {"action": 1, "undone": "true"})
    assert table_of(campaign, 1).fielded() == []


def test_a_unit_that_the_gms_list_hides_stays_hidden_coming_in_and_going_out(client_for):
    campaign, ambush = GameFactory(), ATLAS.replace("<entity ", '<entity hidden="true" ')
    for viewer in access.GM, access.player(1):
        client_for(campaign, viewer).post(battle_path(campaign, "lists/"), upload(ambush))
    assert [unit.hidden for unit in table_of(campaign, 1).fielded()] == [True, False]
    exported = client_for(campaign).get(battle_path(campaign, "lists/1.mul")).content
    assert [unit.hidden for unit in bring(exported).units] == [True, False]


def test_a_list_brought_in_hidden_is_not_in_a_players_log(client_for):
    campaign = GameFactory()
    client_for(campaign).post(battle_path(campaign, "lists/"), {**upload(ATLAS), "hidden": "true"})
    seen = client_for(campaign, access.player(2)).get(battle_path(campaign, "log/")).text
    assert (campaign.actions.count(), "Atlas" in seen, "force list" in seen) == (1, False, False)


def test_a_player_imports_only_into_their_own_force_and_pays(client_for):
    campaign = after_a_battle()
    page = f"/c/{campaign.slug}/lists/"
    assert client_for(campaign, access.player(2)).post(page, upload(ATLAS)).status_code == 403
    client = client_for(campaign, access.player(1))
    buy(client, page, client.post(page, {**upload(ATLAS), "free": "true"}))
    assert balances(campaign, with_hidden=True) == {1: 3000 - 1897 - 300 - 100, 2: 3000}  # an Atlas, and a 3/4 pilot


# Lists that MegaMek wrote


def megameks_view(unit):
    """Its points and hits by location, in the form of the expected files. Below zero, MegaMek's points mean none."""
    return [
        (place.armor, place.rear, place.structure, [] if place.lost else sorted(place.slots))
        for place in map(unit.locations.get, unit.design.locations)
    ]


def expected_view(expected):
    places = [place for code, place in expected["locations"].items() if code not in ("BD", "Point", "FGUN")]
    return [
        (
            *(max(0, place.get(track, 0)) for track in ("armor", "rear", "structure")),
            [int(hit.partition(":")[0]) for hit in place.get("hit", ())] if place["structure"] > 0 else [],
        )
        for place in places
    ]


def test_every_public_list_imports_to_its_expected_state_and_survives_a_round_trip(public_data):
    lists = ZipFile(public_data / "force-lists.zip")
    names = [name for name in lists.namelist() if name.endswith(".mul")]
    chassis = {element.get("chassis") for name in names for element in fromstring(lists.read(name)).iter("entity")}
    words = {name.split()[0].lower() for name in chassis}
    for source in "mechs-2026.zip", "others-2026.zip":
        with files_at(public_data / source) as files:
            import_readings(file.read() for file in files if any(word in file.name.lower() for word in words))
    assert len(names) == 10
    for name in names:
        brought = bring(lists.read(name))
        assert (brought.missing, brought.notes) == (["Minotaur"] * ("combined" in name), []), name  # a ProtoMech
        assert list(map(document_of, again(brought.units))) == list(map(document_of, brought.units)), name
        if "damaged" in name:
            states = json.loads(lists.read(name.replace(".mul", ".expected.json")))
            for unit, expected in zip(brought.units, states, strict=False):
                assert megameks_view(unit) == expected_view(expected), unit.name
                assert (unit.pilot.hits, unit.is_destroyed) == (expected["pilotHits"], expected["doomed"]), unit.name
