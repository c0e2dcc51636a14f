"""The page where everyone reads the battle's conditions, and the GM sets them."""

from typing import get_args

from django.http import HttpResponse

from rules.core.edition import Edition
from rules.core.planet.state import Conditions, Light, Weather, Wind
from tabletop.web.attack.parts import Options
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.guards import game_page
from tabletop.web.pages import Page, show
from tabletop.web.visit import Visit

NAMES = {"dusk": "Dusk or dawn", "moonless": "Moonless night", "tornado-f4": "F4 tornado"}


class ConditionFields(ViewModel):
    """For the macro `condition_fields` of table/conditions/fields.html, which posts "conditions.light" and so on."""

    now: Conditions
    settings: tuple[str, ...]  # those that are offered
    lights: Options
    weathers: Options
    winds: Options


class Effect(ViewModel):
    name: str
    text: str


class ConditionsInForce(Fragment):
    template = "table/conditions/in_force.html"

    effects: tuple[Effect, ...]


class ConditionsForm(Fragment):
    template = "table/conditions/form.html"

    fields: ConditionFields


class ConditionsPage(Page):
    template = "table/conditions.html"

    in_force: ConditionsInForce
    form: ConditionsForm | None


def condition_fields_of(conditions: Conditions, edition: Edition) -> ConditionFields:
    lights, weathers, winds = (_options(get_args(kind)) for kind in (Light, Weather, Wind))
    return ConditionFields(conditions, edition.conditions.settings, lights, weathers, winds)


def effects_of(conditions: Conditions, edition: Edition) -> tuple[Effect, ...]:
    in_force = edition.conditions.in_force(conditions)
    return tuple(Effect(f"{each.name} ({each.detail})" if each.detail else each.name, each.text) for each in in_force)


def _options(keys: tuple[str, ...]) -> Options:
    return tuple((key, NAMES.get(key, key.replace("-", " ").capitalize())) for key in keys)


@game_page
def conditions(visit: Visit) -> HttpResponse:
    now, edition = visit.table.battle.conditions, visit.table.edition
    may_set = visit.viewer.is_gm and visit.is_open and edition.conditions.settings
    form = ConditionsForm(condition_fields_of(now, edition)) if may_set else None
    return show(visit, ConditionsPage("Conditions", ConditionsInForce(effects_of(now, edition)), form), follows=[])
