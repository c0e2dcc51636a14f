"""How units and forces are told apart on a page."""

import re
from collections import Counter
from collections.abc import Sequence

from markupsafe import Markup

from rules.core.unit import Unit

FORCE_COLORS = 6


def unbroken(name: str) -> Markup:
    """A unit's name for a narrow box: it wraps between words, and not at the hyphen of a model such as MAD-3R."""
    return Markup(" ").join(
        Markup('<span class="unbroken">%s</span>') % word if "-" in word else word for word in name.split()
    )


def short_names(units: Sequence[Unit]) -> dict[int, str]:
    """By number, the least that tells these units apart: "Atlas", "Locust #2", or of two variants, the model."""
    variants = Counter(chassis for chassis, _ in {(unit.design.chassis, unit.design.name) for unit in units})
    names = {}
    for unit in units:
        design = unit.design
        numbered = re.fullmatch(f"{re.escape(design.name)}( #[0-9]+)?", unit.name)
        short = design.chassis if variants[design.chassis] == 1 else design.model
        names[unit.number] = short + (numbered[1] or "") if numbered and short else unit.name
    taken = Counter(names.values())
    return {unit.number: names[unit.number] if taken[names[unit.number]] == 1 else unit.name for unit in units}


def force_class(number: int) -> str:
    """The class that sets --force to a force's colour."""
    return f"force-{(number - 1) % FORCE_COLORS + 1}"
