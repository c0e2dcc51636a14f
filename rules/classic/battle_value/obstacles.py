"""Why a design cannot be valued."""

from rules.classic.design import ClassicDesign
from rules.classic.equipment import ITEMS


def obstacle_in(design: ClassicDesign, wanted: str = "Battle Value") -> str:
    """Empty if there is none. A strange munition is none, since it is worth what the standard one is."""
    if not design.complete:
        return "This copy of the design lacks details that its value needs. Import its file again."
    unknown = [*design.unlisted, *(gear.name for gear in design.gear.values() if gear.key not in ITEMS)]
    return f"The {wanted} of {', '.join(dict.fromkeys(unknown))} is not known." if unknown else ""
