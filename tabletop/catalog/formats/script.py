import json
from contextlib import suppress
from functools import partial
from io import FileIO
from pathlib import Path

import msgspec

from rules.core.errors import Unreadable
from rules.core.unit import Design
from rules.script import Script
from tabletop.catalog.formats.units import MEGABYTE, UnitFile
from tabletop.catalog.starter import starter


def read_script(path: Path) -> tuple[Script, dict[str, Design]]:
    """A script and its units, which are files named relative to it, or starter units."""
    try:
        with path.open("rb") as file:
            data = file.read(MEGABYTE + 1)
        if len(data) > MEGABYTE:
            raise Unreadable(f"{path.name}: a script may be at most 1 MB")
        # `json` reads any Unicode encoding, and `msgspec` refuses the half characters that it lets by.
        script = msgspec.json.decode(json.dumps(json.loads(data)), type=Script)
        return script, {name: _design(path.parent, file) for name, file in script.units.items()}
    except OSError as error:
        raise Unreadable(f"{error.filename}: {error.strerror}") from error
    except (ValueError, RecursionError, msgspec.DecodeError) as error:
        raise Unreadable(f"{path.name}: {error}") from error


def _design(folder: Path, name: str) -> Design:
    path = folder / name
    if not path.exists():
        with suppress(KeyError):
            return starter(name)
    reading = UnitFile(path.name, partial(FileIO, path)).read()
    if reading.error:
        raise Unreadable(reading.error)
    designs = reading.designs
    if len(designs) != 1:
        raise Unreadable(f"{path.name} holds {len(designs)} units; a script needs one to a file.")
    return designs[0]
