"""Alpha Strike: typing in a printed card, or changing one that is on the table."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

from django.http import Http404, HttpResponse
from msgspec import Meta, Struct, structs

from rules.alpha_strike.design import (
    ARCS,
    GAME,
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
from rules.alpha_strike.orders.muster import EnlistCard, ReviseCard
from rules.alpha_strike.unit import CardUnit
from rules.alpha_strike.values import moves_text, profile_text, read_moves, read_profile
from rules.core.errors import Unreadable
from rules.core.unit import LONGEST_NAME, Name, Skill
from tabletop.play.door import Forbidden
from tabletop.web.checked_form import CheckedForm
from tabletop.web.fields import nested, read_fields
from tabletop.web.guards import game_page
from tabletop.web.screens import go_to, show
from tabletop.web.visit import Visit


class Opening(Struct):
    copy: int | None = None  # the unit whose card the form starts from
    force: int | None = None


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
    armor: Annotated[int, Meta(ge=0, le=MOST_PIPS)] = 0
    structure: Annotated[int, Meta(ge=1, le=MOST_PIPS)] = 1
    printed_threshold: Annotated[int, Meta(ge=0, le=MOST_PIPS)] = 0
    specials: Annotated[str, Meta(max_length=LONGEST_ABILITIES)] = ""
    arcs: dict[Arc, dict[WeaponClass, Figures]] = {}


AS_TYPED = ("role", "unit_type", "points", "size", "overheat", "armor", "structure", "printed_threshold", "specials")


def _fields_of(unit: CardUnit) -> dict[str, Any]:
    design = unit.design
    arcs = {arc: {each.weapon_class: each.damage for each in design.batteries if each.arc == arc} for arc in ARCS}
    printed = {name: getattr(design, name) for name in ("chassis", "model", "move", "damage", *AS_TYPED)}
    return {**printed, "arcs": arcs, "skill": unit.skill, "force": unit.force}


def _design_from(form: CheckedForm[TypedCard], original: CardDesign | None) -> CardDesign | None:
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
    if form.errors:
        return None
    return structs.replace(original, **printed) if original else CardDesign(**printed)


@game_page
def card_form(visit: Visit) -> HttpResponse:
    if visit.campaign.game != GAME:
        raise Http404
    table, request = visit.table, visit.request
    forces = {force.number: force.name for force in table.forces.values() if visit.viewer.commands(force.number)}
    if not visit.is_open:
        raise Forbidden("Your link cannot add cards to this battle.")
    opening = read_fields(nested(request.GET), Opening)
    original = None if opening.copy is None else visit.unit(opening.copy, CardUnit)
    if "save" not in request.POST:
        form = CheckedForm(TypedCard, _fields_of(original) if original else {"force": opening.force or 0})
    else:
        form = CheckedForm(TypedCard, nested(request.POST))
        if design := _design_from(form, original.design if original else None):
            return _save(visit, form.value, design, original)
    return show(
        visit,
        "alpha_strike/form.html",
        form=form,
        original=original,
        forces=forces,
        unit_types={code: f"{code}: {unit_type.name}" for code, unit_type in UNIT_TYPES.items()},
        arcs=ARCS,
        weapon_classes=WEAPON_CLASSES,
    )


def _save(visit: Visit, typed: TypedCard, design: CardDesign, original: CardUnit | None) -> HttpResponse:
    if original and typed.save == "replace":
        visit.give(ReviseCard(unit=original.number, blueprint=design.blueprint, skill=typed.skill))
        return go_to(visit.request, visit.unit_url(original))
    hidden = bool(original and original.hidden)
    visit.give(EnlistCard(force=typed.force, kind="card", blueprint=design.blueprint, hidden=hidden, skill=typed.skill))
    return go_to(visit.request, f"{visit.url('cards')}?force={typed.force}")
