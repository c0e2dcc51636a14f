"""Reads MegaMek's year files and its factions, as XML or YAML. Each complaint begins with its line."""

import re
from dataclasses import dataclass, field
from xml.sax import SAXParseException
from xml.sax.handler import ContentHandler
from xml.sax.xmlreader import AttributesImpl, Locator

import yaml
from defusedxml import DefusedXmlException
from defusedxml.sax import parseString

from rules.core.errors import Unreadable
from tabletop.catalog.availability.codes import read_code
from tabletop.catalog.availability.factions import Faction
from tabletop.catalog.availability.years import Chassis, Model, Salvage, YearTable
from tabletop.catalog.formats.wording import read_name

MOST_ELEMENTS = 200_000
DEEPEST = 20
LONGEST_LIST = 30  # of a faction's parents, ratings, names or spells


@dataclass(slots=True)
class _Part:
    """An XML element or a YAML value. The items of a YAML list have no tag."""

    tag: str
    line: int
    attributes: dict[str, str] = field(default_factory=dict)
    text: str = ""
    children: list["_Part"] = field(default_factory=list)

    def all(self, tag: str) -> list["_Part"]:
        return [child for child in self.children if child.tag == tag]

    def one(self, tag: str) -> "_Part":
        """An empty one, if there is none."""
        return next(iter(self.all(tag)), _Part(tag, self.line))

    def fault(self, cause: str) -> Unreadable:
        return Unreadable(f"line {self.line}: {cause}")

    def name(self, text: str, what: str) -> str:
        if not text.strip():
            raise self.fault(f"{what} is missing")
        return read_name(text, self.line)

    def attribute(self, name: str) -> str:
        return self.name(self.attributes.get(name, ""), f"the {name} of <{self.tag}>")

    def number(self, text: str) -> int:
        if not re.fullmatch("[0-9]{1,4}", text.strip()):
            raise self.fault(f"“{text.strip()[:20]}” should be a whole number from 0 to 9999")
        return int(text)

    def year(self, text: str) -> int | None:
        return self.number(text) if text.strip() else None

    def entries(self) -> list[str]:
        """Its text, which is a list with commas between."""
        return [entry.strip() for entry in self.text.split(",") if entry.strip()]


class _Elements(ContentHandler):
    """Builds a tree that remembers its lines, which ElementTree's does not."""

    def __init__(self) -> None:
        super().__init__()
        self.document = _Part("", 1)
        self.locator = Locator()
        self._open: list[tuple[_Part, list[str]]] = [(self.document, [])]
        self._count = 0

    def setDocumentLocator(self, locator: Locator) -> None:
        self.locator = locator

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        element = _Part(name, self.locator.getLineNumber() or 1, dict(attrs.items()))
        self._count += 1
        if self._count > MOST_ELEMENTS or len(self._open) > DEEPEST:
            raise element.fault(f"a table may have at most {MOST_ELEMENTS:,} elements, nested {DEEPEST} deep")
        self._open[-1][0].children.append(element)
        self._open.append((element, []))

    def characters(self, content: str) -> None:
        self._open[-1][1].append(content)

    def endElement(self, name: str) -> None:
        element, pieces = self._open.pop()
        element.text = "".join(pieces)


def _xml(data: bytes, *tags: str) -> _Part:
    elements = _Elements()
    try:
        parseString(data, elements)
    except SAXParseException as error:
        raise Unreadable(f"line {error.getLineNumber()}: the XML is damaged ({error.getMessage()})") from error
    except DefusedXmlException as error:
        raise Unreadable(f"line {elements.locator.getLineNumber()}: a table may not declare entities") from error
    except (LookupError, ValueError) as error:
        raise Unreadable("line 1: its encoding cannot be read; save the file as UTF-8") from error
    root = elements.document.children[0]
    if root.tag not in tags:
        raise root.fault(f"this should begin with <{tags[0]}>, not <{root.tag[:20]}>")
    return root


def _yaml(data: bytes) -> _Part:
    """Built from the parser's events, so every value stays text and no tag or alias is ever acted on."""
    document = _Part("", 1)
    nest = [(document, False)]  # each open collection, and whether it is a mapping
    key: _Part | None = None
    try:
        for event in yaml.parse(data, Loader=yaml.CSafeLoader):
            parent, is_mapping = nest[-1]
            if isinstance(event, yaml.CollectionEndEvent):
                nest.pop()
            elif isinstance(event, yaml.NodeEvent):
                part = key or _Part("", event.start_mark.line + 1 if event.start_mark else 1)
                if isinstance(event, yaml.AliasEvent) or len(nest) > DEEPEST:
                    raise part.fault(f"a faction may use no YAML aliases, and be nested at most {DEEPEST} deep")
                if isinstance(event, yaml.ScalarEvent) and is_mapping and key is None:
                    key = _Part(event.value, part.line)
                    continue
                key = None
                parent.children.append(part)
                if isinstance(event, yaml.ScalarEvent):
                    part.text = "" if event.value in ("null", "~") else event.value
                else:
                    nest.append((part, isinstance(event, yaml.MappingStartEvent)))
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise Unreadable(f"line {line}: the YAML is damaged ({error.problem})") from error
    except yaml.reader.ReaderError as error:
        line = data.count(b"\n", 0, error.position) + 1
        raise Unreadable(f"line {line}: this is not UTF-8 text; save the file as UTF-8") from error
    return document.one("")


