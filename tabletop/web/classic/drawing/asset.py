"""The shape of an asset: one plate, whose pips are its destroy check."""

from rules.classic.support.design import CARD, AssetDesign
from tabletop.web.classic.drawing.shapes import Figure, Shape

OUTLINE = "90,38 104,24 256,24 270,38 270,104 256,118 104,118 90,104"
PLATE = Figure(120, (Shape(CARD, OUTLINE, (106, 40, 148, 66), label="destroy check"),))


def asset_figure(design: AssetDesign) -> Figure:
    return PLATE
