"""Which designs the imported Master Unit List records describe. A name or an id only says where to look."""

from collections.abc import Iterable

from tabletop.catalog.search import Listing

FARTHEST_VALUE = 0.1  # as a share of the record's Battle Value, for a design whose card is the record's


class Records:
    def __init__(self, records: Iterable[Listing], designs: Iterable[Listing]) -> None:
        """The designs are in order of trust: where two would pass for one record's unit, the earlier is."""
        self._by_name: dict[str, list[Listing]] = {}
        self._by_mul_id: dict[int | None, Listing] = {}
        for record in records:
            for name in record.names:
                self._by_name.setdefault(name, []).insert(0, record)
            if record.mul_id:
                self._by_mul_id[record.mul_id] = record

        self._stock: dict[str, Listing] = {}  # each record's own design, by the record's key
        for design in designs:
            found = self._resembled_by(design)
            if found and _may_be_stock(design, found):
                rival = self._stock.get(found.key)
                if rival is None or _likeness(design, found) > _likeness(rival, found):
                    self._stock[found.key] = design

    def describing(self, design: Listing) -> Listing | None:
        record = self._resembled_by(design)
        if record is None:
            return None
        stock = self._stock.get(record.key)
        is_that_unit = _works_out_alike(design, stock) if stock else _may_be_stock(design, record)
        return record if is_that_unit else None

    def _resembled_by(self, design: Listing) -> Listing | None:
        """A home-made variant often keeps the stock id, so under another name only the very same value will do."""
        for name in design.names:
            for record in self._by_name.get(name, ()):
                if _has_value_of(design, record) or _has_card_of(design, record) or _is_starter_of(design, record):
                    return record
        numbered = self._by_mul_id.get(design.mul_id)
        return numbered if numbered and _has_value_of(design, numbered) else None


def _may_be_stock(design: Listing, record: Listing) -> bool:
    """Players upload their own variants, so an upload gets no benefit of the doubt."""
    return design.source != "library" or not record.battle_value or design.points == record.battle_value


def _likeness(design: Listing, record: Listing) -> tuple[bool, bool, bool]:
    return design.points == record.battle_value, design.shares_a_name_with(record), _has_card_of(design, record)


def _works_out_alike(design: Listing, stock: Listing) -> bool:
    if design.card is None or stock.card is None:
        return design == stock
    return (design.points, design.card.face) == (stock.points, stock.card.face)


def _has_value_of(design: Listing, record: Listing) -> bool:
    if design.points is None or design.card is None or record.card is None:
        return False
    return design.points == record.battle_value and design.card.frame == record.card.frame


def _has_card_of(design: Listing, record: Listing) -> bool:
    if design.points is None or design.card is None or record.card is None:
        return False
    published = record.battle_value or design.points
    is_close = abs(design.points - published) <= FARTHEST_VALUE * published
    return is_close and (design.card.frame, design.card.face) == (record.card.frame, record.card.face)


def _is_starter_of(design: Listing, record: Listing) -> bool:
    """No starter unit is home-made."""
    return design.source == "starter" and design.mul_id is not None and design.mul_id == record.mul_id
