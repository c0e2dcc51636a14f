"""A scenario as the editor's form holds it: plain fields, which may be unfinished or wrong until it is used."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal

from django.http import QueryDict
from msgspec import Struct, inspect

from rules.core.documents import document_of
from rules.core.errors import Refused, Unreadable
from rules.core.planet.state import Conditions
from rules.core.scenario import PARTS, Arrival, Brief, Objective, Scenario, Target
from rules.scenario.kinds import KINDS
from tabletop.web.forms import nested
from tabletop.web.fragments import ViewModel

Draft = dict[str, Any]

PREFIX = "scenario"
LISTS = {"objectives": "objective", "arrivals": "arrival", "targets": "target"}
LONGEST_LINE = 200  # a longer text gets a box
LABELS = {
    "about": "In a line",
    "turns": "Turn limit (0 for none)",
    "winning_score": "Winning score (0 for none)",
    "temperature": "Temperature, °C",
    "gravity": "Gravity, G",
    "interference": "Electromagnetic interference",
    "card_modifier": "Your own to-hit modifier, Alpha Strike",
    "bv": "BV limit (0 for none)",
    "pv": "PV limit (0 for none)",
    "most_units": "Most units (0 for any)",
    "units": "Named units, one to a line",
    "each": "Points for each, and not for a share",
    "share": "Share, %",
    "by": "Counted by",
    "crippled": "A crippled unit counts, %",
    "first": "Only the first side to do it",
    "from_turn": "From turn (0 for any)",
    "to_turn": "To turn (0 for any)",
    "running": "Turns running (0 scores each)",
    "of": "The enemy’s objective, by name",
    "wins": "Wins the battle outright",
    "where": "Enters by",
    "hit_points": "Hit points, Classic",
    "alpha_strike_hit_points": "Hit points, Alpha Strike",
}
SECRET_LABELS: dict[type[Struct], str] = {Brief: "Secret briefing", Objective: "The commander is secret"}


class Entry(ViewModel):
    """One field of the form."""

    name: str
    label: str
    control: Literal["line", "box", "number", "select", "tick"]
    value: str
    options: tuple[str, ...] = ()
    least: float | None = None
    most: float | None = None  # or for text, its greatest length
    step: str = "1"


class Section(ViewModel):
    id: str
    heading: str
    entries: tuple[Entry, ...]
    kind: tuple[str, str] | None = None  # an objective's, with the name of its field
    is_removable: bool = False


def draft_of(scenario: Scenario) -> Draft:
    return document_of(scenario)


def posted_draft(posted: QueryDict) -> Draft:
    draft: Draft = nested(posted).get(PREFIX, {})
    is_sound = isinstance(draft, dict) and all(isinstance(draft.get(key, {}), dict) for key in (*PARTS, "conditions"))
    if not is_sound or not all(isinstance(draft.get(key, []), list) for key in LISTS):
        raise Unreadable("That is not a scenario.")
    for fields in draft, *(draft.get(part, {}) for part in PARTS), *draft.get("arrivals", []):
        for name, value in fields.items():
            if isinstance(value, str):
                text = value.replace("\r\n", "\n").strip()
                fields[name] = [line.strip() for line in text.split("\n") if line.strip()] if name == "units" else text
    return draft


def add_to(draft: Draft, key: str, kind: str) -> str:
    """Returns the id of the new section."""
    if key not in LISTS or (key == "objectives" and kind not in KINDS):
        raise Refused("A scenario has no such part.")
    blanks: dict[str, Draft] = {
        "objectives": {"kind": kind, "name": next((each.label for name, each in KINDS.items() if name == kind), "")},
        "arrivals": {"side": "attacker", "turn": 2},
        "targets": {"name": "Building"},
    }
    draft.setdefault(key, []).append(blanks[key])
    return f"{key}-{len(draft[key]) - 1}"


def remove_from(draft: Draft, section: str) -> None:
    for key in LISTS:
        draft[key] = [fields for place, fields in enumerate(draft.get(key, [])) if f"{key}-{place}" != section]


def sections_of(draft: Draft) -> list[Section]:
    outline = ("name", "about", "briefing", "turns", "winning_score", "forced_withdrawal")
    sections = [Section("outline", "Outline", _entries(Scenario, PREFIX, draft, outline))]
    for key, kind in ("conditions", Conditions), ("attacker", Brief), ("defender", Brief):
        sections.append(Section(key, key.capitalize(), _entries(kind, f"{PREFIX}.{key}", draft.get(key, {}))))
    for key, listed in ("arrivals", Arrival), ("targets", Target):
        for place, fields in enumerate(draft.get(key, [])):
            entries = _entries(listed, f"{PREFIX}.{key}.{place}", fields)
            sections.append(Section(f"{key}-{place}", LISTS[key].capitalize(), entries, is_removable=True))
    return sections + [_objective(place, fields) for place, fields in enumerate(draft.get("objectives", []))]


def _objective(place: int, fields: Draft) -> Section:
    key = next((key for key in KINDS if key == fields.get("kind")), None)
    if key is None:
        raise Unreadable("There is no such kind of objective.")
    kind, path = KINDS[key], f"{PREFIX}.objectives.{place}"
    entries = _entries(Objective, path, fields, ("name", "side", "points", *kind.settings, "wins"))
    return Section(f"objectives-{place}", f"Objective {place + 1}: {kind.label}", entries, (f"{path}.kind", key), True)


def _entries(kind: type[Struct], path: str, values: Mapping[str, Any], only: Iterable[str] = ()) -> tuple[Entry, ...]:
    """Ticks come last, where they line up."""
    info = inspect.type_info(kind)
    assert isinstance(info, inspect.StructType)
    fields = {field.name: field for field in info.fields}
    entries = []
    for name in only or fields:
        label = SECRET_LABELS[kind] if name == "secret" else LABELS.get(name, name.replace("_", " ").capitalize())
        usual = "" if fields[name].required else fields[name].default
        entries.append(_entry(f"{path}.{name}", label, fields[name].type, values.get(name, usual)))
    return tuple(sorted(entries, key=lambda entry: entry.control == "tick"))


def _entry(name: str, label: str, kind: inspect.Type, value: Any) -> Entry:
    match kind:
        case inspect.UnionType():  # it can be left blank
            return _entry(name, label, kind.types[0], "" if value is None else value)
        case inspect.BoolType():
            return Entry(name, label, "tick", "true" if value else "")
        case inspect.IntType():
            return Entry(name, label, "number", str(value), least=kind.ge, most=kind.le)
        case inspect.FloatType():
            return Entry(name, label, "number", str(value), least=kind.ge, most=kind.le, step="any")
        case inspect.LiteralType():
            return Entry(name, label, "select", str(value), tuple(map(str, kind.values)))
        case inspect.StrType():
            is_long = (kind.max_length or 0) > LONGEST_LINE
            return Entry(name, label, "box" if is_long else "line", str(value), most=kind.max_length)
        case _:
            return Entry(name, label, "box", "\n".join(map(str, value)))
