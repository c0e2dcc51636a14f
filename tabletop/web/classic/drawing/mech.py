"""The shapes of a 'Mech, with its left on the viewer's left. Rear armour is the belt under the torsos."""

from rules.classic.design import MechDesign
from tabletop.web.classic.drawing.shapes import Figure, Shape

HEAD = Shape("HD", "146,10 155,1 205,1 214,10 214,54 146,54", (151, 3, 58, 50))
CENTRE = Shape("CT", "145,57 215,57 215,153 145,153", (150, 60, 60, 91))
SIDE = Shape("LT", "76,44 90,30 142,30 142,153 76,153", (81, 42, 57, 108))
CENTRE_REAR = Shape("CT", "145,156 215,156 215,210 145,210", (150, 159, 60, 49), True, "rear")
SIDE_REAR = Shape("LT", "76,156 142,156 142,210 88,210 76,196", (83, 159, 55, 45), True, "rear")
BODY = HEAD, SIDE, CENTRE, SIDE.mirrored("RT"), SIDE_REAR, CENTRE_REAR, SIDE_REAR.mirrored("RT")

ARM = Shape("LA", "3,62 21,44 73,44 73,92 68,98 68,164 58,182 17,182 7,164 7,98 3,92", (12, 56, 52, 108))
LEG = Shape("LL", "94,213 172,213 172,284 175,309 76,309 76,301 90,288", (99, 216, 68, 90))

FRONT_LEG = Shape("FLL", "3,62 21,44 73,44 73,92 68,98 68,212 73,240 1,240 1,228 7,212 7,98 3,92", (12, 58, 52, 150))
OUTER_LEG = Shape("LL", "74,213 142,213 142,284 140,309 52,309 52,301 70,288", (78, 216, 60, 90))
CENTRE_LEG = Shape("CL", "146,213 214,213 214,288 217,309 143,309 146,288", (150, 216, 60, 90))

FIGURES = {
    "biped": Figure(310, (*BODY, ARM, ARM.mirrored("RA"), LEG, LEG.mirrored("RL"))),
    "quad": Figure(310, (*BODY, FRONT_LEG, FRONT_LEG.mirrored("FRL"), LEG._replace(code="RLL"), LEG.mirrored("RRL"))),
    "tripod": Figure(310, (*BODY, ARM, ARM.mirrored("RA"), OUTER_LEG, CENTRE_LEG, OUTER_LEG.mirrored("RL"))),
}


def mech_figure(design: MechDesign) -> Figure:
    return FIGURES[design.config]
