"""A file as a tree of text that remembers its lines, so that each complaint can begin with one."""

import re
from dataclasses import dataclass, field

import yaml

from rules.core.errors import Unreadable
from tabletop.catalog.formats.wording import read_name

DEEPEST = 20


@dataclass(slots=True)
class Part:
    """An XML element or a YAML value. The items of a YAML list have no tag."""

    tag: str
    line: int
    attributes: dict[str, str] = field(default_factory=dict)
    text: str = ""
    children: list["Part"] = field(default_factory=list)

    def all(self, tag: str) -> list["Part"]:
        return [child for child in self.children if child.tag == tag]

    def one(self, tag: str) -> "Part":
        """An empty one, if there is none."""
        return next(iter(self.all(tag)), Part(tag, self.line))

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


def read_yaml(data: bytes) -> Part:
    """Built from the parser's events, so every value stays text and no tag or alias is ever acted on."""
    document = Part("", 1)
    nest = [(document, False)]  # each open collection, and whether it is a mapping
    key: Part | None = None
    try:
        for event in yaml.parse(data, Loader=yaml.CSafeLoader):
            parent, is_mapping = nest[-1]
            if isinstance(event, yaml.CollectionEndEvent):
                nest.pop()
            elif isinstance(event, yaml.NodeEvent):
                part = key or Part("", event.start_mark.line + 1 if event.start_mark else 1)
                if isinstance(event, yaml.AliasEvent) or len(nest) > DEEPEST:
                    raise part.fault(f"a file may use no YAML aliases, and be nested at most {DEEPEST} deep")
                if isinstance(event, yaml.ScalarEvent) and is_mapping and key is None:
                    key = Part(event.value, part.line)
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
