"""Scenarios through the pages: starting, scoring, secrets, the editor and files."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from rules.core.pace import Pace
from rules.core.phase import Phase
from rules.registry import read_order
from rules.scenario.limits import limit_of
from rules.scenario.shipped import SCENARIOS
from tabletop.catalog.formats.campaign import read_campaign, write_campaign
from tabletop.catalog.formats.scenario import read_scenario, write_scenario
from tabletop.catalog.starter import starter
from tabletop.models import Campaign
from tabletop.play import access, door
from tabletop.play.archive import restore_campaign, save_campaign
from tabletop.play.undo import set_undone
from tabletop.storage import store
from tabletop.web.scenario.draft import draft_of, sections_of
from tests.factories import GameFactory, battle_path

pytestmark = pytest.mark.django_db

BLUE, GREEN = access.player(1), access.player(2)


def give(campaign, order, viewer=access.GM, **fields):
    return door.give(campaign, 1, read_order({"order": order, **fields}, campaign.game), viewer)


def table_of(campaign):
    campaign.refresh_from_db()
    return store.load(campaign, 1).table


def playing(key, game="classic", **battle):
    designs = [starter(name, game) for name in ("Jenner JR7-D", "Atlas AS7-D")]
    campaign = GameFactory(game=game, blue=designs, green=designs, **battle)
    give(campaign, "set_scenario", scenario=draft_of(SCENARIOS[key]))
    return campaign


def form_for(scenario, **fields):
    """What the editor's form sends for it."""
    sections = sections_of(draft_of(scenario))
    kinds = dict(section.kind for section in sections if section.kind)
    return {entry.name: entry.value for section in sections for entry in section.entries} | kinds | fields


def score_on(client, campaign, page):
    html = client.get(battle_path(campaign, page)).text
    return " ".join(html.partition('id="score"')[2].partition("</section>")[0].split())


@pytest.mark.parametrize("key", SCENARIOS)
def test_the_editor_saves_a_scenario_unchanged(client, key):
    assert client.get(f"/scenarios/?scenario={key}").status_code == 200
    response = client.post("/scenarios/", form_for(SCENARIOS[key], do="save"))
    assert read_scenario(response.content) == SCENARIOS[key]


@pytest.mark.parametrize("game", ["core-2026", "alpha-strike"])
@pytest.mark.parametrize("key", ["reconnaissance", "last-stand"])
def test_a_scenario_starts_with_forces_generated_to_each_sides_limit(client, key, game):
    response = client.post("/scenarios/", form_for(SCENARIOS[key], do="generate", game=game), follow=True)
    assert SCENARIOS[key].name in response.text
    table = table_of(Campaign.objects.get())
    for force, brief in enumerate((SCENARIOS[key].attacker, SCENARIOS[key].defender), 1):
        limit = limit_of(brief, table.game)
        assert 0.97 * limit <= sum(unit.points for unit in table.fielded(force)) <= limit


def test_home_offers_every_scenario(client):
    html = client.get("/").text
    assert [key for key in SCENARIOS if f"/scenarios/?scenario={key}" not in html] == []


def test_a_game_without_a_scenario_shows_nothing_of_one(client_for):
    campaign = GameFactory()
    for page in "sheets/1/", "table/", "display/", "report/":
        html = client_for(campaign, BLUE).get(battle_path(campaign, page)).text.partition('id="page"')[2]
        assert "scenario" not in html.lower()
        assert 'id="score"' not in html
        assert 'id="marks-' not in html


def test_each_side_reads_only_its_own_secret_until_the_battle_is_over(client_for):
    campaign, scenario = playing("headhunt"), SCENARIOS["headhunt"]

    def secrets(viewer):
        html = client_for(campaign, viewer).get(battle_path(campaign, "scenario/")).text
        return scenario.attacker.secret in html, scenario.defender.secret in html

    assert [secrets(viewer) for viewer in (BLUE, GREEN, access.SPECTATOR, access.GM)] == [
        (True, False),
        (False, True),
        (False, False),
        (True, True),
    ]
    give(campaign, "finish_battle")
    assert secrets(access.SPECTATOR) == (True, True)


