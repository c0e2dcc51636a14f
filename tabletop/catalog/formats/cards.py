"""Alpha Strike cards from a saved Master Unit List search."""

import re
from typing import Annotated

import msgspec
from msgspec import Meta, Struct, field

from rules.alpha_strike.design import UNIT_TYPES, CardDesign
from rules.alpha_strike.values import MINIMAL, profile_text
from rules.core.errors import Unreadable
from rules.core.unit import Design
from tabletop.catalog.formats.json_size import check_values
from tabletop.catalog.formats.wording import read_level

# For the few records whose BFType is missing, by the name of their Type
TYPE_CODES = {
    "battlemech": "BM",
    "industrialmech": "IM",
    "protomech": "PM",
    "combat vehicle": "CV",
    "support vehicle": "SV",
    "infantry": "CI",
    "aerospace": "AF",
    "building": "BD",
}

Figure = Annotated[int, Meta(ge=0, le=999)]


class _Named(Struct, rename="pascal"):
    name: str | None = None


class _Record(Struct, rename="pascal"):
    name: str
    id: Annotated[int, Meta(ge=0, lt=2**31)] | None = None
    variant: str | None = None
    tonnage: Annotated[float, Meta(ge=0, le=1e8)] | None = None
    battle_value: int | None = None
    date_introduced: str | int | None = None
    type: _Named | None = None
    role: _Named | None = None
    technology: _Named | None = None
    rules: str | None = None
    code: str | None = field(default=None, name="BFType")
    size: int = field(default=0, name="BFSize")
    move: str | None = field(default=None, name="BFMove")
    armor: int = field(default=0, name="BFArmor")
    structure: int = field(default=0, name="BFStructure")
    threshold: int = field(default=0, name="BFThreshold")
    short: Figure = field(default=0, name="BFDamageShort")
    medium: Figure = field(default=0, name="BFDamageMedium")
    long: Figure = field(default=0, name="BFDamageLong")
    extreme: Figure = field(default=0, name="BFDamageExtreme")
    short_is_minimal: bool = field(default=False, name="BFDamageShortMin")
    medium_is_minimal: bool = field(default=False, name="BFDamageMediumMin")
    long_is_minimal: bool = field(default=False, name="BFDamageLongMin")
    extreme_is_minimal: bool = field(default=False, name="BFDamageExtemeMin")  # the list's own spelling
    overheat: int = field(default=0, name="BFOverheat")
    point_value: Annotated[int, Meta(ge=0, le=99_999)] = field(default=0, name="BFPointValue")
    abilities: str | None = field(default=None, name="BFAbilities")


class _Search(Struct, rename="pascal"):
    units: list[_Record]


def read_cards(text: str) -> list[Design]:
    """A design for every record that has a card. The list also holds units without one, which are passed over."""
    return [_design(record) for record in _records(text) if record.structure]


def count_cardless(text: str) -> int:
    return sum(not record.structure for record in _records(text))


def _records(text: str) -> list[_Record]:
    check_values(text.encode())
    try:
        return msgspec.json.decode(text, type=_Search, strict=False).units
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise Unreadable(f"This is not a saved Master Unit List search: {error}") from error


def _design(record: _Record) -> CardDesign:
    name, variant = _tidy(record.name), _tidy(record.variant)
    if not name:
        raise Unreadable("A card has no name.")
    chassis = name.removesuffix(f" {variant}")
    year = re.search(r"\b[0-9]{4}\b", str(record.date_introduced))
    technology, role = _name_of(record.technology), _name_of(record.role)
    fields = {
        "chassis": chassis,
        "model": variant if chassis != name else "",
        "tons": record.tonnage or 0,
        "tech": technology if technology in ("Clan", "Mixed") else "Inner Sphere",
        "year": int(year[0]) if year else None,
        "role": "" if role == "None" else role,
        "level": read_level(record.rules or ""),
        "mul_id": record.id,
        "points": record.point_value or None,
        "battle_value": record.battle_value or None,
        "unit_type": _unit_type(record),
        "size": record.size,
        "move": _tidy(record.move) or '0"',
        "damage": _damage(record),
        "overheat": record.overheat,
        "armor": record.armor,
        "structure": record.structure,
        "printed_threshold": record.threshold,
        "specials": _tidy(record.abilities),
    }
    try:
        return msgspec.convert(fields, CardDesign)
    except (msgspec.ValidationError, Unreadable) as error:
        raise Unreadable(f"The card of {name[:100]} cannot be right: {error}") from error


def _tidy(text: str | None) -> str:
    """One line with no stray spaces, and no control characters, which a database may refuse."""
    return re.sub(r"[\s\x00-\x1f]+", " ", text or "").strip()


def _name_of(named: _Named | None) -> str:
    return _tidy(named.name) if named else ""


def _unit_type(record: _Record) -> str:
    code, listed_as = _tidy(record.code).upper(), _name_of(record.type).lower()
    if listed_as == "infantry" and code == "BM":  # a slip in the list
        return "BA"
    return code if code in UNIT_TYPES else TYPE_CODES.get(listed_as, code)


def _damage(record: _Record) -> str:
    values = (record.short, record.medium, record.long, record.extreme)
    flags = (record.short_is_minimal, record.medium_is_minimal, record.long_is_minimal, record.extreme_is_minimal)
    return profile_text(tuple(value or MINIMAL * minimal for value, minimal in zip(values, flags, strict=True)))
