"""The shape of a building or a convoy: one outline, whose pips are its hit points."""

from rules.classic.objective import WHOLE, ObjectiveDesign
from tabletop.web.classic.drawing.shapes import Figure, Shape

BUILDING = Figure(190, (Shape(WHOLE, "50,44 180,8 310,44 310,186 50,186", (62, 62, 236, 116), label="hit points"),))
LORRY = "40,20 270,20 270,70 305,70 325,110 325,166 40,166"
CONVOY = Figure(170, (Shape(WHOLE, LORRY, (52, 42, 206, 114), label="hit points"),))


def objective_figure(design: ObjectiveDesign) -> Figure:
    return CONVOY if design.walk else BUILDING
