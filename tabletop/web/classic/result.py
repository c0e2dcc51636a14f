"""What came of a Classic attack. It heads the screen that comes next, or has a page of its own if none does."""

from typing import Annotated

from django.http import HttpResponse
from markupsafe import Markup
from msgspec import Meta, Struct

from rules.classic.unit import ClassicUnit
from rules.core.log import UnitAndTargetEvent
from tabletop.play.story import Story
from tabletop.web.classic.drawing.diagram import draw_diagram
from tabletop.web.forms import Form
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.frame import Link
from tabletop.web.onward import ATTACK_FORMS
from tabletop.web.responses import go_to
from tabletop.web.stories import Gist, ShortStory, gist_of, short_story_of
from tabletop.web.visit import Visit


class Led(Struct):
    """In the address of a screen that another has led to."""

    follows: Annotated[int, Meta(ge=0, lt=2**31)] | None = None  # the action that came before, or 0 for none


class Struck(Fragment):
    template = "classic/attack/struck.html"

    sheet: Link
    force: int
    conditions: tuple[str, ...]
    is_destroyed: bool
    diagram: Markup


class Headline(Fragment):
    template = "classic/attack/headline.html"

    title: str
    undone: bool
    gist: Gist


class Earlier(ViewModel):
    """For the macro `earlier` of classic/attack/fields.html. Its headline is above the screen, and the rest below."""

    headline: Headline
    story: ShortStory
    struck: Struck | None
    again: Link | None


def action_followed(visit: Visit) -> int | None:
    return Form(Led, visit.request.GET).valid().follows


def lead_on(visit: Visit, url: str, follows: int = 0) -> HttpResponse:
    return go_to(visit.request, f"{url}?follows={follows}")


def story_followed(visit: Visit) -> Story | None:
    number = action_followed(visit)
    return next(iter(visit.stories(visit.actions.filter(number=number))), None) if number else None


def parties_to(visit: Visit, story: Story) -> tuple[ClassicUnit | None, ClassicUnit | None]:
    """The attacker and the target, if it is the story of an attack and they are on the table."""
    title, units = story.entries[0], visit.table.units
    attacker = units.get(title.units[0]) if title.units else None
    target = units.get(title.target) if isinstance(title, UnitAndTargetEvent) else None
    return attacker if isinstance(attacker, ClassicUnit) else None, target if isinstance(target, ClassicUnit) else None


def earlier_of(visit: Visit, story: Story | None) -> Earlier | None:
    if story is None:
        return None
    (attacker, target), battle = parties_to(visit, story), visit.table.battle
    route = ATTACK_FORMS.get(battle.phase) if story.action.phase == battle.phase else None
    again = None
    if attacker and route:
        again = Link(f"Attack again with {attacker.name}", visit.url(route, attacker.number))
    return Earlier(
        headline=Headline(story.title, story.action.undone, gist_of(story)),
        story=short_story_of(visit, story),
        struck=struck_of(visit, target) if target else None,
        again=again,
    )


def struck_of(visit: Visit, unit: ClassicUnit) -> Struck:
    sheet = Link(unit.name, visit.unit_url(unit))
    return Struck(sheet, unit.force, tuple(unit.conditions()), unit.is_destroyed, draw_diagram(unit))
