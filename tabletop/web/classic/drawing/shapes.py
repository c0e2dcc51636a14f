"""What a damage diagram is made of."""

from typing import NamedTuple


class Shape(NamedTuple):
    """One target on the diagram. It should be 44 units each way or more, in a figure 360 wide."""

    code: str
    outline: str  # the points of a polygon
    box: tuple[int, int, int, int]  # x, y, width and height of the room inside it for figures and pips
    rear: bool = False
    label: str = ""  # when the code will not do
    troopers: tuple[str, ...] = ()  # path data for each point of structure, in place of pips

    def mirrored(self, code: str, width: int = 360) -> "Shape":
        corners = (corner.split(",") for corner in self.outline.split())
        x, y, across, down = self.box
        outline = " ".join(f"{width - int(x)},{y}" for x, y in corners)
        return self._replace(code=code, outline=outline, box=(width - x - across, y, across, down))


class Figure(NamedTuple):
    height: int
    shapes: tuple[Shape, ...]
    trim: str = ""  # path data for parts that take no damage, such as tracks or a gun barrel
    width: int = 360
