"""The list itself: which units it names, their crews and their lances."""

import base64
import codecs
import gzip
import re
import zlib
from collections.abc import Iterable
from io import BytesIO
from math import ceil
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError, SubElement, indent, tostring

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from rules.campaign.orders.muster import MOST_UNITS
from rules.campaign.repairs import FATAL_WOUNDS, is_dead
from rules.classic.design import MechDesign
from rules.classic.mech.unit import Mech
from rules.classic.unit import ClassicUnit
from rules.core.errors import Unreadable
from rules.core.unit import LONGEST_NAME, Design, Pilot
from tabletop.catalog.formats.mul.abilities import ability_attributes, read_abilities
from tabletop.catalog.formats.mul.damage import write_damage
from tabletop.catalog.formats.mul.elements import flag, name_in, number, text
from tabletop.catalog.formats.units import LARGEST_UNIT_FILE, MEGABYTE, read_designs

LARGEST_LIST = 16 * MEGABYTE
MOST_PARTS = 600_000  # tags and attributes, each of which takes far more memory than it does text
WRITTEN_AS = "0.50.00"  # MegaMek reads locations by the version that wrote them
SECTIONS = ("survivors", "retreated", "allies", "salvage", "devastated")  # of the file written after a battle
NOT_UNITS = ("pilot", "mechwarrior", "mekwarrior", "vehicle crew")  # who have ejected or bailed out
CREWS_WITH_A_GUNNER = ("tripod", "superheavy_tripod", "quadvee", "dual")
WORST_SKILL = 8

_NOT_XML = re.compile("[\x00-\x1f\ufffe\uffff]")
_SEPARATOR = re.compile(r"[|\\]")


class Entity(NamedTuple):
    chassis: str
    model: str
    section: str  # empty in a plain list
    pilot: Pilot
    ejected: bool
    auto_eject: bool
    hidden: bool
    group: str
    external_id: str
    custom: Design | None  # when the list carries the unit's own file
    element: Element
    from_mekbay: bool

    @property
    def name(self) -> str:
        return f"{self.chassis} {self.model}".strip()


def read_mul(data: bytes) -> list[Entity]:
    """Raises `Unreadable`, naming the unit and the cause."""
    root = _parse(data)
    found = [("", element) for element in root.findall("entity")]
    found += [(section, element) for section in SECTIONS for element in root.findall(f"{section}/entity")]
    if len(found) > MOST_UNITS:
        raise Unreadable(f"a list may hold at most {MOST_UNITS} units")
    from_mekbay = text(root, "version").lower().startswith("mekbay")
    entities = []
    for place, (section, element) in enumerate(found, 1):
        try:
            if text(element, "chassis").lower() not in NOT_UNITS:
                entities.append(_entity(element, section, from_mekbay))
        except Unreadable as error:
            raise Unreadable(f"unit {place} ({text(element, 'chassis')[:40] or 'no name'}): {error}") from error
    return entities


def _parse(data: bytes) -> Element:
    if len(data) > LARGEST_LIST:
        raise Unreadable(f"a force list may be at most {LARGEST_LIST // MEGABYTE} MB")
    if data.count(b"<") + data.count(b"=") > MOST_PARTS:
        raise Unreadable(f"a force list may hold at most {MOST_PARTS:,} tags and attributes")
    try:
        root: Element = fromstring(data.removeprefix(codecs.BOM_UTF8).lstrip(), forbid_dtd=True)
    except DefusedXmlException as error:
        raise Unreadable("a force list cannot have a DOCTYPE") from error
    except (ParseError, LookupError, ValueError) as error:
        raise Unreadable(f"this is not a MegaMek force list in UTF-8, or it is damaged ({error})") from error
    for element in root.iter():
        element.tag = element.tag.lower()
    if root.tag not in ("unit", "record"):
        raise Unreadable("this is not a MegaMek force list: it begins with neither <unit> nor <record>")
    return root


def _entity(element: Element, section: str, from_mekbay: bool) -> Entity:
    if not text(element, "chassis"):
        raise Unreadable("it has no chassis")
    crew = next(iter(element.findall("crew") + element.findall("pilot")), Element("pilot"))
    return Entity(
        chassis=name_in(element, "chassis"),
        model=name_in(element, "model"),
        section=section,
        pilot=_pilot(crew),
        ejected=flag(crew, "ejected"),
        auto_eject=flag(crew, "autoeject"),
        hidden=flag(element, "hidden"),
        group=next((_group(text(force, "force")) for force in element.findall("force")), ""),
        external_id=_external_id(element),
        custom=next(map(_custom_design, element.findall("construction_data")), None),
        element=element,
        from_mekbay=from_mekbay,
    )


def _external_id(element: Element) -> str:
    return "" if (key := name_in(element, "externalId")) == "-1" else key


