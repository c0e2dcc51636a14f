from typing import Annotated

from django.http import Http404, HttpResponse
from msgspec import Meta, Struct

from rules.house import in_force
from tabletop.storage.history import involving
from tabletop.web.fields import nested, read_fields
from tabletop.web.guards import game_page
from tabletop.web.screens import show
from tabletop.web.visit import Visit

PAGE = 40

Number = Annotated[int, Meta(ge=0, lt=2**31)]


class Filter(Struct):
    unit: Number | None = None
    before: Number | None = None


@game_page
def log(visit: Visit) -> HttpResponse:
    chosen = read_fields(nested(visit.request.GET), Filter)
    actions = visit.actions
    if chosen.unit is not None:
        actions = involving(actions, chosen.unit)
    if chosen.before is not None:
        actions = actions.filter(number__lt=chosen.before)
    page = list(actions[: PAGE + 1])
    stories = visit.stories(page[:PAGE], with_rolls=False)
    stories = [story for story in stories if chosen.unit is None or chosen.unit in story.names]
    older = page[PAGE - 1].number if len(page) > PAGE else None
    return show(visit, "table/log.html", stories=stories, chosen=chosen, older=older)


@game_page
def every_die(visit: Visit, number: int) -> HttpResponse:
    for story in visit.stories(visit.actions.filter(number=number)):
        return show(visit, "shared/every_die.html", story=story, house_rules=in_force(story.action.rules))
    raise Http404
