"""Reads MegaMek's year files and its factions, as XML or YAML. Each complaint begins with its line."""

from xml.sax import SAXParseException
from xml.sax.handler import ContentHandler
from xml.sax.xmlreader import AttributesImpl, Locator

from defusedxml import DefusedXmlException
from defusedxml.sax import parseString

from rules.core.errors import Unreadable
from tabletop.catalog.availability.codes import read_code
from tabletop.catalog.availability.factions import Faction
from tabletop.catalog.availability.years import Chassis, Model, Salvage, YearTable
from tabletop.catalog.formats.outline import DEEPEST, Part, read_yaml
from tabletop.catalog.formats.wording import read_name

MOST_ELEMENTS = 200_000
LONGEST_LIST = 30  # of a faction's parents, ratings, names or spells


class _Elements(ContentHandler):
    """Builds a tree that remembers its lines, which ElementTree's does not."""

    def __init__(self) -> None:
        super().__init__()
        self.document = Part("", 1)
        self.locator = Locator()
        self._open: list[tuple[Part, list[str]]] = [(self.document, [])]
        self._count = 0

    def setDocumentLocator(self, locator: Locator) -> None:
        self.locator = locator

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        element = Part(name, self.locator.getLineNumber() or 1, dict(attrs.items()))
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


def _xml(data: bytes, *tags: str) -> Part:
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


def _unit_type(element: Part) -> str:
    unit_type = element.attribute("unitType")
    return "Aero" if unit_type == "AeroSpaceFighter" else unit_type


def _model(element: Part) -> Model:
    name = read_name(element.attributes.get("name", ""), element.line)
    return Model(name, _codes(element), tuple(element.one("roles").entries()))


def _codes(element: Part) -> dict[str, str]:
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


def _xml_faction(element: Part) -> Faction:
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
    root = read_yaml(data)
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


def _items(part: Part) -> list[Part]:
    if part.text:
        raise part.fault(f"{part.tag} should be a list")
    return part.children


def _words(part: Part) -> tuple[str, ...]:
    return tuple(item.name(item.text, f"an entry of {part.tag}") for item in _items(part))


def _checked(faction: Faction, part: Part) -> Faction:
    lists = (faction.parents, faction.ratings, faction.years, faction.later_names, faction.aliases)
    if max(map(len, lists)) > LONGEST_LIST:
        raise part.fault(f"a faction may have at most {LONGEST_LIST} parents, ratings, names or spells of years")
    return faction
