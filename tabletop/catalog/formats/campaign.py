"""A whole campaign as one JSON document. docs/campaigns.md describes it.

It holds no link, row id or time of export, and is always written the same way, so that exporting what was imported
gives the same bytes.
"""

import codecs
import re
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from itertools import pairwise
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Raw, Struct, structs

from rules.campaign.figures import LARGEST_NUMBER, check_figures, require
from rules.campaign.orders.muster import MOST_FORCES, MOST_UNITS
from rules.campaign.prices import Amount
from rules.campaign.soundness import check_design, check_table, naming
from rules.core import log
from rules.core.documents import Change, Document, document_of
from rules.core.errors import Unreadable
from rules.core.ruleset import Ruleset
from rules.core.table import Battle, Campaign, Force, Payment, Table
from rules.core.unit import Design
from rules.registry import GAMES, lay_table, order_named, read_design, read_events, read_unit
from tabletop.catalog.formats.json_size import MOST_VALUES, check_values
from tabletop.models.actions import MOST_REVERSALS, Reversal

FORMAT = "tabletop-campaign"
VERSION = 1
LAST_NUMBER = 100_000_000  # leaves room to play on before numbers outgrow an address
MOST_DICE = 10_000
SHELVES = ("campaign", "battle", "force", "unit")

Number = Annotated[int, Meta(ge=1, le=LAST_NUMBER)]
Count = Annotated[int, Meta(ge=0, le=LAST_NUMBER)]
Text = Annotated[str, Meta(max_length=1000, pattern=r"^[^\x00]*$")]


