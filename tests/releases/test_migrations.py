"""The first release's rows, read here by plain SQL, are what Tabletop reads once it has migrated them."""

import gzip
import json
import os
import sqlite3
import subprocess
import sys
from collections import Counter
from contextlib import closing
from datetime import datetime
from pathlib import Path

import pytest
from django.core.management import call_command

RELEASE = Path(__file__).parent / "0.1.0"
MANAGE = Path(__file__).parents[2] / "manage.py"

# Links, and what undoing and selling leave behind: force 3, battle 9 and unit 77 are gone, but are still referred to.
LEFT_BEHIND = """
INSERT INTO tabletop_link (campaign_id, role, force, key)
    VALUES (1, 'gm', 0, 'a'), (1, 'spectator', 0, 'b'), (1, 'player', 2, 'c'), (2, 'player', 3, 'd');
INSERT INTO tabletop_ledgerline (campaign_id, action, force, amount, reason) VALUES (2, 8, 3, -40, 'Undone: Pay');
UPDATE tabletop_action SET given_by = 3, battle = 9, names = '{"77": "Sold"}' WHERE campaign_id = 2 AND number = 1;
UPDATE tabletop_roll SET json = json_set(json, '$.unit', 77, '$.force', 3) WHERE id = 2;
UPDATE tabletop_pendingorder SET given_by = 1;
"""

# The Griffin was hidden after it was rearmed, and unit 78 was sold while it was hidden.
HIDDEN_MONEY = """
UPDATE tabletop_unit SET hidden = 1 WHERE campaign_id = 1 AND number = 2;
UPDATE tabletop_action SET names = '{"2": "Griffin GRF-1N", "3": "Atlas AS7-D"}' WHERE campaign_id = 1 AND number = 1;
UPDATE tabletop_action SET names = '{"78": "Lurker"}', hidden = '[78]' WHERE campaign_id = 1 AND number = 2;
INSERT INTO tabletop_ledgerline (campaign_id, action, force, amount, reason) VALUES
    (1, 1, 1, -10, 'Rearmed Griffin GRF-1N'), (1, 1, 1, -10, 'Rearmed Atlas AS7-D'), (1, 1, 1, -300, 'Travel'),
    (1, 2, 1, 400, 'Sold a hidden unit');
"""

PLAY = {
    "at first": {"centre torso": 47 - 5, "target is whole": True},
    "undone": {"centre torso": 47, "target is whole": True},
    "redone": {"centre torso": 47, "target is whole": False},
    "undone again": {"centre torso": 47, "target is whole": True},
    "slots": [78, [[1, "Engine"], [2, "Engine"], [3, "Engine"]]],
}


class Home:
    """A data folder, and perhaps a PostgreSQL server."""

    def __init__(self, folder, url):
        self.folder, self.url = folder, url

    def manage(self, *arguments):
        own = {"TABLETOP_DATA_DIR": str(self.folder), "TABLETOP_DATABASE_URL": self.url}
        environment = os.environ | own | {"DJANGO_SETTINGS_MODULE": "tabletop.settings"}
        command = [sys.executable, MANAGE, *arguments]
        done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=300, check=False)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def ask(self, function):
        code = f"from tests.releases.opened import {function}; {function}()"
        return json.loads(self.manage("shell", "--verbosity", "0", "--command", code))

    def take(self, released):
        """Hold what the release would have written here."""
        if self.url:
            self.manage("migrate", "tabletop", "0001")
            copy_to_postgresql(released, self.url)
        else:
            with closing(sqlite3.connect(self.folder / "tabletop.sqlite3")) as own:
                released.backup(own)


@pytest.fixture(params=["sqlite", "postgresql"])
def home(request, tmp_path):
    (tmp_path / "data").mkdir()
    return Home(tmp_path / "data", request.getfixturevalue("postgres").url if request.param == "postgresql" else "")


@pytest.fixture
def released(tmp_path):
    (tmp_path / "released").write_bytes(gzip.decompress((RELEASE / "database.sqlite3.gz").read_bytes()))
    with closing(sqlite3.connect(tmp_path / "released")) as database:
        database.row_factory = sqlite3.Row
        database.executescript(LEFT_BEHIND)
        yield database


