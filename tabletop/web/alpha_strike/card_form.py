"""Alpha Strike: typing in a printed card, or changing one that is on the table."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

from django.http import HttpResponse
from msgspec import Meta, Struct, structs

from rules.alpha_strike.design import (
    ARCS,
    LARGEST_SIZE,
    LONGEST_ABILITIES,
    MOST_OVERHEAT,
    MOST_PIPS,
    UNIT_TYPES,
    WEAPON_CLASSES,
    Arc,
    Battery,
    CardDesign,
    Figures,
    WeaponClass,
)
from rules.alpha_strike.game import ALPHA_STRIKE
from rules.alpha_strike.unit import AlphaStrikeUnit
from rules.alpha_strike.values import moves_text, profile_text, read_moves, read_profile
from rules.campaign.orders.cards import EnlistCard, ReviseCard
from rules.campaign.prices import is_charged
from rules.core.errors import Unreadable
from rules.core.unit import LONGEST_NAME, Name, Skill
from rules.core.value import Valuation
from tabletop.play import topics
from tabletop.play.door import Forbidden
from tabletop.web.forms import Form, NumberField, nested
from tabletop.web.fragments import ViewModel
from tabletop.web.games import Tab
from tabletop.web.guards import game_page
from tabletop.web.pages import Page, show, show_part
from tabletop.web.responses import go_to
from tabletop.web.visit import Visit


class Opening(Struct):
    copy: int | None = None  # the unit whose card the form starts from
    force: int | None = None
    hidden: bool = False


class TypedCard(Struct, kw_only=True):
    save: Literal["add", "replace"] = "add"
    force: int = 0
    skill: Skill = 4
    chassis: Name = ""
    model: Name = ""
    role: Name = ""
    unit_type: str = "BM"
    points: Annotated[int, Meta(ge=1, le=9999)] | None = None
    size: Annotated[int, Meta(ge=0, le=LARGEST_SIZE)] = 2
    move: Figures = ""
    damage: Figures = ""
    overheat: Annotated[int, Meta(ge=0, le=MOST_OVERHEAT)] = 0
    armor: Annotated[int, Meta(ge=0, le=MOST_PIPS)] | None = None
    structure: Annotated[int, Meta(ge=1, le=MOST_PIPS)] | None = None
    printed_threshold: Annotated[int, Meta(ge=0, le=MOST_PIPS)] = 0
    specials: Annotated[str, Meta(max_length=LONGEST_ABILITIES)] = ""
    arcs: dict[Arc, dict[WeaponClass, Figures]] = {}


AS_TYPED = ("role", "unit_type", "points", "size", "overheat", "armor", "structure", "printed_threshold", "specials")
TEXTS = ("chassis", "model", "role", "move", "damage", "specials")
NUMBERS = ("points", "skill", "size", "overheat", "armor", "structure", "printed_threshold")


class TextField(ViewModel):
    name: str
    shown: str
    error: str


class ArcRow(ViewModel):
    arc: Arc
    damage: dict[WeaponClass, str]


class CardFormPage(Page):
    template = "alpha_strike/form.html"

    original: str  # the name of the unit whose card the form starts from
    may_replace: bool
    texts: dict[str, TextField]
    numbers: dict[str, NumberField]
    unit_types: dict[str, str]
    unit_type: str
    weapon_classes: tuple[WeaponClass, ...]
    arcs: list[ArcRow]
    has_arcs: bool
    arcs_error: str
    forces: dict[int, str]
    force: int
    has_faults: bool
    points_url: str


def offers_card_form(visit: Visit) -> bool:
    """Where units cost money, only the GM can make one up."""
    return visit.is_open and (visit.viewer.is_gm or not is_charged(visit.table))


def _fields_of(unit: AlphaStrikeUnit) -> dict[str, Any]:
    design = unit.design
    arcs = {arc: {each.weapon_class: each.damage for each in design.batteries if each.arc == arc} for arc in ARCS}
    printed = {name: getattr(design, name) for name in ("chassis", "model", "move", "damage", *AS_TYPED)}
    if design.points_source == "computed":
        printed["points"] = None  # so that it follows the figures
    return {**printed, "arcs": arcs, "skill": unit.skill, "force": unit.force}


def _left_blank(typed: TypedCard) -> list[str]:
    """The figures that every card has. A unit with arcs has its damage there."""
    is_given = {
        "move": bool(typed.move.strip()),
        "damage": bool(typed.damage.strip()) or any(typed.arcs.values()),
        "armor": typed.armor is not None,
        "structure": typed.structure is not None,
    }
    return [field for field, given in is_given.items() if not given]


def _design_from(form: Form[TypedCard], original: CardDesign | None) -> CardDesign | None:
    """None if the form has faults, which are added to its errors."""
    typed = form.value

    def tidied(field: str, text: str, tidy: Callable[[str], str]) -> str:
        try:
            return tidy(text.strip() or "0")
        except Unreadable as error:
            form.errors[field] = str(error)
            return ""

    def damage_text(text: str) -> str:
        return profile_text(read_profile(text))

    printed = {
        "chassis": " ".join(typed.chassis.split()),
        "model": " ".join(typed.model.split()),
        "move": tidied("move", typed.move, lambda text: moves_text(read_moves(text))),
        "damage": tidied("damage", typed.damage, damage_text),
        "batteries": tuple(
            Battery(arc, weapon_class, tidied("arcs", text, damage_text))
            for arc in ARCS
            for weapon_class in WEAPON_CLASSES
            if (text := typed.arcs.get(arc, {}).get(weapon_class, "").strip())
        ),
        **{name: getattr(typed, name) for name in AS_TYPED},
    }
    if not 0 < len(f"{printed['chassis']} {printed['model']}".strip()) <= LONGEST_NAME or not printed["chassis"]:
        form.errors["chassis"] = f"Give the unit a name, of at most {LONGEST_NAME} characters with its model."
    for field in _left_blank(typed):
        form.errors.setdefault(field, "Copy this from the card.")
    if form.errors:
        return None
    return _priced(structs.replace(original, **printed) if original else CardDesign(**printed), original)


def _priced(design: CardDesign, original: CardDesign | None) -> CardDesign:
    """A PV that is left blank is worked out from the figures."""
    if design.points is None:
        return structs.replace(design, points=ALPHA_STRIKE.valuation(design).points, points_source="computed")
    return design if design == original else structs.replace(design, points_source="typed")


class Offer(ViewModel):
    valuation: Valuation | None  # None until the figures can be read
    is_blank: bool


@game_page
def offered_points(visit: Visit) -> HttpResponse:
    """What the figures in the form come to."""
    visit.require(ALPHA_STRIKE)
    form = Form(TypedCard, {**nested(visit.request.GET), "chassis": "Unnamed"})
    design = _design_from(form, None)
    offer = Offer(ALPHA_STRIKE.valuation(design) if design else None, form.value.points is None)
    return show_part("alpha_strike/offer.html", offer)


@game_page
def card_form(visit: Visit) -> HttpResponse:
    visit.require(ALPHA_STRIKE)
    if not visit.is_open:
        raise Forbidden("Your link cannot add cards to this battle.")
    opening = Form(Opening, visit.request.GET).valid()
    original = None if opening.copy is None else visit.unit(opening.copy, AlphaStrikeUnit)
    if "save" not in visit.request.POST:
        form = Form(TypedCard, _fields_of(original) if original else {"force": opening.force or 0})
    else:
        form = Form(TypedCard, visit.request.POST)
        if design := _design_from(form, original.design if original else None):
            return _save(visit, form.value, design, original, opening.hidden)
    follows = [topics.unit(original.number)] if original else []
    return show(visit, _page(visit, form, original), tab=Tab.MUSTER, follows=follows)


def _page(visit: Visit, form: Form[TypedCard], original: AlphaStrikeUnit | None) -> CardFormPage:
    typed, forces = form.value, visit.table.forces.values()
    return CardFormPage(
        title="Type in a card",
        original=original.name if original else "",
        may_replace=original is not None and visit.may_change(original),
        texts={name: TextField(name, str(form.shown(name)), form.errors.get(name, "")) for name in TEXTS},
        numbers={name: form.number(name) for name in NUMBERS},
        unit_types={code: f"{code}: {unit_type.name}" for code, unit_type in UNIT_TYPES.items()},
        unit_type=typed.unit_type,
        weapon_classes=WEAPON_CLASSES,
        arcs=[ArcRow(arc, dict.fromkeys(WEAPON_CLASSES, "") | typed.arcs.get(arc, {})) for arc in ARCS],
        has_arcs=any(typed.arcs.values()),
        arcs_error=form.errors.get("arcs", ""),
        forces={force.number: force.name for force in forces if visit.viewer.commands(force.number)},
        force=typed.force,
        has_faults=bool(form.errors),
        points_url=visit.url("card_points"),
    )


def _save(
    visit: Visit, typed: TypedCard, design: CardDesign, original: AlphaStrikeUnit | None, hidden: bool
) -> HttpResponse:
    if original and typed.save == "replace":
        joins = None if typed.force in (0, original.force) else typed.force
        visit.give(ReviseCard(unit=original.number, blueprint=design.blueprint, skill=typed.skill, force=joins))
        return go_to(visit.request, visit.unit_url(original))
    hidden = hidden or bool(original and original.hidden)
    visit.give(EnlistCard(force=typed.force, kind="card", blueprint=design.blueprint, hidden=hidden, skill=typed.skill))
    return go_to(visit.request, f"{visit.url('cards')}?force={typed.force}")
