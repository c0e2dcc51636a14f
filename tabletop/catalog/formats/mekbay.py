"""MekBay's share links. The text is read as it stands, and never fetched."""

import re
from collections.abc import Iterable
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from rules.campaign.orders.muster import MOST_UNITS
from rules.core.errors import Unreadable
from rules.core.formations.groups import Formation, formations_of, unused_name
from rules.core.formations.types import FORMATION_TYPES
from rules.core.unit import LONGEST_NAME, Pilot, Unit
from tabletop.catalog.search import Listing

LONGEST_LINK = 50_000
MECH_CODES = ("bm", "im")


class Shared(NamedTuple):
    """One unit of a link. It has a key or a Master Unit List id."""

    key: str
    mul_id: int | None
    pilot: Pilot
    group: str
    formation: str  # the key of its group's type

    @property
    def name(self) -> str:
        """As near as the key allows."""
        if self.mul_id is not None:
            return f"Master Unit List number {self.mul_id}"
        return self.key[2:].replace("_", " ")[:LONGEST_NAME] or self.key


def read_link(link: str) -> list[Shared]:
    if len(link) > LONGEST_LINK:
        raise Unreadable(f"A link may have at most {LONGEST_LINK:,} characters.")
    query = re.sub(r"[\r\n]", "", link).strip(" \t<>\"'").split("?", 1)[-1]  # mail wraps it, and chats bracket it
    fields = {name.lower().removeprefix("amp;"): value for name, value in parse_qsl(query)}
    listed = fields.get("units") or fields.get("shareunit")
    if not (listed or "mul_ids" in fields):
        if fields.keys() & {"instance", "operation"}:
            raise Unreadable("That link only points to MekBay's server. Share one that has “units=” in it.")
        raise Unreadable("That is not a MekBay link to a force: it has no “units=” in it.")
    units: list[Shared] = []
    for group in (listed or fields["mul_ids"]).split("|"):
        heading, _, members = group.rpartition("~")
        name, formation = _heading(heading, {unit.group for unit in units})
        entries = filter(None, map(str.strip, members.split(",")))
        units += [_unit(entry, name, formation, by_id=not listed) for entry in entries]
        if len(units) > MOST_UNITS:
            raise Unreadable(f"A link may hold at most {MOST_UNITS} units.")
    return units


def _heading(heading: str, taken: set[str]) -> tuple[str, str]:
    """A group's name and its type, if it is one of ours. A group that has only a type is named for that."""
    name, _, formation = heading.partition(";")
    name, formation = " ".join(name.replace("\0", "").split())[:LONGEST_NAME], formation.strip()
    if formation not in FORMATION_TYPES:
        return name, ""
    return name or unused_name(FORMATION_TYPES[formation].name, taken), formation


def _unit(member: str, group: str, formation: str, by_id: bool) -> Shared:
    """Of a crew's skills, only the first member's are kept."""
    key, *skills = (part.strip() for part in member.split(":"))
    if not all(re.fullmatch("[0-8]", skill) for skill in skills):
        raise Unreadable(f"The skills in “{member[:60]}” must be whole numbers from 0 to 8.")
    if by_id and not re.fullmatch("-?[0-9]{1,9}", key):
        raise Unreadable(f"“{key[:60]}” is not a Master Unit List number.")
    pilot = Pilot()
    pilot.gunnery, pilot.piloting = [*map(int, skills), *(pilot.gunnery, pilot.piloting)[len(skills) :]][:2]
    return Shared(key, int(key) if by_id else None, pilot, group, formation)


def _squashed(name: str) -> str:
    return re.sub("[^a-z0-9]", "", name.lower())


class Keys:
    """A key is a type code and a name with its punctuation gone. It cannot be reversed, so ours are worked out."""

    def __init__(self, listings: Iterable[Listing]) -> None:
        self._listings: dict[tuple[bool, str], Listing] = {}
        longest_first = sorted(listings, key=lambda listing: -len(listing.name))  # the plainest name has the last word
        for listing in longest_first:
            chassis, _, bracketed = listing.chassis.partition(" (")
            for name in filter(None, (listing.clan_name, bracketed, chassis)):
                self._add(listing, name + listing.model)
        for listing in longest_first:
            self._add(listing, listing.name)

    def _add(self, listing: Listing, name: str) -> None:
        self._listings[listing.type_name in ("BattleMech", "IndustrialMech"), _squashed(name)] = listing

    def find(self, key: str) -> Listing | None:
        return self._listings.get((key[:2].lower() in MECH_CODES, _squashed(key[2:])))


def write_link(name: str, units: Iterable[Unit], is_classic: bool) -> str:
    """By Master Unit List id. Units that have none are left out."""

    def member(unit: Unit) -> str:
        return f"{unit.design.mul_id}:{unit.pilot.gunnery}" + f":{unit.pilot.piloting}" * is_classic

    known = [unit for unit in units if unit.design.mul_id]
    groups = [f"{_written(each)}~{','.join(map(member, each.units))}" for each in formations_of(known)]
    loose = ",".join(member(unit) for unit in known if not unit.group)
    listed = "|".join(filter(None, [*groups, loose]))
    fields = {"gs": "cbt" if is_classic else "as", "name": name, "mul_ids": listed}
    return f"https://mekbay.com/?{urlencode(fields, safe=':,~')}" if listed else ""


def _written(formation: Formation) -> str:
    name = re.sub("[|~;,]", " ", formation.name)
    return f"{name};{formation.key}" if formation.type else name
