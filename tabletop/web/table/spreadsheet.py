"""The log as a spreadsheet."""

import csv
from collections.abc import Iterator
from io import StringIO

from rules.core import log
from tabletop.play.story import Story
from tabletop.web.table.whole_log import whole_log
from tabletop.web.visit import Visit

COLUMNS = (
    *("action", "time", "turn", "phase", "given by", "undone", "secret", "title"),
    *("unit", "entry", "dice", "faces", "total", "needed", "thrown by", "damage"),
)
STARTS_A_FORMULA = ("=", "+", "-", "@")


def csv_chunks(visit: Visit) -> Iterator[str]:
    yield "\N{BYTE ORDER MARK}" + ",".join(COLUMNS) + "\r\n"  # without the mark, Excel misreads UTF-8
    for stories in whole_log(visit, visit.sight):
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
        "phase": visit.game.edition(action.rules).name_of(action.phase),
        "given by": giver.name if giver else "GM" if action.giver is None else "",
        "undone": "yes" if action.undone else "",
        "secret": "yes" if action.secret else "",
        "title": story.title,
    }
    for entry in story.entries:
        row = {**shared, "unit": story.names.get(getattr(entry, "unit", 0)), "entry": entry.sentence(story.names)}
        if isinstance(entry, log.Roll):
            row |= {"dice": f"{entry.count}d{entry.sides}", "faces": " ".join(map(str, entry.faces))}
            row["total"] = None if entry.told else entry.total
            row |= {"needed": entry.target, "thrown by": "player" if entry.real else "app"}
        elif isinstance(entry, log.Damage):
            row["damage"] = entry.points
        yield row


def _as_text(cell: object) -> object:
    """A spreadsheet would run a name or a note that begins like a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(STARTS_A_FORMULA) else cell