def test_the_enemy_cannot_tell_which_unit_is_the_secret_commander(client_for):
    campaign = playing("headhunt")
    naming = give(campaign, "name_commander", BLUE, unit=1)
    assert ">commander<" in client_for(campaign, BLUE).get(battle_path(campaign, "sheets/1/")).text
    green = client_for(campaign, GREEN)
    for page, own in ("scenario/", 1), ("sheets/1/", 0), ("sheets/2/", 0):
        assert green.get(battle_path(campaign, page)).text.count(">commander<") == own
    assert not naming.units.exists()
    assert "Jenner" not in green.get(battle_path(campaign, f"log/{naming.number}/")).text.partition("<main")[2]


@pytest.mark.parametrize("page", ["sheets/3/", "table/", "display/", "log/", "fire/3/"])
def test_every_page_has_the_score_and_the_turns_left(client_for, page):
    campaign = playing("breakthrough")
    give(campaign, "leave", BLUE, unit=1, how="exited")
    score = score_on(client_for(campaign, GREEN), campaign, page)
    assert "<b>300</b>" in score
    assert "10 turns left" in score


def test_a_hidden_unit_is_in_no_score(client_for):
    campaign = playing("stand-up-fight")
    give(campaign, "deploy_hidden", BLUE, unit=2)
    before = client_for(campaign, GREEN).get(battle_path(campaign, "scenario/")).text.partition('id="page"')[2]
    give(campaign, "leave", BLUE, unit=2, how="surrendered")
    after = client_for(campaign, GREEN).get(battle_path(campaign, "scenario/")).text.partition('id="page"')[2]
    assert before.partition("</main>")[0] == after.partition("</main>")[0]
    assert score_on(client_for(campaign, BLUE), campaign, "table/").count("<b>0</b>") == 2


def test_the_question_holds_the_end_phase_and_undoing_its_answer_opens_it_again(client_for):
    campaign = playing("hold-the-centre", "alpha-strike", pace=Pace.APP)
    while table_of(campaign).battle.phase is not Phase.END:
        give(campaign, "end_phase")
    give(campaign, "done", BLUE, force=1)
    assert table_of(campaign).battle.turn == 1
    assert "who holds it?" in score_on(client_for(campaign, GREEN), campaign, "table/")
    answer = give(campaign, "hold", GREEN, objective="The centre", turn=1, holder="attacker")
    assert table_of(campaign).battle.turn == 2
    set_undone(campaign, GREEN, answer.number, True)
    battle = table_of(campaign).battle
    assert (battle.turn, battle.phase, battle.mission.holders) == (1, Phase.END, {})


def test_only_the_gm_is_offered_the_result(client_for):
    campaign = playing("breakthrough")
    give(campaign, "leave", BLUE, unit=1, how="exited")
    give(campaign, "leave", BLUE, unit=2, how="withdrawn")
    assert "Blue force wins, 300 to 0" in score_on(client_for(campaign, access.GM), campaign, "table/")
    theirs = score_on(client_for(campaign, GREEN), campaign, "table/")
    assert "Waiting for the GM" in theirs
    assert "Confirm" not in theirs


def test_named_units_come_once_however_often_the_scenario_is_edited(client_for):
    campaign = GameFactory()
    gm, before = client_for(campaign, access.GM), len(table_of(campaign).fielded())
    fields = {"scenario.arrivals.0.units": "Locust LCT-1V\r\nLocust LCT-1V", "attacker": 1, "defender": 2}
    for turns in 10, 9:
        form = form_for(SCENARIOS["breakthrough"], do="play", **fields) | {"scenario.turns": turns}
        assert gm.post(battle_path(campaign, "scenario/edit/"), form).url == battle_path(campaign, "scenario/")
    table = table_of(campaign)
    assert table.battle.mission.scenario.turns == 9
    assert [(unit.force, unit.marks.arrives) for unit in table.fielded()[before:]] == [(2, 3), (2, 3)]


def test_the_editor_adds_and_removes_parts_and_keeps_what_was_typed(client):
    form = form_for(SCENARIOS["convoy"], add="objectives", kind="scan") | {"scenario.name": "<i>Water</i>"}
    html = client.post("/scenarios/", form).text
    assert "Objective 3: Scan" in html
    assert 'value="&lt;i&gt;Water&lt;/i&gt;"' in html
    html = client.post("/scenarios/", form_for(SCENARIOS["convoy"], remove="objectives-0")).text
    assert "Objective 1: Escort a convoy" in html
    assert "Lorries burnt" not in html


