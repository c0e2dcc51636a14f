"""The printed card of an asset."""

from rules.classic.support.asset import Asset
from rules.core.ruleset import Ruleset
from rules.core.table import Force
from rules.core.wording import signed
from tabletop.web.fragments import Fragment
from tabletop.web.printing.record import Record, record_of
from tabletop.web.support.wording import asset_line


class AssetSheet(Fragment):
    template = "printing/kinds/asset.html"

    record: Record
    line: str
    modifier: str
    threshold: int
    specials: tuple[str, ...]


def asset_sheet_of(asset: Asset, force: Force, rules: Ruleset) -> AssetSheet:
    card = asset.card
    modifier = "−4" if asset.is_immobile else signed(card.tmm)
    return AssetSheet(record_of(asset, force, rules), asset_line(card), modifier, card.threshold, card.specials)
