"""How units and forces are told apart on a page."""

from markupsafe import Markup

FORCE_COLORS = 6


def unbroken(name: str) -> Markup:
    """A unit's name for a narrow box: it wraps between words, and not at the hyphen of a model such as MAD-3R."""
    return Markup(" ").join(
        Markup('<span class="unbroken">%s</span>') % word if "-" in word else word for word in name.split()
    )


def force_class(number: int) -> str:
    """The class that sets --force to a force's colour."""
    return f"force-{(number - 1) % FORCE_COLORS + 1}"
