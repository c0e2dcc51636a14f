"""Reads MegaMek's Battlefield Support assets. A card with a veteran's skill and cost gives a second design."""

import re
from collections.abc import Mapping
from typing import TypeVar

from rules.classic.support.design import AssetCard, AssetDesign, AssetType, Mode, asset_design
from rules.core.errors import Refused, Unreadable, read_as
from rules.core.unit import LONGEST_NAME
from tabletop.catalog.formats.outline import Part, read_yaml

Meaning = TypeVar("Meaning")

VETERAN = " (veteran)"
TYPES: dict[str, AssetType] = {
    "vehicle": "vehicle",
    "conventionalinfantry": "infantry",
    "battlearmor": "battle-armor",
    "emplacement": "emplacement",
}
MODES: dict[str, Mode] = {
    "tracked": "tracked",
    "wheeled": "wheeled",
    "hover": "hover",
    "vtol": "vtol",
    "wige": "wige",
    "infleg": "foot",
    "infjump": "jump",
    "infmotorized": "motorized",
    "none": "none",
}


def read_bfs(text: str) -> list[AssetDesign]:
    file = read_yaml(text.encode())
    _fold_keys(file)
    chassis = file.name(file.one("chassis").text, "the chassis")
    model = file.one("model").text.strip()[: LONGEST_NAME - len(VETERAN)]
    models = {"standard": model}
    if file.one("skill").one("veteran").text and file.one("cost").one("veteran").text:
        models["veteran"] = (model + VETERAN).strip()
    tech = _tech(file.one("techbase").text.lower())
    year, role = file.one("year").year(file.one("year").text), file.one("role").text.strip()[:LONGEST_NAME]
    try:
        return [
            asset_design(_card(file, crew), chassis, name, tech=tech, year=year, role=role.replace("_", " ").title())
            for crew, name in models.items()
        ]
    except Refused as error:
        raise file.one("range").fault(str(error)) from error


def _fold_keys(part: Part) -> None:
    for child in part.children:
        child.tag = child.tag.lower()
        _fold_keys(child)


def _tech(base: str) -> str:
    return "Mixed" if "mixed" in base else "Clan" if "clan" in base else "Inner Sphere"


def _card(file: Part, crew: str) -> AssetCard:
    movement, damage, reach = file.one("movement"), file.one("damage"), file.one("range")
    if len(reach.children) != 3:
        raise reach.fault("the range should be three numbers")
    short, medium, long = (max(0, _number(hexes, "a range")) for hexes in reach.children)
    card = {
        "asset_type": _one_of(file.one("assettype"), TYPES, "assetType"),
        "mode": _one_of(movement.one("mode"), MODES, "movement mode"),
        "mp": _number(movement.one("mp"), "mp"),
        "tmm": _number(file.one("tmm"), "tmm"),
        "short": short,
        "medium": medium,
        "long": long,
        "skill": _number(file.one("skill").one(crew), f"the {crew} skill"),
        "damage": _number(damage.one("perhit"), "perHit"),
        "groups": _number(damage.one("hits"), "hits"),
        "threshold": _number(file.one("threshold"), "threshold"),
        "destroy_check": _number(file.one("destroycheck"), "destroyCheck"),
        "cost": _number(file.one("cost").one(crew), f"the {crew} cost"),
        "specials": [special.name(special.text, "a special") for special in file.one("specials").children],
    }
    return read_as(AssetCard, card)


def _number(part: Part, what: str) -> int:
    if not re.fullmatch("[-+]?[0-9]{1,4}", part.text.strip()):
        raise part.fault(f"{what} should be a whole number" if part.text else f"{what} is missing")
    return int(part.text)


def _one_of(part: Part, meanings: Mapping[str, Meaning], what: str) -> Meaning:
    word = re.sub("[^a-z]", "", part.text.lower())
    if word not in meanings:
        raise Unreadable(f"line {part.line}: “{part.text[:40]}” is no {what} that an asset can have")
    return meanings[word]
