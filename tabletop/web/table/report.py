"""The battle report, and the log as a spreadsheet."""

import csv
from collections.abc import Iterator
from io import StringIO

import msgspec
from django.http import HttpResponse, StreamingHttpResponse
from django.utils.text import slugify

from rules.core import log
from rules.core.order import AttackOrder
from rules.core.report import Report, standings
from rules.registry import order_named
from tabletop.models import Action
from tabletop.play.story import Story
from tabletop.storage.caches import Recent
from tabletop.web.guards import game_page
from tabletop.web.screens import show, streamed
from tabletop.web.visit import Visit

BATCH = 200  # actions in memory at once
COLUMNS = (
    *("action", "time", "turn", "phase", "given by", "undone", "secret", "title"),
    *("unit", "entry", "dice", "faces", "total", "needed", "thrown by", "damage"),
)
STARTS_A_FORMULA = ("=", "+", "-", "@")

_reports: Recent[tuple[object, ...], Report] = Recent(20)


@game_page
def report(visit: Visit) -> HttpResponse:
    key = (visit.campaign.slug, visit.battle, visit.campaign.version, visit.viewer.is_gm)
    summary = _reports[key] = _reports.get(key) or _sum_up(visit)
    return show(visit, "table/report.html", report=summary, standings=standings(visit.table))


def _sum_up(visit: Visit) -> Report:
    summary = Report(visit.table)
    for stories in _whole_log(visit):
        for story in stories:
            if not story.action.undone:
                summary.add(story.action.turn, _attacker(story.action, visit.campaign.game), story.entries, story.names)
    return summary


def _attacker(action: Action, game: str) -> int | None:
    order = msgspec.json.decode(action.order_json)
    return int(order["unit"]) if issubclass(order_named(order["order"], game), AttackOrder) else None


def _whole_log(visit: Visit) -> Iterator[list[Story]]:
    """Oldest first, up to the last action that the visit's table knows of."""
    actions = visit.actions.filter(number__lte=visit.campaign.counters.get("action", 0)).order_by("number")
    after = 0
    while batch := list(actions.filter(number__gt=after)[:BATCH]):
        yield visit.stories(batch)
        after = batch[-1].number


@game_page
def log_csv(visit: Visit) -> StreamingHttpResponse:
    name = visit.campaign.name if visit.battle is None else visit.table.battle.name
    return streamed(
        visit.request, _csv_chunks(visit), "text/csv; charset=utf-8", f"{slugify(name) or 'battle'}-log.csv"
    )


def _csv_chunks(visit: Visit) -> Iterator[str]:
    yield "\N{BYTE ORDER MARK}" + ",".join(COLUMNS) + "\r\n"  # without the mark, Excel misreads UTF-8
    for stories in _whole_log(visit):
        chunk = StringIO()
        writer = csv.DictWriter(chunk, COLUMNS)
        for story in stories:
            writer.writerows({column: _as_text(cell) for column, cell in row.items()} for row in _rows(visit, story))
        yield chunk.getvalue()


def _rows(visit: Visit, story: Story) -> Iterator[dict[str, object]]:
    """A row for each roll and each event."""
    action = story.action
    giver = visit.table.forces.get(action.giver) if action.giver else None
    shared = {
        "action": action.number,
        "time": action.time.strftime("%Y-%m-%dT%H:%M:%SZ"),
        "turn": action.turn or None,
        "phase": action.phase,
        "given by": giver.name if giver else "GM" if action.giver is None else "",
        "undone": "yes" if action.undone else "",
        "secret": "yes" if action.secret else "",
        "title": story.title,
    }
    for entry in story.entries:
        row = {**shared, "unit": story.names.get(getattr(entry, "unit", 0)), "entry": entry.sentence(story.names)}
        if isinstance(entry, log.Roll):
            row |= {"dice": f"{entry.count}d{entry.sides}", "faces": " ".join(map(str, entry.faces))}
            row |= {"total": entry.total, "needed": entry.target, "thrown by": "player" if entry.real else "app"}
        elif isinstance(entry, log.Damage):
            row["damage"] = entry.points
        yield row


def _as_text(cell: object) -> object:
    """A spreadsheet would run a name or a note that begins like a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(STARTS_A_FORMULA) else cell
