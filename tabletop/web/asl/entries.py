"""What a request to the calculator asks for: the situation from its address, and any dice that it posts."""

from typing import Annotated
from urllib.parse import urlencode

import msgspec
from django.http import HttpRequest
from msgspec import Meta, Struct

from rules.asl.cases import problems
from rules.asl.examples import EXAMPLES
from rules.asl.situation import Situation
from tabletop.web.forms import Form, nested

EXAMPLES_BY_ADDRESS = {str(number): example for number, example in EXAMPLES.items()}


class Thrown(Struct):
    """A To Hit roll made with real dice. With neither, the app rolls."""

    colored: Annotated[int, Meta(ge=1, le=6)] | None = None
    white: Annotated[int, Meta(ge=1, le=6)] | None = None

    @property
    def faces(self) -> list[int]:
        return [face for face in (self.colored, self.white) if face]


class Entries:
    def __init__(self, request: HttpRequest, default: Situation) -> None:
        """The `default` is for an address that names no situation."""
        self.example = EXAMPLES_BY_ADDRESS.get(request.GET.get("example", ""))
        if self.example:
            fields = msgspec.to_builtins(self.example.situation)
        else:
            fields = nested(request.GET) or msgspec.to_builtins(default)
        self.form = Form(Situation, fields)
        self.shot = self.form.value
        self.form.errors = dict(problems(self.shot)) | self.form.errors

        self.thrown = Form(Thrown, request.POST)
        blank = [name for name in ("colored", "white") if name not in self.thrown.fields]
        if len(blank) == 1 and not self.thrown.errors:
            self.thrown.errors[blank[0]] = "Enter both dice, or neither."
        self.fires = "fire" in self.thrown.fields and not self.form.errors and not self.thrown.errors


def situation_query(shot: Situation) -> str:
    """The range is always named, since an empty address would mean the last shot's situation."""
    fields = {"range": shot.range} | msgspec.to_builtins(shot)
    fields["cases[]"] = fields.pop("cases", ())
    return "?" + urlencode({name: "true" if value is True else value for name, value in fields.items()}, doseq=True)
