"""What an open page knows of itself, and when it asks to be redrawn. It does what static/shared/live.js does."""

import json
import re
from dataclasses import dataclass, field

RECORD = re.compile(r'id="shown" hidden data-version="(\d*)" data-topics="([^"]*)" data-digests="([^"]*)"')


@dataclass
class Shown:
    version: int = 0  # that the page is up to date with
    topics: frozenset[str] = frozenset()
    digests: str = ""
    latest: int = 0  # that its stream has told of
    touched: dict[int, list[str]] = field(default_factory=dict)

    def note_answer(self, html: str) -> None:
        version, topics, self.digests = RECORD.search(html).groups()
        self.version, self.topics = int(version), frozenset(topics.split())

    def note_event(self, event: bytes) -> None:
        told = json.loads(event.rpartition(b"data:")[2])
        self.latest = told["version"]
        self.touched |= {int(version): topics for version, topics in told["topics"].items()}

    def must_fetch(self) -> bool:
        """If not, the page counts as up to date."""
        for version in range(self.version + 1, self.latest + 1):
            if version not in self.touched or self.topics.intersection(self.touched[version]):
                return True
        self.version = max(self.version, self.latest)
        return False