def copy_to_postgresql(released, url):
    import psycopg  # an extra

    with psycopg.connect(url, options="-c timezone=UTC") as database:
        for (table,) in released.execute(
            "SELECT name FROM sqlite_master WHERE type = 'table' AND name LIKE 'tabletop%'"
        ):
            rows = released.execute(f"SELECT * FROM {table}")
            columns = ", ".join(f'"{column[0]}"' for column in rows.description)
            with database.cursor().copy(f"COPY {table} ({columns}) FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(tuple(row))
            database.execute(f"SELECT setval(pg_get_serial_sequence('{table}', 'id'), max(id)) FROM {table}")


def select(released, table, **where):
    [(column, value)] = where.items()
    return released.execute(f"SELECT * FROM tabletop_{table} WHERE {column} = ? ORDER BY id", [value]).fetchall()


def document(row, columns):
    return json.loads(row["details"]) | {name: row[name] for name in columns.split()}


def sheet(released, row):
    unit = document(row, "number name kind force battle hidden retired blueprint")
    for pilot in select(released, "pilot", unit_id=row["id"]):
        unit["pilot"] = document(pilot, "name gunnery piloting hits kills")
    for card in select(released, "alphastrikecard", unit_id=row["id"]):
        unit["card"] = document(card, "armor structure heat") | {"criticals": json.loads(card["criticals"])}
    for place in select(released, "location", unit_id=row["id"]):
        slots = select(released, "criticalslot", location_id=place["id"])
        hits = {str(slot["index"]): document(slot, "hit") for slot in slots}
        unit.setdefault("locations", {})[place["code"]] = document(place, "armor rear structure") | {"slots": hits}
    return unit


def log_entry(released, row):
    return {
        **{name: row[name] for name in ("number", "battle", "turn", "phase", "given_by", "secret", "undone")},
        **{name: json.loads(row[name]) for name in ("names", "hidden")},
        **{name: json.loads(row[f"{name}_json"]) for name in ("order", "rules", "events", "changes", "payments")},
        "time": datetime.fromisoformat(row["time"]).isoformat() + "Z",
        "rolls": [json.loads(roll["json"]) for roll in select(released, "roll", action_id=row["id"])],
    }


def campaign_in(released, campaign):
    def rows(table):
        return select(released, table, campaign_id=campaign["id"])

    balances = Counter()
    for line in rows("ledgerline"):
        balances[str(line["force"])] += line["amount"]
    return {
        "campaign": {"0": document(campaign, "name ongoing")},
        "battle": {str(row["number"]): document(row, "number name turn phase over winner") for row in rows("battle")},
        "force": {str(row["number"]): document(row, "number name real_dice") for row in rows("force")},
        "unit": {str(row["number"]): sheet(released, row) for row in rows("unit")},
        "counters": json.loads(campaign["counters"]),
        "actions": [log_entry(released, row) for row in rows("action")],
        "ledger": [{name: row[name] for name in ("action", "force", "amount", "reason")} for row in rows("ledgerline")],
        "involved": {str(row["number"]): sorted(map(int, json.loads(row["names"]))) for row in rows("action")},
        "balances": balances,
        "links": sorted([row["key"], row["role"], row["force"] or None] for row in rows("link")),
        "waiting": [
            [row["key"], row["battle"], row["given_by"], json.loads(row["question_json"]), row["heading"]]
            for row in rows("pendingorder")
        ],
    }


def test_the_released_database_opens_whole(home, released):
    home.take(released)
    home.manage("migrate")
    campaigns = released.execute("SELECT * FROM tabletop_campaign ORDER BY id").fetchall()
    assert len(campaigns) == 4
    assert home.ask("print_campaigns") == [campaign_in(released, campaign) for campaign in campaigns]
    assert home.ask("print_play_going_on") == PLAY | {"thrown": [14, [6, 6, 6, 6, 6], False]}


def test_released_ledger_lines_are_hidden_with_their_units(home, released):
    released.executescript(HIDDEN_MONEY)
    home.take(released)
    home.manage("migrate")
    assert home.ask("print_ledger_for_players") == ["Starting funds", "Starting funds", "Rearmed Atlas AS7-D", "Travel"]


def without_new_fields(opened, saved):
    """Of a force or a unit, and of its pilots."""
    kept = {name: opened[name] for name in saved}
    if "pilot" in saved:
        kept["pilot"] = without_new_fields(opened["pilot"], saved["pilot"])
    for name in saved.keys() & {"spare_pilots", "hidden_pilots"}:
        kept[name] = [without_new_fields(*pair) for pair in zip(opened[name], saved[name], strict=True)]
    return kept


def test_the_released_export_imports_whole(home):
    home.manage("import_campaign", RELEASE / "campaign.json")
    exported = json.loads((RELEASE / "campaign.json").read_bytes())
    [imported] = home.ask("print_campaigns")
    for part in "counters", "actions", "ledger":
        assert imported[part] == exported[part]
    for shelf in "force", "unit":
        for saved in exported[f"{shelf}s"]:
            assert without_new_fields(imported[shelf][str(saved["number"])], saved) == saved
    assert home.ask("print_play_going_on") == PLAY


@pytest.mark.django_db
def test_the_migrations_match_the_models():
    call_command("makemigrations", "--check", "--dry-run")
