"""What a stream says: the campaign's version, and the topics that each of the latest versions touched."""

from collections.abc import Mapping, Sequence

import msgspec

from tabletop.play.topics import EVERYTHING
from tabletop.storage.versions import Touched


def event(version: int, lately: Mapping[int, Touched], is_gm: bool) -> bytes:
    topics = {number: _topics(touched, is_gm) for number, touched in lately.items()}
    return b"retry: 1000\ndata: %b\n\n" % msgspec.json.encode({"version": version, "topics": topics})


def _topics(touched: Touched, is_gm: bool) -> Sequence[str]:
    if touched.topics is None or (is_gm and touched.is_secret):
        return [EVERYTHING]
    return touched.topics
