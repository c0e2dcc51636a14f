"""What the Classic attack forms share: a target, and knowing when the attack has been made."""

from typing import Annotated, TypeVar

from msgspec import Meta, Struct

from rules.classic.unit import ClassicUnit
from rules.classic.weapons.stand_in import OFF_SHEET
from rules.core.errors import Refused
from rules.core.log import Event, units_in
from tabletop.play.story import Story
from tabletop.web.fields import nested, read_fields
from tabletop.web.visit import Visit


class AttackForm(Struct):
    target: int | None = None
    after: Annotated[int, Meta(ge=0, lt=2**31)] | None = None  # the latest action when the form was drawn
    go: bool = False


Form = TypeVar("Form", bound=AttackForm)


def read_form(visit: Visit, kind: type[Form]) -> Form:
    """The form as it was posted with its button, or else as the address holds it."""
    request = visit.request
    if "go" in request.POST:
        return read_fields(nested(request.POST), kind)
    return read_fields(nested(request.GET) | {"go": False}, kind)


def targets_for(visit: Visit, unit: ClassicUnit) -> list[ClassicUnit]:
    """Enemies, then friends."""
    others = (other for other in visit.table.fielded() if other.number != unit.number and not other.is_out)
    return sorted((other for other in others if isinstance(other, ClassicUnit)), key=lambda o: o.force == unit.force)


def target_of(visit: Visit, unit: ClassicUnit, form: AttackForm) -> int:
    """The one picked, or else the last one fired at, or else the first enemy, or else one that is not in the app."""
    targets = targets_for(visit, unit)
    numbers = [OFF_SHEET, *(target.number for target in targets)]
    if form.go and form.target not in numbers:
        raise Refused("That target is no longer there.")
    enemies = (target.number for target in targets if target.force != unit.force)
    preferred = form.target, unit.fire_state.last_target, *enemies
    return next((number for number in preferred if number is not None and number in numbers), OFF_SHEET)


def attack_made(visit: Visit, unit: ClassicUnit, form: AttackForm, *titles: type[Event]) -> Story | None:
    """The attack that the unit has made since the form was drawn. So a stale form fires nothing, and shows why."""
    if form.after is None or form.after >= visit.campaign.counters.get("action", 0):
        return None
    for story in visit.stories(visit.recent(20, after=form.after, unit=unit.number, standing=True)):
        if isinstance(title := story.entries[0], titles) and units_in(title)[:1] == (unit.number,):
            return story
    return None