def _pilot(crew: Element) -> Pilot:
    """A crew of several counts as one pilot, who is as well as its least wounded member."""
    members = sorted(crew.findall("crewmember"), key=lambda member: number(member, "slot") or 0) or [crew]
    first = members[0]
    gunner = members[1] if len(members) > 1 and text(crew, "crewType").lower() in CREWS_WITH_A_GUNNER else first
    name, nick = name_in(first, "name"), name_in(first, "nick")
    name = "" if name.lower() == "unnamed" else name
    piloting = number(first, "piloting", WORST_SKILL)
    pilot = Pilot(
        name=name[:LONGEST_NAME],
        callsign=nick[:LONGEST_NAME],
        gunnery=_gunnery(gunner),
        piloting=Pilot().piloting if piloting is None else piloting,
        hits=min(map(_wounds, members)),
        external_id=_external_id(first),
    )
    read_abilities(crew, pilot)
    return pilot


def _gunnery(member: Element) -> int:
    """Under MegaMek's role-playing option there is a skill for each class of weapon. They are averaged."""
    for names in ("gunnery",), ("gunneryL", "gunneryM", "gunneryB"):
        if skills := [skill for name in names if (skill := number(member, name, WORST_SKILL)) is not None]:
            return round(sum(skills) / len(skills))
    return Pilot().gunnery


def _wounds(member: Element) -> int:
    return FATAL_WOUNDS if text(member, "hits").lower() == "dead" else number(member, "hits", FATAL_WOUNDS) or 0


def _group(levels: str) -> str:
    """The lowest level below the force itself, of "First Company|1||Command Lance|2||"."""
    names = [level.partition("|")[0].strip() for level in re.split(r"\|\||\\", levels) if level.strip("|")]
    return names[-1][:LONGEST_NAME] if len(names) > 1 else ""


def _custom_design(element: Element) -> Design | None:
    try:
        with gzip.open(BytesIO(base64.b64decode(element.text or ""))) as file:
            data = file.read(LARGEST_UNIT_FILE + 1)
    except (ValueError, OSError, EOFError, zlib.error) as error:
        raise Unreadable("the design that it carries is damaged") from error
    try:
        return next(iter(read_designs(text(element, "filename"), data)), None)
    except Unreadable:
        return None  # such as a fighter: it is then reported as not in the catalogue


def write_mul(force: str, units: Iterable[ClassicUnit]) -> bytes:
    root = Element("unit", version=WRITTEN_AS)
    groups: dict[str, int] = {}
    for unit in units:
        design = unit.design
        chassis = f"{design.chassis} ({design.clan_name})" if design.clan_name else design.chassis
        entity = SubElement(root, "entity", chassis=chassis, model=design.model, type=_movement_mode(design))
        if unit.external_id:
            entity.set("externalId", unit.external_id)
        if unit.hidden:
            entity.set("hidden", "true")
        entity.append(_crew(unit))
        write_damage(entity, unit)
        levels = [(force, 1), *([(unit.group, groups.setdefault(unit.group, len(groups) + 2))] if unit.group else [])]
        SubElement(entity, "Force", force="".join(f"{_SEPARATOR.sub('/', name)}|{id}||" for name, id in levels))
    for element in root.iter():
        element.attrib = {name: _NOT_XML.sub(" ", value) for name, value in element.items()}
    indent(root)
    return b'<?xml version="1.0" encoding="UTF-8"?>\n%b\n' % tostring(root, encoding="unicode").encode()


def _movement_mode(design: Design) -> str:
    """MegaMek writes this, and reads nothing from it."""
    mode = getattr(design, "config", "") or getattr(design, "motive", "leg")
    return mode.upper() if mode == "vtol" else mode.title()


def _crew(unit: ClassicUnit) -> Element:
    pilot = unit.pilot
    person = {
        "name": pilot.name or "Unnamed",
        "nick": pilot.callsign,
        "gunnery": str(pilot.gunnery),
        "piloting": str(pilot.piloting),
    }
    if pilot.hits:
        person["hits"] = "Dead" if is_dead(pilot) else str(pilot.hits)
    key = {"externalId": pilot.external_id} if pilot.external_id else {}
    ejection = {"ejected": "false"}
    if isinstance(unit, Mech):
        ejection = {"ejected": str(unit.ejected).lower(), "autoeject": str(unit.auto_eject).lower()}
    if cockpit := _shared_cockpit(unit.design):
        crew_type, seats = cockpit
        crew = Element("crew", {"crewType": crew_type, **ejection, **ability_attributes(pilot)})
        for seat in range(seats):
            SubElement(crew, "crewMember", {"slot": str(seat), **person, **({} if seat else key)})
        return crew
    size = {"vehicle": ceil(unit.design.tons / 15), "battle-armor": len(unit.locations)}.get(unit.kind, 1)
    return Element("pilot", {"size": str(size), **person, **key, **ejection, **ability_attributes(pilot)})


def _shared_cockpit(design: Design) -> tuple[str, int] | None:
    """MegaMek's name for a cockpit with more than one seat, and how many it has."""
    if not isinstance(design, MechDesign):
        return None
    if design.config == "tripod":
        return ("superheavy_tripod", 3) if design.is_superheavy else ("tripod", 2)
    if design.converts == "QuadVee":
        return "quadvee", 2
    return ("command_console", 2) if design.cockpit == "command-console" else None
