"""Views work out, and templates lay out."""

from collections.abc import Callable
from types import ModuleType
from typing import Any, get_args, get_origin

from django.conf import settings
from django.db.models import Model
from django.http import HttpRequest
from django.urls import get_resolver
from msgspec import structs

from rules.core.table import Table
from rules.core.unit import Design, Unit
from tabletop.play.story import Story
from tabletop.web.fragments import ViewModel
from tabletop.web.visit import Visit

LIVE = (Visit, Table, Unit, Design, Story, Model, HttpRequest, ModuleType)


def kinds_of(base):
    for kind in base.__subclasses__():
        yield kind
        yield from kinds_of(kind)


def types_in(annotation):
    yield get_origin(annotation) or annotation
    for argument in get_args(annotation):
        yield from types_in(argument)


def is_live(kind):
    return kind in (Any, Callable) or (isinstance(kind, type) and issubclass(kind, LIVE))


def test_no_view_model_hands_a_template_anything_to_work_out_from():
    assert get_resolver().url_patterns  # which imports every view
    fields = [(kind.__name__, field) for kind in kinds_of(ViewModel) for field in structs.fields(kind)]
    assert len(fields) > 100
    assert [(name, field.name) for name, field in fields if any(map(is_live, types_in(field.type)))] == []


def test_no_line_of_a_template_is_longer_than_one_of_code():
    templates = (settings.RESOURCES / "templates").rglob("*.html")
    lines = [(path.name, line) for path in templates for line in path.read_text(encoding="utf-8").splitlines()]
    assert lines
    assert [(name, line) for name, line in lines if len(line) > 120] == []