def file_with(**fields):
    document = json.loads(write_scenario(SCENARIOS["breakthrough"]))
    return json.dumps(document | {"scenario": document["scenario"] | fields}).encode()


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (write_scenario(SCENARIOS["convoy"])[:200], "It is damaged"),
        (b"", "It is damaged"),
        (b"[" * 100_000, "It is damaged"),
        (b" " * 300_000, "at most 256 KB"),
        (b'{"units": []}', "It is not a scenario"),
        (file_with(attacker={"units": ["Mackie MSK-0"]}), "no unit called “Mackie MSK-0”"),
        (file_with(objectives=[{"name": "Tea", "kind": "brew"}]), "no kind of objective called “brew”"),
        (file_with(objectives=[{"name": "No", "kind": "deny", "of": "Tea"}]), "denies “Tea”, and there is no such"),
        (file_with(objectives=[{"kind": "hold"}]), "Objective 1 needs “name”"),
        (file_with(turns=-1), "Turns must be 0 or more"),
        (file_with(briefing="\0"), "not text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_by_name_and_changes_nothing(client_for, content, complaint):
    campaign = playing("headhunt")
    version = Campaign.objects.get().version
    form = form_for(SCENARIOS["headhunt"], do="open", file=SimpleUploadedFile("mine.json", content))
    response = client_for(campaign, access.GM).post(battle_path(campaign, "scenario/edit/"), form)
    assert response.status_code == 422
    assert "mine.json: " in response.text
    assert complaint in response.text
    assert "<h1>Headhunt</h1>" in response.text
    assert Campaign.objects.get().version == version


def test_a_saved_file_opens_in_the_editor(client):
    upload = SimpleUploadedFile("mine.json", b"\xef\xbb\xbf" + file_with(name="Dawn patrol"))
    assert "<h1>Dawn patrol</h1>" in client.post("/scenarios/", {"do": "open", "file": upload}).text


def test_an_unknown_unit_starts_no_game(client):
    form = form_for(SCENARIOS["headhunt"], do="play") | {"scenario.defender.units": "Mackie MSK-0"}
    assert "no unit called “Mackie MSK-0”" in client.post("/scenarios/", form).text
    assert not Campaign.objects.exists()


def test_a_scenario_outlasts_an_export():
    campaign = playing("breakthrough")
    give(campaign, "set_scenario", scenario=draft_of(SCENARIOS["breakthrough"]) | {"conditions": {"temperature": -40}})
    give(campaign, "leave", unit=1, how="exited")
    copy = restore_campaign(read_campaign(b"".join(write_campaign(save_campaign(campaign)))))
    assert table_of(copy).battle.mission == table_of(campaign).battle.mission
    assert table_of(copy).units[1].marks.away == "exited"


@pytest.mark.parametrize(("game", "page"), [("classic", "fire/1/"), ("alpha-strike", "cards/1/attack/")])
@pytest.mark.parametrize("query", ["", "?target=3"])
def test_a_unit_that_has_left_is_offered_as_no_target(client_for, game, page, query):
    campaign = playing("headhunt", game)
    give(campaign, "leave", GREEN, unit=3, how="withdrawn")
    html = client_for(campaign, BLUE).get(battle_path(campaign, page + query)).text
    assert 'id="target-4"' in html
    assert 'id="target-3"' not in html


def test_the_report_keeps_the_targets_and_undoing_the_end_brings_them_back(client_for):
    campaign = playing("strike")
    give(campaign, "area_damage", units=[5, 6], points=30)
    ending = give(campaign, "finish_battle", winner=1)
    assert (
        "Relay building #2 was destroyed on turn 1"
        in client_for(campaign, BLUE).get(battle_path(campaign, "report/")).text
    )
    restore_campaign(read_campaign(b"".join(write_campaign(save_campaign(campaign)))))
    set_undone(campaign, access.GM, ending.number, True)
    assert len(table_of(campaign).fielded()) == 7


def test_a_building_is_offered_no_way_off_the_map(client_for):
    campaign = playing("strike")
    page = client_for(campaign).get(battle_path(campaign, "scenario/")).text
    assert page.count("Exit the map") == 3  # of four units, one is held back