def read_year(year: int, data: bytes) -> YearTable | None:
    """None for a `<rat>`, an index to a book's tables that MegaMek once kept among these."""
    root, table = _xml(data, "ratgen", "rat"), YearTable(year)
    if root.tag == "rat":
        return None
    for faction in root.one("factions").all("faction"):
        key = faction.attribute("key")
        for classes in faction.all("weightDistribution"):
            proportions = [classes.number(entry) for entry in classes.entries()]
            table.weight_classes.setdefault(_unit_type(classes), {})[key] = proportions
        for salvage in faction.all("salvage"):
            pairs = (entry.partition(":") for entry in salvage.entries())
            sources = {source: salvage.number(share) for source, _, share in pairs}
            table.salvage[key] = Salvage(salvage.number(salvage.attribute("pct")), sources)
    for element in root.one("units").all("chassis"):
        models = [_model(model) for model in element.all("model")]
        chassis = Chassis(element.attribute("name"), element.attributes.get("omni", ""), _codes(element), models)
        table.chassis.setdefault(_unit_type(element), []).append(chassis)
    if not table.chassis:
        raise root.fault("the table lists no <chassis> in <units>")
    return table


def _unit_type(element: _Part) -> str:
    unit_type = element.attribute("unitType")
    return "Aero" if unit_type == "AeroSpaceFighter" else unit_type


def _model(element: _Part) -> Model:
    name = read_name(element.attributes.get("name", ""), element.line)
    return Model(name, _codes(element), tuple(element.one("roles").entries()))


def _codes(element: _Part) -> dict[str, str]:
    codes = {}
    for availability in element.all("availability"):
        for entry in availability.entries():
            key = entry.partition(":")[0].partition("!")[0]
            code = entry.removeprefix(key)
            try:
                read_code(code)
            except ValueError as error:
                raise availability.fault(f"“{entry[:40]}” is not an availability code, such as FS:5") from error
            codes[key] = code
    return codes


def read_xml_factions(data: bytes) -> list[tuple[Faction, int]]:
    """Each with its line."""
    root = _xml(data, "factions")
    if not root.all("faction"):
        raise root.fault("the table lists no <faction>")
    return [(_checked(_xml_faction(element), element), element.line) for element in root.all("faction")]


def _xml_faction(element: _Part) -> Faction:
    years = element.one("years")
    spells = (entry.split("-", 1) for entry in years.entries())
    changes = element.all("nameChange")
    names = ((change.number(change.attribute("year")), change.name(change.text, "the name")) for change in changes)
    return Faction(
        key=element.attribute("key"),
        name=element.attribute("name"),
        is_clan=element.attributes.get("clan", "").lower() == "true",
        parents=tuple(element.one("parentFaction").entries()),
        ratings=tuple(element.one("ratingLevels").entries()),
        years=tuple((years.year(spell[0]), years.year(spell[-1])) for spell in spells),
        later_names=tuple(sorted(names)),
    )


def read_yaml_faction(data: bytes) -> tuple[Faction, int]:
    """With the line that names its parents."""
    root = _yaml(data)
    key, name, parents = root.one("key"), root.one("name"), root.one("fallBackFactions")
    spells = ((spell.one("start"), spell.one("end")) for spell in _items(root.one("yearsActive")))
    changes = _items(root.one("nameChanges"))
    names = ((change.number(change.tag), change.name(change.text, "the name")) for change in changes)
    faction = Faction(
        key=key.name(key.text, "the faction's key"),
        name=name.name(name.text, "the faction's name"),
        is_clan="CLAN" in _words(root.one("tags")),
        parents=_words(parents),
        ratings=_words(root.one("ratingLevels")),
        years=tuple((start.year(start.text), end.year(end.text)) for start, end in spells),
        later_names=tuple(sorted(names)),
        aliases=_words(root.one("aliases")),
    )
    return _checked(faction, root), parents.line


def _items(part: _Part) -> list[_Part]:
    if part.text:
        raise part.fault(f"{part.tag} should be a list")
    return part.children


def _words(part: _Part) -> tuple[str, ...]:
    return tuple(item.name(item.text, f"an entry of {part.tag}") for item in _items(part))


def _checked(faction: Faction, part: _Part) -> Faction:
    lists = (faction.parents, faction.ratings, faction.years, faction.later_names, faction.aliases)
    if max(map(len, lists)) > LONGEST_LIST:
        raise part.fault(f"a faction may have at most {LONGEST_LIST} parents, ratings, names or spells of years")
    return faction
