"""A scenario's own file, which is JSON."""

from typing import Any

import msgspec

from rules.campaign.figures import LARGEST_NUMBER, check_figures
from rules.core.documents import document_of
from rules.core.errors import Typed, Unreadable, read_as
from rules.core.scenario import Objective, Scenario
from rules.scenario.checking import check_scenario
from rules.scenario.kinds import KINDS

FORMAT = "tabletop-scenario"
VERSION = 1
LARGEST_FILE = 256 * 1024
WHOLE = "The order"  # what `read_as` calls a struct that it was given


def write_scenario(scenario: Scenario) -> bytes:
    document = {"format": FORMAT, "version": VERSION, "scenario": scenario}
    return msgspec.json.format(msgspec.json.encode(document)) + b"\n"


def read_scenario(content: bytes) -> Scenario:
    """Raises `Unreadable`."""
    if len(content) > LARGEST_FILE:
        raise Unreadable(f"A scenario’s file may be at most {LARGEST_FILE // 1024} KB.")
    try:
        document = msgspec.json.decode(content.decode("utf-8-sig"))
    except (UnicodeError, RecursionError, msgspec.MsgspecError) as error:
        raise Unreadable(f"It is damaged, or is not a scenario: {error}") from error
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise Unreadable("It is not a scenario that Tabletop saved.")
    if document.get("version") != VERSION:
        raise Unreadable("It was saved by another version of Tabletop.")
    if not isinstance(document.get("scenario"), dict):
        raise Unreadable("It holds no scenario.")
    return scenario_from(document["scenario"])


def scenario_from(fields: dict[str, Any]) -> Scenario:
    """From a file or the editor. Raises `Unreadable`."""
    objectives = fields.get("objectives")
    for number, objective in enumerate(objectives if isinstance(objectives, list) else (), 1):
        _check_objective(number, objective)
    scenario = _read(Scenario, fields, "The scenario")
    check_figures(document_of(scenario), LARGEST_NUMBER, -LARGEST_NUMBER)
    check_scenario(scenario)
    return scenario


def _check_objective(number: int, fields: object) -> None:
    kind = fields.get("kind") if isinstance(fields, dict) else None
    if isinstance(kind, str) and kind not in KINDS:
        raise Unreadable(f"There is no kind of objective called “{kind[:100]}”. Choose from {', '.join(KINDS)}.")
    _read(Objective, fields, f"Objective {number}")


def _read(kind: type[Typed], fields: object, place: str) -> Typed:
    try:
        return read_as(kind, fields)
    except Unreadable as error:
        complaint = str(error)[:300]
        if complaint.startswith(WHOLE):
            raise Unreadable(place + complaint.removeprefix(WHOLE)) from error
        raise Unreadable(f"{place}: {complaint}") from error
