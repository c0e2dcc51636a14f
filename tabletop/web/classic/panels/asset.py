"""What an asset's card adds to a sheet."""

from rules.classic.support.asset import Asset
from rules.core.wording import signed
from tabletop.web.classic.panels.open_sheet import OpenSheet
from tabletop.web.classic.panels.parts import Banner, Readout, Stepper
from tabletop.web.fragments import Fragment
from tabletop.web.support.wording import asset_line
from tabletop.web.templating import order


class AssetPanel(Fragment):
    template = "classic/kinds/asset.html"

    line: str
    specials: tuple[str, ...]
    threshold: int
    damage: Stepper | None  # this turn's, to be corrected


class OpenAssetSheet(OpenSheet[Asset]):
    hint = "To mark damage yourself, pick an amount and tap the card. Its pips are its destroy check."
    structure_name = "Destroy check"
    runs = False

    def readouts(self) -> list[Readout]:
        asset, card = self.unit, self.unit.card
        return [
            Readout("Skill", str(card.skill)),
            Readout("TMM", "−4" if asset.is_immobile else signed(card.tmm)),
            Readout("Damage", f"{asset.damage_this_turn}/{card.threshold}", "warning" if asset.is_check_due else ""),
        ]

    def banners(self) -> list[Banner]:
        asset = self.unit
        if not asset.is_check_due:
            return []
        needs = max(2, asset.destroy_check - asset.check_bonus)
        return [Banner("destroy-check", f"As the turn ends, a roll of {needs}+ destroys it")]

    def panels(self) -> list[Fragment]:
        asset, marking = self.unit, order("mark_asset", unit=self.unit.number)
        damage = Stepper("damage", "Damage this turn", asset.damage_this_turn, 1000, marking)
        card = asset.card
        return [AssetPanel(asset_line(card), card.specials, card.threshold, damage if self.is_playing else None)]