class SavedAction(Struct, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """The `Raw` parts are checked against their types, and then kept as they were written."""

    number: Number
    battle: Number | None
    turn: Count
    phase: Annotated[str, Meta(max_length=30, pattern=r"^[^\x00]*$")]
    given_by: Number | None
    time: Annotated[datetime, Meta(tz=True)]
    secret: bool
    undone: bool
    names: dict[Annotated[str, Meta(pattern=r"^[1-9][0-9]{0,8}\Z")], Text]
    hidden: list[Number]
    order: Raw
    rules: Raw
    events: Raw
    rolls: list[Raw]
    changes: Raw
    payments: Raw
    seat: Count = 0
    reversals: Annotated[list[Reversal], Meta(max_length=MOST_REVERSALS)] = []


class SavedLine(Struct, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    action: Count
    force: Number
    amount: Amount
    reason: Text
    unit: Number | None = None


class SavedDesign(Struct, kw_only=True, forbid_unknown_fields=True):
    kind: str
    blueprint: str

    @property
    def design(self) -> Design:
        return read_design(self.kind, self.blueprint)


class Label(Struct, kw_only=True):
    format: Any = None
    version: Any = None


class SavedCampaign(Label, kw_only=True, forbid_unknown_fields=True):
    format: str = FORMAT
    version: int = VERSION
    game: str
    campaign: Campaign
    counters: dict[Literal["action", "battle", "force", "seat", "strike", "unit"], Count]
    forces: Annotated[list[Force], Meta(max_length=MOST_FORCES)]
    units: list[Document]
    battles: list[Battle]
    library: list[SavedDesign]
    ledger: Annotated[list[SavedLine], Meta(max_length=1_000_000)]
    actions: list[SavedAction]

    def furnish(self, table: Table) -> None:
        """Put the state on an empty table."""
        table.campaigns[0] = self.campaign
        table.counters.update(self.counters.items())
        table.forces.update({force.number: force for force in self.forces})
        table.battles.update({battle.number: battle for battle in self.battles})
        for place, document in enumerate(self.units, 1):
            with naming(f"the unit in place {place}"):
                unit = read_unit(document)
            table.units[unit.number] = unit


_encode = msgspec.json.Encoder(order="deterministic").encode
_read_roll = msgspec.json.Decoder(log.Roll).decode
_read_changes = msgspec.json.Decoder(list[Change]).decode
_read_payments = msgspec.json.Decoder(list[Payment]).decode
_read_rules = msgspec.json.Decoder(Ruleset).decode
_is_number = re.compile("0|[1-9][0-9]{0,7}").fullmatch


def write_campaign(saved: SavedCampaign) -> Iterator[bytes]:
    """A line to each unit, action and so on, so that two exports can be compared with `diff`."""
    fields = structs.asdict(saved)
    fields |= {"forces": list(map(document_of, saved.forces)), "battles": list(map(document_of, saved.battles))}
    for place, (name, value) in enumerate(fields.items()):
        yield b'%b\n"%b": ' % (b"," if place else b"{", name.encode())
        if isinstance(value, list) and value:
            yield from (b"%b\n%b" % (b"," if index else b"[", _encode(item)) for index, item in enumerate(value))
            yield b"\n]"
        else:
            yield _encode(value)
    yield b"\n}\n"


def whole_sheet(document: Document) -> Document:
    """A unit's document with every field that a unit has, and no other."""
    return document_of(read_unit(document))


def read_campaign(
    data: bytes, progress: Callable[[list[SavedAction]], Any] = iter, most_values: int = MOST_VALUES
) -> SavedCampaign:
    """Raises `Unreadable`, naming the part of the file and its fault."""
    data = data.removeprefix(codecs.BOM_UTF8)
    check_values(data, most_values)
    _check_label(data)
    with naming("the file is damaged"):
        saved = msgspec.json.decode(data, type=SavedCampaign)
        _check_state(saved)
        for entry in saved.library:
            with naming("the library"):
                check_design(entry.design)
        for action in progress(saved.actions):
            with naming(f"action {action.number}"):
                _check_action(action, saved.game)
    return saved


def _check_label(data: bytes) -> None:
    require(b"\0" not in data[:100], "this is not UTF-8 text; save the file as UTF-8")
    try:
        label = msgspec.json.decode(data, type=Label)
    except msgspec.ValidationError:
        label = Label()
    except (ValueError, msgspec.DecodeError, RecursionError) as error:
        raise Unreadable(f"this is not a campaign file, or it is damaged or cut short ({error})") from error
    require(label.format == FORMAT, "this is not a campaign that Tabletop exported")
    require(label.version == VERSION, f"this Tabletop reads version {VERSION} of campaign files, and that is another")


def _check_state(saved: SavedCampaign) -> None:
    require(saved.game in GAMES, "it is for a game that this Tabletop does not know")
    for battle in saved.battles:
        with naming(f"battle {battle.number}"):
            battle.final_units = list(map(whole_sheet, battle.final_units))
    table = lay_table(saved.game, {})
    saved.furnish(table)
    check_table(table)
    listed = {"force": len(saved.forces), "battle": len(saved.battles), "unit": len(saved.units)}
    for shelf in table.forces, table.battles, table.units:
        require(len(shelf) == listed[shelf.name], f"two {shelf.name}s have one number")
        require(max(shelf, default=0) <= table.counters.get(shelf.name, 0), f"the {shelf.name} counter is too low")
    fielded = dict.fromkeys((number for number, battle in table.battles.items() if not battle.over), 0)
    for unit in table.units.values():
        require(unit.force in table.forces, f"unit {unit.number} is in a force that is not there")
        if unit.battle is not None:
            require(unit.battle in fielded, f"unit {unit.number} is in a battle that is not under way")
            fielded[unit.battle] += 1
    sizes = [*fielded.values(), *(len(battle.final_units) for battle in saved.battles)]
    require(max(sizes, default=0) <= MOST_UNITS, f"a battle holds at most {MOST_UNITS} units")
    numbers = [*(action.number for action in saved.actions), table.counters.get("action", 0) + 1]
    require(all(earlier < later for earlier, later in pairwise(numbers)), "the actions are out of order")


def _check_action(action: SavedAction, game: str) -> None:
    """It must be possible to tell its story, and to try to undo it."""
    require(2000 <= action.time.year < 9999, "its time is impossible")
    action.time = action.time.astimezone(UTC)
    action.order, action.rules, action.events, action.changes, action.payments, *action.rolls = (
        Raw(msgspec.json.format(part, indent=-1))
        for part in (action.order, action.rules, action.events, action.changes, action.payments, *action.rolls)
    )
    msgspec.json.decode(action.order, type=order_named(msgspec.json.decode(action.order)["order"], game))
    _read_rules(action.rules)
    events = read_events(bytes(action.events).decode())
    require(events and events[0], "it has no title")
    require(events.count(None) == len(action.rolls), "it has too many rolls or too few")
    names = {int(number): name for number, name in action.names.items()}
    for event in filter(None, events):
        event.sentence(names)
        if isinstance(event, log.Damage):
            require(event.unit in names and isinstance(event.place, str), "it damages a unit with no name")
    for roll in map(_read_roll, action.rolls):
        require(len(roll.faces) in (0, roll.count) and roll.count <= MOST_DICE, "a roll has the wrong number of dice")
        require(all(1 <= face <= roll.sides <= MOST_DICE for face in roll.faces), "a die shows a face that it lacks")
        check_figures(msgspec.json.decode(msgspec.json.encode(roll)), LARGEST_NUMBER, -LARGEST_NUMBER)
        require(min(roll.unit or 0, roll.force or 0, *roll.about) >= 0, "a roll belongs to an impossible number")
    for change in _read_changes(action.changes):
        path = change.path
        require(len(path) > 1 and path[0] in SHELVES and _is_number(path[1]), "it changes something that is not there")
    for payment in _read_payments(action.payments):
        msgspec.convert({"action": action.number, **structs.asdict(payment)}, SavedLine)
